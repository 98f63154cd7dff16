"""What a room does unasked: timing out a choice, and playing for autopilots.

Every node with the encounter loaded sets its own alarm. The log takes one commit for each seq, so only one acts.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Protocol

import structlog
from msgspec import Struct

from ..failures import Unavailable
from ..game import autopilot, playing
from ..game.state import Decision, Game, Moment
from ..game.undoing import unfinished
from ..store.seats import Seats
from .presence import RoomPresence

log = structlog.get_logger()
_RETRY_SECONDS = 1


class Table(Protocol):
    seats: Seats
    seq: int
    game: Game
    queue: asyncio.Lock
    presence: RoomPresence
    closed: bool

    async def commit_own(self, decide: Callable[[Game, Moment], Decision], *, light: bool = True) -> None: ...


class _Due(Struct, frozen=True):
    what: Hashable
    seconds: float
    act: Callable[[Game, Moment], Decision]
    failed: Callable[[Exception, Game, Moment], Decision]
    timeout: bool
    early: Callable[[Game, Moment], Decision] | None = None  # tried at once, and raises `NotQuiet` to wait


class Alarm:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._set_for: Hashable = None
        self._tried_early = False
        self._timer: asyncio.TimerHandle | None = None
        self._ringing = set[asyncio.Task[None]]()

    def set(self) -> None:
        """After any change to the game, or to who is here. What it is already set for keeps its time."""
        due = self._due()
        if (due and due.what) != self._set_for:
            self._set_for = due and due.what
            self._tried_early = False
            self._ring_in(None if due is None else 0 if due.early else due.seconds)

    def cancel(self) -> None:
        """With whatever it has begun."""
        self._ring_in(None)
        for task in self._ringing:
            task.cancel()

    def _due(self) -> _Due | None:
        table = self._table
        open = self._table.game.flow.open
        if table.closed:
            return None
        if table.presence.connections and (cue := autopilot.cue(table.game)):  # it plays to no empty room
            early = autopilot.play_if_quiet if cue.at_once_if_quiet else None
            return _Due(cue, cue.seconds, autopilot.play, autopilot.failed, timeout=False, early=early)
        if open and (deadline := open.prompt.deadline) is not None:
            return _Due((open.prompt.id, deadline), deadline - time.time(), playing.time_out, unfinished, True)
        return None

    def _ring_in(self, seconds: float | None) -> None:
        def start() -> None:
            self._ringing.add(task := asyncio.create_task(self._ring(self._set_for)))
            task.add_done_callback(self._ringing.discard)

        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else asyncio.get_running_loop().call_later(max(0, seconds), start)

    async def _ring(self, what: Hashable) -> None:
        async with self._table.queue:
            try:
                while (due := self._due()) and due.what == what:  # again, if another node's commit left it due
                    if due.timeout and due.seconds > 0:  # the loop's clock is not the wall's
                        self._ring_in(due.seconds + 0.005)
                        return
                    if not await self._act(due):
                        self._tried_early = True
                        self._ring_in(due.seconds)
                        return
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("a failure could not be told", encounter=self._table.seats.id)
                if self._set_for == what:
                    self._ring_in(_RETRY_SECONDS)

    async def _act(self, due: _Due) -> bool:
        """False if it was tried early, and has to wait for its time."""
        table = self._table
        seq = self._table.seq
        act = due.early if due.early and not self._tried_early else due.act
        try:
            await table.commit_own(act, light=due.timeout)  # tactics spend from a budget of their own
        except autopilot.NotQuiet:
            return False
        except Unavailable:
            raise
        except Exception as error:
            log.exception("the server's own move failed", encounter=table.seats.id)
            if table.seq == seq:
                await table.commit_own(partial(due.failed, error))
        return True
