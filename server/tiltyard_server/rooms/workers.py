"""Runs the rules under a budget of work, so that no table waits long for another's request.

Work begins in the quickest lane that suits it, and starts over in the next if it overruns: on the event loop, then on
the shared threads, then on the one thread that all costly work queues for.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from tiltyard_rules.core import Encounter
from tiltyard_rules.values import OverLimit, OverWork, budget

from ..game.state import Dice
from ..limits import Limits

T = TypeVar("T")
_COSTLY = ThreadPoolExecutor(1, "costly")
_SHARE = 10  # the shared threads take this fraction of a request's budget
_LEEWAY = 5
_PLAIN_SHEET = 4  # its bulk, where a modifier has 1
_MOST_BULK = 1000  # about 10 ms


async def worked_out(work: Callable[[], T], limits: Limits, *, light: bool = False, leeway: bool = False) -> T:
    """`work` may be run several times. `light` work is tried on the loop; `leeway` allows it some times the limit."""

    def within(most: int) -> T:
        with budget(most):
            return work()

    if light:
        with suppress(OverWork):
            return within(min(limits.loop_work, limits.work))
    loop = asyncio.get_running_loop()
    with suppress(OverWork):
        return await finished(loop.run_in_executor(None, within, limits.work // _SHARE))
    with suppress(OverWork):
        return await finished(loop.run_in_executor(_COSTLY, within, limits.work * (_LEEWAY if leeway else 1)))
    raise OverLimit("That takes more working out than this server allows. Try a simpler path, or fewer walls.")


async def through_sheets(work: Callable[[], T], encounter: Encounter) -> T:
    """For projecting or encoding, which no limit refuses. Where the sheets come to a great deal, on a thread."""
    cast = encounter.combatants.values()
    added = [len(one.modifiers) + len(one.dropped) for one in cast if one.modifiers or one.dropped]
    bulk = _PLAIN_SHEET * len(cast) + sum(added)
    return await finished(asyncio.to_thread(work)) if bulk > _MOST_BULK else work()


async def finished(work: Awaitable[T]) -> T:
    """A worker cannot be stopped, so a caller that is canceled keeps waiting, and keeps its locks, until it is done."""
    future = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        with suppress(Exception):
            await future
        raise


class KeptDice:
    """Gives work that starts over the same draws, or overrunning would be a way to roll again."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._used = 0
        self._draws: list[tuple[int, int]] = []

    def rewind(self) -> None:
        self._used = 0

    def randrange(self, stop: int, /) -> int:
        if self._used == len(self._draws) or self._draws[self._used][0] != stop:
            self._draws[self._used :] = [(stop, self._dice.randrange(stop))]
        self._used += 1
        return self._draws[self._used - 1][1]
