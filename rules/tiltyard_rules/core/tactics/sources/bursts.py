"""[burst] Powers that cover an area, aimed where they do the most and reach no one whom they should not."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from ...basics.budget import spend
from ...basics.values import Illegal, Point
from ...geometry.plane import ahead, bearing, between, snapped, turn_between
from ...maneuvers.bursts import aimed_burst
from ...maneuvers.powers import powers_left
from ...state.catalog import Power
from ...state.combatant import Combatant
from ..candidate import Candidate, Deed
from ..matchups import USELESS, harm_of
from ..nearby import nearest
from ..outlook import Outlook
from ..style import Arm
from .powers import uses_of
from .refuges import Refuge, cornered, refuges

_MOST_POWERS = 3
_MOST_MARKS = 12
_MOST_PAIRED = 6  # of those, between which it may be aimed
_TRIES = 3  # aims whose true shape is worked out
_SPARE = 0.3  # meters
_ON_ONE = 0.6  # what is left of its worth when it reaches only one, and could be kept for more


class _Use(NamedTuple):
    name: str
    power: Power
    worths: Mapping[str, float]  # of reaching each one whom it is meant for
    spared: list[Combatant]

    def worth(self, reached: list[str]) -> float:
        meant = [self.worths[id] for id in reached if id in self.worths]
        return sum(meant) * (_ON_ONE if len(meant) == 1 and self.power.uses else 1)

    def gains(self, worth: float) -> dict[str, float]:
        return {"power_used" if self.power.damage is None else "shot_loosed": worth}


def bursts(view: Outlook) -> Iterator[Candidate]:
    if not (view.actor.powers and view.foes):
        return
    powers = view.encounter.book.powers
    names = [name for name in powers_left(view.encounter, view.actor) if powers[name].is_area]
    for use in filter(None, [_use(view, name) for name in names[:_MOST_POWERS]]):
        for refuge in refuges(view):
            if refuge.guess.length <= view.me.step and (aims := _aims(view, use, refuge.guess.at)):
                gains = cornered(view, refuge.guess) | use.gains(aims[0][0])
                yield Candidate(Deed("use"), refuge.guess, gains, real=_loosed(view, use, refuge))


def _use(view: Outlook, name: str) -> _Use | None:
    """Help is kept from the enemy, and harm from all who are not. None if it is of use on no one."""
    encounter = view.encounter
    actor = view.actor
    power = encounter.book.powers[name]
    if power.damage is not None:
        worths = _harms(view, Arm("use", name, power.range, "shot"))
    else:
        worths = {one.id: worth for worth, one, _ in uses_of(view, power)} if power.acts_on_people else {}
    if not worths:
        return None
    is_for_foes = actor.opposes(encounter[next(iter(worths))])
    present = [one for one in encounter.combatants.values() if not (one.dead or one.withdrawn)]
    spared = [one for one in present if actor.opposes(one) != is_for_foes]
    return _Use(name, power, worths, [one for one in spared if not (power.cone and one.id in actor.body.seats)])


def _harms(view: Outlook, arm: Arm) -> dict[str, float]:
    """[honor]"""
    actor = view.actor
    enemies = [one for one in view.encounter.combatants.values() if one.takes_turns and actor.opposes(one)]
    marks = nearest(actor, [one for one in enemies if not (actor.honorable and one.prone)], _MOST_MARKS)
    return {one.id: harm_of(view.me, view.sides.profile(one), arm) for one in marks}


def _aims(view: Outlook, use: _Use, start: Point) -> list[tuple[float, Point]]:
    """With their worths as if there were no walls, the best first."""
    marks = [view.encounter[id] for id in use.worths]
    aims = []
    for aim in dict.fromkeys(map(snapped, _places(view, use, marks))):
        spend(len(marks) + len(use.spared))
        in_range = use.power.cone or math.dist(start, aim) <= use.power.range + view.me.radius
        if in_range and not any(_covers(view, use.power, start, aim, one) for one in use.spared):
            aims.append((use.worth([one.id for one in marks if _covers(view, use.power, start, aim, one)]), aim))
    return sorted([aim for aim in aims if aim[0] > USELESS], key=lambda aim: -aim[0])


def _places(view: Outlook, use: _Use, marks: list[Combatant]) -> Iterator[Point]:
    """On each, between two, and behind each so that only its rim reaches one who is at grips with a friend."""
    radius = use.power.radius
    yield from (one.at for one in marks)
    yield from (between(one.at, other.at, 0.5) for one, other in combinations(marks[:_MOST_PAIRED], 2))
    for one in marks if radius and use.spared else ():
        [friend] = nearest(one, use.spared, 1)
        yield ahead(one.at, bearing(friend.at, one.at), radius - _SPARE)


def _covers(view: Outlook, power: Power, start: Point, aim: Point, one: Combatant) -> bool:
    radius = view.encounter.radius(one)
    at = start if one.id in view.actor.body.seats else one.at
    if not power.cone:
        return math.dist(aim, at) <= power.radius + radius
    distance = math.dist(start, at)
    aside = turn_between(bearing(start, aim), bearing(start, at)) - math.degrees(math.atan2(radius, distance))
    return distance <= view.me.radius + power.range + radius and aside <= power.cone / 2


def _loosed(view: Outlook, use: _Use, refuge: Refuge) -> Iterator[Candidate]:
    way = refuge.find()
    if way is None or max(way.cost, way.length) > view.me.step:
        return
    way = view.ways.attacking_from(way)
    arrived = view.actor.placed(way.at, 0, way.altitudes[-1] if way.altitudes else None)
    there = view.encounter.with_body(arrived.body)
    for _, aim in _aims(view, use, way.at)[:_TRIES]:
        try:
            reached = list(aimed_burst(there, there[view.actor.id], use.name, aim).reached)
        except Illegal:
            continue
        if (worth := use.worth(reached)) > USELESS and not any(one.id in reached for one in use.spared):
            deed = Deed("use", extra={"power": use.name}, at=aim)
            yield Candidate(deed, way, cornered(view, way) | use.gains(worth), _reason(view, use, reached))


def _reason(view: Outlook, use: _Use, reached: list[str]) -> str:
    first, *others = [view.encounter[id].name for id in reached if id in use.worths]
    return f"Reaches {first} and {len(others)} more" if others else f"Reaches {first}"
