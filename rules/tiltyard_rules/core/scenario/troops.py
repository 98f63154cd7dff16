"""[troop] Putting troops on the field: checking who is in each, and forming them up."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve

from ..basics.text import bracketed, counted, listed
from ..basics.values import Json, Point
from ..engine.combat import Combat, after, bound
from ..geometry.plane import bearing, between, center_of, heading_toward, snapped, turn_between
from ..sight.lookout import Lookout, has_eyes
from ..state.banner import spacing_of
from ..state.combatant import NOWHERE, Combatant
from ..state.encounter import Encounter
from ..state.troop import MOST_MEMBERS, Nerve, Troop
from ..troops.nerve import set_nerve
from ..troops.places import Station, places_for, shared_out
from .reading.troops import Muster, read_troop
from .reading.validation import Reader


def read_new_troops(reader: Reader, encounter: Encounter, tables: Mapping[str, tuple[str, Json]]) -> dict[str, Muster]:
    """By id, from each one's id as it was typed and its table."""
    return {
        id: read_troop(reader, encounter, Troop(id=id, name=typed[: reader.limits.name]), table)
        for id, (typed, table) in tables.items()
    }


def check_troops(reader: Reader, encounter: Encounter) -> None:
    """Every troop, and every sheet that names one."""
    rolls: dict[str, list[Combatant]] = {id: [] for id in encounter.troops}
    for one in encounter.combatants.values():
        if one.troop is None:
            continue
        place = f"combatants.{one.id}.troop"
        if one.troop not in rolls:
            hint = reader.hint(one.troop, rolls) or f"; give it a table, [troops.{one.troop}]"
            reader.fault(place, f"there is no troop {one.troop!r}{hint}", "there is no such troop")
        elif one.is_mount and not one.acts:
            reader.fault(place, "a mount takes no turns, so it is its rider who joins a troop")
        else:
            rolls[one.troop].append(one)
    for id, members in rolls.items():
        _check_troop(reader, encounter, encounter.troops[id], members)


def _check_troop(reader: Reader, encounter: Encounter, troop: Troop, members: Sequence[Combatant]) -> None:
    place = f"troops.{troop.id}"
    reader.names.setdefault(place, troop.name)
    if twin := encounter.combatants.get(troop.id):
        reader.fault(place, "has the id of a combatant; rename one of the two", f"has the same id as {twin.name}")
    if not members:
        reader.fault(place, f'has no members; give some sheets troop = "{troop.id}"', "has no members")
        return
    reader.fits(place, len(members), MOST_MEMBERS, "members")
    sides = list(dict.fromkeys(one.side for one in members if one.side))
    if len(sides) > 1:
        reader.fault(place, f"mixes the sides {listed(sides)}; all its members must be on one")
    ids = [one.id for one in members]
    if troop.leader and troop.leader not in ids:
        text = f"{troop.leader!r} is none of its members{reader.hint(troop.leader, ids)}"
        reader.fault(f"{place}.leader", text, "must be one of its members")


def with_new_troops(
    reader: Reader, encounter: Encounter, musters: Mapping[str, Muster], turned: Collection[str]
) -> Encounter:
    """Members who have no place yet are given one. Those who are not `turned` already face as their troop does."""
    for muster in musters.values():
        encounter = encounter.with_troop(muster.troop)
    check_troops(reader, encounter)
    unplaced = {id: [one.id for one in encounter.members(id) if one.at == NOWHERE] for id in musters}
    for id, muster in musters.items():
        _check_place(reader, encounter, muster, needed=bool(unplaced[id]))
    if reader.mistakes:
        return encounter
    for id, muster in musters.items():  # so that each troop can tell where its enemies will be
        for member in unplaced[id]:
            encounter = encounter.moved(encounter[member], middle_in(muster) or NOWHERE)
    for id, muster in musters.items():
        members = encounter.members(id)
        heading = next((one.heading for one in members if one.id in turned), None)
        troop = as_drawn(encounter, muster, _first_heading(encounter, muster) if heading is None else heading)
        encounter = encounter.with_troop(troop)
        for one in members:
            if one.id not in turned and not one.behind:
                encounter = encounter.moved(encounter[one.id], one.at, troop.heading)
        encounter = _formed_afresh(reader, encounter, troop, middle_in(muster), unplaced[id])
        encounter = with_nerve(encounter, id, muster.nerve)
    return encounter


