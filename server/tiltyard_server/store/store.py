"""Encounters, their seats and their append-only logs. Any method may raise `Unavailable`."""

import asyncio
import hashlib
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import orjson

from tiltyard_protocol.values import Object
from tiltyard_rules.words import ID, as_player

from ..failures import Failure
from ..game.state import GM, SPECTATOR, Game
from . import migrations
from . import seats as seating
from .database import INSERT_RECORD, Database
from .parts import WHOLE_EVERY, read_parts, write_parts
from .pictures import Pictures, named_in, note_uses
from .records import Record, summary_of
from .seats import Seats, new_token, read_seats
from .sqlite import Sqlite

_CODE_SECONDS = 120
_READ_AT_ONCE = 128 * 1024  # bytes of records; more would hold up the event loop
_APPEND = (
    f"{INSERT_RECORD} SELECT instance, ?, ?, ?, ?, ?, ?, ? FROM records WHERE instance = ? AND seq = ?"
    " ON CONFLICT DO NOTHING"
)


class Amendment(NamedTuple):
    instance: str
    record: Record
    summary: bytes | None


class Head(NamedTuple):
    instance: str
    seating: int
    seq: int


@asynccontextmanager
async def open_store(place: Path | str) -> AsyncIterator["Store"]:
    """A data folder, or a PostgreSQL URL."""
    database = Sqlite(place) if isinstance(place, Path) else _postgres(place)
    try:
        await database.run(lambda: None)
        yield Store(database)
    finally:
        await database.close()


def _postgres(url: str) -> Database:
    if not url.startswith(("postgresql://", "postgres://")):
        raise Failure("--store takes a postgresql:// URL. For a folder, use --data.")
    try:
        from .postgres import Postgres
    except ImportError:
        raise Failure("PostgreSQL needs the `postgres` extra: uv run --extra postgres tiltyard …") from None
    return Postgres(url)


