"""What any turn risks, whichever source it came from. Each of these adds its features to those of a candidate."""

import math
from collections.abc import Callable, Iterator

from ..routing.way import Way
from .candidate import Candidate, Features
from .high_ground import high_ground_held, wants_high_ground
from .matchups import held
from .outlook import Outlook

Risk = Callable[[Outlook, Candidate, Features], None]

_HURRIED = ("run", "trot", "gallop")
# The unwary will not come, and would hear a charge.
_IDLE_HOPES = ("on_guard", "blow_held", "charge_lined_up", "speed_gathered")
_TOGETHER = 8  # meters from the middle of its friends
_ALONE = 50  # meters more, at which it is as alone as it can be
_GAINS_LOST = (
    "blow_struck",
    "charge_struck",
    "shot_loosed",
    "menace_removed",
    "guard_worn",
    "ganged_up",
    "goal_neared",
)  # if it goes down first


def blows_risked(view: Outlook, candidate: Candidate, features: Features) -> None:
    way = candidate.way
    altitude = way.altitudes[-1] if way.altitudes else view.actor.altitude
    blows = view.threats.blows_at(way.at, altitude, _is_hurried(view, way))
    if not blows.whole:
        return
    features["blows_invited"] = view.stake * blows.invited
    features["blows_shared"] = view.stake * blows.shared
    features["blows_drawn_off"] = blows.drawn_off
    if blows.invited and view.sides.is_awaited and not view.sides.is_joined:
        features["blows_invited_early"] = view.stake * blows.invited
    if view.shoots and view.actor.rides:
        features["horse_archer_caught"] = blows.whole
    elif view.shoots:
        features["archer_caught"] = view.stake * blows.whole
    elif view.is_careful:
        features["care_thrown_away"] = view.stake * blows.whole
    if view.task.kind == "harry":  # [tasks]
        features["within_reach"] = blows.whole


def shots_risked(view: Outlook, candidate: Candidate, features: Features) -> None:
    way = candidate.way
    shots = view.threats.shots_at(way.at, _is_hurried(view, way), view.seeks_shelter)
    features["shots_invited"] = view.stake * shots.invited
    features["shots_shared"] = view.stake * shots.shared
    features["shots_drawn_off"] = shots.drawn_off


def _is_hurried(view: Outlook, way: Way) -> bool:
    return bool(way.length) and view.me.gaits.pace(way.length) in _HURRIED


def dangers_on_the_way(view: Outlook, candidate: Candidate, features: Features) -> None:
    """[intercept, footing, jump] Either can also end the turn before it has gained anything."""
    way = candidate.way
    if not (way.path or way.held):
        return
    gets_through = 1.0
    if way.path and (rolls := view.ways.rolls(way)):
        features["stumbles"] = features.get("stumbles", 0) + view.stake * rolls * view.me.stumbles
        gets_through = (1 - view.me.stumbles) ** rolls
    at_a_gallop = "charge_struck" in features or view.me.gaits.pace(way.length) == "gallop"
    for id in sorted(way.held):
        holder = view.encounter[id]
        their = view.sides.profile(holder)
        name = holder.ready_with or holder.in_hand
        if arm := next((arm for arm in their.arms if arm.holds and arm.weapon == name), None):
            blow = held(their, view.me, arm, at_a_gallop)
            met = "held_blows_ridden_onto" if view.actor.rides else "held_blows_met"
            features[met] = features.get(met, 0) + _stake_on_a_held_blow(view) * blow.worth
            gets_through *= 1 - blow.stops
    for name in _GAINS_LOST if gets_through < 1 else ():
        if name in features:
            features[name] *= gets_through


def _stake_on_a_held_blow(view: Outlook) -> float:
    """Impatience is less of a reason to ride onto a pike than to come to blows."""
    if view.actor.rides and not view.is_out_of_patience:
        return view.stake * math.sqrt(view.urgency)
    return view.stake


def fright_risked(view: Outlook, candidate: Candidate, features: Features) -> None:
    """[spooked]"""
    terrors = [foe for foe in view.foes if foe.one.fearsome]
    fear_range = view.encounter.book.horses.fear_range
    if any(math.dist(candidate.way.at, foe.one.at) - foe.touching <= fear_range for foe in terrors):
        features["fright_risked"] = view.stake * view.me.stumbles


def speed_lost(view: Outlook, candidate: Candidate, features: Features) -> None:
    """A charge that needs a turn's run-up is put off by any slower turn. A blow may be worth that."""
    if candidate.real is not None or (candidate.deed.target and candidate.deed.maneuver != "ready"):
        return
    charges = [blow for foe in view.foes if (blow := foe.ours.get("charge")) and view.me.run_up_pace(blow.arm)]
    if charges and view.ways.pace(candidate.way) != "gallop":
        features["speed_lost"] = max([blow.worth for blow in charges])


def friends_left(view: Outlook, candidate: Candidate, features: Features) -> None:
    """Whoever rides far ahead of the rest has the whole enemy to itself."""
    if view.sides.heart:
        apart = math.dist(candidate.way.at, view.sides.heart) - _TOGETHER
        if apart > 0:
            features["friends_left"] = min(1, apart / _ALONE) * view.sides.usual_might


def post_left(view: Outlook, candidate: Candidate, features: Features) -> None:
    """[tasks] One who is too far off already is not blamed for that."""
    if view.post and view.post.beyond(candidate.way.at) > view.post.beyond(view.actor.at) and not view.breaks_out:
        features["post_left"] = 1


def surprise_risked(view: Outlook, candidate: Candidate, features: Features) -> None:
    """[notice, noise] A sketch has no path yet, and hopes to go unnoticed."""
    stealth = view.stealth
    if stealth is None:
        return
    for name in _IDLE_HOPES:
        features.pop(name, None)
    if candidate.real is not None:
        return
    way = candidate.way
    if way.path and (needless := stealth.chance(way) - view.notice_put_up_with) > 0:
        features["noticed"] = needless
    if harm := features.get("blow_struck", 0) + features.get("charge_struck", 0):
        features["blow_overheard"] = harm * stealth.chance_heard(way, candidate.deed.target)
    if "shot_loosed" in features and view.shoots and stealth.can_get_nearer_than(way):
        features["shot_too_soon"] = features["shot_loosed"]


def risks_run_by(view: Outlook) -> Iterator[Risk]:
    """Those that bear on this turn at all."""
    yield dangers_on_the_way
    if view.threats.melee:
        yield blows_risked
    if view.threats.archers:
        yield shots_risked
    if view.me.shies and any(foe.one.fearsome for foe in view.foes):
        yield fright_risked
    if view.actor.pace == "gallop" and view.style.run_up and not view.shoots:
        yield speed_lost
    if view.foes and view.friends and not (view.shoots or view.post):
        yield friends_left
    if view.post:
        yield post_left
    if wants_high_ground(view):
        yield high_ground_held
    if view.stealth:
        yield surprise_risked
