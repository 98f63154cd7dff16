"""Routes of past events, as one seat was allowed to see them."""

import re

from tiltyard_protocol.values import Object, Refused

from ..store.records import heard_by, read_events
from ..store.store import Store

LONGEST_PAGE = 1000
_PAGE_BYTES = 512 * 1024  # well inside the limit on unsent data
_EVENT_ID = re.compile(r"([0-9]{1,15})-([0-9]{1,9})")


async def page(
    store: Store, instance: str, seat: str, limit: int, first: int, last: int, before: str | None = None
) -> tuple[list[Object], bool]:
    """The latest events of the records from `first` to `last`, oldest first, and whether there are more."""
    cut_seq, cut_index = last + 1, 0
    if before is not None:
        if not (parts := _EVENT_ID.fullmatch(before)):
            raise Refused("malformed", "`before` must be an event's id.")
        cut_seq, cut_index = int(parts[1]), int(parts[2])
    last, size = min(last, cut_seq), 0
    found: list[Object] = []
    while rows := await store.events(instance, first, last, min(limit + 2, 100)):
        for seq, stored in rows:
            events = heard_by(seat, read_events(stored)[: cut_index if seq == cut_seq else None])
            if events and size > _PAGE_BYTES:
                return found[::-1], True
            found += reversed(events)
            size += len(stored) if events else 0
            if len(found) > limit:
                return found[:limit][::-1], True
        last = rows[-1][0] - 1
    return found[::-1], False
