"""Who holds which token. A player's token is the same in every fight that the party has been brought to.

The table `forwards` says that a link (an id and a token) has become another token, or stays good with its id deleted.
The functions that take a `Database` are for use inside a job.
"""

import secrets
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import orjson

from tiltyard_protocol.values import Object

from ..game.state import GM, SPECTATOR
from .database import Database


class Seats(NamedTuple):
    id: str
    instance: str
    seating: int  # goes up whenever a token changes
    tokens: Mapping[str, str]
    summary: bytes
    former: Mapping[str, str] = MappingProxyType({})  # tokens that were given out for this id, and what each is now

    def holder(self, token: str) -> str | None:
        token = forwarded(self.former, token) or token
        matches = [seat for seat, own in self.tokens.items() if same_secret(own, token)]
        return matches[0] if matches else None

    @property
    def names(self) -> dict[str, str]:
        """Each player's name as it was typed."""
        typed = orjson.loads(self.summary).get("players", {})
        return {seat: typed.get(seat, seat) for seat in sorted(self.tokens) if seat not in (GM, SPECTATOR)}

    def links(self, base: str) -> Object:
        return {"encounter": self.id, "base": base, "tokens": self.grouped(), "names": self.names}

    def grouped(self) -> Object:
        players = {seat: token for seat, token in sorted(self.tokens.items()) if seat not in (GM, SPECTATOR)}
        return {"gm": self.tokens[GM], "spectator": self.tokens[SPECTATOR], "players": players}


def new_token() -> str:
    return secrets.token_hex(16)


def same_secret(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(), other.encode())


def forwarded(former: Mapping[str, str], token: str) -> str | None:
    matches = [now for then, now in former.items() if same_secret(then, token)]  # all are tried, so time tells nothing
    return matches[0] if matches else None


def forwards(db: Database, id: str) -> dict[str, str]:
    return dict(db.rows(lambda then, now: (then, now), "SELECT token, becomes FROM forwards WHERE id = ?", id))


def read_seats(db: Database, id: str) -> Seats | None:
    sql = "SELECT instance, seating, summary, seat, token FROM encounters JOIN seats USING (instance) WHERE id = ?"
    if not (rows := db.rows(lambda *row: row, sql, id)):
        return None
    instance, seating, summary, *_ = rows[0]
    return Seats(id, instance, seating, {seat: token for *_, seat, token in rows}, summary, forwards(db, id))


def current_fight(db: Database, token: str) -> str | None:
    """Of the encounters that a token opens, the id of the newest that the party has not left for another of them."""
    sql = "SELECT id, summary FROM encounters JOIN seats USING (instance) WHERE token = ? ORDER BY created DESC"
    nexts = dict(db.rows(lambda id, summary: (id, orjson.loads(summary).get("next")), sql, token))
    return min(nexts, key=lambda id: nexts[id] in nexts, default=None)


def seat(db: Database, instance: str, name: str, token: str) -> None:
    """Unless that seat has a token already."""
    _count_a_change(db, instance)
    db.change("INSERT INTO seats VALUES (?, ?, ?) ON CONFLICT DO NOTHING", instance, name, token)


def token_at(db: Database, instance: str, name: str) -> str | None:
    return next(iter(db.rows(str, "SELECT token FROM seats WHERE instance = ? AND seat = ?", instance, name)), None)


def replace(db: Database, old: str | None, new: str | None) -> list[str]:
    """In every encounter that a token opens, whose instances it returns. With no `new` one, the seats go."""
    touched: list[str] = []
    # Another node may be bringing the party on. Waiting for its rows and then looking again finds the new seat too.
    while held := db.rows(lambda *row: row, "SELECT instance, seat FROM seats WHERE token = ? ORDER BY instance", old):
        for instance, name in held:
            _count_a_change(db, instance)
            db.change("DELETE FROM seats WHERE instance = ? AND seat = ? AND token = ?", instance, name, old)
            if new:
                seat(db, instance, name, new)
            touched.append(instance)
    db.change("DELETE FROM forwards WHERE becomes = ?", old)
    return touched


def share(db: Database, source: Seats, to: Seats) -> list[str]:
    """The players' tokens open `to` as well. A link that one of them had there stays good, as another name for it."""
    touched: list[str] = []
    _count_a_change(db, source.instance)
    for name in source.names:
        if (token := token_at(db, source.instance, name)) is None:
            continue
        if (own := token_at(db, to.instance, name)) not in (None, token):
            sql = "SELECT id FROM encounters JOIN seats USING (instance) WHERE token = ?"
            for id in db.rows(str, sql, own):
                _forward(db, id, own, token)
            db.change("UPDATE forwards SET becomes = ? WHERE becomes = ?", token, own)
            touched += replace(db, own, token)
        db.change("DELETE FROM forwards WHERE id = ? AND token = ?", to.id, token)  # from when they were sent back
        seat(db, to.instance, name, token)
    return touched


def opens_another(db: Database, token: str, id: str) -> bool:
    """Whether a token is, or was, also that of an encounter other than this one."""
    seats = "SELECT id FROM encounters JOIN seats USING (instance) WHERE token = ? AND id <> ?"
    former = "SELECT id FROM forwards WHERE becomes = ? AND id <> ?"
    return bool(db.rows(str, seats, token, id) or db.rows(str, former, token, id))


def has_acted(db: Database, instance: str, name: str) -> bool:
    return bool(db.rows(int, "SELECT seq FROM records WHERE instance = ? AND seat = ? LIMIT 1", instance, name))


def unseat(db: Database, seats: Seats, name: str) -> None:
    """In this encounter alone. A link that opens other fights too leads to the party's current one from now on."""
    token = seats.tokens[name]
    _count_a_change(db, seats.instance)
    db.change("DELETE FROM seats WHERE instance = ? AND seat = ?", seats.instance, name)
    db.change("DELETE FROM forwards WHERE id = ? AND becomes = ?", seats.id, token)
    if current_fight(db, token):
        _forward(db, seats.id, token, token)


def unshare(db: Database, seats: Seats, name: str) -> None:
    """Takes back `share` for one who had a link of their own here, which is again the only one."""
    shared = seats.tokens[name]
    own = next((then for then, now in seats.former.items() if now == shared and then != shared), None)
    unseat(db, seats, name)
    seat(db, seats.instance, name, own or new_token())


def vacate(db: Database, seats: Seats) -> None:
    """Delete an encounter. Its players' links go on leading to the other fights that they open."""
    tokens = db.rows(str, "SELECT token FROM seats WHERE instance = ?", seats.instance)
    db.change("DELETE FROM encounters WHERE instance = ?", seats.instance)
    for token in tokens:
        if current_fight(db, token):
            _forward(db, seats.id, token, token)
        else:
            db.change("DELETE FROM forwards WHERE becomes = ?", token)


def _count_a_change(db: Database, instance: str) -> None:
    """By which a room notices that its seats have changed. It also locks the encounter's row."""
    db.change("UPDATE encounters SET seating = seating + 1 WHERE instance = ?", instance)


def _forward(db: Database, id: str, token: str | None, becomes: str) -> None:
    db.change("INSERT INTO forwards VALUES (?, ?, ?) ON CONFLICT DO NOTHING", id, token, becomes)
