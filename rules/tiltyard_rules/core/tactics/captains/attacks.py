"""A troop's blows, charges and shots."""

import math
from collections.abc import Iterator, Sequence

from attrs import evolve
from msgspec.structs import replace

from ...basics.values import Point, Scalar
from ...geometry.plane import ahead, bearing, turn_between
from ...riding.facing import Arc
from ...routing.way import Way
from ...state.banner import slots_for, spacing_of
from ...state.combatant import Combatant
from ...troops.front import Front, front_closing
from ..candidate import MOVE, Candidate, Deed, Features
from ..high_ground import incline_at
from ..matchups import Blow
from ..profiles import edge
from ..sources.refuges import Refuge, refuges
from ..trials import Setting
from .captain import Captain
from .meetings import MOST_ON_ONE, Onset, meeting
from .units import Unit

_ROUND_THE_CORNER = 0.1  # the share of a set line that can reach those who come on its flank
_PULLING_UP = 0.5  # the share who get a blow in, on the turn after a gallop
_PATIENT = 6  # rounds for which archers are waited for
_RIDE_ON = 2  # stretches beyond the enemy
_CLEAR = 0.2  # meters
_ASKEW = 30  # degrees, beyond which archers on foot turn to their mark


def blows(view: Captain) -> Iterator[Candidate]:
    """As it stands, with whoever is in reach; and closing up, so that more are."""
    for enemy in view.targets if view.task.kind != "harry" else ():
        blow = view.ours(enemy).get("blow")
        if blow is None or enemy.typical.altitude > blow.arm.reach + view.us.typical.altitude:
            continue
        reach = view.touching(enemy) + blow.arm.reach + view.known.book.troops.troop_lunge
        step = view.front.me.step
        deed = Deed(blow.arm.maneuver, enemy.id, blow.arm.weapon)
        if in_reach := _in_reach(view, enemy, [one.at for one in view.us.members], reach):
            heads = in_reach * (_PULLING_UP if view.setter.mover.pace == "gallop" else 1)
            gains = _in_melee(view, enemy, blow, heads, view.ways.here)
            yield Candidate(deed, view.ways.here, gains, _why(enemy, "front", "Fights on"))
        if in_reach < view.us.count and enemy.distance(view.banner.at) <= reach + step:
            yield from _closing_up(view, enemy, blow, deed, reach)


def _closing_up(view: Captain, enemy: Unit, blow: Blow, deed: Deed, reach: float) -> Iterator[Candidate]:
    front = _upon(view, enemy, blow)
    way = view.ways.straight(front.end) if front.path else view.ways.stay
    if way is None or front.heading is None:
        return
    formed = evolve(view.troop, formation="line") if view.deployed else view.troop
    places = [slot.on_field(way.at, front.heading) for slot in slots_for(view.known.book, formed, view.us.members)]
    near_enough = _in_reach(view, enemy, [one.at for one in view.us.members], reach + view.front.me.step)
    if heads := min(near_enough, _in_reach(view, enemy, places, reach)):
        arc = enemy.arc_toward(way.at)
        deed = replace(deed, extra={**view.deployed, "heading": front.heading})
        yield Candidate(deed, way, _in_melee(view, enemy, blow, heads, way), _why(enemy, arc, "Closes in"))


def _upon(view: Captain, enemy: Unit, blow: Blow) -> Front:
    """Toward as many of the enemy as it has members for."""
    middle = enemy.middle_near(view.banner.at, view.us.count)
    return front_closing(view.setter, blow.arm.maneuver, enemy.members, middle, blow.arm.reach)


def _in_reach(view: Captain, enemy: Unit, places: Sequence[Point], reach: float) -> int:
    """How many who stood at these places could strike."""
    marks = [(place, enemy.nearest_to(place).at) for place in places]
    near = [pair for pair in marks if math.dist(*pair) <= reach and not view.known.field.walled(*pair)]
    return min(len(near), MOST_ON_ONE * enemy.count)


def _in_melee(view: Captain, enemy: Unit, blow: Blow, heads: float, way: Way) -> Features:
    arc = enemy.arc_toward(way.at)
    harm = heads * blow.worth * edge(view.us.profile, blow.arm, Setting(arc=arc if enemy.has_a_back else "front"))
    at_a_gallop = view.front.me.gaits.pace(way.length) == "gallop"
    met, gets_through = _held_against(view, enemy, blow, heads, arc, at_a_gallop)
    return _harming(view, enemy, "blows_struck", harm * gets_through, view.urgency) | met


