"""Getting a troop at an enemy on a later turn."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ...basics.values import Point
from ...geometry.plane import ahead, bearing, distance_to_leg, length, shortened
from ...riding.facing import Arc
from ...routing.way import Way
from ..candidate import MOVE, Candidate
from ..matchups import Blow
from ..trials import Setting
from .attacks import of_a_charge
from .captain import Captain
from .lining_up import lining_up
from .stances import on_guard
from .units import Unit

_MOST = 3  # enemies that it thinks of making for
_LINING_UP = 1.5  # turns' ride within which a charge is lined up
_ARCS: tuple[Arc, ...] = ("front", "flank", "rear")
_LAST_STEP = 0.7  # the share of next turn's step that is left for it
_IN_RANGE = 0.9  # the share of its reach from which it means to shoot
_OUTRUNS = 1.3  # times its own speed
_ELUSIVE = 0.3  # what is left of the worth of an enemy who does
_SCREENED = 0.2  # and of one who is behind another
_BERTH = 6  # meters that it needs to pass a troop by
_FACES_ABOUT = 0.9  # the chance that a troop has done so by the time that the charge comes
_FACES_ABOUT_IF_BUSY = 0.4
_FORLORN = 0.1  # the least that held weapons leave of a charge's worth, so that it waits within reach
_LEAST_GAIN = 0.5  # meters


def approaches(view: Captain) -> Iterator[Candidate]:
    front = view.front
    if not front.me.most or (view.task.kind == "harry" and not view.shoots):
        return
    if (view.post or front.stands_fast) and not front.breaks_out:
        return
    planned = [(enemy, blow) for enemy in view.targets if (blow := _blow_for(view, enemy))]
    planned.sort(key=lambda pair: -_worth(view, *pair))
    for enemy, blow in planned[:_MOST]:
        mark = enemy.nearest_to(view.banner.at)
        is_at_hand = math.dist(view.banner.at, mark.at) < _LINING_UP * front.me.most
        if blow.arm.sort == "charge" and is_at_hand and not view.known.walled(front.actor, mark):
            worths = {arc: _worth(view, enemy, blow, arc) * view.urgency for arc in _ARCS}
            yield from lining_up(view, enemy, blow, worths)
        else:
            yield from _marches(view, enemy, blow)


def _blow_for(view: Captain, enemy: Unit) -> Blow | None:
    ours = view.ours(enemy)
    if view.shoots:
        return ours.get("shot")
    if enemy.typical.altitude and not view.ways.flies:
        return ours.get("shot")
    return (ours.get("charge") if _can_gallop(view) else None) or ours.get("blow")


def _can_gallop(view: Captain) -> bool:
    """[lamed] With room to spare for every file. It goes at its slowest's pace, and lines up only a gallop."""
    gaits = view.front.me.gaits
    return gaits.pace(gaits.most - view.known.book.riding.stretch / 2) == "gallop"


def _worth(view: Captain, enemy: Unit, blow: Blow, arc: Arc = "front") -> float:
    """Of the attack that it means to make, less for each turn that it takes to get there."""
    if blow.arm.sort == "charge":
        faces_about = _FACES_ABOUT_IF_BUSY if _is_busy(view, enemy) else _FACES_ABOUT
        worth = faces_about * _of_a_charge(view, enemy, blow, Setting("gallop", "front"))
        worth += (1 - faces_about) * _of_a_charge(view, enemy, blow, Setting("gallop", arc))
    else:
        worth = min(enemy.count, view.us.count * blow.worth) * view.prize(enemy)
    if _is_elusive(view, enemy, blow):
        worth *= _ELUSIVE
    if blow.arm.sort != "shot" and _is_screened(view, enemy):
        worth *= _SCREENED
    turns = max(0, enemy.distance(view.banner.at) / view.front.me.most - 1)
    return worth / (1 + turns / 2)


def _is_busy(view: Captain, enemy: Unit) -> bool:
    """Whether it has friends of ours to keep a front to."""
    at = enemy.nearest_to(view.banner.at).at
    return any(one.distance(at) < one.profile.most for one in view.friends if not one.profile.is_archer)


def _is_elusive(view: Captain, enemy: Unit, blow: Blow) -> bool:
    return blow.arm.sort != "shot" and enemy.profile.most > _OUTRUNS * view.front.me.most


def _is_screened(view: Captain, enemy: Unit) -> bool:
    """Whether another troop stands in the way."""
    start = view.banner.at
    end = enemy.nearest_to(start).at
    others = [one for one in view.enemies if one is not enemy and one.troop and not one.routed]
    between = [one.at for other in others for one in other.members if math.dist(start, one.at) < math.dist(start, end)]
    return any(distance_to_leg(at, start, end) < _BERTH for at in between)


def _of_a_charge(view: Captain, enemy: Unit, blow: Blow, setting: Setting) -> float:
    gains = of_a_charge(view, enemy, blow, view.us.count, setting)
    held = gains.pop("held_blows_met", 0)
    gained = sum(gains.values())
    return max(_FORLORN * gained, gained - held / view.urgency)


def _marches(view: Captain, enemy: Unit, blow: Blow) -> Iterator[Candidate]:
    """As far as it can go; and on foot, as far as it can go on guard. It does not run after horses in the open."""
    me = view.front.me
    mark = enemy.nearest_to(view.banner.at)
    near = view.touching(enemy)
    if not view.known.walled(view.front.actor, mark):
        near += _IN_RANGE * blow.arm.reach if blow.arm.sort == "shot" else blow.arm.reach + _LAST_STEP * me.step
    wanted = math.dist(view.banner.at, mark.at) - near
    worth = _worth(view, enemy, blow) * view.urgency
    reason = f"Pursues {enemy.name}" if enemy.routed else f"Advances on {enemy.name}"

    def march(way: Way) -> Candidate:
        gains = {"ground_gained": worth * min(1, way.length / min(me.most, max(wanted, me.step)))}
        stance = on_guard(view, enemy, way, gains, f"{reason}, on guard")
        return stance or Candidate(replace(MOVE, extra=view.deployed), way, gains, reason)

    def real(most: float) -> Iterator[Candidate]:
        if way := _along_the_road(view, mark.at, near, most):
            yield march(way)

    is_outrun = _is_elusive(view, enemy, blow) and not view.known.walled(view.front.actor, mark)
    mosts = [me.step] if is_outrun else [me.most, me.step]
    for most in dict.fromkeys(mosts) if wanted >= _LEAST_GAIN else ():
        guess = view.ways.guess(ahead(view.banner.at, bearing(view.banner.at, mark.at), min(wanted, most - 0.02)))
        yield replace(march(guess), real=real(most))


def _along_the_road(view: Captain, place: Point, near: float, most: float) -> Way | None:
    """[door] Round walls, and up to a door that is shut."""
    road = view.ways.road_to(place)
    if road is None:
        return None
    start = view.banner.at
    return view.ways.along(shortened(start, road.path, length(start, road.path) - near), most)
