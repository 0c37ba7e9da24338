"""From a reader's fragments to turns: one name a person, no stage directions, one turn a run of speech."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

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
    return [piece.speech() for turn in turns for piece in _within_limit(turn)]


def _within_limit(turn: Fragment) -> list[Fragment]:
    cuts = pieces(turn.text, MAX_TURN_CHARACTERS)
    return [turn] if cuts == [(0, len(turn.text))] else [turn.cut(start, end) for start, end in cuts]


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
    elif run[0].speaker is None:
        # Finished, or giving the unnamed speaker a name would join them up again.
        yield from (replace(passage, finished=True) for passage in _passages(run) if passage.text)
    elif (entry := without_directions(join(run))).text:
        yield entry


def _passages(run: list[Fragment]) -> Iterator[Fragment]:
    parts = [without_directions(part) for part in run]
    spoken = [part for part in parts if part.text]
    offsets = accumulate(len(part.text) + 1 for part in spoken)
    pauses = {
        offset: 0 if before.end is None or after.start is None else max(after.start - before.end, 0)
        for offset, (before, after) in zip(offsets, pairwise(spoken), strict=False)
    }
    return passages(without_directions(join(parts)), pauses)
