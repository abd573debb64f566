"""Which core does which job."""

import mmap
import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from generator import workers
from generator.press.job import Done, Job, run_job

T = TypeVar("T")
#: Is told the share of the work that is done.
Progress = Callable[[float], None]
#: A job's progress is one byte.
_STEPS = 255


def run_all(also: Callable[[], T], jobs: Sequence[Job], progress: Progress | None) -> tuple[T, list[Done]]:
    """The result of `also`, and of each job."""
    home = os.getpid()
    # Forked workers write to this very memory.
    with mmap.mmap(-1, max(1, len(jobs))) as shares:

        def report() -> None:
            if progress and os.getpid() == home:
                progress(sum(shares[:]) / _STEPS / len(jobs))

        def advance(index: int, share: float) -> None:
            shares[index] = int(share * _STEPS)
            report()

        def work(batch: Sequence[int]) -> list[Done]:
            done = [run_job(jobs[index], partial(advance, index)) for index in batch]
            for index in batch:
                shares[index] = _STEPS  # A part that does not fit has no last page to say so.
            return done

        if len(jobs) <= 1 or not workers.can_fork():
            with workers.meanwhile(also) as wait:
                done = work(range(len(jobs)))
                first = wait()
        else:
            tasks: list[Callable[[], Any]] = [also, *(partial(work, batch) for batch in _batches(jobs))]
            first, *batches = workers.shared_out(tasks, waiting=report)
            done = [one for batch in batches for one in batch]
        report()
        return first, done


def _batches(jobs: Sequence[Job]) -> list[list[int]]:
    """A part's languages share its art, so they stay together unless that would leave cores idle."""
    numbers = range(len(jobs))
    parts = [list(batch) for _, batch in groupby(numbers, lambda n: (jobs[n].design.name, jobs[n].part))]
    return parts if len(parts) > 2 * workers.cores() else [[number] for number in numbers]
