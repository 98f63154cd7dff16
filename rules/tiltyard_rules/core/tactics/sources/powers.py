"""Powers that do no damage: to mend a friend who is badly hurt, help one who fights, or hinder an enemy."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...maneuvers.powers import powers_left
from ...routing.closing import Closing
from ...routing.goals import HASTY
from ...state.catalog import Power
from ...state.combatant import Combatant
from ..candidate import Candidate, Deed
from ..outlook import Outlook
from .refuges import refuges

_HEALING = 1.2  # about what each is worth; a power can be anything
_HELP = 0.07
_HINDRANCE = 0.05
_MOST_POWERS = 8
_ABOUT_TO_FIGHT = 10  # meters beyond its step from an enemy


def castings(view: Outlook) -> Iterator[Candidate]:
    encounter = view.encounter
    for name in powers_left(encounter, view.actor)[:_MOST_POWERS] if view.actor.powers and view.foes else ():
        power = encounter.book.powers[name]
        for worth, target, reason in uses_of(view, power) if power.damage is None and not power.is_area else ():
            if encounter.gap(view.actor, target) <= power.range + view.me.step:
                deed = Deed("use", target.id, extra={"power": name})
                sketch = Candidate(deed, view.ways.here, {"power_used": worth}, reason)
                yield replace(sketch, real=_casting(view, sketch, target, power))


def uses_of(view: Outlook, power: Power) -> Iterator[tuple[float, Combatant, str]]:
    encounter = view.encounter
    friends = [friend.one for friend in view.friends]
    if power.heal:
        for one in (view.actor, *friends):
            health = view.sides.profile(one)
            if 2 * health.left <= health.whole:
                yield _HEALING * min(1, power.heal / health.left), one, f"{one.name} is badly hurt"
    elif _helps(power):
        for one in friends:
            gap = min(encounter.gap(one, foe.one) for foe in view.foes)
            if gap < view.sides.profile(one).step + _ABOUT_TO_FIGHT and not _has(one, power):
                yield _HELP, one, f"{one.name} is about to fight"
    else:
        for_mounts = power.condition in view.style.for_mounts or bool(power.modifier and power.modifier.speed)
        for foe in view.foes:
            mark = encounter.mount_of(foe.one) if for_mounts else foe.one
            if mark and not _has(mark, power):
                yield _HINDRANCE, mark, f"Hinders {foe.one.name}"


def _helps(power: Power) -> bool:
    effect = power.modifier
    gain = effect.dice + effect.bonus + effect.speed - effect.difficulty if effect else 0
    return bool(effect and not power.condition and (gain < 0 if effect.against else gain > 0))


def _has(one: Combatant, power: Power) -> bool:
    labels = [effect.label for effect in one.modifiers]
    return power.condition in one.conditions or bool(power.modifier and power.modifier.label in labels)


def _casting(view: Outlook, sketch: Candidate, target: Combatant, power: Power) -> Iterator[Candidate]:
    """From any refuge that is in range; or else from the nearest place that is."""
    encounter = view.encounter
    aboard = target.id in view.actor.body.seats
    ways = []
    for refuge in refuges(view):
        way = refuge.find() if refuge.guess.length <= view.me.step else None
        there = way and view.actor.placed(way.at, 0)
        if (
            way
            and there
            and (aboard or (encounter.gap(there, target) <= power.range and not encounter.walled(there, target)))
        ):
            ways.append(way)
    if not ways and view.me.step:
        nearer = Closing(view.ways.scout.within(view.me.step), target, power.range).stops(HASTY)
        ways = [view.ways.made(way, target.altitude) for way in nearer[:1]]
    for way in ways:
        yield replace(sketch, way=view.ways.attacking_from(way))
