"""[troop-attack] Whom it is that an intent aims at, when it names a troop."""

import math
from collections.abc import Callable, Sequence

from attrs import evolve

from ..basics.text import mid_sentence
from ..basics.values import Illegal
from ..geometry.plane import distance_to_leg, legs
from ..maneuvers.checks import no_one
from ..maneuvers.planning import Planned
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent

_MOST_TRIED = 5


def marks_in(known: Encounter, target: str) -> Sequence[Combatant]:
    """A troop's members who are still in the fight, or the one who is named."""
    if target not in known:
        raise no_one()
    if target not in known.troops:
        return [known[target]]
    members = [one for one in known.members(target) if one.fighting]
    if not members:
        raise Illegal(f"No one of {mid_sentence(known.troops[target].name)} is left in the fight.", "troop-attack")
    return members


def at_its_best_member(known: Encounter, intent: Intent, plan: Callable[[Encounter, Intent], Planned]) -> Intent:
    """Of the nearest few, the one who can be got at with the least in the way. If none can, the nearest."""
    assert intent.target
    if intent.actor not in known.combatants:
        raise no_one()
    start = known[intent.actor].at
    path = intent.path or (intent.to or start,)

    def remoteness(member: Combatant) -> tuple[float, float]:
        aside = min(distance_to_leg(member.at, *leg) for leg in legs(start, path))
        return round(aside), math.dist(start, member.at)

    nearest = sorted(marks_in(known, intent.target), key=remoteness)[:_MOST_TRIED]
    aimed = [evolve(intent, target=member.id) for member in nearest]
    best = aimed[0]
    fewest = math.inf
    for each in aimed:
        try:
            risks = [mark for mark in plan(known, each).plan.marks if mark.kind not in ("blow", "nerve")]
        except Illegal:
            continue
        if not risks:
            return each
        if len(risks) < fewest:
            best = each
            fewest = len(risks)
    return best
