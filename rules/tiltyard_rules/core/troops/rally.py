"""[rally] Putting heart back into a troop."""

from collections.abc import Sequence

from ..basics.text import meters, mid_sentence
from ..basics.values import Illegal
from ..engine.combat import Combat, bound, rule
from ..engine.plan import Maneuver, Plan
from ..geometry.plane import SLACK
from ..maneuvers.common import plan_deed
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from ..state.troop import morale_of, nerve_of, quarters_lost
from .nerve import roll_for_nerve, set_nerve, tell

_BEYOND_RALLYING = 2  # quarters lost


def is_beyond_rallying(members: Sequence[Combatant]) -> bool:
    return nerve_of(members) == "routed" and quarters_lost(members) >= _BEYOND_RALLYING


def _of_a_wavering_troop(encounter: Encounter, actor: Combatant, member: Combatant) -> None:
    if member.troop is None:
        raise Illegal(f"Only a troop can be rallied, and {member.name} is in none.", "rally")
    name = mid_sentence(encounter.troops[member.troop].name)
    if member.side != actor.side:
        raise Illegal(f"Only a friend can rally {name}.", "rally")
    if not member.fighting:
        raise Illegal(f"{member.name} is out of the fight.", "rally")
    members = encounter.members(member.troop)
    if nerve_of(members) == "firm":
        raise Illegal(f"There is no need to rally {name}: only the shaken and the routed can be.", "rally")
    if is_beyond_rallying(members):
        raise Illegal(f"No one can rally {name}: half are lost, and the rest are running.", "rally")


def _plan(turn: Turn) -> Plan:
    encounter = turn.encounter
    assert turn.target.troop
    troop = encounter.troops[turn.target.troop]
    gap = min(encounter.gap(turn.arrived, one) for one in encounter.members(troop.id) if one.fighting)
    farthest = encounter.book.troops.rally_range
    if turn.actor.troop != troop.id and gap > farthest + SLACK:
        text = f"The nearest of {mid_sentence(troop.name)} is {meters(gap)} away"
        raise Illegal(f"{text}, and a rallying cry carries {meters(farthest)}.", "rally")
    return plan_deed(turn, bound(rally, turn.actor, troop.id))


@rule
def rally(fight: Combat, caller: Combatant, troop: str) -> None:
    """A success is one step back toward firmness, and a failure does nothing. The fearless need no roll."""
    members = fight.members(troop)
    name = fight[troop].name
    fight.note("rally", f"{caller.name} calls on {mid_sentence(name)} to rally.", caller, fight[troop], target=troop)
    if morale_of(members) != "fearless" and roll_for_nerve(fight, troop, "rally") < 1:
        tell(fight, troop, "rally", f"{name}: not rallied.")
    elif nerve_of(members) == "routed":
        set_nerve(fight, members, "shaken")
        tell(fight, troop, "rally", f"{name}: no longer running, but still shaken.")
    else:
        set_nerve(fight, members, "firm")
        tell(fight, troop, "rally", f"{name}: rallied.")


RALLY = Maneuver(
    has_occasion=lambda encounter: bool(encounter.troops),
    label="Rally",
    about="Call on a shaken or routed troop to take heart.",
    plan=_plan,
    aim=_of_a_wavering_troop,
)
