"""Putting candidates in order, while finding as few of their ways as can be."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from ..basics.budget import OverWork
from .candidate import Candidate

_NEAR_ENOUGH = 0.003  # a turn in hand beats a sketch that hopes for no more than this above it


def ranked(offered: Iterable[Candidate], score: Callable[[Candidate], float]) -> Iterator[Candidate]:
    """The real ones, best first. If the work runs out, there are those that were found in time."""
    order = count()
    queue: list[tuple[float, int, Candidate]] = []

    def offer(candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            worth = score(candidate)
            if candidate.real is not None:
                worth -= _NEAR_ENOUGH
            heapq.heappush(queue, (-worth, next(order), candidate))

    try:
        offer(offered)
        while queue:
            *_, best = heapq.heappop(queue)
            if best.real is None:
                yield best
            else:
                offer(best.real)
    except OverWork:
        yield from (candidate for *_, candidate in sorted(queue) if candidate.real is None)
        raise
