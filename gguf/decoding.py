"""Decodes answers, checking each one's draft in the same pass as its last token."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, takewhile

from .answers import Answer
from .doubt import Writing
from .lanes import Lanes, Threads
from .llama import Decoder, Logits, Model, OutputLayer, Run
from .tagger import Decoding


@dataclass(frozen=True)
class _Pace:
    sequences: int
    longest_draft: int
    # A token is drafted if it has this chance of being kept.
    least_chance: float = 0


# On a CPU a decode costs as much as three more tokens in it, so drafts pay only while they are likely. Sequences would
# need drafts of one length to share a pass, so each has a lane instead. A GPU checks many tokens in the time of one.
_ON_A_CPU, _ON_A_GPU, _NO_DRAFTS = _Pace(1, 48, 0.65), _Pace(8, 16), _Pace(8, 0)


@dataclass(frozen=True)
class Job:
    prompt: list[int]
    answer: Answer
    # The most tokens that prompt and answer may take together.
    limit: int


@dataclass
class _Sequence:
    number: int
    # What llama.cpp holds for this sequence. It outlasts a job, so the next reuses the instruction.
    cached: list[int] = field(default_factory=list)
    unread: list[int] = field(default_factory=list)


class Writer:
    """Shares the jobs among lanes. `length` is the most tokens that a job may take."""

    def __init__(self, model: Model, length: int, decoding: Decoding) -> None:
        pace = _ON_A_GPU if model.gpu_layers else _ON_A_CPU
        if decoding == "free" or not model.can_rewind:
            pace = _NO_DRAFTS
        elif decoding == "undrafted":
            pace = replace(pace, longest_draft=0)
        layer = OutputLayer.of(model) if pace.sequences == 1 else None
        self._share = pace.sequences**2
        self._lanes = Lanes(model, lambda: _Batcher(model, length, pace, layer), alone=pace.sequences > 1)

    def close(self) -> None:
        self._lanes.close()

    def complete(self, jobs: Iterable[Job]) -> Iterator[Writing]:
        """Each job's answer, in order."""
        jobs = iter(jobs)
        shares = iter(lambda: list(islice(jobs, self._share)), [])
        return chain.from_iterable(self._lanes.map(_Batcher.complete, shares))


class _Batcher:
    def __init__(self, model: Model, length: int, pace: _Pace, layer: OutputLayer | None) -> None:
        self._decoder = Decoder(model, pace.sequences, length, pace.sequences * (1 + max(pace.longest_draft, 1)), layer)
        self._rewinds, self._pace = model.can_rewind, pace
        self._sequences = [_Sequence(number) for number in range(pace.sequences)]

    def close(self) -> None:
        self._decoder.close()

    def complete(self, jobs: list[Job], threads: Threads) -> list[Writing]:
        """A sequence takes a new job as soon as it finishes one."""
        waiting = iter(jobs)
        running: dict[int, Job] = {}
        while True:
            for sequence in self._sequences:
                if sequence.number not in running and (job := next(waiting, None)):
                    running[sequence.number] = job
                    self._begin(sequence, job.prompt)
            if not running:
                return [job.answer.writing for job in jobs]
            for number in self._step(dict(sorted(running.items())), threads()):
                del running[number]

    def _begin(self, sequence: _Sequence, prompt: list[int]) -> None:
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(sequence.cached, prompt[:-1], strict=False))
        kept = len(list(shared)) if self._rewinds else 0
        self._decoder.forget(sequence.number, kept)
        sequence.cached, sequence.unread = prompt[:kept], prompt[kept:]

    def _step(self, jobs: dict[int, Job], threads: int) -> list[int]:
        """One decode. Returns the sequences that it finished."""
        runs = []
        for number, job in jobs.items():
            sequence = self._sequences[number]
            room = job.limit - len(sequence.cached) - len(sequence.unread)
            draft = job.answer.draft(min(self._pace.longest_draft, room), self._pace.least_chance)
            if room and not draft and self._pace.sequences == 1:
                # llama.cpp adds up a lone token's products in another order. With two or more, every length of draft
                # gives the same logits to the last bit.
                draft = job.answer.draft(min(self._pace.longest_draft, 1), 0) or sequence.unread[-1:]
            runs.append(Run(number, len(sequence.cached), sequence.unread + draft, 1 + len(draft)))
        logits, row, finished = self._decoder.logits(runs, threads), 0, []
        for run in runs:
            if not self._verify(run, jobs[run.sequence], logits[row : row + run.outputs]):
                finished.append(run.sequence)
            row += run.outputs
        return finished

    def _verify(self, run: Run, job: Job, logits: Sequence[Logits]) -> bool:
        """Keeps the draft for as long as the model would have chosen it. Returns whether the answer goes on."""
        sequence = self._sequences[run.sequence]
        draft = run.tokens[len(sequence.unread) :]
        sequence.cached += sequence.unread
        for row, drafted in zip(logits, [*draft, -1], strict=True):
            token = job.answer.choose(row)
            if token != drafted:
                break
            sequence.cached.append(drafted)
        if draft:
            self._decoder.forget(run.sequence, len(sequence.cached))
        if token is None or len(sequence.cached) >= job.limit:
            return False
        sequence.unread = [token]
        return True