class Store:
    def __init__(self, database: Database) -> None:
        self.db = database
        self.pictures = Pictures(database)
        self.changed: Callable[[str], None] = lambda instance: None  # told of each that `amend` has touched

    async def host_key(self, rotate: bool = False) -> str:
        def read() -> list[str]:
            return self.db.rows(str, "SELECT value FROM meta WHERE name = 'key'")

        def make() -> list[str]:
            clash = "UPDATE SET value = excluded.value" if rotate else "NOTHING"
            self.db.change(f"INSERT INTO meta VALUES ('key', ?) ON CONFLICT (name) DO {clash}", new_token())
            return read()

        found = [] if rotate else await self.db.run(read)
        return (found or await self.db.run(make, writes=""))[0]

    async def remember_address(self, address: str) -> None:
        """So that other commands print links that work."""
        sql = "INSERT INTO meta VALUES ('address', ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
        await self.db.run(lambda: self.db.change(sql, address), writes="")

    async def address(self) -> str | None:
        sql = "SELECT value FROM meta WHERE name = 'address'"
        return next(iter(await self.db.run(lambda: self.db.rows(str, sql))), None)

    async def listing(self, most: int = 2**31) -> list[Object]:
        """Newest first."""

        def read() -> list[Object]:
            seated: defaultdict[str, dict[str, str]] = defaultdict(dict)
            for instance, seat in self.db.rows(lambda *row: row, "SELECT instance, seat FROM seats"):
                seated[instance][seat] = ""

            def listed(id: str, instance: str, created: float, summary: bytes) -> Object:
                players = list(Seats(id, instance, 0, seated[instance], summary).names.values())
                return {"encounter": id, "next": None, **orjson.loads(summary), "created": created, "players": players}

            sql = "SELECT id, instance, created, summary FROM encounters ORDER BY created DESC, id LIMIT ?"
            return self.db.rows(listed, sql, most)

        return await self.db.run(read)

    async def create(
        self, id: str, game: Game, log: Sequence[Record] = (), instance: str | None = None
    ) -> Seats | None:
        """A new encounter with new tokens, or None if the id is taken. `log` is the history of an imported one."""
        if not ID.fullmatch(id):
            raise Failure(f"{id[:100]!r} cannot be an encounter's id: use 1 to 64 of a-z, 0-9, _ and -.")
        records = log or [Record(0, write_parts(None, game, ()))]
        summary = summary_of(game)
        tokens = {seat: new_token() for seat in (GM, SPECTATOR, *game.players)}
        seats = Seats(id, instance or secrets.token_hex(8), 0, tokens, summary)

        def write() -> Seats | None:
            sql = "INSERT INTO encounters (instance, id, created, summary) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            if not self.db.change(sql, seats.instance, id, time.time(), summary):
                return None
            for seat, token in seats.tokens.items():
                self.db.change("INSERT INTO seats VALUES (?, ?, ?)", seats.instance, seat, token)
            for record in records:
                self.db.change(f"{INSERT_RECORD} VALUES (?, ?, ?, ?, ?, ?, ?, ?)", seats.instance, *record)
            note_uses(self.db, seats.instance, {path for record in records for path in named_in(record.change)})
            return seats

        return await self.db.run(write, writes=seats.instance)

    async def seats(self, id: str) -> Seats | None:
        return await self.db.run(lambda: read_seats(self.db, id)) if ID.fullmatch(id) else None

    async def forwarded(self, id: str, token: str) -> tuple[Seats, str] | None:
        """For a link whose encounter was deleted: the party's current fight, and the token there."""

        def read() -> tuple[Seats, str] | None:
            now = seating.forwarded(seating.forwards(self.db, id), token)
            fight = now and seating.current_fight(self.db, now)
            return (seats, now) if now and fight and (seats := read_seats(self.db, fight)) else None

        return await self.db.run(read) if ID.fullmatch(id) else None

    async def current_fight(self, token: str) -> str | None:
        return await self.db.run(lambda: seating.current_fight(self.db, token))

    async def existing(self, id: str) -> Seats:
        if (seats := await self.seats(id)) is None:
            raise Failure(f"There is no encounter {id[:100]!r}; `tiltyard list` shows those that there are.")
        return seats

    async def renew(self, id: str, name: str) -> Seats:
        """Replace one seat's token, in every fight that it opens. Returns the seats as they then are."""
        seats = await self.existing(id)
        seat = as_player(name)
        if seat not in seats.tokens:
            known = ", ".join([GM, SPECTATOR, *seats.names.values()])
            raise Failure(f"{id} has no seat {name[:100]!r}; it has {known}.")
        await self.amend([], lambda db: seating.replace(db, seating.token_at(db, seats.instance, seat), new_token()))
        return await self.existing(id)

    async def make_code(self, instance: str, seat: str) -> Object | None:
        """A single-use stand-in for a seat's token; None if there is no such seat."""
        code = new_token()
        now = time.time()

        def write() -> int:
            self.db.change("DELETE FROM codes WHERE instance = ? AND expires < ?", instance, now)
            sql = "INSERT INTO codes SELECT ?, instance, seat, ? FROM seats WHERE instance = ? AND seat = ?"
            return self.db.change(sql, _digest(code), now + _CODE_SECONDS, instance, seat)

        return {"code": code, "expires": now + _CODE_SECONDS} if await self.db.run(write, writes=instance) else None

    async def redeem(self, instance: str, code: str) -> str | None:
        """The seat that a code was made for, once."""
        sql = "SELECT seat FROM codes WHERE digest = ? AND instance = ? AND expires > ?"
        if not (found := await self.db.run(lambda: self.db.rows(str, sql, _digest(code), instance, time.time()))):
            return None
        spent = await self.db.run(lambda: self.db.change("DELETE FROM codes WHERE digest = ?", _digest(code)), instance)
        return found[0] if spent else None

    async def append(
        self, instance: str, record: Record, summary: bytes | None = None, seat: tuple[str, str | None] | None = None
    ) -> bool:
        """False unless it comes next in the log, and its request is not yet there. A seat with no token goes."""

        def reseat(db: Database) -> list[str]:
            assert seat
            if seat[1] is None:
                return seating.replace(db, seating.token_at(db, instance, seat[0]), None)
            seating.seat(db, instance, seat[0], seat[1])
            return []

        def write() -> bool:
            if appended := self._append(Amendment(instance, record, summary)):
                self.db.announce(instance)
            return appended

        if seat:
            return await self.amend([Amendment(instance, record, summary)], reseat)
        if summary or named_in(record.change):
            return await self.db.run(write, writes=instance)
        return await self.db.append(write, instance, record)

    async def amend(
        self, amendments: Sequence[Amendment], then: Callable[[Database], Iterable[str]] = lambda _: ()
    ) -> bool:
        """Append to several logs, and `then` change seats and say whose: all of it, or nothing and False."""
        instances = sorted(one.instance for one in amendments)

        def write() -> set[str] | None:
            self.db.change("SAVEPOINT amending")
            if not all(map(self._append, sorted(amendments, key=lambda one: one.instance))):
                self.db.change("ROLLBACK TO amending")
                return None
            for instance in (touched := {*instances, *then(self.db)}):
                self.db.announce(instance)
            return touched

        touched = await self.db.run(write, writes=next(iter(instances), ""))
        for instance in touched or ():
            self.changed(instance)
        return touched is not None

    def _append(self, amendment: Amendment) -> bool:
        instance, record, summary = amendment
        if (appended := self.db.change(_APPEND, *record, instance, record.seq - 1)) and summary:
            self.db.change("UPDATE encounters SET summary = ? WHERE instance = ?", summary, instance)
        if appended:
            note_uses(self.db, instance, named_in(record.change))
        return bool(appended)

    async def heads(self, instances: Sequence[str]) -> dict[str, Head]:
        """How far each of these has got. Those deleted are left out."""

        def read(some: Sequence[str]) -> list[Head]:
            last = "SELECT max(seq) FROM records WHERE records.instance = encounters.instance"
            sql = f"SELECT instance, seating, ({last}) FROM encounters WHERE instance IN ({','.join('?' * len(some))})"
            return self.db.rows(Head, sql, *some)

        batches = [instances[start : start + 500] for start in range(0, len(instances), 500)]
        return await self.db.run(lambda: {head.instance: head for batch in batches for head in read(batch)})

    async def records(self, instance: str, first: int, last: int) -> list[Record]:
        sql = "SELECT seq, change, events FROM records WHERE instance = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return await self.db.run(lambda: self.db.rows(Record, sql, instance, first, last))

    async def check_upgraded(self, instance: str) -> None:
        """Raises `HeldBack` for a fight whose records are of an earlier format."""
        if refusal := await self.db.run(lambda: migrations.held_back(self.db, instance)):
            raise refusal

    async def game_at(self, instance: str, seq: int) -> Game | None:
        await self.check_upgraded(instance)
        sql = "SELECT change FROM records WHERE instance = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        changes = await self.db.run(lambda: self.db.rows(bytes, sql, instance, seq - seq % WHOLE_EVERY, seq))
        if sum(map(len, changes)) > _READ_AT_ONCE:
            return await asyncio.to_thread(read_parts, None, changes)
        return read_parts(None, changes) if changes else None

    async def events(self, instance: str, first: int, last: int, most: int) -> list[tuple[int, bytes]]:
        """The latest records in a range that have events, newest first."""
        sql = (
            "SELECT seq, events FROM records WHERE instance = ? AND seq BETWEEN ? AND ? AND events IS NOT NULL"
            " ORDER BY seq DESC LIMIT ?"
        )
        return await self.db.run(
            lambda: self.db.rows(lambda seq, events: (seq, events), sql, instance, first, last, most)
        )

    async def committed(self, instance: str, seat: str, request: bytes) -> Record | None:
        """The record that a seat's request made, without its change."""
        sql = "SELECT seq, digest, result FROM records WHERE instance = ? AND seat = ? AND request = ?"

        def record(seq: int, digest: bytes, result: bytes | None) -> Record:
            return Record(seq, b"", digest=digest, result=result)

        return next(iter(await self.db.run(lambda: self.db.rows(record, sql, instance, seat, request))), None)


def _digest(code: str) -> bytes:
    return hashlib.sha256(code.encode()).digest()
