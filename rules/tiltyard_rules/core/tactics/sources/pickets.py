"""[shoo, lead] Robbing the enemy of its tethered mounts: a string of them is stampeded, and a lone one led off."""

from collections.abc import Iterator

from ...geometry.plane import ahead, bearing
from ...state.combatant import Combatant
from ..candidate import MOVE, Candidate, Deed
from ..nearby import nearest
from ..outlook import Outlook

_FARTHEST = 2  # turns' movement that it goes out of its way
_WELL_WITHIN = 0.5  # the share of its reach from which it acts, so that a shout takes in the neighbors too


def pickets(view: Outlook) -> Iterator[Candidate]:
    actor = view.actor
    everyone = view.encounter.combatants.values()
    tied = [one for one in everyone if "tethered" in one.conditions and actor.opposes(one) and _is_idle(one)]
    if not tied or actor.is_mount or actor.honorable or view.post or not view.me.most:
        return
    (first,) = nearest(actor, tied, 1)
    turns = max(0, view.encounter.gap(actor, first) - view.me.step) / view.me.most
    if turns <= _FARTHEST:
        shout = view.encounter.book.horses.shoo_range
        string = [one for one in tied if view.encounter.gap(first, one) <= shout]
        gains = {"mounts_robbed": len(string) / (1 + turns)}
        yield Candidate(MOVE, view.ways.here, gains, real=_robbing(view, first, len(string), gains))


def _is_idle(mount: Combatant) -> bool:
    return mount.is_mount and mount.fighting and not (mount.aboard or mount.acts)


def _robbing(view: Outlook, mount: Combatant, mounts: int, gains: dict[str, float]) -> Iterator[Candidate]:
    encounter = view.encounter
    if mounts > 1:
        reach = encounter.book.horses.shoo_range
        deed = Deed("shoo", mount.id)
        reason = "Stampedes the enemy's mounts"
    else:
        reach = encounter.book.field_rules.mounting_reach
        deed = Deed("lead", mount.id)
        reason = f"Makes off with {mount.name}"
    apart = view.me.radius + encounter.radius(mount) + _WELL_WITHIN * reach
    place = ahead(mount.at, bearing(mount.at, view.actor.at), apart)
    is_near = encounter.gap(view.actor, mount) <= _WELL_WITHIN * reach and not encounter.walled(view.actor, mount)
    way = view.ways.stay if is_near else view.ways.toward(place, view.me.most)
    if way is None:
        return
    if way.cost <= view.me.step and encounter.gap(view.actor, mount, way.at) <= reach:
        yield Candidate(deed, way, gains, reason)
    elif way.path:
        yield Candidate(MOVE, way, gains, f"Makes for {mount.name}")
