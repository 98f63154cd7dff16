"""One step of an encounter's log, and who may hear of its events."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import orjson

from tiltyard_protocol.values import Object
from tiltyard_rules.hosting import Event

from ..game.state import GM, Game
from ..game.views import Viewers

Told: TypeAlias = tuple[list[str] | None, Object]  # the players who may see an event (None: everyone), and the event


class Record(NamedTuple):
    seq: int
    change: bytes
    events: bytes | None = None
    seat: str | None = None  # these four are set where a request caused the record
    request: bytes | None = None
    digest: bytes | None = None
    result: bytes | None = None


def told(events: Iterable[Event], seq: int, now: float, viewers: Viewers) -> list[Told]:
    return [
        (
            viewers.audience(secret_of),
            {**fields, "id": f"{seq}-{index}", "seq": seq, "time": now, "kind": kind, "text": text},
        )
        for index, (kind, text, fields, secret_of) in enumerate(events)
    ]


def read_events(stored: bytes | None) -> list[Told]:
    return orjson.loads(stored) if stored else []


def heard_by(seat: str, events: Iterable[Told]) -> list[Object]:
    return [event for audience, event in events if audience is None or seat == GM or seat in audience]


def summary_of(game: Game) -> bytes:
    """What a list of encounters shows, kept beside the log so that listing loads nothing."""
    return orjson.dumps({"name": game.settings.name, "ruleset": game.encounter.ruleset.name, "phase": game.flow.phase})
