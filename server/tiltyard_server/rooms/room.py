"""One loaded encounter. Every change goes through its one queue, and is stored before it is sent."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

import orjson
from msgspec import Struct
from websockets.frames import CloseCode

from tiltyard_protocol import requests
from tiltyard_protocol.replies import Ack
from tiltyard_protocol.values import Close, Object, Refused
from tiltyard_rules.values import Planned, Position
from tiltyard_rules.words import as_player

from ..game import playing
from ..game.commands import Committing, decide
from ..game.marks import with_marks
from ..game.state import GM, Decision, Game, Moment, changed_ids
from ..game.views.audiences import told
from ..game.views.patches import Transition
from ..game.views.projection import Views
from ..limits import Limits
from ..net.connection import Connection
from ..simulation.chances import Chances
from ..store.parts import WHOLE_EVERY, read_parts, write_parts
from ..store.records import Record, read_events, summary_of
from ..store.seats import Seats, new_token
from ..store.store import Head, Store
from .alarm import Alarm
from .history import Step, step_after, story
from .news import News, news_of
from .presence import RoomPresence
from .replay.replayer import Replayer
from .workers import KeptDice, through_sheets, worked_out

T = TypeVar("T")
_SWAMPED = 8  # tables in one commit
_HEAVY = (
    requests.Edit | requests.Add | requests.Batch | requests.Map | requests.End | requests.TroopOrder | requests.Assign
)


class _Prepared(Struct, frozen=True):
    """A decision in bytes, so that what it was made of can go before the wait for the store."""

    change: bytes
    news: News
    invited: str | None
    revoked: str | None
    under_way: Planned | None


def _new_summary(old: Game, new: Game) -> bytes | None:
    """For the list of encounters, if what that shows may have changed."""
    same = new.flow.phase == old.flow.phase and new.settings is old.settings and new.names is old.names
    return None if same else summary_of(new)


class Room:
    def __init__(self, store: Store, seats: Seats, seq: int, game: Game, limits: Limits, dice: Random) -> None:
        self.store = store
        self.seats = seats
        self.seq = seq
        self.game = game
        self.limits = limits
        self.dice = dice
        self.views = Views(game)
        self.queue = asyncio.Lock()  # first come, first served
        self.forecasts = asyncio.Lock()  # one at a time, so that a table cannot fill the odds workers' queue
        # However many sockets a seat opens, it has one place in each of those lines.
        self._places: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.previews: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.uploads: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.presence = RoomPresence(limits.connections, store.db.shared)
        self.replayer = Replayer(store, seats.instance)
        self.chances = Chances(seats.instance)
        self.closed = False
        self._doubtful = False  # a write failed, and may have landed all the same
        self._step: Step | None = None
        self._under_way: Planned | None = None
        self.alarm = Alarm(self)

    @property
    def deadline(self) -> float | None:
        return self.game.flow.open.prompt.deadline if self.game.flow.open else None

    async def submit(self, connection: Connection, id: str, digest: bytes, request: Committing) -> Ack:
        """Commit a request, or give its first ack if it has been committed before."""
        # An edit can mean reading a whole scenario again. An answer may replay an intent that was let in, so must fit.
        light = not isinstance(request, _HEAVY)
        leeway = not isinstance(request, requests.Intent)
        async with self._places[connection.seat], self.queue:
            if self._doubtful:
                await self.catch_up()
            while not connection.dismissed:
                refusal: Exception | None = None
                ending = isinstance(request, requests.End) and connection.seat == GM
                moment = await self._moment(isinstance(request, requests.Undo), ending, connection.seat)
                try:
                    prepared = await self._prepared(
                        partial(decide, self.game, connection.seat, request), moment, light=light, leeway=leeway
                    )
                except Exception as error:
                    refusal = error
                else:
                    if ack := await self._commit(prepared, connection, id, digest):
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

    async def consult(self, seat: str, question: Callable[[Game], T]) -> T:
        """For what may search a large field: only this table waits, and its state holds still meanwhile."""
        async with self._places[seat], self.queue:
            return await worked_out(partial(question, self.game), self.limits)

    async def position(self, seat: str) -> Position:
        """Where a simulation would take the fight up."""
        async with self._places[seat], self.queue:
            if self.store.db.shared:
                await self.catch_up()
            open = self.game.flow.open
            earlier = (await self._moment()).earlier
            return (
                Position(earlier.encounter, open.action, open.tape)
                if open and earlier
                else Position(self.game.encounter)
            )

    async def renew(self, asker: Connection, seat: str) -> Seats:
        """Replace a link and close its sockets, but for the one that asks."""
        async with self.queue:
            if asker.dismissed:
                raise Refused("unauthorized", "This seat is no longer yours.")
            seats = await self.store.renew(self.seats.id, seat)
            if as_player(seat) == asker.seat:
                asker.token = seats.tokens[asker.seat]
            self._seat(seats)
            return seats

    async def catch_up(self) -> bool:
        """Take in what other nodes and commands have stored. Hold the queue. Returns whether the log had moved."""
        instance = self.seats.instance
        before = self.seq
        head = (await self.store.heads([instance])).get(instance)
        if head and head.seating != self.seats.seating:
            await self._check_seats()
        if head is None:
            self.shut()
        elif head.seq < self.seq:  # a backup has been restored
            self.shut(CloseCode.SERVICE_RESTART, "The store has gone back to an earlier state.")
        elif head.seq > self.seq:
            for record in await self.store.records(instance, self.seq + 1, head.seq):
                self._publish(
                    await through_sheets(partial(self._read, record, self.presence.seats), self.game.encounter)
                )
        self._doubtful = False
        return self.seq != before

    def differs_from(self, head: Head | None) -> bool:
        return head is None or (head.seq, head.seating) != (self.seq, self.seats.seating)

    async def wake(self) -> None:
        """On loading. A choice whose time ran out while no server was up gets its time again."""
        async with self.queue:
            if self.deadline is not None and self.deadline < time.time():
                await self.commit_own(lambda game, moment: Decision(playing.timed(game, moment.now), []))
            self.alarm.set()

    def shut(self, code: int = Close.DELETED, reason: str = "The encounter was deleted.") -> None:
        self.closed = True
        self.alarm.set()
        for connection in self.presence.connections:
            connection.dismiss(code, reason)

    async def _check_seats(self) -> None:
        seats = await self.store.seats(self.seats.id)
        if seats is None or seats.instance != self.seats.instance:
            return self.shut()
        return self._seat(seats)

    def _seat(self, seats: Seats) -> None:
        """Take these as the seats, and close every socket whose token is not among them."""
        self.seats = seats
        for connection in self.presence.connections:
            connection.token = seats.former.get(connection.token, connection.token)
            if seats.tokens.get(connection.seat) == connection.token:
                continue
            if connection.token in seats.former:  # which a client takes as it does a deleted fight: it asks the way
                connection.dismiss(Close.DELETED, "The party is no longer in this fight.")
            else:
                connection.dismiss(Close.UNAUTHORIZED, "This link has been revoked.")

    async def _moment(self, undoing: bool = False, ending: bool = False, seat: str = GM) -> Moment:
        point = self.game.flow.undo
        step = None
        if point and (undoing or self.game.flow.open):
            if self._step is None or self._step.seq != point.seq:
                self._step = await step_after(self.store, self.seats.instance, point.seq, self.seq)
            step = self._step
        retold = await story(self.store, self.seats.instance, self.seq) if ending else ()
        return Moment(
            seq=self.seq,
            now=round(time.time(), 3),
            dice=KeptDice(self.dice),
            limits=self.limits,
            earlier=step.began_in if step else None,
            since=step.told if step else tuple,
            story=retold,
            under_way=self._under_way,
            known=None if seat == GM else self.views.viewers.known_to(seat),
        )

    async def _prepared(
        self, decide: Callable[[Moment], Decision], moment: Moment, *, light: bool, leeway: bool
    ) -> _Prepared:
        def attempt() -> Decision:
            assert isinstance(moment.dice, KeptDice)
            moment.dice.rewind()
            return decide(moment)

        await self._keep_in_step()
        decision = await worked_out(attempt, self.limits, light=light, leeway=leeway)
        await self._keep_in_step()
        old = self.game
        ids = changed_ids(old.encounter.combatants, decision.game.encounter.combatants)
        new = with_marks(old, decision.game, ids)
        seq = self.seq + 1
        seated = self.presence.seats  # no one is admitted while the queue is held

        def encoded() -> _Prepared:
            transition = Transition(self.views, new, ids)
            events = told(decision.events, seq, moment.now, old, new, transition.after.viewers)
            news = news_of(transition, seq, events, seated)
            change = write_parts(old if seq % WHOLE_EVERY else None, new, ids)
            return _Prepared(change, news, decision.invited, decision.revoked, decision.under_way)

        return await through_sheets(encoded, new.encounter)

    async def _keep_in_step(self) -> None:
        """On a swamped server, each stage runs for all the requests in hand while its code is in the CPU's cache."""
        if self.store.db.writers >= _SWAMPED:
            await asyncio.sleep(0)

    async def _commit(
        self, prepared: _Prepared, asker: Connection | None = None, id: str = "", digest: bytes | None = None
    ) -> Ack | None:
        """None if the log would not take it."""
        news = prepared.news
        invited = prepared.invited
        revoked = prepared.revoked
        old = self.game
        new = news.views.game
        seq = self.seq + 1
        result: Object | None = None
        seat: tuple[str, str | None] | None = (revoked, None) if revoked else None
        if invited:
            await self._check_seats()  # the token may have been rotated a moment ago
            seat = invited, self.seats.tokens.get(invited) or new_token()
            result = {"token": seat[1], "player": invited}
        record = Record(
            seq=seq,
            change=prepared.change,
            events=news.events,
            seat=asker.seat if asker else None,
            request=id.encode() if asker else None,
            digest=digest,
            result=orjson.dumps(result) if result else None,
        )
        summary = _new_summary(old, new)
        self._doubtful = True
        if not await self.store.append(self.seats.instance, record, summary, seat):
            return None
        self._doubtful = False
        if revoked:
            kept = {seat: token for seat, token in self.seats.tokens.items() if seat != revoked}
            self._seat(self.seats._replace(tokens=kept))
        self._under_way = (prepared.under_way or self._under_way) if new.flow.open else None
        self._publish(news, asker)
        return Ack(id, seq, result)

    async def commit_own(self, decide: Callable[[Game, Moment], Decision], *, light: bool = True) -> None:
        """A change that no one asked for. Hold the queue. If another node gets in first, it is dropped."""
        moment = await self._moment(ending=self.game.campaign.alone and self.game.encounter.progress.decided)
        if not await self._commit(await self._prepared(partial(decide, self.game), moment, light=light, leeway=light)):
            await self.catch_up()

    def _read(self, record: Record, seated: set[str]) -> News:
        game = read_parts(self.game, [record.change])
        ids = changed_ids(self.game.encounter.combatants, game.encounter.combatants)
        return news_of(Transition(self.views, game, ids), record.seq, read_events(record.events), seated)

    def _publish(self, news: News, asker: Connection | None = None) -> None:
        point = news.views.game.flow.undo
        if point and point.seq == self.seq:
            self._step = Step(self.seq, self.game, [news.events])
        elif point and self.game.flow.open and self._step and self._step.seq == point.seq:
            self._step.events.append(news.events)
        self.seq += 1
        self.game = news.views.game
        self.views = news.views
        for connection in self.presence.connections:
            connection.send_message(news.diffs[connection.seat], more=connection is asker)
        self.alarm.set()
