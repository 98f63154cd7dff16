"""The encounters in memory: loading them on first use, keeping them current, and letting the idle ones go."""

import asyncio
import contextlib
import time
from random import Random
from typing import TYPE_CHECKING

import orjson
import structlog
from websockets.frames import CloseCode

from tiltyard_protocol.values import Close

from .. import metrics
from ..failures import Unavailable
from ..game.state import GM
from ..limits import Limits
from ..net.connection import Connection
from ..net.frames import Message
from ..simulation.simulator import Simulator
from ..store.seats import Seats
from ..store.store import Store
from .forecaster import Forecaster
from .presence import Present
from .room import Room

if TYPE_CHECKING:
    from ..store.postgres import Postgres

log = structlog.get_logger()
_POLL_SECONDS = 1
_PRESENCE_SECONDS = 6


class Registry:
    def __init__(self, store: Store, limits: Limits, dice: Random) -> None:
        self.store = store
        self.limits = limits
        self.dice = dice
        self.base = ""  # the address that links begin with
        self.forecaster = Forecaster(limits.odds_steps)
        self.simulator = Simulator(limits)
        self.rooms: dict[str, Room] = {}
        self.connections: set[Connection] = set()
        self.hosts: set[Connection] = set()
        self.presence_changed = asyncio.Event()
        self._loading: dict[str, asyncio.Task[Room | None]] = {}
        self._catching_up: dict[Room, asyncio.Task[None]] = {}
        self._noticed: set[Room] = set()
        self._polled: object = None
        store.changed = self.notice
        metrics.ROOMS.set_function(lambda: len(self.rooms))
        metrics.CONNECTIONS.set_function(lambda: len(self.connections))

    async def room(self, seats: Seats) -> Room | None:
        """None if the encounter has just been deleted."""
        if (room := self.rooms.get(seats.instance)) and not room.closed:
            room.presence.visited = time.monotonic()
            return room
        if seats.instance not in self._loading:
            self._loading[seats.instance] = asyncio.create_task(self._load(seats))
        return await asyncio.shield(self._loading[seats.instance])

    async def _load(self, seats: Seats) -> Room | None:
        try:
            head = (await self.store.heads([seats.instance])).get(seats.instance)
            if head is None or (game := await self.store.game_at(seats.instance, head.seq)) is None:
                return None
            room = Room(self.store, seats, head.seq, game, self.limits, self.dice)
            await room.wake()
            self.rooms[seats.instance] = room
            return room
        finally:
            del self._loading[seats.instance]

    async def ping(self, room: Room, frame: bytes) -> None:
        """To everyone at a table, on every node. It is not stored."""
        notice = f"{room.seats.instance} {frame.decode()}"
        db = self.store.db
        self.notice(notice)
        if db.shared:
            await db.run(lambda: db.announce(notice))

    def notice(self, notice: str) -> None:
        """An instance that has changed; or one followed by the frame of a ping; or "", for presence."""
        instance, _, frame = notice.partition(" ")
        if not instance:
            self.presence_changed.set()
        elif (room := self.rooms.get(instance)) and frame:
            pinger = orjson.loads(frame)["player"]
            for connection in room.presence.connections:
                if room.views.viewers.shares_pings(pinger or GM, connection.seat):
                    connection.send_message(Message(frame.encode()))
        elif room:
            self._noticed.add(room)
            if room not in self._catching_up:
                self._catching_up[room] = asyncio.create_task(self._catch_up(room))

    async def _catch_up(self, room: Room) -> None:
        try:
            while room in self._noticed:
                async with room.queue:
                    self._noticed.discard(room)
                    await room.catch_up()
        except Unavailable:
            self._polled = None  # the poll reports it, and tries again
        except Exception:
            log.exception("an encounter could not be brought up to date", encounter=room.seats.id)
            room.shut(CloseCode.INTERNAL_ERROR, "The encounter must be loaded again.")
        finally:
            del self._catching_up[room]

    async def keep_current(self) -> None:
        """For ever: notice what other commands have stored, and any notice from another node that was lost."""
        healthy = True
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self._sweep()
            try:
                await self._poll()
            except Unavailable as error:
                if healthy:
                    log.error("the store is unavailable", cause=str(error))
                healthy = False
            except Exception:
                log.exception("the poll failed")
            else:
                if not healthy:
                    log.info("the store is back")
                healthy = True

    async def _poll(self) -> None:
        revision = await self.store.db.run(self.store.db.revision)
        if revision == self._polled:
            return
        rooms = dict(self.rooms)
        hosts = list(self.hosts)
        heads = await self.store.heads(list(rooms))
        for instance, room in rooms.items():
            if room.differs_from(heads.get(instance)):
                self.notice(instance)
        key = await self.store.host_key()
        for host in hosts:
            if host.token != key:
                host.dismiss(Close.UNAUTHORIZED, "This key has been replaced.")
        self._polled = revision

    def _sweep(self) -> None:
        idle = time.monotonic() - self.limits.idle_seconds
        for instance, room in list(self.rooms.items()):
            busy = room.presence.connections or room.presence.announced or room.queue.locked()
            if not busy and (room.closed or (room.presence.visited < idle and room.deadline is None)):
                del self.rooms[instance]

    async def keep_in_touch(self, database: "Postgres") -> None:
        """For ever: hear the other nodes' notices, and trade presence with them."""
        loop = asyncio.get_running_loop()
        database.listen(lambda instance: loop.call_soon_threadsafe(self.notice, instance))
        while True:
            self.presence_changed.clear()
            try:
                await self._trade_presence(database)
            except Unavailable:
                pass  # the poll reports it
            except Exception:
                log.exception("presence could not be traded")
            await asyncio.sleep(0.05)  # lets a crowd arriving together make one exchange
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PRESENCE_SECONDS / 3):  # in 3.11, wait_for can swallow a cancellation
                    await self.presence_changed.wait()

    async def _trade_presence(self, database: "Postgres") -> None:
        here = {instance: room.presence.here() for instance, room in self.rooms.items()}
        news = {instance: now for instance, now in here.items() if now != self.rooms[instance].presence.announced}
        rows = {instance: orjson.dumps(list(map(tuple, now))) if now else None for instance, now in news.items()}
        elsewhere: dict[str, list[Present]] = {}
        for instance, stored in await database.exchange_presence(rows, _PRESENCE_SECONDS):
            if instance in self.rooms:
                elsewhere.setdefault(instance, []).extend(Present(*one) for one in orjson.loads(stored))
        for instance, room in self.rooms.items():
            presence = room.presence
            others = elsewhere.get(instance, [])
            if instance in news or presence.elsewhere != others:
                presence.announced = news.get(instance, presence.announced)
                presence.elsewhere = others
                presence.show_presence()

    def close(self) -> None:
        for room in self.rooms.values():
            room.closed = True
            room.alarm.cancel()
        self.simulator.close()
        self.forecaster.close()
