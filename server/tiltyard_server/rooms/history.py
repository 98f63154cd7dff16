"""The past: pages of events as one seat was allowed to see them, and the step that undo would take back."""

import asyncio
import re

from msgspec import Struct

from tiltyard_protocol.values import Object, Refused

from ..failures import Unavailable
from ..game.state import Game, Told
from ..game.views.audiences import heard_by
from ..game.wording.recap import is_retold
from ..store.parts import closes_step
from ..store.records import read_events
from ..store.store import Store

LONGEST_PAGE = 1000
_PAGE_BYTES = 512 * 1024  # well inside the limit on unsent data
_STEP_PAGE = 16
_EVENT_ID = re.compile(r"([0-9]{1,15})-([0-9]{1,9})")


async def page(
    store: Store, instance: str, seat: str, limit: int, first: int, last: int, before: str | None = None
) -> tuple[list[Object], bool]:
    """The latest events of the records from `first` to `last`, oldest first, and whether there are more."""
    cut_seq = last + 1
    cut_index = 0
    if before is not None:
        if not (parts := _EVENT_ID.fullmatch(before)):
            raise Refused("malformed", "`before` must be an event's id.")
        cut_seq = int(parts[1])
        cut_index = int(parts[2])
    last = min(last, cut_seq)
    size = 0
    found: list[Object] = []
    while rows := await store.events(instance, first, last, min(limit + 2, 100)):
        for seq, stored in rows:
            events = heard_by(seat, read_events(stored))
            if seq == cut_seq:
                events = [one for one in events if int(str(one["id"]).partition("-")[2]) < cut_index]
            if events and size > _PAGE_BYTES:
                return found[::-1], True
            found += reversed(events)
            size += len(stored) if events else 0
            if len(found) > limit:
                return found[:limit][::-1], True
        last = rows[-1][0] - 1
    return found[::-1], False


class Step(Struct, frozen=True):
    seq: int
    began_in: Game
    events: list[bytes | None]  # each record's, as the log keeps them

    def told(self) -> list[Told]:
        return [one for stored in self.events for one in read_events(stored)]


async def step_after(store: Store, instance: str, seq: int, last: int) -> Step:
    """The maneuver or change that began in the state at `seq`, as far as it has got by `last`."""
    if (game := await store.game_at(instance, seq)) is None:
        raise Unavailable("The encounter is no longer in the store.")
    step = Step(seq, game, [])
    for first in range(seq + 1, last + 1, _STEP_PAGE):
        for record in await store.records(instance, first, min(first + _STEP_PAGE - 1, last)):
            step.events.append(record.events)
            if closes_step(record.change):
                return step
    return step


async def story(store: Store, instance: str, last: int) -> list[Told]:
    """The events that a recap is made of, oldest first."""
    found: list[Told] = []
    while rows := await store.events(instance, 0, last, 100):
        found += await asyncio.to_thread(_retold, rows)  # a page of large troops' turns is many megabytes
        last = rows[-1][0] - 1
    return found[::-1]


def _retold(rows: list[tuple[int, bytes]]) -> list[Told]:
    return [one for _, stored in rows for one in reversed(read_events(stored)) if is_retold(one[1])]
