"""Telling a speaker's label from other words before a colon."""

# ruff: noqa: SIM905  (word lists read better as text)
import re
from collections import Counter
from collections.abc import Sequence

# What may stand before the colon: `TOM OKAFOR`, `SEN. ANA RUIZ (D-NM), CANDIDATE`, `SPEAKER_00`.
LABEL = r"[^\s:\[(<>\"“][^:\n?!;<>]{0,119}?"

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
PARTICLES = frozenset("van von der den de del della di da dos du la le bin ibn al el ter y of the for and &".split())
# Words that make a clause or announce a point, and that are not also common names.
_CLAUSE = frozenset(
    """is are was were be been am has have had does did would should could can't don't it it's its this that that's
    these those there there's here here's we we're you you're they she i'm my our your their his her me us them what
    what's why how when where which who if but because not to in on at with about as said says say asked told let
    let's first second third fourth fifth firstly secondly thirdly finally lastly next also again however therefore
    look listen remember consider imagine well yes okay ok now then today tonight one two three four five number step
    point fact reason problem example result conclusion quote truth translation warning reminder update correction
    bottom plan thing http https""".split()
)
_NOT_IN_ROLES = frozenset("i is we you your my this here said a one let what question".split())
_RANKS = re.compile(r"(first|second|third) (minister|lady|secretary|speaker|gentleman)|speaker \w+", re.IGNORECASE)
# The fields of a heading, and the words that end a title.
_FIELD = re.compile(
    r"""(.*\ )?(debates?|transcripts?|transcription|hearing|forum|hall|conference|meeting|episode(\ \d+)?|notes?|title
    |date|location|venue|participants|attendees|speakers|moderators|candidates|panelists|guests|sponsors?|keywords
    |(19|20)\d\d) | time|duration|source|subject|topic|summary|event|place|language|tags|url|citation|copyright
    |published|updated|aired|present|re|(part|section|round|chapter)\ \w+""",
    re.VERBOSE | re.IGNORECASE,
)
_HONORIFIC = re.compile(r"(mr|mrs|ms|dr|sen|gov|rep|senator|governor|president|speaker)\b", re.IGNORECASE)


def bare(label: str) -> str:
    """The name alone, without the role or the aside that follows it."""
    return " ".join(_ASIDE.sub(" ", label).partition(",")[0].split())


def is_field(label: str) -> bool:
    return _FIELD.fullmatch(bare(label)) is not None


def could_be_name(label: str) -> bool:
    """In any letter case."""
    name = bare(label)
    words = _RANKS.sub("rank", name).lower().replace("’", "'").split()
    sentence_ends = re.search(r"[^\W\d_]{6}\. |\d\. ", name) is not None
    return 0 < len(words) <= 7 and _CLAUSE.isdisjoint(words) and not sentence_ends and not is_field(label)


def looks_like_name(label: str) -> bool:
    """By its own letters, with no help from the rest of the file."""
    words = bare(label).split()
    role = _ASIDE.sub(" ", label).partition(",")[2].split()
    return (
        could_be_name(label)
        and words[0][0].isalpha()
        and words[-1] not in PARTICLES
        and all(word in PARTICLES or _is_capitalised(word) for word in words)
        and _NOT_IN_ROLES.isdisjoint(word.lower() for word in role)
    )


def speakers_among(labels: Sequence[str], lines: int) -> set[str]:
    """Which of a file's candidate labels are speakers, given how the file, of so many lines, writes the others."""
    uses = Counter(label.casefold() for label in labels)
    names = {label for label in set(labels) if looks_like_name(label)}
    named = [label for label in labels if label in names]
    capitals = [label for label in named if _in_capitals(label)]
    if len(capitals) >= max(4, 0.75 * len(named)):
        surnames = {bare(label).casefold().split()[-1] for label in capitals}
        names = {
            label
            for label in names
            if _in_capitals(label)
            or uses[label.casefold()] > 1
            or _HONORIFIC.match(label)
            or bare(label).casefold().split()[-1] in surnames
        }
    known = {name.casefold() for name in names}
    # Where nearly every line has a label, a user name such as `tom` or `guest 2` is one too.
    dense = len(labels) >= max(2, 0.7 * lines)
    return names | {
        label
        for label in set(labels) - names
        if label.casefold() in known
        or (could_be_name(label) and len(bare(label).split()) <= 4 and _is_habit(label, uses, dense, len(named)))
        or (dense and uses[label.casefold()] >= 3 and label.istitle() and not is_field(label))
    }


def _is_habit(label: str, uses: Counter[str], dense: bool, named: int) -> bool:
    if uses[label.casefold()] > 1:
        return dense or uses[label.casefold()] * 10 > named
    return dense and not looks_like_name(label) and (label.islower() or not named) and named * 2 <= uses.total()


def _is_capitalised(word: str) -> bool:
    return not word.islower() and (not word[0].islower() or re.match(r"\w{1,3}[-'’]?[A-Z]", word) is not None)


def _in_capitals(label: str) -> bool:
    """`MR. McGEE` is."""
    name = bare(label)
    return sum(map(str.isupper, name)) > 2 * sum(map(str.islower, name))
