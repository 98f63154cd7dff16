"""Pictures, each kept once by its content. They move in parts, so that no table's commit waits for a whole one.

A picture stays while an encounter's log or the library names it, or for a while after it was uploaded. Its path is its
digest under a key of the store's, so that having the same file tells no one the path. An import keeps its own paths.
"""

import hmac
import math
import re
import time
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import structlog

from tiltyard_rules.values import OverLimit
from tiltyard_rules.words import PICTURE

from ..failures import Failure, Unavailable
from ..maps.pictures import Picture
from .database import Database
from .seats import new_token

_PART = 256 * 1024
_HOLD_SECONDS = 600
_NAMED = re.compile(f'"({PICTURE.pattern})"'.encode())


class Stored(NamedTuple):
    digest: str
    size: int


def named_in(document: bytes) -> set[str]:
    """The pictures' paths in some JSON."""
    if b"/" not in document or b"/pictures/" not in document:  # one byte is found far more quickly, and most lack it
        return set()
    return {found[1].decode() for found in _NAMED.finditer(document)}


def note_uses(db: Database, instance: str, paths: Iterable[str]) -> None:
    """Inside the job that writes the records which name them. The host's hold has then done its work."""
    sql = "INSERT INTO picture_uses SELECT path, ?, '', NULL FROM pictures WHERE path = ? ON CONFLICT DO NOTHING"
    for path in sorted(paths):
        if db.change(sql, instance, path):
            db.change("DELETE FROM picture_uses WHERE path = ? AND instance = ''", path)


class Pictures:
    def __init__(self, db: Database) -> None:
        self.db = db

    def _lock(self) -> None:
        """Keeps one node from sweeping away what another is putting back."""
        self.db.change("UPDATE meta SET value = value WHERE name = 'format'")

    async def keep(self, picture: Picture, instance: str = "", seat: str = "host", path: str | None = None) -> str:
        """Store it, held for that seat until something uses it. Returns its path. A failure leaves nothing."""
        db = self.db
        suffix, _, _, digest, data = picture

        def begin() -> tuple[str, bool]:
            self._lock()
            db.change("INSERT INTO meta VALUES ('picture_key', ?) ON CONFLICT DO NOTHING", new_token())
            key = db.rows(str, "SELECT value FROM meta WHERE name = 'picture_key'")[0]
            name = path or f"/pictures/{hmac.digest(key.encode(), digest.encode(), 'sha256').hex()[:32]}.{suffix}"
            whole = len(db.rows(int, "SELECT whole FROM pictures WHERE digest = ? AND whole = 1 LIMIT 1", digest))
            db.change("INSERT INTO pictures VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", name, digest, len(data), whole)
            hold = "INSERT INTO picture_uses VALUES (?, ?, ?, ?) ON CONFLICT (path, instance, seat) DO UPDATE"
            db.change(f"{hold} SET expires = excluded.expires", name, instance, seat, time.time() + _HOLD_SECONDS)
            return name, bool(whole)

        try:
            path, whole = await db.run(begin, writes="")
            if not whole:
                for part, start in enumerate(range(0, len(data), _PART)):
                    sql = "INSERT INTO picture_parts VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
                    await db.run(partial(db.change, sql, digest, part, data[start : start + _PART]), writes="")
                await db.run(partial(db.change, "UPDATE pictures SET whole = 1 WHERE digest = ?", digest), writes="")
        except Unavailable as error:
            structlog.get_logger().warning("a picture could not be stored", cause=str(error))
            with suppress(Unavailable):  # then the hold runs out
                await self.release([path or ""], instance, seat)
            if re.search("full|no space", str(error), re.IGNORECASE):
                raise OverLimit("The picture was not stored: the server's disk is full.") from None
            raise Failure("The picture was not stored: the server could not write to its disk or database.") from None
        return path

    async def release(self, paths: Collection[str], instance: str = "", seat: str = "host") -> None:
        """Those that nothing has come to use go at once."""

        def write() -> None:
            self._lock()
            for path in paths:
                sql = "DELETE FROM picture_uses WHERE path = ? AND instance = ? AND seat = ?"
                self.db.change(sql, path, instance, seat)

        if paths:
            await self.db.run(write, writes="")
            await self.sweep()

    async def sweep(self) -> None:
        """Delete those that nothing uses."""
        db = self.db

        def unused() -> None:
            self._lock()
            db.change(
                "DELETE FROM picture_uses WHERE (instance <> '' AND instance NOT IN (SELECT instance FROM encounters))"
                " OR (expires < ? AND (path, instance) NOT IN"
                " (SELECT path, instance FROM picture_uses WHERE seat = ''))",
                time.time(),
            )
            db.change(
                "DELETE FROM pictures WHERE path NOT IN (SELECT path FROM picture_uses)"
                " AND NOT EXISTS (SELECT 1 FROM library WHERE replace(saved, path, '') <> saved)"
            )

        def some_parts() -> int:
            self._lock()
            orphans = "SELECT digest, part FROM picture_parts WHERE digest NOT IN (SELECT digest FROM pictures) LIMIT 4"
            return db.change(f"DELETE FROM picture_parts WHERE (digest, part) IN ({orphans})")

        if await db.run(lambda: db.rows(int, "SELECT 1 FROM picture_parts UNION ALL SELECT 1 FROM pictures LIMIT 1")):
            await db.run(unused, writes="")
            while await db.run(some_parts, writes=""):
                pass

    async def find(self, paths: Collection[str]) -> dict[str, Stored]:
        """Leaves out those that are not here."""
        sql = "SELECT digest, size FROM pictures WHERE path = ? AND whole = 1"

        def read() -> dict[str, Stored]:
            return {path: found for path in paths for found in self.db.rows(Stored, sql, path)}

        return await self.db.run(read) if paths else {}

    async def parts(self, stored: Stored) -> AsyncIterator[bytes]:
        sql = "SELECT data FROM picture_parts WHERE digest = ? AND part = ?"
        for part in range(math.ceil(stored.size / _PART)):
            if not (found := await self.db.run(partial(self.db.rows, bytes, sql, stored.digest, part))):
                raise Failure("A picture was deleted while it was being read.")
            yield found[0]

    async def uploaded(self, instance: str, seat: str) -> int:
        """The bytes that are kept because of one seat."""
        sql = "SELECT size FROM pictures JOIN picture_uses USING (path) WHERE instance = ? AND seat = ?"
        return sum(await self.db.run(lambda: self.db.rows(int, sql, instance, seat)))
