"""Blows in passing, and riding straight over someone in a game where that takes no action."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...basics.values import Point
from ...geometry.plane import ahead, bearing
from ...riding.climbing import Incline
from ...riding.facing import arc_of, in_front
from ...troops.shock import arc_on_troop
from ..candidate import MOVE, Candidate, Features
from ..foe import Foe
from ..high_ground import incline_at
from ..matchups import Blow
from ..outlook import Outlook
from ..passes import Passes
from .attacks import deed_of, gains_of, why

_RIDE_ON = 2  # stretches beyond the enemy, where a sketch hopes to end
_SWERVE = 20  # degrees by which a line past an enemy may differ from the line to it
_STRIKES = {"level": "Strikes, and rides on", "down": "Has the slope behind it", "up": "Strikes, though uphill"}


def charges_at(view: Outlook, foe: Foe) -> Iterator[Candidate]:
    actor = view.actor
    for sort in ("charge", "overrun"):
        blow = foe.ours.get(sort)
        if blow and not _keeps_to_its_bow(view, foe, blow) and _may_reach(view, foe, blow):
            arc = arc_of(view.encounter.book, foe.one, actor.at)
            beyond = min(_RIDE_ON * view.encounter.book.riding.stretch, view.me.most - foe.distance)
            way = view.ways.guess(ahead(foe.at, bearing(actor.at, foe.at), beyond))
            harm = view.worth(foe, blow, arc, incline=_incline(view, blow, foe.at))
            gains = gains_of(view, foe, blow, harm, arc) | _shock(view, foe, blow, actor.at)
            yield Candidate(MOVE, way, gains, real=_charges(view, foe, blow))


def _keeps_to_its_bow(view: Outlook, foe: Foe, blow: Blow) -> bool:
    """An archer rides into the melee only with a lance, or for one on whom the fight turns."""
    if view.task.kind == "harry":  # [tasks]
        return True
    if not view.shoots or foe.one.id in view.aims.prized:
        return False
    weapon = view.encounter.book.arms.get(blow.arm.weapon)
    return weapon is None or weapon.use != "lance"


def _incline(view: Outlook, blow: Blow, at: Point) -> Incline:
    return incline_at(view, at) if blow.arm.sort == "charge" else "level"


def _shock(view: Outlook, foe: Foe, blow: Blow, at: Point) -> Features:
    """[shock] Of a gallop that comes from some place. An archer leaves that to the lances."""
    troop = view.encounter.troops.get(foe.one.troop or "")
    if troop is None or blow.arm.sort != "charge" or view.shoots:
        return {}
    arc = arc_on_troop(view.encounter.book, troop, foe.one.at, at)
    return {"nerve_shocked": view.nerves.shock(troop.id, view.actor, arc, foe.is_set).costs}


def _may_reach(view: Outlook, foe: Foe, blow: Blow) -> bool:
    actor = view.actor
    if foe.one.altitude > blow.arm.reach and not view.ways.flies:
        return False
    if blow.arm.sort == "overrun" and view.ways.flies:
        return False
    ride = foe.distance - foe.touching - blow.arm.reach
    if ride <= 0 or ride + view.ways.turning(foe.at) > view.me.most or view.ways.has_left_behind(foe.at):
        return False
    if view.me.run_up_pace(blow.arm) is None:
        return True
    mount = view.encounter[actor.body.seats[0]]
    has_run_up = all(name in mount.conditions for name in view.style.run_up)
    return has_run_up and in_front(actor, foe.one.at, view.style.charge_arc(view.encounter.book) + _SWERVE)


def _charges(view: Outlook, foe: Foe, blow: Blow) -> Iterator[Candidate]:
    deed = deed_of(view, foe, blow)
    for one in Passes(view, foe, blow.arm).found():
        way = one.way
        at = one.blow
        arc = arc_of(view.encounter.book, foe.one, at)
        if foe.is_set and arc == "front":  # [meeting]
            way = replace(way, held=way.held | {foe.one.id})
        short_of_a_gallop = one.pace != "gallop" and blow.arm.sort == "charge"
        incline = _incline(view, blow, at)
        harm = view.worth(foe, blow, arc, one.pace if short_of_a_gallop else None, incline=incline)
        gains = gains_of(view, foe, blow, harm, arc)
        if one.pace == "gallop" and incline != "up":
            gains |= _shock(view, foe, blow, at)
        usual = f"Rides {foe.one.name} down" if blow.arm.sort == "overrun" else _STRIKES[incline]
        yield Candidate(deed, way, gains, why(view, foe, blow, way, arc) or usual)
