"""Getting at an enemy on a later turn."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ...basics.values import Path
from ...geometry.plane import ahead, bearing, legs, length, shortened
from ...riding.facing import in_front
from ...routing.way import Way
from ..candidate import MOVE, Candidate, Deed, Features
from ..outlook import Outlook
from ..quarries import Quarry, quarries, turns_before
from .attacks import gains_of
from .guards import on_guard
from .lining_up import lining_up
from .shots import shots_from

_RESTLESS_A_ROUND = 2  # the urgency that each round adds while no one is at close quarters
_RESTLESS = 6  # up to this
_UNDER_FIRE = 4  # the least urgency of one who is shot at with no answer
_LINING_UP = 1.5  # turns' ride within which a charge is lined up
_LAST_STEP = 0.9  # the share of next turn's step that is left for it, on foot
_LAST_RIDE = 0.65  # and in the saddle
_IN_RANGE = 0.96  # the share of its reach from which it means to shoot
_OUT_OF_REACH = 2  # meters beyond an enemy's step and weapon
_LOOKING = 3  # meters between the places on a road from which it looks for a shot
_SHORT_WALK = 4  # meters
_CLEAR_OF_THE_GAP = 12  # meters at which a mount is left, lest it stand in everyone's way
_MOST_CORNERS = 6  # of a road on foot, that a rider looks for a way to
_NO_RUN_UP = 0.3  # what is left of a ride that is too slow for the charge that is to follow
_AFTER_A_RIDER = 0.5  # what is left of the ground that is gained on one
_TO_MEET_THEM = 0.4  # and while an enemy is on its way here
_AWAY_FROM_BLOWS = 0.5  # and while there are blows to be struck or held where its side is
_IN_THE_THICK = 8  # meters between the two sides, for that
_TURN_AWAY = 1.5  # how much less it is worth then, for each turn that passes with no blow
_SPARE = 0.05  # meters
_LEAST_GAIN = 0.5  # meters


def approaches(view: Outlook) -> Iterator[Candidate]:
    if not view.me.most or not view.foes or (view.task.kind == "harry" and not view.shoots):
        return
    if view.stands_fast and not view.breaks_out and not (view.shoots and view.post is None and view.sides.fire < 0):
        return
    for quarry in quarries(view):
        foe = quarry.foe
        charges = quarry.blow.arm.sort in ("charge", "overrun") and not _is_getting_away(view, quarry)
        if charges and foe.distance < _LINING_UP * view.me.most and not _is_walled_off(view, quarry):
            yield from lining_up(view, quarry)
            if _is_near_enough_to_charge(view, quarry):
                continue
        yield from _sketches(view, quarry)


def _is_near_enough_to_charge(view: Outlook, quarry: Quarry) -> bool:
    """A few meters more would gain it nothing."""
    to_go = quarry.foe.distance - _how_near(view, quarry)
    return to_go < view.encounter.book.riding.stretch and _has_a_clear_way(view, quarry)


def _is_walled_off(view: Outlook, quarry: Quarry) -> bool:
    return not view.ways.flies and view.encounter.walled(view.actor, quarry.foe.one)


def _is_getting_away(view: Outlook, quarry: Quarry) -> bool:
    enemy = quarry.foe.one
    return view.aims.is_bound(enemy) and not in_front(enemy, view.actor.at, 90)


def _sketches(view: Outlook, quarry: Quarry) -> Iterator[Candidate]:
    """As far as it can go, and as far as it can go on guard."""
    actor = view.actor
    foe = quarry.foe
    near = _how_near(view, quarry)
    wanted = foe.distance - near
    if wanted < _LEAST_GAIN or (quarry.blow.arm.sort == "shot" and foe.distance < quarry.blow.arm.reach):
        if _has_a_clear_way(view, quarry):
            return
        near = foe.touching + min(1, quarry.blow.arm.reach)
        wanted = max(view.me.step, foe.distance)
    for most in _strides(view, wanted):
        meters = min(most - 0.01, wanted, foe.distance - foe.touching)
        guess = view.ways.guess(ahead(actor.at, bearing(actor.at, foe.one.at), meters))
        sketch = _candidate(view, quarry, guess, arrives=wanted <= most)
        if quarry.blow.arm.sort == "shot" and wanted <= min(most, view.me.step):
            sketch = replace(
                sketch, deed=MOVE, gains=gains_of(view, foe, quarry.blow, quarry.blow.worth) | sketch.gains
            )
        yield replace(sketch, real=_closing(view, quarry, near, most))


def _strides(view: Outlook, wanted: float) -> list[float]:
    me = view.me
    if not view.actor.rides:
        return [me.step] if wanted <= me.step else [me.most, me.step]
    slow = dict(me.gaits.paces).get("slow", 0) - _SPARE
    may_go_slowly = 0 < slow < wanted and not (view.ways.has_momentum or view.ways.flies or view.shoots)
    return [me.most, slow] if may_go_slowly else [me.most]


def _how_near(view: Outlook, quarry: Quarry) -> float:
    """As near as the next turn needs, from center to center."""
    foe = quarry.foe
    arm = quarry.blow.arm
    if arm.sort == "shot":
        return foe.touching + _IN_RANGE * arm.reach
    in_reach = foe.touching + arm.reach
    if _is_getting_away(view, quarry):
        return in_reach
    if view.actor.rides:
        return in_reach + _LAST_RIDE * view.me.step
    theirs = foe.theirs.get("blow")
    if theirs and not foe.one.rides and not foe.profile.is_archer:  # so as not to give the first blow away
        out_of_reach = foe.touching + theirs.arm.reach + foe.profile.step + _OUT_OF_REACH
        if foe.distance > out_of_reach + view.me.step:
            return max(out_of_reach, in_reach + _LAST_STEP * view.me.step)
    if foe.profile.is_archer or foe.one.rides:  # who will not wait for the blow
        return in_reach
    return in_reach + _LAST_STEP * view.me.step


def _has_a_clear_way(view: Outlook, quarry: Quarry) -> bool:
    """Whether the attack could be made from here."""
    foe = quarry.foe
    arm = quarry.blow.arm
    if arm.sort == "shot" or foe.distance <= foe.touching + arm.reach:
        return not view.encounter.walled(view.actor, foe.one)
    if view.ways.flies:
        return True
    if not view.actor.rides or view.encounter.walled(view.actor, foe.one):
        return False
    return view.ways.roads.cost(view.actor.at, foe.one.at) < min(view.me.step + foe.touching, 1.2 * foe.distance + 2)


def _closing(view: Outlook, quarry: Quarry, near: float, most: float) -> Iterator[Candidate]:
    ways = view.ways
    road = ways.road_to(quarry.foe.one.at)
    if road is None:
        yield from _on_foot_instead(view, quarry)
        return
    path = _far_enough(view, quarry, road.path, near)
    way = ways.along(path, most)
    if way is None:
        yield from _round_the_press(view, quarry)
        return
    yield _candidate(view, quarry, way, arrives=way.at == path[-1])
    if quarry.blow.arm.sort == "shot":
        yield from shots_from(view, [(quarry.foe, quarry.blow)], way, f"Comes into range of {quarry.foe.one.name}")
    if slower := ways.at_a_safe_pace(path, way):
        yield _candidate(view, quarry, slower, arrives=False)


def _round_the_press(view: Outlook, quarry: Quarry) -> Iterator[Candidate]:
    """To the enemy's far side, when others have taken all the room on this one."""
    arm = quarry.blow.arm
    if arm.sort != "shot" and not view.ways.flies:
        for way in view.ways.into_reach(quarry.foe.one, arm.reach, view.me.most)[:1]:
            if way.path:
                yield _candidate(view, quarry, way, arrives=True)


