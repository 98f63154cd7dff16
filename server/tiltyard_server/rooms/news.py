"""One step of an encounter, ready to send: a diff encoded once for each distinct view."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from tiltyard_protocol.codec import write_diff

from ..game.audiences import heard_by
from ..game.state import Game, Told
from ..game.views import Transition, Viewers
from ..net.connection import framed


class News(NamedTuple):
    game: Game
    viewers: Viewers
    events: list[Told]
    stored: bytes | None  # the events, as the log keeps them
    frames: Mapping[str, bytes]  # by seat


def news_of(transition: Transition, seq: int, events: list[Told], seats: Iterable[str]) -> News:
    by_view: dict[object, bytes] = {}
    frames, secret = {}, any(audience is not None for audience, _ in events)
    encoded = [(audience, orjson.Fragment(orjson.dumps(event))) for audience, event in events]
    for seat in seats:
        view = transition.before[seat], transition.after[seat], secret and seat
        if view not in by_view:
            by_view[view] = framed(write_diff(seq, transition.patch(seat), heard_by(seat, encoded)))
        frames[seat] = by_view[view]
    return News(transition.new, transition.after, events, orjson.dumps(encoded) if events else None, frames)
