"""One loaded encounter. Every change goes through its one queue, and is stored before it is sent."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

import orjson
import structlog
from websockets.frames import CloseCode

from tiltyard_protocol import requests
from tiltyard_protocol.codec import write
from tiltyard_protocol.replies import Ack, Diff
from tiltyard_protocol.values import Close, Object, Refused

from ..failures import Unavailable
from ..game import playing
from ..game.commands import Committing, decide
from ..game.state import Decision, Game, Moment, changed_ids
from ..game.views import Transition, Viewers
from ..limits import Limits
from ..net.connection import Connection
from ..store.parts import WHOLE_EVERY, read_parts, write_parts
from ..store.records import Record, Told, heard_by, read_events, summary_of, told
from ..store.store import Head, Seats, Store, new_token
from .presence import RoomPresence

T = TypeVar("T")
log = structlog.get_logger()
Cause = tuple[str | None, bytes | None, bytes | None]  # a request's seat, id and digest


class Room:
    def __init__(self, store: Store, seats: Seats, seq: int, game: Game, limits: Limits, dice: Random) -> None:
        self.store, self.seats, self.seq, self.game, self.limits, self.dice = store, seats, seq, game, limits, dice
        self.viewers = Viewers(game.encounter)
        self.queue = asyncio.Lock()  # first come, first served
        self.previews = asyncio.Lock()  # one at a time, so that a table cannot fill the worker's queue
        self.presence = RoomPresence(limits.connections, store.db.shared)
        self.closed = False
        self._doubtful = False  # a write failed, and may have landed all the same
        self._earlier: tuple[int, Game] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._expiring: asyncio.Task[None] | None = None

    @property
    def deadline(self) -> float | None:
        return self.game.flow.open.prompt.deadline if self.game.flow.open else None

    async def submit(self, connection: Connection, id: str, digest: bytes, request: Committing) -> Ack:
        """Commit a request, or give its first ack if it has been committed before."""
        async with self.queue:
            if self._doubtful:
                await self.catch_up()
            while not connection.dismissed:
                refusal: Exception | None = None
                moment = await self._moment(isinstance(request, requests.Undo))
                try:
                    deciding = partial(decide, self.game, connection.seat, request, moment)
                    # An edit can mean reading a whole scenario again, which other tables must not wait for.
                    decision = await asyncio.to_thread(deciding) if isinstance(request, requests.Edit) else deciding()
                except Exception as error:
                    refusal = error
                else:
                    if ack := await self._commit(decision, moment, (connection.seat, id.encode(), digest)):
                        return ack
                # A request sent again is either refused or clashes in the log, so only now is the log searched.
                first = await self.store.committed(self.seats.instance, connection.seat, id.encode())
                moved = (refusal is None or self.store.db.shared) and await self.catch_up()
                if first and first.digest != digest:
                    raise Refused("conflict", "That id has been used for another request.")
                if first:
                    return Ack(id, first.seq, orjson.loads(first.result) if first.result else None)
                if refusal and not moved:
                    raise refusal
        raise Refused("unauthorized", "This seat is no longer yours.")

    async def consult(self, question: Callable[[Game], T]) -> T:
        """For what may search a large field: only this table waits, and its state holds still meanwhile."""
        async with self.queue:
            return await asyncio.to_thread(question, self.game)

    async def catch_up(self) -> bool:
        """Take in what other nodes and commands have stored. Hold the queue. Returns whether the log had moved."""
        instance, before = self.seats.instance, self.seq
        head = (await self.store.heads([instance])).get(instance)
        if head and head.seating != self.seats.seating:
            await self._check_seats()
        if head is None:
            self.shut()
        elif head.seq < self.seq:  # a backup has been restored
            self.shut(CloseCode.SERVICE_RESTART, "The store has gone back to an earlier state.")
        elif head.seq > self.seq:
            for record in await self.store.records(instance, self.seq + 1, head.seq):
                game = read_parts(self.game, [record.change])
                ids = changed_ids(self.game.encounter.combatants, game.encounter.combatants)
                self._publish(Transition(self.game, game, ids, self.viewers), read_events(record.events))
        self._doubtful = False
        return self.seq != before

    def differs_from(self, head: Head | None) -> bool:
        return head is None or (head.seq, head.seating) != (self.seq, self.seats.seating)

    async def wake(self) -> None:
        """On loading. A choice whose time ran out while no server was up gets its time again."""
        async with self.queue:
            if self.deadline is not None and self.deadline < time.time():
                await self._commit_own(lambda moment: Decision(playing.timed(self.game, moment.now), []))
            self._set_alarm()

    def shut(self, code: int = Close.DELETED, reason: str = "The encounter was deleted.") -> None:
        self.closed = True
        self.stop_clock()
        for connection in self.presence.connections:
            connection.dismiss(code, reason)

    def stop_clock(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    async def _check_seats(self) -> None:
        seats = await self.store.seats(self.seats.id)
        if seats is None or seats.instance != self.seats.instance:
            return self.shut()
        return self._seat(seats)

    def _seat(self, seats: Seats) -> None:
        """Take these as the seats, and close every socket whose token is not among them."""
        self.seats = seats
        for connection in self.presence.connections:
            if seats.tokens.get(connection.seat) != connection.token:
                connection.dismiss(Close.UNAUTHORIZED, "This link has been revoked.")

    async def _moment(self, undoing: bool = False) -> Moment:
        point, earlier = self.game.flow.undo, None
        if point and (undoing or self.game.flow.open):
            if self._earlier is None or self._earlier[0] != point.seq:
                if (game := await self.store.game_at(self.seats.instance, point.seq)) is None:
                    raise Unavailable("The encounter is no longer in the store.")
                self._earlier = point.seq, game
            earlier = self._earlier[1]
        return Moment(self.seq, round(time.time(), 3), self.dice, self.limits, earlier)

    async def _commit(self, decision: Decision, moment: Moment, cause: Cause = (None, None, None)) -> Ack | None:
        """None if the log would not take it."""
        old, new, seq = self.game, decision.game, self.seq + 1
        ids = changed_ids(old.encounter.combatants, new.encounter.combatants)
        transition = Transition(old, new, ids, self.viewers)
        events = told(decision.events, seq, moment.now, transition.after)
        result: Object | None = None
        seat: tuple[str, str | None] | None = (decision.revoked, None) if decision.revoked else None
        if decision.invited:
            await self._check_seats()  # the token may have been rotated a moment ago
            seat = decision.invited, self.seats.tokens.get(decision.invited) or new_token()
            result = {"token": seat[1]}
        record = Record(
            seq,
            write_parts(old if seq % WHOLE_EVERY else None, new, ids),
            orjson.dumps(events) if events else None,
            *cause,
            orjson.dumps(result) if result else None,
        )
        summary = summary_of(new) if new.flow.phase != old.flow.phase or new.settings is not old.settings else None
        self._doubtful = True
        if not await self.store.append(self.seats.instance, record, summary, seat):
            return None
        self._doubtful = False
        if decision.revoked:
            kept = {seat: token for seat, token in self.seats.tokens.items() if seat != decision.revoked}
            self._seat(self.seats._replace(tokens=kept))
        self._publish(transition, events)
        return Ack((cause[1] or b"").decode(), seq, result)

    async def _commit_own(self, decide: Callable[[Moment], Decision]) -> None:
        """A change that no one asked for. If another node gets in first, it is dropped."""
        moment = await self._moment()
        if not await self._commit(decide(moment), moment):
            await self.catch_up()

    def _publish(self, transition: Transition, events: list[Told]) -> None:
        deadline, point = self.deadline, transition.new.flow.undo
        if point and point.seq == self.seq:
            self._earlier = self.seq, self.game
        self.seq, self.game, self.viewers = self.seq + 1, transition.new, transition.after
        frames: dict[object, bytes] = {}
        secret = any(audience is not None for audience, _ in events)
        for connection in self.presence.connections:
            seat = connection.seat
            view = transition.before[seat], transition.after[seat], secret and seat
            if (frame := frames.get(view)) is None:
                frame = frames[view] = write(Diff(self.seq, transition.patch(seat), heard_by(seat, events)))
            connection.send_frame(frame)
        if self.deadline != deadline:
            self._set_alarm()

    def _set_alarm(self, at_least: float = 0) -> None:
        def ring() -> None:
            self._expiring = asyncio.create_task(self._expire())

        self.stop_clock()
        if self.deadline is not None and not self.closed:
            self._alarm = asyncio.get_running_loop().call_later(max(at_least, self.deadline - time.time()), ring)

    async def _expire(self) -> None:
        async with self.queue:
            try:
                if self._doubtful:
                    await self.catch_up()
                if self.deadline is not None and self.deadline <= time.time():
                    await self._commit_own(self._time_out)
                self._set_alarm(0.005)
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("a prompt could not be timed out", encounter=self.seats.id)
                self._set_alarm(1)

    def _time_out(self, moment: Moment) -> Decision:
        try:
            return playing.time_out(self.game, moment)
        except Exception:
            log.exception("a default choice failed", encounter=self.seats.id)
            return playing.canceled(self.game, moment, "The maneuver could not be finished, so it is canceled.")
