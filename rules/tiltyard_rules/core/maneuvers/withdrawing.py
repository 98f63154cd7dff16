"""[withdraw] Leaving the fight: free, or as a prisoner."""

from ..basics.values import Point
from ..engine.combat import Combat
from ..geometry.plane import SLACK
from ..riding.saddle import get_down
from ..sight.watched import seen_by_an_enemy
from ..state.combatant import Combatant
from ..state.encounter import Encounter


def escapes(encounter: Encounter, one: Combatant, at: Point) -> bool:
    """Whether it would get away by withdrawing at that place."""
    field = encounter.field
    x, y = at
    gap = min(x, y, field.width - x, field.height - y) - encounter.radius(one)
    if gap <= encounter.book.field_rules.escape_reach + SLACK:
        return True
    there = encounter.moved(one, at)
    return not seen_by_an_enemy(there, there[one.id])


def withdraw(fight: Combat, actor: Combatant, gets_away: bool) -> None:
    """The mount goes too, and so does its passenger; but a passenger goes alone."""
    if actor.behind:
        get_down(fight, actor)
    for one in fight.crew(actor):
        fight.give(one, "withdrawn")
        fight.change(one, yielded=not gets_away)
    if gets_away:
        fight.note("withdraw", f"{actor.name} withdraws from the fight, and escapes.", actor, escaped=True)
    else:
        fight.note("withdraw", f"{actor.name} yields, and is a prisoner.", actor, yielded=True)
