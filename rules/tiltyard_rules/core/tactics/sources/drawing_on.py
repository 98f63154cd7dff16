"""A rider's way with an enemy on foot: to give ground on guard, so that he must run up, with no blow or defense."""

import math
from collections.abc import Iterator

from ...basics.values import Point
from ...geometry.plane import ahead, bearing
from ..candidate import Candidate, Deed, Features
from ..foe import Foe
from ..matchups import edge_on_the_hurried, held
from ..menaces import worth_to_its_side
from ..outlook import Outlook
from ..style import Arm
from ..threat import FADE
from .guards import farthest_on_guard

_ASIDE = (40, -40, 75, -75)  # degrees from the line that leads straight away from him
_ONWARD = (0, 40, -40)  # and from the heading, for a mount that is under way
_CLEAR = 0.3  # meters beyond his step and his weapon
_SPARE = 0.05  # meters


def drawing_on(view: Outlook) -> Iterator[Candidate]:
    actor = view.actor
    arm = view.me.guard
    if not (actor.rides and arm and view.foes) or actor.behind or view.shoots or view.ways.flies:
        return
    foe = view.foes[0]
    if not (view.style.hurried and _is_at_blows(foe)):
        return
    deed = Deed("ready", foe.one.id, arm.weapon)
    gains = _gains(view, foe, arm)
    reason = f"Draws {foe.one.name} on"
    places = [place for place in _places(view, foe) if _would_draw(foe, place)]

    def real() -> Iterator[Candidate]:
        if way := next(filter(None, map(view.ways.straight, places)), None):
            yield Candidate(deed, way, gains, reason)

    if places:
        yield Candidate(deed, view.ways.guess(places[0]), gains, real=real())


def _is_at_blows(foe: Foe) -> bool:
    """One who has just run up is struck instead, or the two would never come to blows again."""
    enemy = foe.one
    if enemy.rides or enemy.prone or enemy.routed or not enemy.alert:
        return False
    if foe.is_set or foe.hurried or foe.profile.is_archer or "blow" not in foe.theirs:
        return False
    return foe.distance <= foe.touching + foe.theirs["blow"].arm.reach


def _span(foe: Foe) -> float:
    """Within which he can step up and strike, from center to center."""
    return foe.touching + foe.theirs["blow"].arm.reach + foe.profile.step + _CLEAR


def _would_draw(foe: Foe, place: Point) -> bool:
    """Whether it is a run for him, and he has no one nearer to go for."""
    distance = math.dist(place, foe.at)
    is_a_run = _span(foe) < distance < foe.profile.most
    return is_a_run and all(to_friend > distance for to_friend in foe.to_friends)


def _places(view: Outlook, foe: Foe) -> Iterator[Point]:
    """A slow ride off, the best first."""
    actor = view.actor
    most = farthest_on_guard(view) - _SPARE
    least = view.encounter.book.riding.stretch / 2 + _SPARE  # [stopping]
    away = bearing(foe.at, actor.at)
    yield ahead(actor.at, away, min(most, max(least, _span(foe) + FADE - foe.distance)))
    for turn in _ASIDE:
        yield ahead(actor.at, away + turn, most)
    for turn in _ONWARD if view.ways.has_momentum else ():
        yield ahead(actor.at, actor.heading + turn, least)
        yield ahead(actor.at, actor.heading + turn, most)


def _gains(view: Outlook, foe: Foe, arm: Arm) -> Features:
    unguarded = edge_on_the_hurried(view.me.unhurt, arm, foe.profile.unhurt)
    harm = foe.prize * unguarded * held(view.me, foe.profile, arm, at_a_gallop=False).worth
    return {"runner_drawn_on": view.urgency * view.keenness * harm * worth_to_its_side(foe.menace)}
