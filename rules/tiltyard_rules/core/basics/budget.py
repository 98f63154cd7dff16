"""A bound on the work that one request may cause. Geometry spends from it; whoever asks the rules sets it."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_left: ContextVar[list[int] | None] = ContextVar("work left", default=None)


def budget(work: int) -> AbstractContextManager[None]:
    """Inside, the rules raise `OverWork` once they have spent this much. A unit is about a microsecond."""
    return Share([work])


class Share:
    """Spend from this count for a while, in place of the request's."""

    def __init__(self, left: list[int]) -> None:
        self._left = left

    def __enter__(self) -> None:
        self._token = _left.set(self._left)

    def __exit__(self, *_: object) -> None:
        _left.reset(self._token)


class OverWork(Exception):
    """No `Illegal`, so that nothing which tries one plan after another takes it for a refusal."""


def metered(work_out: Callable[[], T]) -> tuple[T, int]:
    """With the work that it took, which is not spent. Whoever remembers the one spends the other each time."""
    left = [sys.maxsize]
    with Share(left):
        result = work_out()
    return result, sys.maxsize - left[0]


def spend(work: int) -> None:
    if left := _left.get():
        left[0] -= work
        if left[0] < 0:
            raise OverWork
