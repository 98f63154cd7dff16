"""How a side shares out its targets: whom each one makes for, among those that it cannot attack yet."""

from msgspec import Struct
from msgspec.structs import replace

from .foe import Foe
from .matchups import OUTRUNS, Blow
from .menaces import worth_to_its_side
from .outlook import Outlook
from .profiles import TURNS_WITH

_MOST = 2
_RIVAL = 0.6  # the share of the first one's worth that another must have
_FAR_OFF = 0.7  # how much less it is worth for each turn that it takes to get there
_ROOM = 2  # friends who can be nearer to one enemy before another is not needed there
_CROWDED = 0.6  # what is left of its worth for each friend beyond those
_ELUSIVE = 0.12  # and if it can ride away
_GUARDED = 0.35  # and for a rider, if it holds a weapon ready


class Quarry(Struct, frozen=True):
    foe: Foe
    blow: Blow  # that it means to make
    worth: float  # of that blow, less by as much as this enemy is a worse choice than the first


def quarries(view: Outlook) -> list[Quarry]:
    """The best first."""
    claims = _claims(view) if len(view.foes) > 1 and not view.shoots else []
    found = []
    for foe in view.foes:
        blow = _blow_for(view, foe)
        if blow is None:
            continue
        worth = foe.prize * blow.worth * _CROWDED ** max(0, claims.count(foe.one.id) + 1 - _ROOM)
        if blow.arm.sort != "shot" and foe.profile.is_archer and foe.profile.most > OUTRUNS * view.me.most:
            worth *= _ELUSIVE
        if foe.is_set and view.actor.rides:
            worth *= _GUARDED
        worth *= worth_to_its_side(foe.menace)
        turns = turns_before(view, foe, blow, _distance(view, foe))
        found.append(Quarry(foe, blow, worth / (1 + _FAR_OFF * turns)))
    if not found:
        return []
    found.sort(key=lambda quarry: -quarry.worth)
    first = found[0]
    scale = view.keenness * first.foe.prize * first.blow.worth / first.worth
    chosen = [quarry for quarry in found[:_MOST] if quarry.worth >= _RIVAL * first.worth]
    return [replace(quarry, worth=scale * quarry.worth) for quarry in chosen]


def turns_before(view: Outlook, foe: Foe, blow: Blow, distance: float) -> float:
    """Those that it must spend on the way, before it can make that attack."""
    return max(0, distance - foe.touching - blow.arm.reach - view.me.step) / view.me.most


def _claims(view: Outlook) -> list[str]:
    """Each friend is taken to go for the enemy nearest to it. It has the better claim if it is nearer than we are."""
    claims = []
    for to_foes in zip(*[foe.to_friends for foe in view.foes], strict=True):
        distance = min(to_foes)
        nearest = view.foes[to_foes.index(distance)]
        if distance < nearest.distance:
            claims.append(nearest.one.id)
    return claims


def _blow_for(view: Outlook, foe: Foe) -> Blow | None:
    if view.shoots:
        return foe.ours.get("shot")
    melee = [blow for sort, blow in foe.ours.items() if sort != "shot"]
    if not view.ways.flies:
        melee = [blow for blow in melee if foe.one.altitude <= blow.arm.reach]
    if foe.is_set and "overrun" in foe.ours and melee:  # which can come round its guard, where a charge may not
        return foe.ours["overrun"]
    best = max(melee, key=lambda blow: blow.worth * TURNS_WITH[blow.arm.sort], default=None)
    return best or foe.ours.get("shot")


def _distance(view: Outlook, foe: Foe) -> float:
    """Round the walls, if there are any between. One who cannot be got at comes last."""
    field = view.encounter.field
    if not (field.walls or field.doors) or not field.walled(view.actor.at, foe.one.at):
        return foe.distance
    road = view.ways.road_to(foe.one.at)
    return road.cost if road else foe.distance + field.width + field.height
