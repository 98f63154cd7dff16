"""[troop] The GM's changes to a troop, and a troop's journey to another fight. They raise `Mistakes`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from ..basics.text import as_id
from ..basics.values import Limits
from ..geometry.plane import ahead, bearing, center_of
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.troop import Troop
from ..turns.mustering import with_troops_in_order
from .edits import edit_sheets
from .reading.mistakes import Mistakes
from .reading.named import numbered_id
from .reading.troops import read_troop
from .reading.validation import Reader
from .rereading import Patch
from .troops import as_drawn, check_troops, formed_again, middle_in, with_nerve

_PLACING_WORDS = frozenset(["at", "front"])
_SHAPING_WORDS = frozenset(["formation", "ranks", "heading"])
_FAR = 100  # meters, so that a place kept to the centimeter still gives a heading


class TroopEdit(NamedTuple):
    id: str  # as it was typed; that of a new troop, if some are `joining`
    patch: Patch
    joining: Sequence[str] = ()
    leaving: Sequence[str] = ()
    disband: bool = False


def edit_troop(before: Encounter, change: TroopEdit, limits: Limits) -> Encounter:
    reader = Reader(limits, before.combatants.values())
    id = reader.id("troop", change.id)
    joining = _people(reader, before, "add", change.joining)
    leaving = _people(reader, before, "remove", change.leaving)
    is_new = id not in before.troops
    if is_new and not change.joining:
        text = f"there is no troop {id!r}, and a new one needs members{reader.hint(id, before.troops)}"
        reader.fault("troop", text, "a troop needs at least one member")
    for one in leaving:
        if one.troop != id:
            reader.fault("remove", f"{one.id} is not in that troop", f"{one.name} is not in that troop")
    reader.finish()
    if change.disband:
        return mustered(before, before.with_(*[one.but(troop=None) for one in before.members(id)]), limits)
    troop = before.troops.get(id) or Troop(id=id, name=change.id.strip()[: limits.name], heading=_facing(joining))
    encounter = before.with_(*[one.but(troop=None) for one in leaving], *[one.but(troop=id) for one in joining])
    encounter = _without_lost_leaders(encounter.with_troop(troop))
    if encounter.members(id):
        encounter = _patched(reader, encounter, id, change.patch, is_new)
    return mustered(before, encounter, limits)


def _people(reader: Reader, encounter: Encounter, place: str, ids: Sequence[str]) -> list[Combatant]:
    """A mount among them stands for its rider."""
    people = {}
    for at, raw in reader.items(place, ids, reader.limits.combatants):
        if id := reader.choice(at, raw, encounter.combatants, "combatant", as_id):
            one = encounter.rider_of(encounter[id]) or encounter[id]
            people[one.id] = one
    return list(people.values())


def _facing(members: Sequence[Combatant]) -> float:
    """The way that they face on the whole."""
    middle = center_of([ahead((0, 0), one.heading, _FAR) for one in members])
    return round(bearing((0, 0), middle)) % 360


def _patched(reader: Reader, encounter: Encounter, id: str, patch: Patch, is_new: bool) -> Encounter:
    """Those who are made a troop stay where they stand, unless it is given a place."""
    middle = encounter[id].at
    muster = read_troop(reader, encounter, encounter.troops[id], patch)
    reader.finish()
    troop = as_drawn(encounter, muster, muster.troop.heading)
    encounter = encounter.with_troop(troop)
    if muster.shared:
        encounter = edit_sheets(encounter, {one.id: muster.shared for one in encounter.members(id)}, reader.limits)
    check_troops(reader, encounter.without_empty_troops().with_troop(troop))
    reader.finish()
    if muster.given & _PLACING_WORDS or (muster.given & _SHAPING_WORDS and not is_new):
        encounter = formed_again(reader, encounter, troop, middle_in(muster) or middle)
        reader.finish()
    return with_nerve(encounter, id, muster.nerve)


def _without_lost_leaders(encounter: Encounter) -> Encounter:
    for troop in encounter.troops.values():
        if troop.leader and troop.leader not in [one.id for one in encounter.members(troop.id)]:
            encounter = encounter.with_troop(evolve(troop, leader=None))
    return encounter


def mustered(before: Encounter, after: Encounter, limits: Limits) -> Encounter:
    """After any edit of sheets: every troop is sound, none is empty, and the order has them."""
    if not after.troops and not any(one.troop for one in after.combatants.values()):
        return after
    reader = Reader(limits, after.combatants.values())
    after = _without_lost_leaders(after)
    check_troops(reader, after.without_empty_troops())
    reader.finish()
    return with_troops_in_order(before, after)


def with_troops_brought(ended: Encounter, field: Encounter, ids: Mapping[str, str], limits: Limits) -> Encounter:
    """Of a party that has arrived under these `ids`, those who were a troop and can still fight are one again."""
    for troop in ended.troops.values():
        members = [ids[one.id] for one in ended.members(troop.id) if one.id in ids and field[ids[one.id]].fighting]
        if not members:
            continue
        id = numbered_id(troop.id, field) if troop.id in field else troop.id
        leader = ids.get(troop.leader or "")
        table: Patch = {
            "name": troop.name,
            "formation": troop.formation,
            "ranks": troop.ranks,
            "leader": leader if leader in members else None,
        }
        field = edit_troop(field, TroopEdit(id, table, members), limits)
        with suppress(Mistakes):  # with no room to form up, they stay as they were set down
            field = edit_troop(field, TroopEdit(id, {"formation": troop.formation}), limits)
    return field
