"""Whole commands, start-up included, on an input of the usual size and on one ten times as large."""

import csv
import io
import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...schemas.errors import HustingsError
from ...schemas.speech import Speech
from .turns import count_words, repeated

_RESOLUTION = Path(__file__).parent.with_name("sample_resolution.txt")
# A child's peak memory starts from its parent's, so the parent is a bare interpreter.
_TIMER = """
import os, sys, time
began = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Timing:
    command: str
    size: str
    seconds: float
    peak_mb: float


def timed(arguments: Sequence[object], given: str = "") -> tuple[float, float]:
    """The seconds and megabytes that `hustings` takes with those arguments and that standard input."""
    command = [sys.executable, "-S", "-c", _TIMER, sys.executable, "-P", "-m", "hustings", *map(str, arguments)]
    result = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        raise HustingsError(f"{arguments[0]} failed: {result.stderr.strip()[-300:]}")
    seconds, peak = map(float, result.stdout.split())
    return seconds, peak / 1e6


def measure_commands(turns: Sequence[Speech], words: int, hardware: Sequence[str]) -> Iterator[Timing]:
    """`words` is the larger size of a debate."""
    yield Timing("--help", "", *min(timed(["--help"]) for _ in range(3)))
    with TemporaryDirectory() as folder:
        debates = [repeated(turns, size) for size in (words // 10, words)]
        for suffix, write in _FORMATS.items():
            for debate in debates:
                path = Path(folder, f"debate.{suffix}")
                path.write_text(write(debate), encoding="utf-8")
                yield Timing(f"turns, .{suffix}", _size(debate), *min(timed(["turns", path]) for _ in range(2)))
        for name, options in (("annotate", []), ("annotate, as a report", ["--format=html"])):
            for debate in debates:
                yield Timing(name, _size(debate), *timed(["annotate", "-", *options, *hardware], as_json(debate)))
        for debate in debates:
            yield Timing("repair", _size(debate), *timed(["repair"], "".join(map(_damaged, debate))))
        for debate in debates:
            whole = Speech(text=" ".join(turn.text for turn in debate))
            yield Timing("repair, as one turn", _size(debate), *timed(["repair"], _damaged(whole)))
        for paragraphs in (max(words // 800, 3), max(words // 80, 6)):
            path = Path(folder, "resolution.txt")
            path.write_text(_resolution(paragraphs), encoding="utf-8")
            arguments = ["resolution", path, "--out", Path(folder, str(paragraphs)), *hardware]
            yield Timing("resolution", f"{paragraphs} paragraphs", *timed(arguments))


def _size(turns: Sequence[Speech]) -> str:
    return f"{count_words(turns):,} words"


def as_json(turns: Sequence[Speech]) -> str:
    return "".join(json.dumps({"speaker": turn.speaker, "text": turn.text}) + "\n" for turn in turns)


def _as_text(turns: Sequence[Speech]) -> str:
    return "".join(f"{turn.speaker.upper() or 'SPEAKER'}: {turn.text}\n\n" for turn in turns)


def _as_table(turns: Sequence[Speech]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([("speaker", "text"), *((t.speaker, t.text) for t in turns)])
    return table.getvalue()


def _as_captions(turns: Sequence[Speech]) -> str:
    def clock(cue: int) -> str:
        return f"{cue // 1200:02}:{cue // 20 % 60:02}:{cue % 20 * 3:02}.000"

    spoken = [(turn.speaker or "Speaker", turn.text.split()) for turn in turns]
    cues = [f"<v {name}>{' '.join(words[at : at + 9])}" for name, words in spoken for at in range(0, len(words), 9)]
    return "WEBVTT\n\n" + "".join(f"{clock(n)} --> {clock(n + 1)}\n{cue}\n\n" for n, cue in enumerate(cues))


_FORMATS: dict[str, Callable[[Sequence[Speech]], str]] = {
    "txt": _as_text,
    "vtt": _as_captions,
    "csv": _as_table,
    "jsonl": as_json,
}


def _damaged(turn: Speech) -> str:
    """Every sentence is a claim. Some lose a word, and some their closing tag."""
    sentences = [
        f"<claim>{sentence.replace(' the ', ' ', number % 2)}{'</claim>' if number % 3 else ''}"
        for number, sentence in enumerate(turn.text.split(". "), 1)
    ]
    return json.dumps({"text": turn.text, "tagged": ". ".join(sentences)}) + "\n"


def _resolution(paragraphs: int) -> str:
    """The sample's preamble, and then its decisions over again, each for another ward."""
    lines = _RESOLUTION.read_text(encoding="utf-8").split("\n\n")
    preamble = [line for line in lines if not line[0].isdigit()][:2]
    decisions = [line.partition(" ")[2].strip(";.\n") for line in lines if line[0].isdigit()]
    body = [f"{n}. {decisions[n % len(decisions)]}, in ward {n};" for n in range(1, paragraphs + 1)]
    return "\n\n".join(preamble + body)
