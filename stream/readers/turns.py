"""From a reader's fragments to turns: one name a person, no stage directions, one turn a run of speech."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from ...schemas.sentences import pieces
from ...schemas.speech import MAX_SPEAKER_CHARACTERS, MAX_TURN_CHARACTERS, Speech
from .directions import without_directions
from .fragments import Fragment, join
from .passages import passages
from .speakers import identities


def speaker_names(fragments: Sequence[Fragment]) -> dict[str, str]:
    """The name that each label in the fragments stands for."""
    labels = [part.speaker for part in fragments if part.speaker and not part.finished]
    found = identities([label[:MAX_SPEAKER_CHARACTERS] for label in labels])
    as_given = {part.speaker or "": part.speaker or "" for part in fragments}
    return as_given | {label: found[label[:MAX_SPEAKER_CHARACTERS]] for label in set(labels)}


def assemble(fragments: Iterable[Fragment], names: Mapping[str, str]) -> list[Speech]:
    entries = (entry for run in _runs(fragments) for entry in _spoken(run))
    named = (replace(entry, speaker=names.get(entry.speaker or "", entry.speaker or "")) for entry in entries)
    # Joined a second time: an entry that held only a stage direction no longer stands between its neighbours.
    turns = (run[0] if len(run) == 1 else join(run) for run in _runs(named))
    return [
        turn.cut(*piece).speech() if len(turn.text) > MAX_TURN_CHARACTERS else turn.speech()
        for turn in turns
        for piece in pieces(turn.text, MAX_TURN_CHARACTERS)
    ]


def _runs(fragments: Iterable[Fragment]) -> Iterator[list[Fragment]]:
    run: list[Fragment] = []
    for fragment in fragments:
        if run and not _continues(run[0], fragment):
            yield run
            run = []
        run.append(fragment)
    if run:
        yield run


def _continues(first: Fragment, fragment: Fragment) -> bool:
    if first.finished or fragment.finished:
        return False
    return fragment.speaker is None or (fragment.speaker == first.speaker and fragment.speaker != "")


def _spoken(run: list[Fragment]) -> Iterator[Fragment]:
    if run[0].finished:
        yield from (entry for entry in run if entry.text.strip())
    elif (entry := without_directions(join(run))).text:
        if entry.speaker is not None:
            yield entry
        else:
            breaks = set(accumulate(len(part.text) + 1 for part in run if part.text))
            # Finished, or giving the unnamed speaker a name would join them up again.
            yield from (replace(passage, finished=True) for passage in passages(entry, breaks))
