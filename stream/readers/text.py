"""Written transcripts: `SPEAKER: text`, the exports of Rev, Otter and Teams, and prose with no speakers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .clutter import is_clutter, is_front_matter, is_heading
from .fragments import Fragment
from .labels import is_field, looks_like_name, speakers_among
from .lines import Line, parse_line, spoken
from .marks import split_at_speakers
from .source import Source

# Official records end the label with a full stop: `THE PRESIDENT. Good evening.`, `Mr. SMITH of Ohio. I yield.`
_OFFICIAL = re.compile(
    r"(Q|(?:The|THE) (?:[A-Z]\w+ )?(?:PRESIDENT|President|CHAIR\w*|Chair\w*|SPEAKER|OFFICER|Moderator|MODERATOR)"
    r"|(?i:Mrs?\.|Ms\.|Dr\.|Gov\.|Senator|Governor|(?:Vice )?President|Secretary|Chairman)"
    r"(?: [A-Z][\w'’-]+){1,2}(?: of [A-Z]\w+(?: [A-Z]\w+)?)?)\. (.+)"
)
_WORD = re.compile(r"[\"'“‘(\[]*[^\W\d_]+([-'’.,:。，、][^\W\d_]+)*[^\w={}<>(/]*")


def recognises(source: Source) -> bool:
    """Labels, or mostly words: not code, figures or a log."""
    sample = source.text[:20_000]
    tokens = [token for token in sample.split() if any(map(str.isalpha, token)) or token in ("=", "{", "}")]
    words = sum(bool(_WORD.fullmatch(token[:100])) for token in tokens)
    labels = (parse_line(line).label for line in sample.split("\n"))
    return words > 0.75 * len(tokens) or sum(looks_like_name(label) for label in labels if label) > 0


def read(source: Source) -> Iterator[Fragment]:
    return read_lines(source.text.splitlines())


def read_lines(raw_lines: Iterable[str]) -> Iterator[Fragment]:
    lines = _with_speakers([parse_line(raw) for raw in raw_lines if raw.strip()])
    for line in _without_front_matter(lines):
        if line.label:
            fragment = spoken(line.text, line.label, line)
        else:
            fragment = spoken("" if is_clutter(line.whole) else line.whole, "" if line.marked else None, line)
        yield from split_at_speakers(fragment, lambda _: False) if ">>" in fragment.text else [fragment]


def _with_speakers(lines: list[Line]) -> list[Line]:
    """The lines, where only speakers are left as labels."""
    stamped = [line.label for line in lines if line.stamped]
    candidates = [line.label for line in lines if line.label and not line.stamped]
    speakers = speakers_among(candidates, len(lines))
    if len(stamped) > len(candidates):
        # In a file whose labels have times, a colon with words after it is in the speech.
        alone = {line.label for line in lines if not line.text}
        speakers &= alone | set(stamped)
    lines = [line if line.stamped or line.label in speakers else replace(line, label=None) for line in lines]
    official = [None if line.label else _OFFICIAL.match(line.whole) for line in lines]
    if sum(map(bool, official)) > max(1, sum(bool(line.label) for line in lines)):
        return [
            replace(line, label=found[1], text=found[2]) if found else line
            for line, found in zip(lines, official, strict=True)
        ]
    return lines


def _without_front_matter(lines: list[Line]) -> list[Line]:
    uses = Counter(line.label for line in lines)
    followers = [line.whole for line in lines[1:]] + [""]
    first = next((n for n, line in enumerate(lines) if line.label and not _is_credit(lines, n, uses)), None)
    if first is None:
        titled = len(lines) > 1 and is_heading(lines[0].whole) and not is_heading(lines[1].whole)
        return lines[1:] if titled and lines[0].start is None and not lines[0].label else lines
    kept = [
        replace(line, label=None)
        for line, following in zip(lines[:first], followers, strict=False)
        if line.marked or not (_is_field(line) or is_front_matter(line.whole, following))
    ]
    return kept + lines[first:]


def _is_credit(lines: list[Line], at: int, uses: Counter[str | None]) -> bool:
    """A label that is part of the heading: `Marlow Bay: Free Buses`, or `MODERATOR:` above a name."""
    line = lines[at]
    if line.start is not None or len(uses.keys() - {None}) < 2 or at > 30:
        return False
    text = line.text or (lines[at + 1].whole if at + 1 < len(lines) else "")
    if not (is_heading(text) and len(text.split()) > 1) or (text.isupper() and lines[-1].whole.isupper()):
        return False
    if (line.label or "").lower() in ("moderator", "host", "chair"):
        return looks_like_name(text) and (at > 0 or uses[line.label] == 1)
    return uses[line.label] == 1 and not text.isupper() and len(lines) > 2


def _is_field(line: Line) -> bool:
    name, colon, _ = line.whole.partition(":")
    return bool(colon) and len(name.split()) <= 8 and is_field(name) and len(line.whole) < 300
