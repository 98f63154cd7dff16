"""One step of an encounter's log."""

from typing import NamedTuple

import orjson

from ..game.state import Game, Told


class Record(NamedTuple):
    seq: int
    change: bytes
    events: bytes | None = None
    seat: str | None = None  # these four are set where a request caused the record
    request: bytes | None = None
    digest: bytes | None = None
    result: bytes | None = None


def read_events(stored: bytes | None) -> list[Told]:
    return orjson.loads(stored) if stored else []


def summary_of(game: Game) -> bytes:
    """What lists of encounters and of links show, kept beside the log so that listing loads nothing."""
    about = {"name": game.settings.name, "ruleset": game.encounter.ruleset.name, "phase": game.flow.phase}
    tried = {"alone": True} if game.campaign.alone else {}
    return orjson.dumps({**about, "players": game.names.players, "next": game.campaign.next, **tried})