def _check_place(reader: Reader, encounter: Encounter, muster: Muster, needed: bool) -> None:
    place = f"troops.{muster.troop.id}.{'front' if muster.front else 'at'}"
    field = encounter.field
    middle = middle_in(muster)
    if middle and not field.holds(middle):
        reader.fault(place, f"is off the field, which is {field.measured}")
    elif needed and not muster.given & {"at", "front"}:
        reader.fault(place, "is missing; give the middle of its front, such as [60, 30]", "choose a place")


def middle_in(muster: Muster) -> Point | None:
    return snapped(between(*muster.front, 0.5)) if muster.front else muster.at


def _first_heading(encounter: Encounter, muster: Muster) -> float:
    """[facing] Toward the nearest enemy in view."""
    members = encounter.members(muster.troop.id)
    middle = middle_in(muster) or center_of([one.at for one in members])
    enemies = [one for one in encounter.combatants.values() if members[0].opposes(one) and not one.hidden]
    enemies.sort(key=lambda one: math.dist(one.at, middle))
    nearest = next(_in_sight(encounter, members[0].side, enemies), None)
    return heading_toward(middle, nearest.at) if nearest else 0


def _in_sight(encounter: Encounter, side: str | None, enemies: Sequence[Combatant]) -> Iterator[Combatant]:
    """[unseen] A heading would point to those who are not. The idle have none yet, and so look all round."""
    if not encounter.field.foggy:
        return iter(enemies)
    lookout = Lookout(encounter)
    watchers = [one.but(watch="alert") for one in encounter.combatants.values() if one.side == side and has_eyes(one)]
    return (enemy for enemy in enemies if any(lookout.sees(watcher, enemy) for watcher in watchers))


def as_drawn(encounter: Encounter, muster: Muster, heading: float) -> Troop:
    """[formation] A front that is drawn says how many stand abreast, and it faces whichever way is nearer `heading`."""
    troop = muster.troop
    if "heading" in muster.given:
        heading = troop.heading
    if muster.front is None:
        return evolve(troop, heading=heading)
    along_it = bearing(*muster.front)
    heading = min(along_it - 90, along_it + 90, key=lambda way: turn_between(way, heading))
    members = [one for one in encounter.members(troop.id) if one.fighting] or encounter.members(troop.id)
    abreast = 1 + round(math.dist(*muster.front) / spacing_of(encounter.book, troop, members))
    ranks = troop.ranks if "ranks" in muster.given else math.ceil(len(members) / abreast)
    return evolve(troop, heading=round(heading, 2) % 360, ranks=ranks)


def _formed_afresh(
    reader: Reader, encounter: Encounter, troop: Troop, middle: Point | None, ids: Sequence[str]
) -> Encounter:
    """In the order of their sheets, but with the leader in the middle of the front."""
    members = sorted((encounter[id] for id in ids if not encounter[id].behind), key=lambda one: one.hidden)
    if not members or middle is None:
        return encounter
    places = _room_for(reader, encounter, troop, middle, members)
    leader = next((one for one in members if one.id == troop.leader and one.hidden == members[0].hidden), None)
    if leader and places:
        members.remove(leader)
        members.insert(min(range(len(places)), key=lambda index: math.dist(places[index].at, middle)), leader)
    return _standing_in(encounter, {one.id: place for one, place in zip(members, places, strict=False)})


def formed_again(reader: Reader, encounter: Encounter, troop: Troop, middle: Point) -> Encounter:
    """[formation] By the GM's hand, all who can act take their places at once."""
    members = [one for one in encounter.members(troop.id) if one.takes_turns and not one.behind]
    if not members:
        return encounter
    return _standing_in(encounter, shared_out(_room_for(reader, encounter, troop, middle, members), members))


def _room_for(
    reader: Reader, encounter: Encounter, troop: Troop, middle: Point, members: Sequence[Combatant]
) -> list[Station]:
    places = places_for(encounter, troop, middle, members) if encounter.field.holds(middle) else []
    if len(places) < len(members):
        text = f"there is no room for {counted(len(members), 'member', 'members')} to form up"
        reader.fault(f"troops.{troop.id}.at", f"{text} at {bracketed(middle)}", f"{text} there")
        return []
    return places


def _standing_in(encounter: Encounter, places: Mapping[str, Station]) -> Encounter:
    return encounter.with_(
        *[one.placed(place.at, place.heading) for id, place in places.items() for one in encounter.crew(encounter[id])]
    )


def with_nerve(encounter: Encounter, troop: str, nerve: Nerve | None) -> Encounter:
    return after(encounter, bound(_set_nerve, troop, nerve)) if nerve else encounter


def _set_nerve(fight: Combat, troop: str, nerve: Nerve) -> None:
    set_nerve(fight, fight.members(troop), nerve)
