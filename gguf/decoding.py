"""Decodes many answers at once, checking each one's draft in the same pass."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from .answers import Answer
from .llama import Decoder, Floats, Model, Run, device

SEQUENCES = 8
# A decode has a fixed cost, so one sequence gains from a long draft. Many share that cost, and gain from short ones.
# A GPU checks many tokens in the time of one.
_DRAFTED_A_DECODE, _LONGEST_DRAFT = (SEQUENCES, 7) if device() == "CPU" else (16 * SEQUENCES, 16)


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


class Batcher:
    def __init__(self, model: Model, length: int, drafts: bool) -> None:
        self._decoder = Decoder(model, SEQUENCES, length, SEQUENCES + _DRAFTED_A_DECODE)
        self._rewinds = model.can_rewind
        self._drafts = drafts and model.can_rewind
        self._sequences = [_Sequence(number) for number in range(SEQUENCES)]

    def close(self) -> None:
        self._decoder.close()

    def complete(self, jobs: Iterable[Job]) -> Iterator[bytes]:
        """Each job's answer, in order. A sequence takes a new job as soon as it finishes one."""
        waiting = enumerate(jobs)
        running: dict[int, tuple[int, Job]] = {}
        finished: dict[int, bytes] = {}
        due = 0
        while True:
            for sequence in self._sequences:
                if sequence.number not in running and (numbered := next(waiting, None)):
                    running[sequence.number] = numbered
                    self._begin(sequence, numbered[1].prompt)
            if not running:
                return
            for number in self._step({number: job for number, (_, job) in sorted(running.items())}):
                index, job = running.pop(number)
                finished[index] = job.answer.written
            while due in finished:
                yield finished.pop(due)
                due += 1

    def _begin(self, sequence: _Sequence, prompt: list[int]) -> None:
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(sequence.cached, prompt[:-1], strict=False))
        kept = len(list(shared)) if self._rewinds else 0
        self._decoder.forget(sequence.number, kept)
        sequence.cached, sequence.unread = prompt[:kept], prompt[kept:]

    def _step(self, jobs: dict[int, Job]) -> list[int]:
        """One decode. Returns the sequences that it finished."""
        # Drafts of one length let llama.cpp take all the sequences in one pass.
        length = min(_DRAFTED_A_DECODE // len(jobs), _LONGEST_DRAFT) if self._drafts else 0
        runs = []
        for number, job in jobs.items():
            sequence = self._sequences[number]
            room = job.limit - len(sequence.cached) - len(sequence.unread)
            draft = job.answer.draft(min(length, room))
            runs.append(Run(number, len(sequence.cached), sequence.unread + draft, 1 + len(draft)))
        logits, row, finished = self._decoder.logits(runs), 0, []
        for run in runs:
            if not self._verify(run, jobs[run.sequence], logits[row : row + run.outputs]):
                finished.append(run.sequence)
            row += run.outputs
        return finished

    def _verify(self, run: Run, job: Job, logits: Floats) -> bool:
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
