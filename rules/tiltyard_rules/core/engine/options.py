"""What a combatant could do now, and what its ruleset would advise."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TypeVarTuple

from attrs import evolve

from ..actions.planning import check_ready, plan
from ..model.combatant import Combatant
from ..model.encounter import Encounter, Intent, Maneuver
from ..model.text import spoken
from ..model.values import Illegal, Limits
from ..movement.pathfinding import approach

Arguments = TypeVarTuple("Arguments")
_MOST_SUGGESTIONS = 4


class Option(NamedTuple):
    unavailable: str | None
    targets: list[str] | None  # enemies first, nearest first; None if it takes none
    weapons: list[str] | None


def refusal(check: Callable[[*Arguments], object], *arguments: *Arguments) -> str | None:
    try:
        check(*arguments)
    except Illegal as why:
        return str(why)
    return None


def option(encounter: Encounter, actor: Combatant, maneuver: Maneuver, sees: Callable[[Combatant], bool]) -> Option:
    """Whether a maneuver is open to the actor, wherever its path might lead."""
    why = refusal(check_ready, encounter, actor, maneuver)
    targets: list[str] | None = [] if maneuver.aim else None
    weapons: list[str] | None = [] if maneuver.arm else None
    if not why and maneuver.arm:
        verdicts = {name: refusal(maneuver.arm, encounter, actor, name) for name in maneuver.weapons(encounter, actor)}
        weapons = [name for name, verdict in verdicts.items() if not verdict]
        why = None if weapons else next(iter(verdicts.values()))
    if not why and maneuver.aim:
        present = [one for one in encounter.combatants.values() if sees(one) and not one.withdrawn]
        present.sort(key=lambda one: (not actor.opposes(one), encounter.gap(actor, one), one.is_mount, one.id))
        targets = [one.id for one in present if not refusal(maneuver.aim, encounter, actor, one)]
        why = (
            None
            if targets or maneuver.target == "optional"
            else f"{actor.name} has no one to {maneuver.label.lower()}."
        )
    return Option(why, targets, weapons)


def suggestions(encounter: Encounter, actor: Combatant, limits: Limits) -> Iterator[Intent]:
    """A few legal intents, best first, no two alike but for their paths."""

    def legal() -> Iterator[Intent]:
        seen = set()
        for intent in chain(encounter.ruleset.suggest(encounter, actor), [Intent(actor.id, "wait")]):
            gist = intent.maneuver, intent.target
            if gist not in seen and len(intent.path) <= limits.waypoints and not refusal(plan, encounter, intent):
                seen.add(gist)
                yield intent

    return islice(legal(), _MOST_SUGGESTIONS if actor.takes_turns else 0)


def brought_near(encounter: Encounter, intent: Intent) -> Intent:
    """The intent with the shortest of a few paths that makes it legal, if it has none and needs one."""
    actor, target = encounter.combatants.get(intent.actor), encounter.combatants.get(intent.target or "")
    if actor and target and not intent.path and refusal(plan, encounter, intent):
        *_, fastest = encounter.ruleset.paces(encounter, actor)
        for gap in (3.9, 2.9, 1.9, 0.9, 0.2):
            near = evolve(intent, path=approach(encounter, actor, target, gap, fastest.up_to))
            if near.path and not refusal(plan, encounter, near):
                return near
    return intent


def summary(encounter: Encounter, intent: Intent) -> str:
    """An intent in a few words."""
    text = encounter.ruleset.maneuvers[intent.maneuver].label
    text += f": {encounter[intent.target].name}" if intent.target else ""
    return text + (f" ({spoken(intent.weapon)})" if intent.weapon else "")
