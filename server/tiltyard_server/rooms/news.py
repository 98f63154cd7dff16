"""One step of an encounter, ready to send: a diff encoded once for each distinct view."""

from collections.abc import Iterable, Mapping

import orjson
from msgspec import Struct

from tiltyard_protocol.codec import write_diff

from ..game.state import Told
from ..game.views.audiences import heard_by
from ..game.views.patches import Transition
from ..game.views.projection import Views
from ..net.frames import Message


class News(Struct, frozen=True):
    views: Views
    events: bytes | None  # as the log keeps them
    diffs: Mapping[str, Message]  # by seat


def news_of(transition: Transition, seq: int, events: list[Told], seats: Iterable[str]) -> News:
    by_view: dict[object, Message] = {}
    diffs = {}
    encoded = [(audience, orjson.Fragment(orjson.dumps(event))) for audience, event in events]
    heard = [event for audience, event in encoded if audience is None]
    secret = len(heard) < len(encoded)
    for seat in seats:
        before = transition.before.viewers[seat]
        after = before if transition.keeps_viewers else transition.after.viewers[seat]
        if (message := by_view.get(view := (before, after, secret and seat))) is None:
            diff = write_diff(seq, transition.patch(before, after), heard_by(seat, encoded) if secret else heard)
            message = by_view[view] = Message(diff)
        diffs[seat] = message
    return News(transition.after, orjson.dumps(encoded) if events else None, diffs)
