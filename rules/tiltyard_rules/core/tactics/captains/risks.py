"""What any turn of a troop risks, by where it ends, which way it then faces, and whether its weapons are set."""

from collections.abc import Callable
from typing import NamedTuple

from ...basics.budget import spend
from ...basics.values import Point
from ...geometry.plane import ahead, bearing
from ...riding.facing import Arc, arc_from
from ...state.banner import slots_for
from ..candidate import Candidate, Features
from ..matchups import Blow, held
from ..profiles import edge
from ..trials import Setting
from .captain import Captain
from .meetings import MOST_ON_ONE, Onset, meeting
from .units import Unit

_A_TURN_LATER = 0.25  # what is left of a charge that needs a turn's ride first


class _Stand(NamedTuple):
    """A troop at the end of a turn."""

    at: Point
    heading: float
    is_a_ring: bool
    is_set: bool
    outline: list[Point]  # its middle and its wings


class _Threat(NamedTuple):
    """The worst that one enemy could do to it in melee."""

    blow: Blow
    heads: float
    chance: float


def _stand(view: Captain, candidate: Candidate) -> _Stand:
    deed = candidate.deed
    at = candidate.way.at
    heading = view.troop.heading
    if isinstance(asked := deed.extra.get("heading"), int | float):
        heading = asked
    elif deed.maneuver == "ready" and deed.target:
        faced = next(enemy for enemy in view.enemies if enemy.id == deed.target)
        heading = bearing(at, faced.middle_near(at, faced.count))
    elif candidate.way.length:
        heading = bearing(view.banner.at, at) if candidate.way.heading is None else candidate.way.heading
    wing = max(slot.across for slot in slots_for(view.known.book, view.troop, view.us.members))
    return _Stand(
        at=at,
        heading=heading,
        is_a_ring=deed.extra.get("formation", view.troop.formation) == "ring",
        is_set=deed.maneuver == "ready",
        outline=[at, ahead(at, heading + 90, wing), ahead(at, heading - 90, wing)],
    )


def harm_risked(view: Captain, candidate: Candidate, features: Features) -> None:
    spend(20)
    stand = _stand(view, candidate)
    for enemy in view.enemies:
        if threat := _threat(view, enemy, stand):
            for name, amount in _met(view, enemy, threat, stand).items():
                features[name] = features.get(name, 0) + threat.chance * view.attention[enemy.id] * amount
    if view.task.kind == "harry":  # [tasks]
        features["within_reach"] = features.get("blows_risked", 0)


def _threat(view: Captain, enemy: Unit, stand: _Stand) -> _Threat | None:
    if enemy.profile.is_archer:
        return None
    theirs = view.theirs(enemy)
    gaps = [distance - view.touching(enemy) for distance in enemy.distances(stand.outline)]
    most = MOST_ON_ONE * view.us.count
    threats = []
    if blow := theirs.get("blow"):
        in_reach = [gap for gap in gaps if gap <= blow.arm.reach + enemy.profile.step]
        threats.append(_Threat(blow, min(most, len(in_reach)), chance=1))
    if charge := theirs.get("charge"):
        rides = [gap - charge.arm.reach for gap in gaps if gap - charge.arm.reach >= view.known.book.riding.stretch / 2]
        is_under_way = enemy.profile.run_up_pace(charge.arm) in (None, enemy.typical.pace)
        at_once = [ride for ride in rides if ride <= enemy.profile.most and is_under_way]
        later = [ride for ride in rides if ride <= 2 * enemy.profile.most]
        threats.append(_Threat(charge, min(most, len(at_once)), chance=1))
        threats.append(_Threat(charge, min(most, len(later)), chance=_A_TURN_LATER))
    possible = [threat for threat in threats if threat.heads]
    return max(possible, key=lambda threat: threat.chance * threat.heads * threat.blow.worth, default=None)


def _met(view: Captain, enemy: Unit, threat: _Threat, stand: _Stand) -> Features:
    """[ready, shock]"""
    blow, heads, _ = threat
    us = view.us
    is_a_charge = blow.arm.sort == "charge"
    arc = _arc(view, enemy, stand)
    has_a_back = stand.is_set or bool(us.typical.rides)
    harm = heads * min(1, blow.worth * edge(enemy.profile, blow.arm, Setting(arc=arc if has_a_back else "front")))
    features = {"blows_risked": min(us.count, harm)}
    if stand.is_set and arc == "front":
        met = meeting(us.profile, us.count, stand.is_a_ring, Onset(enemy.profile, blow, heads, is_a_charge))
        features["blows_held"] = met.harm * view.prize(enemy)
        features["blows_risked"] *= met.gets_through
    if is_a_charge:
        features["shock_risked"] = view.nerves.shock(us.id, enemy.typical, arc, stand.is_set).costs
    return features


def _arc(view: Captain, enemy: Unit, stand: _Stand) -> Arc:
    if stand.is_a_ring:
        return "front"
    return arc_from(view.known.book, stand.at, stand.heading, enemy.nearest_to(stand.at).at)


def dangers_on_the_way(view: Captain, candidate: Candidate, features: Features) -> None:
    """[intercept, footing, jump] An attack has counted its own target's held weapons already."""
    way = candidate.way
    us = view.us
    if way.path and (rolls := view.ways.rolls(way)):
        features["stumbles"] = us.count * rolls * us.profile.stumbles
    at_a_gallop = view.front.me.gaits.pace(way.length) == "gallop"
    for enemy in view.enemies if way.held else ():
        holders = len([one for one in enemy.members if one.id in way.held])
        is_counted = enemy.id == candidate.deed.target and "held_blows_met" in candidate.gains
        if holders and enemy.profile.guard and not is_counted:
            blow = held(enemy.profile, us.profile, enemy.profile.guard, at_a_gallop)
            features["held_blows_met"] = features.get("held_blows_met", 0) + holders * blow.worth


def post_left(view: Captain, candidate: Candidate, features: Features) -> None:
    """[tasks] A troop that is too far off already is not blamed for that."""
    post = view.post
    if post and post.beyond(candidate.way.at) > post.beyond(view.banner.at) and not view.front.breaks_out:
        features["post_left"] = 1


RISKS: tuple[Callable[[Captain, Candidate, Features], None], ...] = (harm_risked, dangers_on_the_way, post_left)