def _held_against(
    view: Captain, enemy: Unit, blow: Blow, heads: float, arc: Arc, at_a_gallop: bool
) -> tuple[Features, float]:
    """[intercept] What the held attacks cost, and the share of ours who then strike."""
    if not enemy.is_set:
        return {}, 1
    holders = enemy.holders * (1 if arc == "front" else _ROUND_THE_CORNER)
    if at_a_gallop and blow.arm.sort == "charge" and enemy.troop:
        holders *= 1 - view.nerves.shock(enemy.id, view.us.typical, arc, is_set=True).fails
    met = meeting(enemy.profile, holders, enemy.is_a_ring, Onset(view.us.profile, blow, heads, at_a_gallop))
    return {"held_blows_met": met.harm}, met.gets_through


def _harming(view: Captain, enemy: Unit, feature: str, harm: float, urgency: float = 1) -> Features:
    harm = min(harm, enemy.count) * view.prize(enemy) * urgency
    worn = view.nerves.worn_by_a_loss(enemy.id) if enemy.troop else 0
    return {feature: harm, "nerve_worn": harm * worn}


def _why(enemy: Unit, arc: Arc, usual: str) -> str:
    if enemy.routed:
        return f"Pursues {enemy.name}"
    return usual if arc == "front" else f"Takes {enemy.name} in the {arc}"


# Charges


def charges(view: Captain) -> Iterator[Candidate]:
    for enemy in view.targets if view.task.kind != "harry" else ():
        blow = view.ours(enemy).get("charge")
        heads = chargers(view, enemy, blow) if blow else 0
        if not (blow and heads):
            continue
        front = _upon(view, enemy, blow)
        way = view.ways.straight(front.end) if front.path else None
        if way is None:
            continue
        arc = enemy.arc_toward(view.banner.at)
        is_under_way = view.setter.mover.pace == "gallop" or view.us.profile.run_up_pace(blow.arm) == "gallop"
        pace = "gallop" if is_under_way else view.ways.pace(way)
        gains = of_a_charge(view, enemy, blow, heads, Setting(pace, arc, incline=incline_at(view.front, way.at)))
        for name in ("charge_struck", "nerve_worn", "nerve_shocked"):
            gains[name] = gains.get(name, 0) * view.urgency
        if enemy.is_set and arc == "front":
            to_come = view.fire_on(enemy) * max(0, _PATIENT - view.known.progress.round)
            gains["shots_not_awaited"] = min(to_come, gains["held_blows_met"])
        deed = Deed(blow.arm.maneuver, enemy.id, blow.arm.weapon, view.deployed)
        yield Candidate(deed, way, gains, _why(enemy, arc, "The likeliest to break" if enemy.troop else "Rides in"))
        if arc != "front" and enemy.troop and not enemy.routed and (past := _way_past(view, enemy)):
            in_column = replace(deed, extra={"formation": "column"})
            yield Candidate(in_column, past, {**gains, "rode_on": heads}, f"Rides along the back of {enemy.name}")


def _way_past(view: Captain, enemy: Unit) -> Way | None:
    """For a column, close behind the enemy and on out of its reach."""
    assert enemy.troop
    start = view.banner.at
    heading = enemy.troop.heading
    rearmost = min(enemy.members, key=lambda one: _along(one.at, heading))
    files_apart = spacing_of(view.known.book, evolve(view.troop, formation="column"), view.us.members)
    berth = view.touching(enemy) + files_apart / 2 + _CLEAR
    middle = enemy.middle_near(start, enemy.count)
    behind = ahead(middle, heading, _along(rearmost.at, heading) - _along(middle, heading) - berth)
    onward = bearing(start, behind)
    last = max(_along(one.at, onward) for one in enemy.members) - _along(start, onward)
    meters = min(view.ways.scout.most - _CLEAR, last + _RIDE_ON * view.known.book.riding.stretch)
    way = view.ways.straight(ahead(start, onward, meters)) if meters > last else None
    return way if way and not view.ways.scout.cornered(way) else None


def _along(place: Point, heading: float) -> float:
    """How far it lies in that direction."""
    return place[0] * math.cos(math.radians(heading)) + place[1] * math.sin(math.radians(heading))


