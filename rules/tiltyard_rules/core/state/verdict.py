"""[victory, goals] How a fight stands: who is still in it, and which goals have been met or have failed."""

from collections.abc import Collection, Sequence

from .combatant import OUT_OF_THE_FIGHT, PERSON, Combatant
from .encounter import Encounter
from .goals import Goal

_NO_LONGER_IN_IT = OUT_OF_THE_FIGHT | {"routed"}


def contenders(encounter: Encounter) -> list[Combatant]:
    return [
        one
        for one in encounter.combatants.values()
        if (one.kind == PERSON or (one.acts and one.is_beast)) and _NO_LONGER_IN_IT.isdisjoint(one.conditions)
    ]


def goals_in_force(encounter: Encounter) -> tuple[Goal, ...]:
    """Without those whose `who`, or whose whole side, is not there."""
    if not encounter.goals:
        return ()
    sides = {one.side for one in encounter.combatants.values()}
    return tuple([goal for goal in encounter.goals if goal.side in sides and _has_its_who(encounter, goal)])


def _has_its_who(encounter: Encounter, goal: Goal) -> bool:
    return not goal.who or (goal.who in encounter and goal.can_name(encounter[goal.who].side))


def goals_met(encounter: Encounter) -> list[Goal]:
    """The first to be met, with any that were met in the same moment."""
    if not encounter.progress.claims:
        return []
    goals = goals_in_force(encounter)
    claims = [one for one in encounter.progress.claims if one.goal in goals and one.stands(encounter.combatants)]
    return list(dict.fromkeys(one.goal for one in claims if one.moment == claims[0].moment))


def goals_failed(encounter: Encounter) -> list[Goal]:
    failed = encounter.progress.failed
    return [goal for goal in goals_in_force(encounter) if goal in failed] if failed else []


def sides_beaten(encounter: Encounter) -> set[str]:
    """Those that had goals, and have none left."""
    failed = goals_failed(encounter)
    if not failed:
        return set()
    hopeful = {goal.side for goal in goals_in_force(encounter) if goal not in failed}
    return {goal.side for goal in failed} - hopeful


def decision(sides: Collection[str | None], met: Sequence[Goal]) -> tuple[bool, str | None]:
    """With these sides still fighting and these goals met: whether it is decided, and for which."""
    decided = bool(met) or len(sides) < 2
    winners = {goal.side for goal in met} if met else sides
    return decided, next(iter(winners)) if len(winners) == 1 else None
