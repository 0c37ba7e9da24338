"""Who speaks each line of a caption file, judged by how the whole file marks its speakers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from .directions import is_only_direction
from .fragments import Fragment, join
from .labels import looks_like_name, speakers_among
from .marks import CHANGE, opening_label, split_at_speakers

_DASH = re.compile(r"[-–] ?(?=[^\W\d]|[\[(\"“])")
_MACHINE_LABEL = re.compile(r"[\[(](speaker[ _]?\w{1,3})[\])]:? ?", re.IGNORECASE)


def with_speakers(cues: list[list[Fragment]]) -> Iterator[Fragment]:
    """`cues` holds each cue's lines, all with the cue's start."""
    cues = [_with_labels_whole([_unmarked(line) for line in cue]) for cue in cues]
    if len(cues) > 1 and all(len(cue) > 1 and _is_name(cue[0].text) for cue in cues if cue):
        # Older exports from Teams give the name as each cue's first line.
        cues = [[replace(line, speaker=cue[0].text) for line in cue[1:]] for cue in cues]
    speakers, regulars = _labels(cues)
    speaker, before = None, "."
    for cue in cues:
        timed = False
        for line in cue:
            if line.speaker != "" and is_only_direction(line.text):
                continue
            # In mid-sentence, `MEDICARE: IT WORKS` is a clause that happens to open a line.
            allowed = regulars if timed and before[-1:].isalnum() else speakers
            for part in split_at_speakers(line, (set() if line.speaker else allowed).__contains__):
                changes = part.speaker is not None and (part.speaker != speaker or not speaker)
                # A cue's time belongs to its first words, and to those of a speaker who begins inside it.
                yield replace(part, start=None) if timed and not changes else part
                speaker, timed = part.speaker if changes else speaker, True
            before = line.text


def _labels(cues: list[list[Fragment]]) -> tuple[set[str], set[str]]:
    """The speakers among the labels that have no `>>` before them, and those of them who speak more than once."""
    lines = [line.text for cue in cues for line in cue if not line.speaker]
    bare = [found[0] for line in lines if (found := opening_label(line))]
    marked = [
        found[0] for line in lines for mark in CHANGE.finditer(line) if (found := opening_label(line, mark.end()))
    ]
    speakers = speakers_among(bare, len(cues))
    uses = Counter(bare + marked)
    regulars = {label for label in speakers if uses[label] > 1}
    if len(marked) >= len(bare):
        # Where names come with `>>`, only the first cue may do without.
        speakers &= {*marked, *(label for label in bare[:1] if lines[0].startswith(label))}
    return speakers, regulars & speakers


def _unmarked(line: Fragment) -> Fragment:
    """Subtitles mark a new speaker with a dash, and recognisers with `[SPEAKER_00]`."""
    if mark := _MACHINE_LABEL.match(line.text):
        return replace(line.cut(mark.end(), len(line.text)), speaker=mark[1])
    if mark := _DASH.match(line.text):
        return replace(line.cut(mark.end(), len(line.text)), speaker=line.speaker or "")
    return line


def _with_labels_whole(cue: list[Fragment]) -> list[Fragment]:
    """A long name after `>>` wraps onto the next line."""
    if len(cue) > 1 and cue[0].text.startswith(">>") and cue[0].text[-1].isalpha() and ":" not in cue[0].text:
        both = join([cue[0], replace(cue[1], start=None)])
        if (label := opening_label(both.text, 2)) and looks_like_name(label[0]):
            return [both, *cue[2:]]
    return cue


def _is_name(text: str) -> bool:
    return bool(text) and looks_like_name(text) and not text.isupper() and text[-1] not in ".?!:,"
