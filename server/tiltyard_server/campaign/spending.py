"""What a rest gives back: what the rules spent, and nothing that the GM took away. The log tells the two apart."""

import asyncio
from collections.abc import Mapping, Sequence

import orjson

from tiltyard_protocol.values import Json
from tiltyard_rules.api import overruled
from tiltyard_rules.core import Combatant

from ..game.state import Game
from ..store.parts import sheet_from, sheets_in
from ..store.records import Record, read_events
from ..store.store import Store
from ..store.stored import Fight

_EDITS = ("edit", "reveal")  # the kinds of event that an edit of a sheet begins with


async def unspent(store: Store, fight: Fight, game: Game) -> dict[str, Combatant]:
    """Each sheet from before the rules spent anything of it, in a state that the fight is in or has been in."""
    records = await store.records(fight.seats.instance, 0, fight.seq)
    return await asyncio.to_thread(_unspent, records, game)


def _unspent(records: Sequence[Record], game: Game) -> dict[str, Combatant]:
    changes = [orjson.loads(record.change) for record in records]
    standing = _standing_steps(changes, game)
    came = _arrived_at(game)
    stored: dict[str, Json] = {}
    fresh: dict[str, Combatant] = {}
    for record, change in zip(records, changes, strict=True):
        for id, sheet in sheets_in(change).items():
            before = stored.get(id)
            stored[id] = sheet
            if id not in game.encounter.combatants or sheet is None:
                continue
            is_step = record.seq in standing
            if id not in fresh or (is_step and (before is None or came.get(id) == record.seq)):
                fresh[id] = game.campaign.fresh.get(id) or sheet_from(sheet)
            elif is_step and before != sheet and _is_edit(record):
                fresh[id] = overruled(fresh[id], sheet_from(before), sheet_from(sheet))
    return fresh


def _arrived_at(game: Game) -> dict[str, int]:
    """The seq at which each of those who were brought here last arrived."""
    return {id: arrival.seq for arrival in game.campaign.arrivals for id in arrival.ids.values()}


def _standing_steps(changes: Sequence[Mapping[str, Json]], game: Game) -> set[int]:
    """The first seq of each step that led to this state, and so has not been undone."""
    undo_points: list[int | None] = []
    for change in changes:
        match change.get("flow"):
            case {"undo": {"seq": int(seq)}}:
                undo_points.append(seq)
            case None:
                undo_points.append(undo_points[-1])
            case _:
                undo_points.append(None)
    steps = set()
    point = game.flow.undo.seq if game.flow.undo else None
    while point is not None:
        steps.add(point + 1)
        point = undo_points[point]
    return steps


def _is_edit(record: Record) -> bool:
    """A turn can begin with `reveal` too, but then has more to tell of than edits and their outcome."""
    kinds = [one["kind"] for _, one in read_events(record.events)]
    return bool(kinds) and kinds[0] in _EDITS and not {"attack", "use", "burst", "move", "roll"}.intersection(kinds)
