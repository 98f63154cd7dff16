"""Standing one's ground: with a weapon held ready, shoulder to shoulder, at a post or in shelter."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ...basics.values import Point
from ...geometry.plane import ahead, bearing
from ...routing.way import Way
from ...state.combatant import Combatant
from ..candidate import MOVE, WAIT, Candidate, Deed, Features
from ..foe import Foe
from ..matchups import held
from ..outlook import Outlook
from ..style import Arm
from .refuges import Refuge, higher, sheltered

_APART = 3.5  # meters at which a line has a gap in it
_RALLY = 14  # and beyond which a friend is too far off to close up with
_AT_HAND = 1.5  # turns of a rider's movement
_SHOULDER = 2  # meters
_AS_NEAR = 1  # meters
_WAITING_TOO = 0.25  # what is left of the chance that an enemy comes, if it also holds a weapon ready
_WALKS_INTO_SIGHT = 0.3  # about the chance that an enemy who cannot be shot now does so by the next turn


def guards(view: Outlook) -> Iterator[Candidate]:
    ways = view.ways
    stance = on_guard(view, ways.here, {}) if view.actor.pace != "gallop" else None
    if stance is None or view.stealth:  # or else to hold a weapon is always the better
        yield Candidate(WAIT, ways.waiting, {}, "Stays on guard")
    if stance:
        yield stance
    if view.post and (astray := math.dist(view.actor.at, view.post.station)) > view.post.slack:
        gains = {"post_neared": 1, "post_regained": min(1, astray / view.post.leash)}
        yield from _going(view, view.post.station, gains, view.post.reason)
    elif (rider := _rider_at_hand(view)) and (shoulder := _shoulder(view, rider.one)):
        danger = max(blow.worth for blow in rider.theirs.values())
        yield from _going(view, shoulder, {"ranks_closed": danger}, "Closes ranks", most=view.me.step)
    for refuge in sheltered(view) if not view.shoots else ():
        yield Candidate(MOVE, refuge.guess, {"post_neared": 1}, real=_sheltering(view, refuge))
    for refuge in higher(view, view.me.most):
        yield Candidate(MOVE, refuge.guess, {}, real=_climbing(view, refuge))


def on_guard(view: Outlook, way: Way, gains: Features, reason: str = "") -> Candidate | None:
    """[ready] A way that ends with a weapon held against whoever is likeliest to come. None if it would hold none."""
    if not view.foes or way.length > farthest_on_guard(view):
        return None
    if view.shoots:
        return _with_an_arrow_nocked(view, way, gains, reason)
    arm = view.me.guard
    if arm is None:
        return None
    foe = view.foes[0]
    gains = {**gains, "on_guard": 1}
    at_mount = False
    if likeliest := view.threats.likeliest_at(way.at):
        foe, theirs, comes = likeliest
        comes *= _WAITING_TOO if foe.is_set else 1
        blow = held(view.me, foe.profile, arm, theirs.arm.sort != "blow")
        gains["blow_held"] = comes * foe.prize * blow.worth * foe.menace
        gains["blow_forestalled"] = comes * view.stake * blow.stops * theirs.worth
        at_mount = blow.at_mount
    elif runner := _running_up(view, way.at, arm):
        foe = runner
        gains["runner_met"] = foe.prize * held(view.me, foe.profile, arm, False).worth * foe.menace
    elif view.actor.rides and not view.post:
        return None
    deed = Deed("ready", foe.one.id, arm.weapon, {"at_mount": True} if at_mount else {})
    return Candidate(deed, way, gains, reason or f"{'Sets against' if foe.one.rides else 'Waits for'} {foe.one.name}")


def _running_up(view: Outlook, place: Point, arm: Arm) -> Foe | None:
    """An enemy on foot who is too far off for a blow, but may run up to this place, since no friend is nearer."""
    for attacker in view.threats.melee:
        foe = attacker.foe
        distance = math.dist(place, foe.at)
        if foe.one.rides or foe.is_set or distance > foe.touching + foe.profile.most + arm.reach:
            continue
        if all(to_friend > distance - _AS_NEAR for to_friend in foe.to_friends):
            return foe
    return None


def farthest_on_guard(view: Outlook) -> float:
    return view.me.gaits.paces[1].up_to if len(view.me.gaits.paces) > 1 else 0


def _with_an_arrow_nocked(view: Outlook, way: Way, gains: Features, reason: str) -> Candidate | None:
    """For an enemy who is out of range or behind a wall, and is likely to come."""
    foe = next(foe for foe in view.foes if "shot" in foe.ours)
    shot = foe.ours["shot"]
    if not shot.arm.holds or view.actor.altitude:
        return None
    gains = {**gains, "on_guard": 1}
    in_sight = foe.distance < shot.arm.reach and not view.encounter.walled(view.actor, foe.one)
    if not (in_sight or foe.profile.is_archer) and foe.distance - foe.profile.most < shot.arm.reach:
        gains["blow_held"] = _WALKS_INTO_SIGHT * shot.worth
    elif not in_sight:
        gains["shot_held"] = shot.worth
    deed = Deed("ready", foe.one.id, shot.arm.weapon, {"at_mount": True} if shot.at_mount else {})
    return Candidate(deed, way, gains, reason or f"Waits for a shot at {foe.one.name}")


def _rider_at_hand(view: Outlook) -> Foe | None:
    """For one on foot to set a weapon against."""
    if view.actor.rides or view.shoots or not view.me.guard:
        return None
    riders = (foe for foe in view.foes if foe.one.rides and foe.theirs and not foe.profile.is_archer)
    return next((foe for foe in riders if foe.distance < _AT_HAND * foe.profile.most), None)


def _shoulder(view: Outlook, rider: Combatant) -> Point | None:
    """Beside the nearest friend who also stands against riders, unless it is there already."""
    at = view.actor.at
    on_foot = (one for one in view.friends if not one.profile.mount and math.dist(at, one.at) < _RALLY)
    friend = next((one for one in on_foot if not one.profile.is_archer), None)
    if friend is None or math.dist(at, friend.at) <= _APART:
        return None
    shoulders = [ahead(friend.at, bearing(friend.at, rider.at) + side, _SHOULDER) for side in (90, -90)]
    return min(shoulders, key=lambda place: math.dist(at, place))


def _going(view: Outlook, place: Point, gains: Features, reason: str, most: float = math.inf) -> Iterator[Candidate]:
    distance = min(most, view.me.most, math.dist(view.actor.at, place))
    guess = view.ways.guess(ahead(view.actor.at, bearing(view.actor.at, place), distance - 0.01))
    sketch = _on_guard_if_it_can(view, guess, gains, reason)

    def real() -> Iterator[Candidate]:
        if way := view.ways.toward(place, most):
            yield _on_guard_if_it_can(view, way, gains, reason)

    if distance:
        yield replace(sketch, real=real())


def _sheltering(view: Outlook, refuge: Refuge) -> Iterator[Candidate]:
    if way := refuge.find():
        yield _on_guard_if_it_can(view, way, {"post_neared": 1}, refuge.reason)


def _climbing(view: Outlook, refuge: Refuge) -> Iterator[Candidate]:
    if way := refuge.find():
        yield _on_guard_if_it_can(view, way, {}, refuge.reason)


def _on_guard_if_it_can(view: Outlook, way: Way, gains: Features, reason: str) -> Candidate:
    stance = on_guard(view, way, gains, reason) if way.cost <= view.me.step else None
    return stance or Candidate(MOVE, way, gains, reason)
