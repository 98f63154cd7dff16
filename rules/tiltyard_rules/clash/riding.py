"""A turn's ride: whom it covers, whom it tramples, and whether it gathers speed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..core import (
    Attack,
    Blocked,
    Combat,
    Combatant,
    Course,
    Illegal,
    Path,
    Plan,
    Ride,
    Turn,
    bodies_met,
    bound,
    follow,
    meters,
    sees,
    survey,
)
from .cover import ward_of
from .movement import is_at_speed, why_so_far


def plan_ride(turn: Turn, path: Path, attack: Attack | None) -> Plan:
    ward = ward_of(turn)
    in_the_way = _in_the_way(turn, attack)
    course = survey(turn, path, {one.id for one in in_the_way}, why_so_far)
    attacks = list(_tramples(turn, course, in_the_way))
    if attack:
        attacks.append(attack)
    if ward:
        turn = replace(turn, encounter=turn.encounter.with_(turn.actor.noting(covering=ward.id)))
    ride = Ride.of(turn, course, attacks)
    fights = attack is not None and attack.manner in ("strike", "charge")  # [gathering]
    gathers_speed = course.pace == "gallop" and not fights
    plan = ride.plan(turn, bound(_ride, ride, ward, gathers_speed))
    leaves = _told_of(turn, gathers_speed)
    return replace(plan, leaves=leaves) if leaves else plan


def _told_of(turn: Turn, gathers_speed: bool) -> tuple[str, ...]:
    """[two-rounds] What the ride means for a charge on the next turn."""
    if turn.mount is None or turn.actor.behind or turn.maneuver == "withdraw":
        return ()
    if gathers_speed:
        return ("At speed for next turn's charge",)
    return ("No longer at speed: no charge next turn",) if is_at_speed(turn.encounter, turn.actor) else ()


def _ride(fight: Combat, ride: Ride, ward: Combatant | None, gathers_speed: bool) -> bool:
    """[cover, two-rounds]"""
    mover = fight[ride.mover]
    mount = None if mover.behind else fight.mount_of(mover)
    if ward:
        fight.change(mover, covering=ward.id)
        fight.note("cover", f"{mover.name} covers {ward.name}.", mover, ward)
    finished = follow(fight, ride)
    if mount and finished and gathers_speed:
        fight.give(mount, "at_speed")
        fight.note("speed", f"{mount.name} is at speed.", mount)
    elif mount:
        fight.lift(mount, "at_speed")
    return finished


def can_be_trampled(rider: Combatant, other: Combatant) -> bool:
    """[trample, hidden]"""
    return other.on_foot and other.fighting and rider.opposes(other) and sees(rider, other)


def _in_the_way(turn: Turn, attack: Attack | None) -> list[Combatant]:
    """[trample, ride-down] No one is both trampled and struck."""
    if not turn.extra.get("trample"):
        return []
    if turn.mount is None:
        raise Illegal(f"Only a rider can trample, and {turn.actor.name} is not in the saddle.", "trample")
    spared = attack.target if attack and attack.manner != "spell" else None
    seen = [one for one in turn.encounter.combatants.values() if turn.encounter.sees(turn.actor, one)]
    low = [one for one in seen if turn.encounter.is_low(one)]
    return [one for one in low if can_be_trampled(turn.actor, one) and one.id != spared]


def _tramples(turn: Turn, course: Course, in_the_way: Sequence[Combatant]) -> Iterator[Attack]:
    """[trample, ride-down] Each needs a stretch ridden straight. Without one, the prone are only ridden past."""
    riding = turn.encounter.book.riding
    for spot, victim in bodies_met(turn.encounter, turn.actor, course.start, course.path, in_the_way):
        altitude = course.altitude(spot.distance)
        run = course.straight_before(spot.distance)
        if altitude > riding.clearance:
            continue
        if run >= riding.stretch - 0.01:
            spot = replace(spot, altitude=altitude)
            yield Attack(
                by=turn.actor.id, target=victim.id, manner="trample", kind="trample", label="Trample", spot=spot
            )
        elif not victim.prone:
            text = f"{victim.name} stands in the way: a trample needs {meters(riding.stretch)} in a straight line"
            raise Blocked(f"{text}, and this one has {meters(run)}.", "ride-down", spot.at)
