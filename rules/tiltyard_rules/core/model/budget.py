"""A bound on the work that one request may cause. Geometry spends from it; whoever asks the rules sets it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_left: ContextVar[list[int] | None] = ContextVar("work left", default=None)


def budget(work: int) -> AbstractContextManager[None]:
    """Inside, the rules raise `OverWork` once they have spent this much. A unit is about a microsecond."""
    return share([work])


@contextmanager
def share(left: list[int]) -> Iterator[None]:
    """Spend from this count for a while, in place of the request's."""
    token = _left.set(left)
    try:
        yield
    finally:
        _left.reset(token)


class OverWork(Exception):
    """No `Illegal`, so that nothing which tries one plan after another takes it for a refusal."""


def spend(work: int) -> None:
    if left := _left.get():
        left[0] -= work
        if left[0] < 0:
            raise OverWork
