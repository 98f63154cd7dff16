"""The runs of a simulation, shared out among processes that can be stopped at any moment."""

import multiprocessing
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tiltyard_rules.api import simulate
from tiltyard_rules.values import Outcome, OverLimit, Position

from ..failures import Failure
from ..limits import Limits
from ..processes import begin_work

if TYPE_CHECKING:
    if sys.platform == "win32":
        from multiprocessing.connection import PipeConnection as Connection
    else:
        from multiprocessing.connection import Connection

_SPAWN = multiprocessing.get_context("spawn")
_GLANCE_SECONDS = 0.1


class Job(NamedTuple):
    position: Position
    runs: int
    seed: int
    limits: Limits
    within: float | None = None  # it may stop once each side's chance is known to so much either way


def check_runs(runs: int, limits: Limits) -> None:
    if not 1 <= runs <= limits.runs:
        raise OverLimit(f"The number of runs must be from 1 to {limits.runs}, not {runs}.")


def fresh_seed() -> int:
    return secrets.randbelow(100_000)


@contextmanager
def running(job: Job, workers: int, niceness: int = 0) -> Iterator[Iterator[list[Outcome]]]:
    """Gives whatever has come in, which may be nothing, several times a second. No worker outlasts the block."""
    workers = min(workers, job.runs)
    processes = []
    pipes = []
    try:
        for _ in range(workers):
            ours, theirs = _SPAWN.Pipe()
            pipes.append(ours)
            with theirs:
                (process := _SPAWN.Process(target=_work, args=(theirs, niceness), daemon=True)).start()
            processes.append(process)
        yield _gathered(job, pipes)
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()


def _gathered(job: Job, pipes: "list[Connection]") -> Iterator[list[Outcome]]:
    left = job.runs
    try:
        for first, pipe in enumerate(pipes):
            pipe.send((job, range(first, job.runs, len(pipes))))
        while left:
            ready = wait(pipes, _GLANCE_SECONDS)
            come: list[Outcome | Failure] = [pipe.recv() for pipe in pipes if pipe in ready]
            if failure := next((one for one in come if isinstance(one, Failure)), None):
                raise failure
            left -= len(come)
            yield [one for one in come if isinstance(one, Outcome)]
    except (EOFError, ConnectionError):
        raise Failure("A process that ran the fights was ended from outside, perhaps for want of memory.") from None


def _work(pipe: "Connection", niceness: int) -> None:
    """Each run has dice of its own, so it does not matter which worker gets it."""
    begin_work(niceness)
    with suppress(EOFError, ConnectionError):  # the parent has gone
        job, numbers = pipe.recv()
        for number in numbers:
            answer: Outcome | Failure
            try:
                answer = simulate(job.position, Random(f"{job.seed} {number}").randrange, job.limits)
            except Exception as error:
                answer = Failure(f"The rules failed in run {number + 1} of seed {job.seed}: {error!r}")
            pipe.send(answer)
        pipe.recv()  # to be killed, since an early end would look like a failure