def _far_enough(view: Outlook, quarry: Quarry, path: Path, near: float) -> Path:
    """A road to the enemy, up to where the attack could be made next."""
    start = view.actor.at
    enemy = quarry.foe.one
    whole = length(start, path)
    if quarry.blow.arm.sort != "shot":
        last_leg = math.dist((start, *path)[-2], enemy.at)
        return shortened(start, path, whole - min(near, max(last_leg, quarry.foe.touching + _LEAST_GAIN)))
    ridden = 0.0
    for a, b in legs(start, path):
        for step in range(1, math.ceil(min(math.dist(a, b), view.me.most - ridden) / _LOOKING) + 1):
            meters = min(math.dist(a, b), step * _LOOKING)
            place = ahead(a, bearing(a, b), meters)
            if math.dist(place, enemy.at) <= near and not view.encounter.screen(view.actor, enemy, place):
                return shortened(start, path, ridden + meters)
        ridden += math.dist(a, b)
    return path


def _candidate(view: Outlook, quarry: Quarry, way: Way, arrives: bool) -> Candidate:
    name = quarry.foe.one.name
    share = max(way.cost, way.length) / view.me.most
    gains = _ground_gained(view, quarry, 1 if arrives and not _is_a_step_away(view, quarry) else share)
    run_up = view.me.run_up_pace(quarry.blow.arm)
    if run_up and view.ways.pace(way) != run_up:
        gains = {feature: _NO_RUN_UP * amount for feature, amount in gains.items()}
    walks = way.cost <= view.me.step and not view.ways.has_momentum
    if walks and (stance := on_guard(view, way, gains, f"Advances on {name}, on guard")):
        return stance
    how = "Looks for a shot at" if quarry.blow.arm.sort == "shot" else "Closes with"
    return Candidate(MOVE, way, gains, f"{how} {name}")


