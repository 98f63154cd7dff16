"""[high-shot, downhill] What hills are worth to a fighter, and which of them to make for."""

import math

from ..basics.values import Point
from ..geometry.hills import Hill
from ..geometry.plane import ahead, bearing
from ..riding.climbing import Incline, incline_between, is_high_shot
from .candidate import Candidate, Features
from .foe import Foe
from .outlook import Outlook

_TURNS_AWAY = 2  # of movement, within which a hill is worth making for
_INSIDE = 1  # meters from the edge of its top


def incline_at(view: Outlook, blow: Point) -> Incline:
    """Of a charge that strikes there, as if it came straight."""
    terrain = view.encounter.terrain
    if terrain is None or view.ways.flies:
        return "level"
    start = view.actor.at
    stretch = min(view.encounter.book.riding.stretch, math.dist(start, blow))
    return incline_between(terrain, ahead(blow, bearing(blow, start), stretch), blow)


def is_above(view: Outlook, place: Point, foe: Foe) -> bool:
    return bool(view.encounter.field.relief) and is_high_shot(view.encounter, place, foe.one.at)


def wants_high_ground(view: Outlook) -> bool:
    """Those who gain by letting the enemy come: archers, defenders, and foot who face only riders."""
    if not (view.encounter.field.relief and view.foes) or view.ways.flies:
        return False
    awaits_riders = not view.actor.rides and all(foe.one.rides and not foe.profile.is_archer for foe in view.foes)
    return view.shoots or view.stands_fast or awaits_riders


def high_ground_held(view: Outlook, candidate: Candidate, features: Features) -> None:
    """It counts for less as the rounds go by, or two hills would each keep their own."""
    encounter = view.encounter
    height = min(1, encounter.field.elevation(candidate.way.at) / (encounter.book.heights.high_shot_height or 1))
    features["high_ground"] = height * view.me.might / (view.aims.urgency + view.aims.daring)


def vantage(view: Outlook) -> Point | None:
    """The brow of the nearest hill that is higher, and that it would get to before the nearest enemy."""
    field = view.encounter.field
    if not (field.relief and wants_high_ground(view)):
        return None
    at = view.actor.at
    enemy = view.foes[0].one.at
    farthest = _TURNS_AWAY * view.me.most
    here = field.elevation(at)
    brows = [_brow(hill, enemy) for hill in field.relief.near(at, at, farthest) if hill.height > here]
    within = [brow for brow in brows if math.dist(at, brow) < min(farthest, math.dist(enemy, brow))]
    return min(within, key=lambda brow: math.dist(at, brow), default=None)


def _brow(hill: Hill, enemy: Point) -> Point:
    """The part of its top that overlooks a place."""
    edge = hill.edge_nearest(enemy)
    return ahead(edge, bearing(edge, hill.middle), min(_INSIDE, math.dist(edge, hill.middle)))
