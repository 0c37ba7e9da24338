"""Words a second, latency, memory and F1 for each engine and its peers, on the same weights, threads and turns."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice

from ...analysis.corpus import LabelledTurn
from ...analysis.scores import score
from ...gguf.engines import open_engine
from ...gguf.hardware import Hardware
from ...gguf.shipped import Engine
from ...gguf.tagger import Tagger
from ...peers import Setting
from ...schemas.spans import Annotation
from ...schemas.speech import Speech
from ..terminal import say
from .contenders import STOCK, Contender, Running, running
from .turns import count_words
from .waits import percentiles

# Turns that one contender takes before the next has its go, so that a slow spell falls on all of them.
_SHARE_SINGLY, _SHARE_IN_BULK = 8, 64
# Idle threads spin for a moment before they sleep, which must not slow the next contender.
_REST = 0.1
_WARM_UP = [Speech(speaker="CHAIR", text=f"Good evening, and welcome to part {number}.") for number in range(8)]


@dataclass(frozen=True)
class Speed:
    name: str
    engine: Engine
    # Words a second, given all the turns at once and one at a time.
    bulk: float
    single: float
    p50_ms: float
    p95_ms: float
    peak_mb: float
    # Macro F1, typed, where the turns have labels.
    arguments_f1: float | None
    entities_f1: float | None


@dataclass(frozen=True)
class Ratio:
    ours: str
    against: str
    peer: str
    mode: str
    times: float


@dataclass
class _Entry:
    contender: Contender
    process: Running
    # Makes a peer's inputs, and reads its outputs.
    engine: Tagger
    found: list[Annotation] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    bulk_seconds: float = 0

    def tag(self, turns: Sequence[Speech]) -> tuple[list[Annotation], float]:
        if not self.contender.peer:
            return self.process.timed(turns)
        prepared = [self.engine.prepare(turn) for turn in turns]
        outputs, seconds = self.process.timed([tokens for each in prepared for tokens in each.inputs])
        rest = iter(outputs)
        return [each.read(islice(rest, len(each.inputs))) for each in prepared], seconds


def measure_speed(
    contenders: Sequence[Contender], settings: Mapping[Engine, Setting], turns: Sequence[Speech]
) -> list[Speed]:
    with ExitStack() as stack:
        idle = Hardware(threads=1, gpu_layers=0)
        engines = {name: stack.enter_context(open_engine(each.gguf, hardware=idle)) for name, each in settings.items()}
        entries = [
            _Entry(each, stack.enter_context(running(each, settings[each.engine])), engines[each.engine])
            for each in contenders
        ]
        for entry in entries:
            entry.tag(_WARM_UP[: None if entry.contender.batches else 1])
        for start in range(0, len(turns), _SHARE_SINGLY):
            say(f"One turn at a time: {start} of {len(turns)} done")
            for entry in entries:
                time.sleep(_REST)
                for turn in turns[start : start + _SHARE_SINGLY]:
                    found, seconds = entry.tag([turn])
                    entry.found += found
                    entry.waits.append(seconds)
        batching = [entry for entry in entries if entry.contender.batches]
        for entry in batching:
            entry.tag(_WARM_UP)  # or a server's slots would still hold the last turns
        for start in range(0, len(turns), _SHARE_IN_BULK):
            say(f"In bulk: {start} of {len(turns)} done")
            for entry in batching:
                time.sleep(_REST)
                entry.bulk_seconds += entry.tag(turns[start : start + _SHARE_IN_BULK])[1]
        return [_speed(entry, turns) for entry in entries]


def _speed(entry: _Entry, turns: Sequence[Speech]) -> Speed:
    labelled = [turn for turn in turns if isinstance(turn, LabelledTurn)]
    scores = score(labelled, entry.found) if labelled else None
    arguments, entities = (scores.arguments.typed, scores.entities.typed) if scores else (None, None)
    words, singly = count_words(turns), sum(entry.waits)
    p50_ms, p95_ms = percentiles(entry.waits)
    return Speed(
        entry.contender.name,
        entry.contender.engine,
        bulk=words / (entry.bulk_seconds or singly),
        single=words / singly,
        p50_ms=p50_ms,
        p95_ms=p95_ms,
        peak_mb=entry.process.peak_megabytes(),
        arguments_f1=arguments.f1 if arguments else None,
        entities_f1=entities.f1 if entities else None,
    )


def ratios(speeds: Sequence[Speed]) -> list[Ratio]:
    """Each engine against the fastest of each group of peers that ran."""
    ours = {row.engine: row for row in speeds if row.name.startswith("hustings")}
    peers = [peer for peer in speeds if peer not in ours.values()]
    found = []
    for engine, row in ours.items():
        groups = {
            "stock": [peer for peer in peers if peer.name == STOCK.name],
            "fastest jaet peer": [peer for peer in peers if peer.engine == "jaet"],
        }
        if engine == "one-pass":
            groups["fastest encoder peer"] = alike = [peer for peer in peers if peer.engine == engine]
            groups["the same, as accurate"] = [peer for peer in alike if _as_accurate(peer, row)]
        for against, group in groups.items():
            for mode in ("bulk", "single") if group else ():
                best = max(group, key=lambda peer: getattr(peer, mode))
                found.append(Ratio(engine, against, best.name, mode, getattr(row, mode) / getattr(best, mode)))
    return found


def _as_accurate(peer: Speed, ours: Speed) -> bool:
    """No more than 0.005 below us in either F1."""
    pairs = (peer.arguments_f1, ours.arguments_f1), (peer.entities_f1, ours.entities_f1)
    return all(theirs is not None and own is not None and theirs >= own - 0.005 for theirs, own in pairs)
