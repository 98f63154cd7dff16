"""Checks on combatants together: who rides whom, who stands where, and in what order they go."""

import math
from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from ..basics.text import as_id, bracketed
from ..basics.values import Illegal, Json
from ..riding.collision import aloft, occupant, standing_near
from ..riding.flight import check_altitudes
from ..riding.saddle import seating_objections, why_no_seat
from ..state.combatant import NOWHERE, Combatant
from ..state.encounter import Encounter
from ..turns.initiative import in_order, reordered
from ..turns.tasks import task_objection
from .horses import check_body, check_fit, with_wind_shown
from .placing import stands
from .reading.named import nameable
from .reading.sheets import Seat
from .reading.validation import Reader


def with_conditions_shown(encounter: Encounter, read: Combatant) -> Combatant:
    """A new sheet, with the conditions that follow from its wind, its surrender and its wounds."""
    return with_wounds_shown(encounter, with_surrender_shown(with_wind_shown(read)))


def with_wounds_shown(encounter: Encounter, combatant: Combatant) -> Combatant:
    """[out] Give the conditions that its damage calls for."""
    level = encounter.ruleset.wound_level(encounter.book, combatant)
    if level in ("incapacitated", "dead") and "dead" not in combatant.conditions:
        combatant = combatant.lacking("incapacitated").having(level)
    return combatant.having("prone") if combatant.out else combatant


def with_surrender_shown(combatant: Combatant) -> Combatant:
    """[withdraw]"""
    return combatant.having("withdrawn") if combatant.yielded else combatant


def check_task(reader: Reader, encounter: Encounter, combatant: Combatant) -> None:
    """[tasks]"""
    if combatant.task and (objection := task_objection(encounter, combatant, combatant.task)):
        reader.fault(f"combatants.{combatant.id}.task", objection)


def check_saddle(reader: Reader, encounter: Encounter, rider: Combatant, seat: Seat) -> Combatant | None:
    """[saddle-link] The mount that a sheet says it rides, if it can."""
    place = f"combatants.{rider.id}.{'behind' if seat.behind else 'rides'}"
    mount = encounter.combatants.get(seat.mount)
    if mount is None:
        hint = reader.hint(seat.mount, (one.id for one in encounter.combatants.values() if one.is_mount))
        if seat.mount in encounter.book.catalog["mounts"]:
            hint = f'; that is a kind, so give the animal a sheet of its own with kind = "{seat.mount}"'
        text = f"{rider.id} cannot ride {seat.mount!r}: there is none{hint}"
        reader.fault(place, text, "there is no such mount on the field")
        return None
    if why := _why_not_seated(encounter, rider, mount, seat.behind, attrgetter("id")):
        plainly = _why_not_seated(encounter, rider, mount, seat.behind, attrgetter("name"))
        reader.fault(
            place, f"{rider.id} cannot ride {mount.id}: {why}", f"{rider.name} cannot ride {mount.name}: {plainly}"
        )
        return None
    return mount


def _why_not_seated(
    encounter: Encounter, rider: Combatant, mount: Combatant, behind: bool, called: Callable[[Combatant], str]
) -> str | None:
    if not mount.is_mount:
        return f"{called(mount)} is a person"
    if rider.is_mount:
        return "a mount rides nothing"
    in_the_saddle = encounter.combatants.get(mount.rider or "", rider)
    if behind and not encounter.book.is_carriage(mount) and mount.rider in (None, rider.id):
        return "there is no rider to sit behind"
    if not behind and in_the_saddle.id != rider.id:
        return f"{called(in_the_saddle)} already does"
    if rider.id not in mount.passengers and (no_seat := why_no_seat(encounter.book, mount, behind)):
        return f"it {no_seat}"
    return next((f"{called(one)} is prone" for one in (rider, mount) if one.prone), None)


def check_sheet(reader: Reader, encounter: Encounter, combatant: Combatant) -> None:
    place = f"combatants.{combatant.id}"
    mount = encounter.mount_of(combatant)
    if combatant.side is None and (in_order(combatant) or combatant.troop or combatant.player):
        reader.fault(f"{place}.side", "is missing; everyone who takes turns or has a player needs a side")
    if mount:
        for objection in seating_objections(encounter, combatant, mount, bool(combatant.behind)):
            reader.fault(f"{place} (riding {mount.id})", objection)
    else:
        for objection in encounter.ruleset.objections(encounter.book, combatant, None):
            reader.fault(place, objection)
    check_body(reader, encounter, combatant)
    try:
        check_altitudes(encounter, combatant, () if mount else [combatant.altitude])
    except Illegal as why:
        reader.fault(f"{place}.altitude", why.problem)
    if combatant.altitude and combatant.prone:
        reader.fault(f"{place}.altitude", "must be 0 for one who is prone")


def check_place(reader: Reader, encounter: Encounter, combatant: Combatant, *, alone: bool = True) -> None:
    """On the field and clear of scenery; if `alone`, not on top of anyone either. A rider's place is its mount's."""
    place = f"combatants.{combatant.id}.at"
    field = encounter.field
    where = bracketed(combatant.at)
    if combatant.rides:
        return
    if combatant.at == NOWHERE:
        if place not in reader.faulty:
            reader.fault(place, "is missing; give a place, such as [10, 30]")
    elif not field.holds(combatant.at):
        off = f"off the field, which is {field.measured}"
        reader.fault(place, f"{where} is {off}", f"would be {off}")
    elif not aloft(encounter, combatant) and (
        barrier := field.barrier_under(combatant.at, encounter.radius(combatant))
    ):
        near = f"less than {encounter.radius(combatant):g} m from a {barrier.kind}"
        reader.fault(place, f"{where} is {near}", f"would be {near}")
    elif alone and not (combatant.prone or combatant.withdrawn):
        for other in standing_near(encounter, combatant, combatant.at, combatant.at):
            if math.dist(other.at, combatant.at) < encounter.radius(other) and not (other.hidden or combatant.hidden):
                reader.fault(place, f"{where} is on top of {other.id}", f"would be on top of {other.name}")
                break
    if place not in reader.faulty:
        check_fit(reader, encounter, combatant)


def check_clear(reader: Reader, encounter: Encounter, combatant: Combatant) -> None:
    """[room] Its circle overlaps that of no one whom it can see. A scenario file may set people closer than this."""
    body = encounter.mount_of(combatant) or combatant
    place = f"combatants.{body.id}.at"
    if place not in reader.faulty and stands(body) and (other := occupant(encounter, body, body.at)):
        reader.fault(place, f"{bracketed(body.at)} is on top of {other.id}", f"would be on top of {other.name}")


def with_order(reader: Reader, encounter: Encounter, raw: Json) -> Encounter:
    """An order names each person once, or its troop. Mounts that act and are left out come last."""
    if raw is None:
        return replace(encounter, order=None)
    known = nameable(encounter)
    order: dict[str, None] = {}
    for place, item in reader.items("order", raw, reader.limits.combatants):
        if id := reader.choice(place, item, known, "combatant", as_id):
            if id in order:
                reader.fault(place, f"names {id} twice", f"names {known[id].name} twice")
            order[known[id].troop or id] = None
    missing = [one for one in known.values() if in_order(one) and one.id not in order]
    if people := [one for one in missing if not one.is_mount]:
        ids = ", ".join(one.id for one in people)
        names = ", ".join(one.name for one in people)
        reader.fault("order", f"leaves out {ids}", f"leaves out {names}")
    return reordered(encounter, (*order, *(one.id for one in missing)))
