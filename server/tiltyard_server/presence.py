"""Who is at a table, on this node and the others."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tiltyard_protocol.replies import Presence

from .game.state import GM, SPECTATOR


class Present(NamedTuple):
    connection: str
    seat: str
    writer_since: float | None


def presence_of(everyone: Iterable[Present], may_write: Iterable[Present]) -> Presence:
    counts = Counter(one.seat for one in everyone)
    offers = [(one.writer_since, one.connection) for one in may_write if one.writer_since is not None]
    gm, spectators = counts.pop(GM, 0), counts.pop(SPECTATOR, 0)
    return Presence(gm, spectators, dict(sorted(counts.items())), min(offers)[1] if offers else None)