def chargers(view: Captain, enemy: Unit, blow: Blow) -> int:
    """[run-up] Those who have the room, the speed and the heading for it."""
    style = view.front.style
    gaits = view.ways.scout.gaits
    span = view.touching(enemy) + blow.arm.reach
    least = span + view.known.book.riding.stretch * 2 / 3
    bend = min(gaits.limit(gaits.last), style.charge_arc(view.known.book))

    def can_charge(one: Combatant) -> bool:
        mark = enemy.nearest_to(one.at).at
        is_under_way = all(name in view.known[one.body.seats[0]].conditions for name in style.run_up)
        is_ahead = turn_between(one.heading, bearing(one.at, mark)) <= bend
        return is_under_way and is_ahead and least <= math.dist(one.at, mark) <= span + gaits.most

    return min(len([one for one in view.us.members if one.rides and can_charge(one)]), MOST_ON_ONE * enemy.count)


def of_a_charge(view: Captain, enemy: Unit, blow: Blow, heads: int, setting: Setting) -> Features:
    """[shock] Only a gallop on the level or downhill tries the enemy's nerve."""
    at_a_gallop = setting.pace == "gallop" and setting.incline != "up"
    tried = replace(
        setting,
        pace=None if setting.pace == "gallop" else setting.pace,
        arc=setting.arc if enemy.has_a_back else "front",
    )
    met, gets_through = _held_against(view, enemy, blow, heads, setting.arc, at_a_gallop)
    harm = heads * gets_through * min(1, blow.worth * edge(view.us.profile, blow.arm, tried))
    gains = _harming(view, enemy, "charge_struck", harm) | met
    if at_a_gallop and enemy.troop:
        shock = view.nerves.shock(enemy.id, view.us.typical, setting.arc, enemy.is_set)
        gains["nerve_shocked"] = shock.costs * view.prize(enemy)
    return gains


# Shots


def shots(view: Captain) -> Iterator[Candidate]:
    """From where it stands, or from wherever one archer would fall back to."""
    targets = [(enemy, shot) for enemy in view.targets if (shot := view.ours(enemy).get("shot"))]
    for refuge in refuges(view.front) if targets else ():
        if refuge.guess.length <= view.front.me.step:
            for enemy, shot in targets:
                yield from _volley(view, enemy, shot, refuge)
        elif view.shoots:
            yield _found_by(refuge, Candidate(MOVE, refuge.guess, {}, refuge.reason))


def _volley(view: Captain, enemy: Unit, shot: Blow, refuge: Refuge) -> Iterator[Candidate]:
    way = refuge.guess
    mark = enemy.nearest_to(way.at)
    gap = math.dist(way.at, mark.at) - view.touching(enemy)
    if gap > shot.arm.reach or view.known.screen(view.setter.mover, mark, way.at):
        return
    pace = view.ways.pace(way) if view.us.typical.rides and way.length else None
    archers = len([one for one in view.us.members if not one.out_of_shots])
    harm = archers * shot.worth * edge(view.us.profile, shot.arm, Setting(pace, far=gap > shot.arm.reach / 2))
    gains = _harming(view, enemy, "shots_loosed", harm)
    reason = refuge.reason or "The best mark from here"
    if enemy.is_set and any(one.typical.rides and not one.profile.is_archer for one in view.friends):
        gains["line_softened"] = gains["shots_loosed"]
        reason = refuge.reason or f"Thins {enemy.name} for the riders"
    yield _found_by(refuge, Candidate(_shooting(view, enemy, shot, way), way, gains, reason))


def _shooting(view: Captain, enemy: Unit, shot: Blow, way: Way) -> Deed:
    extra: dict[str, Scalar] = {}
    toward = round(bearing(way.at, enemy.nearest_to(way.at).at)) % 360
    if not view.us.typical.rides and (way.length or turn_between(view.troop.heading, toward) > _ASKEW):
        extra["heading"] = toward
    if shot.arm.maneuver == "use":
        return Deed("use", enemy.id, extra={**extra, "power": shot.arm.weapon})
    return Deed(shot.arm.maneuver, enemy.id, shot.arm.weapon, extra)


def _found_by(refuge: Refuge, sketch: Candidate) -> Candidate:
    def real() -> Iterator[Candidate]:
        if way := refuge.find():
            yield replace(sketch, way=way)

    return replace(sketch, real=real())