def _is_a_step_away(view: Outlook, quarry: Quarry) -> bool:
    """Then it is no great gain to come up to the enemy, and leave the blow for the next turn."""
    foe = quarry.foe
    return foe.distance <= foe.touching + quarry.blow.arm.reach + view.me.step and quarry.blow.arm.sort == "blow"


def _ground_gained(view: Outlook, quarry: Quarry, share: float) -> Features:
    """Before the fight is joined, a side that is not outshot can afford to let the enemy come."""
    is_pressed = view.shoots or view.sides.fire < 0 or view.aims.to_spare is not None
    can_wait = not is_pressed and (view.sides.is_awaited or not view.sides.is_joined)
    urgency = max(view.urgency, _UNDER_FIRE) if view.is_outshot else view.urgency
    if (
        not (view.sides.is_joined or view.shoots or view.sides.is_awaited) and view.aims.to_hold is None
    ):  # but not for long
        urgency = max(urgency, min(_RESTLESS, _RESTLESS_A_ROUND * view.encounter.progress.round - 1))
    name = "ground_ridden" if view.actor.rides else "ground_gained"
    if view.is_careful and not view.actor.rides and quarry.foe.one.rides:  # who will come of its own accord
        share *= _AFTER_A_RIDER
    if view.sides.is_awaited:
        share *= _TO_MEET_THEM
    if view.sides.apart < _IN_THE_THICK:
        turns_lost = 0 if view.shoots else turns_before(view, quarry.foe, quarry.blow, quarry.foe.distance)
        share *= _AWAY_FROM_BLOWS / (1 + _TURN_AWAY * turns_lost)
    return {f"{name}_early" if can_wait else name: share * quarry.worth * urgency}


def _on_foot_instead(view: Outlook, quarry: Quarry) -> Iterator[Candidate]:
    """Where the way is too narrow for a mount, it rides as far as it can, and gets down."""
    ways = view.ways
    on_foot = ways.road_on_foot(quarry.foe.one.at) if view.actor.rides and not view.actor.behind else None
    if on_foot is None:
        return
    ride = next(filter(None, map(ways.road_to, reversed(on_foot.path[:_MOST_CORNERS]))), None)
    meters = length(view.actor.at, ride.path) - _CLEAR_OF_THE_GAP if ride else 0
    if ride and meters > _SHORT_WALK and (way := ways.along(shortened(view.actor.at, ride.path, meters), view.me.most)):
        yield _candidate(view, quarry, way, arrives=True)
    else:
        yield Candidate(Deed("dismount"), ways.here, _ground_gained(view, quarry, 1), "The mount can get no nearer")
