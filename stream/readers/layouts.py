"""Which lines of a written transcript name a speaker, judged by the layout of the whole file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .labels import bare, could_be_name, looks_like_name, speakers_among
from .lines import Line, parse_line

# Official records end the label with a full stop: `THE PRESIDENT. Good evening.`, `Mr. SMITH of Ohio. I yield.`
_OFFICIAL = re.compile(
    r"(Q|(?:The|THE) (?:[A-Z]\w+ )?(?:PRESIDENT|President|CHAIR\w*|Chair\w*|SPEAKER|OFFICER|Moderator|MODERATOR)"
    r"|(?i:Mrs?\.|Ms\.|Dr\.|Gov\.|Senator|Governor|(?:Vice )?President|Secretary|Chairman)"
    r"(?: [A-Z][\w'’-]+){1,2}(?: of [A-Z]\w+(?: [A-Z]\w+)?)?|[A-Z]{4,}(?=\. .*[a-z]))\. (.+)"
)
# A label in capitals after a sentence's end, where a line break was lost.
_RUN_IN = re.compile(
    r"(?:(?<=[.?!…)\]\"”—])|(?<=--))(?<!MR\.)(?<!MS\.)(?<!MRS\.)(?<!SEN\.)(?<!GOV\.)(?<!REP\.)(?<!\b[A-Z]\.)"
    r" ?((?:[A-Z]{2,3}\. )?[A-Z][A-Z'’ ,-]{2,60}): "
)


def labelled_lines(raw_lines: Iterable[str]) -> list[Line]:
    """A `Line` for each, where only speakers are left as labels."""
    lines = [parse_line(raw) for raw in raw_lines]
    stamped = [line.label for line in lines if line.stamped]
    candidates = [line.label for line in lines if line.label and not line.stamped]
    speakers = speakers_among(candidates, sum(bool(line.whole) for line in lines))
    if len(stamped) > len(candidates):
        # In a file whose labels have times, a colon with words after it is in the speech.
        speakers &= {line.label for line in lines if line.stamped or not line.text}
    lines = [line if line.stamped or line.label in speakers else replace(line, label=None) for line in lines]
    labelled = sum(bool(line.label) for line in lines)
    others = _official_labels(lines, labelled)
    if len(alone := _names_alone(lines)) > max(1, labelled + len(others)):
        others = alone
    return [others.get(number, line) for number, line in enumerate(lines)]


def with_lost_breaks(raw_lines: list[str]) -> Iterator[str]:
    """The lines, broken again before a label that is known from elsewhere in the file."""
    run_in = [[] if ": " not in raw or raw.isupper() else list(_RUN_IN.finditer(raw)) for raw in raw_lines]
    labels = [found[1] for line in run_in for found in line if looks_like_name(found[1])]
    if labels:
        labels += [label for raw in raw_lines if (label := parse_line(raw).label) and looks_like_name(label)]
    uses = Counter(bare(label).split()[-1] for label in labels)
    for raw, line in zip(raw_lines, run_in, strict=True):
        at = 0
        for found in line:
            known = looks_like_name(found[1]) and uses[bare(found[1]).split()[-1]] > 1
            before = raw[at : found.start()]
            if known and not (before.isupper() and ":" not in before):  # as `LT. COL.` is, before the rest of a name
                yield before
                at = found.start(1)
        yield raw[at:]


def _official_labels(lines: list[Line], labelled: int) -> dict[int, Line]:
    """Among labels with colons, `Mr. Okafor. Your turn.` is more likely an address; `The President.` seldom is."""
    official = {
        number: replace(line, label=found[1], text=found[2])
        for number, line in enumerate(lines)
        if not line.label and (found := _OFFICIAL.match(line.whole)) and could_be_name(found[1])
    }
    if len(official) > max(1, labelled):
        return official
    known = {line.label.casefold() for line in lines if line.label}
    uses = Counter(line.label for line in official.values())

    def is_sure(label: str) -> bool:
        unspoken = label.isupper() or label.startswith("The ")
        return unspoken and (label.casefold() in known or uses[label] > 1)

    return {number: line for number, line in official.items() if is_sure(line.label or "")}


def _names_alone(lines: list[Line]) -> dict[int, Line]:
    """A name on a line of its own. Headings look the same, but they neither return nor have a time stamp."""
    names = {number for number, line in enumerate(lines) if not line.label and is_name_alone(line.whole)}
    names -= {number - 1 for number in names} | {len(lines) - 1}
    uses = Counter(lines[number].whole for number in names)
    timed = {number for number in names if lines[number].start is not None or not lines[number + 1].whole}
    sure = {number for number in names if uses[lines[number].whole] > 1}
    if len(timed) * 3 >= sum(line.start is not None for line in lines):
        sure |= timed
    if len(sure) * 2 < len(names) or not sure or len(uses) < 2:
        return {}
    first = min(sure)
    return {number: replace(lines[number], label=lines[number].whole, text="") for number in names if number >= first}


def is_name_alone(line: str) -> bool:
    return 1 < len(line) < 80 and line[-1] not in '.?!…,;:-—"”' and ":" not in line and looks_like_name(line)
