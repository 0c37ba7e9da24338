"""Stage directions: `(APPLAUSE)`, `[crosstalk 00:12:19]`. Other words in brackets are speech."""

import re
from dataclasses import replace

from .fragments import Fragment, join

_BRACKETS = re.compile(r"\[[^\[\]]{1,200}\]|\([^()]{1,200}\)|\*[A-Za-z ]{4,30}\*|[♪♫]+")
_WORD = re.compile(r"[^\W\d_]+")
_EVENT = re.compile(
    r"""applau\w+ | laugh\w* | chuckl\w+ | cheer(s|ing)? | boo(s|ing|ed) | jeer(s|ing) | clap(s|ping) | chant(s|ing)
    | crosstalk | (in)?audible | unintelligible | indistinct\w* | indiscernible | overlapping | interrupt\w+
    | interject\w+ | interposing | cough(s|ing)? | sighs? | groans? | gasps? | murmur\w+ | heckl\w+ | shout(s|ing)
    | gavel | buzzer | bleep\w* | phonetic | sic | expletive""",
    re.VERBOSE | re.IGNORECASE,
)
# Also words of ordinary speech: `[a tax break]`.
_PERHAPS_EVENT = re.compile(
    r"""cross | music | silence | noises? | pauses? | bell | throat | commercials? | break | recess | intermission
    | video(tape)? | audio | clip | mic | mike | microphone | ph | sp | foreign | translat\w+ | interpreter
    | announcements""",
    re.VERBOSE | re.IGNORECASE,
)
_FILLER = re.compile(
    r"""and | of | the | from | in | off | through | via | talk | audience | crowd | scattered | sustained | loud
    | light | some | more | brief | long | barely | begins? | ends? | rings? | sounds? | bangs? | play(s|ing) | clears
    | speaking | speaks | language | voices? | gap | background | continues | deleted | blank | no | upbeat | theme""",
    re.VERBOSE | re.IGNORECASE,
)
# Hansard's notes, and the mark that YouTube leaves for a word that it has removed.
_NOTE = re.compile(r"\[\s*(Official Report|Hon\. Members|An Hon\. Member|__\s*\])", re.IGNORECASE)


def is_direction(bracketed: str, alone: bool = False) -> bool:
    """People speak in parentheses, so those need more evidence than square brackets or a line of their own."""
    words = _WORD.findall(bracketed)
    if bracketed[0] in "♪♫" or _NOTE.match(bracketed):
        return True
    event = any(map(_EVENT.fullmatch, words))
    square = bracketed[0] == "["
    if alone and (square or bracketed.isupper()):
        return True
    if event and (alone or square) and len(words) <= 10:
        return True
    unexplained = [word for word in words if not (_EVENT.fullmatch(word) or _PERHAPS_EVENT.fullmatch(word))]
    return len(unexplained) < len(words) and all(map(_FILLER.fullmatch, unexplained))


def is_only_direction(line: str) -> bool:
    return _BRACKETS.fullmatch(line) is not None and is_direction(line, alone=True)


def without_directions(fragment: Fragment) -> Fragment:
    """The same speech and times, less its stage directions."""
    text = fragment.text
    kept, at = [], 0
    for found in _BRACKETS.finditer(text):
        if is_direction(found[0]):
            kept.append(fragment.cut(at, found.start()))
            at = found.end()
    if not at:
        return fragment
    kept.append(fragment.cut(at, len(text)))
    return join(_with_punctuation_attached([piece for piece in kept if piece.text]) or [replace(fragment, text="")])


def _with_punctuation_attached(pieces: list[Fragment]) -> list[Fragment]:
    """`so [crosstalk]. And` becomes `so. And`, and `so. [crosstalk]. And` does too."""
    attached = pieces[:1]
    for piece in pieces[1:]:
        marks = re.match(r"[.,;:?!]+(?=\s|$)", piece.text)
        if marks:
            before = attached[-1]
            if before.text[-1] not in ".,;:?!…":
                attached[-1] = replace(before, text=before.text + marks[0])
            piece = piece.cut(marks.end(), len(piece.text))
        if piece.text:
            attached.append(piece)
    return attached
