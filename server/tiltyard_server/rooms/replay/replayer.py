"""Answers one table's `replay` requests, without its queue and off the event loop.

All tables share one thread for this. A table has one place in line for it, and a seat one place in the table's line.
"""

import asyncio
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar, TypeVarTuple

from tiltyard_protocol.requests import Replay
from tiltyard_protocol.values import Object, Refused

from ...failures import Unavailable
from ...game.checks import check_shown
from ...game.state import Game
from ...game.views.audiences import heard_by
from ...game.views.viewers import Viewers
from ...game.wording.recap import best_charge
from ...store.parts import WHOLE_EVERY
from ...store.records import Record
from ...store.store import Store
from ..workers import finished
from .pages import page_of
from .timeline import Entry, Timeline, last_turn_of, rounds_in

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_THREAD = ThreadPoolExecutor(1, "replay")
_SKIMMED_AT_ONCE = 128  # records; commits wait for the store's thread while it reads them
_PAGE = 32  # records


class Answer(NamedTuple):
    result: Object
    size: int  # in bytes, roughly


class _Stretch(NamedTuple):
    first: int
    following: list[int]  # the seqs after it that the seat may be shown, up to a page of them
    end: int  # the last of all
    rounds: list[Object]


class Replayer:
    def __init__(self, store: Store, instance: str) -> None:
        self._store = store
        self._instance = instance
        self._timeline = Timeline()
        self._table_place = asyncio.Lock()
        self._seat_places: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._rested_at: dict[str, float] = {}

    async def answer(self, seat: str, request: Replay, game: Game, seq: int) -> Answer:
        """`game` is the present one, at `seq`."""
        if [request.seq, request.moment, request.round].count(None) < 2:
            raise Refused("malformed", "A replay begins at a `seq`, a `moment` or a `round`, and only one of them.")
        check_shown(game, seat)
        async with self._seat_places[seat]:
            await asyncio.sleep(max(0, self._rested_at.get(seat, 0) - time.monotonic()))
            async with self._table_place:
                await self._skim_to(seq)
                began = time.monotonic()
                try:
                    return await self._page(seat, request, game)
                finally:  # A seat rests for as long as it was served, so none can keep the thread busy.
                    now = time.monotonic()
                    self._rested_at[seat] = now + (now - began)

    async def _skim_to(self, seq: int) -> None:
        while (first := self._timeline.latest.seq + 1) <= seq:
            records = await self._records(first, min(first + _SKIMMED_AT_ONCE - 1, seq))
            await _on_the_thread(self._timeline.follow, records)

    async def _page(self, seat: str, request: Replay, game: Game) -> Answer:
        stretch = await _on_the_thread(_stretch, self._timeline, seat, request, game)
        opening = await self._records(_whole_before(stretch.first), stretch.first)
        following: list[Record] = []
        if stretch.following:
            # However long an undone stretch is, what comes after it is read from the nearest whole record.
            nearest = stretch.following[0]
            first = max(stretch.first + 1, _whole_before(nearest))
            following = await self._records(first, min(stretch.following[-1], nearest + WHOLE_EVERY))
        page = await _on_the_thread(page_of, seat, opening, following, stretch.following)
        result: Object = {
            "seq": stretch.first,
            "state": page.state,
            "events": page.events,
            "frames": page.frames,
            "next": page.last if page.last < stretch.end else None,
            "rounds": stretch.rounds,
            "end": stretch.end,
        }
        return Answer(result, page.size)

    async def _records(self, first: int, last: int) -> list[Record]:
        records = await self._store.records(self._instance, first, last)
        if len(records) != last - first + 1:
            raise Unavailable("The encounter is no longer in the store.")
        return records


async def _on_the_thread(work: Callable[[*Ts], T], *arguments: *Ts) -> T:
    return await finished(asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments))


def _whole_before(seq: int) -> int:
    return seq - seq % WHOLE_EVERY


def _stretch(timeline: Timeline, seat: str, request: Replay, game: Game) -> _Stretch:
    entries = timeline.shown_to(seat, game.campaign.seated_at.get(seat, 0))
    if not entries:
        raise Refused("illegal", "There is nothing to replay until the fight has begun.")
    match request.moment:
        case "last_turn":
            wanted = last_turn_of(seat, entries)
        case "best_charge":
            wanted = _before_the_best_charge(seat, entries, game)
        case None if request.round is not None:
            wanted = next((entry.seq for entry in entries if entry.round >= request.round), entries[-1].seq)
        case None:
            wanted = request.seq or 0
    seqs = [entry.seq for entry in entries]
    after = max(1, bisect_right(seqs, wanted))
    return _Stretch(seqs[after - 1], seqs[after : after + _PAGE], seqs[-1], rounds_in(entries))


def _before_the_best_charge(seat: str, entries: Sequence[Entry], game: Game) -> int:
    events = [event for entry in entries for event in heard_by(seat, entry.charges)]
    best = best_charge(events, Viewers(game.encounter).known_to(seat))
    if best is None:
        raise Refused("illegal", "No charge has done any harm.")
    return next(entry.step_began for entry in entries if entry.seq == best.seq)
