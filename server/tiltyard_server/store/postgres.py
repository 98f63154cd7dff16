"""The shared store: any node serves any encounter, and the primary key decides races."""

import secrets
import threading
from collections.abc import Callable, Mapping
from typing import TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from ..failures import Failure
from . import migrations
from .database import TABLES, Database, Value

T = TypeVar("T")
_PRESENCE = """;
CREATE TABLE nodes (node TEXT PRIMARY KEY, expires TIMESTAMPTZ NOT NULL);
CREATE TABLE presence (
    node TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE, instance TEXT NOT NULL, guests BYTEA NOT NULL,
    PRIMARY KEY (node, instance))
"""
# Without these, a database that vanishes from the network would hang each request for minutes.
_TIMEOUTS = {"connect_timeout": "3", "tcp_user_timeout": "5000", "keepalives_idle": "5", "keepalives_interval": "2"}
_SESSION = (
    "SET search_path = tiltyard; SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '10s';"
    " SET default_transaction_isolation = 'read committed'"
)
_SETUP_LOCK = 0x7117_7A2D


class Postgres(Database):
    shared = True
    errors = (psycopg.Error,)
    clash = psycopg.IntegrityError

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:  # its message quotes the URL, password and all
            raise Failure(
                "The store's URL cannot be read. Percent-encode any odd characters in its password."
            ) from None
        host = str(given.get("host", "")).lstrip("@")  # an abstract socket's name begins with one
        if "@" in f"{host}{given.get('port', '')}{given.get('dbname', '')}":
            raise Failure("The store's URL has a stray @ or /. Percent-encode any odd characters in its password.")
        self._password = str(given.get("password") or "")
        self._address = make_conninfo(url, **{name: value for name, value in _TIMEOUTS.items() if name not in given})
        self._connection: psycopg.Connection[tuple[object, ...]] | None = None
        self._closing = threading.Event()
        self.node = secrets.token_hex(6)
        super().__init__()

    def rows(self, kind: Callable[..., T], sql: str, *values: Value) -> list[T]:
        assert self._connection
        return [kind(*row) for row in self._connection.execute(sql.replace("?", "%s"), values).fetchall()]

    def change(self, sql: str, *values: Value) -> int:
        assert self._connection
        return self._connection.execute(sql.replace("?", "%s"), values or None).rowcount

    def connect(self) -> None:
        if self._connection:
            return
        self._connection = psycopg.connect(self._address, autocommit=True)
        self.change(_SESSION)
        self.begin()
        self.change("SET LOCAL lock_timeout = '10min'")  # another node may be upgrading the store
        self.change("SELECT pg_advisory_xact_lock(?)", _SETUP_LOCK)
        if not self.rows(str, "SELECT tablename FROM pg_tables WHERE schemaname = 'tiltyard'"):
            if not self.rows(str, "SELECT nspname FROM pg_namespace WHERE nspname = 'tiltyard'"):
                self.change("CREATE SCHEMA tiltyard")
            migrations.create(self, TABLES.replace("BLOB", "BYTEA") + _PRESENCE)
        migrations.migrate(self)
        self.change("COMMIT")

    def disconnect(self) -> None:
        connection = self._connection
        self._connection = None
        if connection:
            connection.close()

    def begin(self) -> None:
        self.change("BEGIN")

    def explain(self, error: Exception) -> str:
        cause = " ".join(str(error).split())
        return f"The database cannot be used: {cause.replace(self._password, '…') if self._password else cause}"

    def announce(self, instance: str) -> None:
        self.change("SELECT pg_notify('tiltyard', ?)", f"{self.node} {instance}")

    def announcing(self, insert: str) -> str:
        return f"{insert} RETURNING pg_notify('tiltyard', '{self.node} ' || instance)"

    def listen(self, heard: Callable[[str], object]) -> None:
        """Call `heard`, from another thread, with each thing that another node announces; "" is presence."""

        def listening() -> None:
            while not self._closing.is_set():
                try:
                    with psycopg.connect(self._address, autocommit=True) as connection:
                        connection.execute("LISTEN tiltyard")
                        while not self._closing.is_set():
                            for notice in connection.notifies(timeout=1):
                                node, _, instance = notice.payload.partition(" ")
                                if node != self.node and not self._closing.is_set():
                                    heard(instance)
                except psycopg.Error:
                    self._closing.wait(1)  # the poll covers what is missed meanwhile

        threading.Thread(target=listening, name="notices", daemon=True).start()

    async def exchange_presence(self, changed: Mapping[str, bytes | None], seconds: float) -> list[tuple[str, bytes]]:
        """Say who is here, for so many seconds more; then hear who is at the other nodes."""

        def say() -> None:
            self.change(
                "INSERT INTO nodes VALUES (?, now() + make_interval(secs => ?))"
                " ON CONFLICT (node) DO UPDATE SET expires = excluded.expires",
                self.node,
                seconds,
            )
            for instance, guests in changed.items():
                self.change("DELETE FROM presence WHERE node = ? AND instance = ?", self.node, instance)
                if guests:
                    self.change("INSERT INTO presence VALUES (?, ?, ?)", self.node, instance, guests)
            if changed:
                self.change("DELETE FROM nodes WHERE expires < now() - interval '7 days'")
                self.announce("")

        await self.run(say, writes="")
        sql = "SELECT instance, guests FROM presence JOIN nodes USING (node) WHERE node <> ? AND expires > now()"
        return await self.run(lambda: self.rows(lambda instance, guests: (instance, guests), sql, self.node))

    async def close(self) -> None:
        self._closing.set()
        await super().close()
