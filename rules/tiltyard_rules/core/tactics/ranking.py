"""Weighing candidates and putting them in order, while finding as few of their ways as can be."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import Generic, TypeVar

from ..basics.budget import OverWork, spend
from .candidate import Candidate, Features

View = TypeVar("View")

_NEAR_ENOUGH = 0.003  # a turn in hand beats a sketch that hopes for no more than this above it


class Scales(Generic[View]):
    """For one turn, as a fighter or a captain sees it. Each of the `risks` adds its features to a candidate's."""

    def __init__(
        self, view: View, risks: Iterable[Callable[[View, Candidate, Features], None]], weights: Mapping[str, float]
    ) -> None:
        self._view = view
        self._risks = tuple(risks)
        self._weights = weights

    def features(self, candidate: Candidate) -> Features:
        """All that speaks for a turn and against it."""
        found = candidate.gains.copy()
        for risk in self._risks:
            risk(self._view, candidate, found)
        return found

    def score(self, candidate: Candidate) -> float:
        spend(10)
        weights = self._weights
        return sum([weights[name] * amount for name, amount in self.features(candidate).items()])

    def ranked(self, offered: Iterable[Candidate]) -> Iterator[Candidate]:
        """The real ones, best first. If the work runs out, there are those that were found in time."""
        order = count()
        queue: list[tuple[float, int, Candidate]] = []

        def offer(candidates: Iterable[Candidate]) -> None:
            for candidate in candidates:
                worth = self.score(candidate)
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
