"""What a sheet may say of wind, fright, reins and its body."""

from ..basics.text import bracketed, counted, meters
from ..riding.reins import led_by, rein_objection
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .reading.validation import Reader


def with_wind_shown(new: Combatant, old: Combatant | None = None) -> Combatant:
    """[blown, spooked] Wind and the condition agree, whichever of them was written. A calm mount has no fright."""
    if not new.is_mount:
        return new
    if not new.spooked:
        new = new.noting(fright=None, startled=False)
    wind_changed = new.wind != (old.wind if old else None)
    if wind_changed:
        return new.having("blown") if new.wind == 0 else new.lacking("blown")
    if new.blown == (old is not None and old.blown):
        return new
    return new.noting(wind=0 if new.blown else 1)


def check_body(reader: Reader, encounter: Encounter, one: Combatant) -> None:
    """[body] A mount has a seat for everyone on it."""
    if not one.aboard:
        return
    seats = encounter.book.mounts[one.kind].seats
    if len(one.aboard) > seats:
        reader.fault(f"combatants.{one.id}", f"has {counted(seats, 'seat', 'seats')}, and {len(one.aboard)} on it")
    elif not one.rider and not encounter.book.is_carriage(one):
        reader.fault(f"combatants.{one.id}", "has passengers and no rider, as only a carriage can")


def check_rein(reader: Reader, encounter: Encounter, mount: Combatant) -> None:
    """[lead]"""
    if mount.led_by is None:
        return
    place = f"combatants.{mount.id}.led_by"
    leader = encounter.combatants.get(mount.led_by)
    most = encounter.book.horses.most_led
    if leader is None:
        hint = reader.hint(mount.led_by, (one.id for one in encounter.combatants.values() if not one.is_mount))
        reader.fault(place, f"there is no {mount.led_by!r} to lead it{hint}", "there is no such person on the field")
    elif objection := rein_objection(mount, leader):
        reader.fault(place, objection)
    elif "tethered" in mount.conditions:
        reader.fault(place, f"{mount.name} is tethered, and cannot be led as well")
    elif mount.side not in (None, leader.side):
        reader.fault(place, f"{leader.name} is on another side")
    elif len(led_by(encounter, leader)) > most:
        reader.fault(place, f"{leader.name} can lead no more than {most}")


def check_fit(reader: Reader, encounter: Encounter, one: Combatant) -> None:
    """[body] A body of a size of its own lies whole on the field."""
    radius = one.body.footprint
    if radius and not encounter.field.holds(one.at, radius):
        near = f"less than {meters(radius)} from the field's edge, and {one.name} is too large to stand there"
        reader.fault(f"combatants.{one.id}.at", f"{bracketed(one.at)} is {near}", f"would be {near}")
