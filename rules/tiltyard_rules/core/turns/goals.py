"""[goals] Noting each goal as it is met, be it in truth or only as it looks without those who are hidden."""

from collections.abc import Sequence

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import mid_sentence
from ..riding.reins import led_by
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.goals import Claim, Goal
from ..state.subjects import subject
from ..state.verdict import contenders


def _fighters(encounter: Encounter, side: str) -> list[Combatant]:
    return [one for one in contenders(encounter) if one.side == side]


def runners(encounter: Encounter, goal: Goal) -> list[Combatant]:
    """Those still fighting whom a `reach` waits for."""
    named = [encounter.combatants.get(goal.who)] if goal.who else _fighters(encounter, goal.side)
    return [one for one in named if one and one.fighting and one.side == goal.side]


def arrived(encounter: Encounter, goal: Goal, one: Combatant) -> bool:
    return any(area.holds(one.at) for area in goal.areas(encounter.field))


def enemy_riders(encounter: Encounter, goal: Goal) -> list[Combatant]:
    return [one for one in encounter.combatants.values() if one.rides and one.fighting and one.side != goal.side]


def defeated(encounter: Encounter, goal: Goal) -> list[Combatant]:
    """[defeat] Its `who`, once out, routed or a prisoner. For a troop, its members."""
    if goal.who is None or goal.who not in encounter:
        return []
    quarry = encounter[goal.who]
    return encounter.acting(goal.who) if quarry.out or quarry.yielded or quarry.routed else []


def goals_out_of_reach(encounter: Encounter) -> tuple[Goal, ...]:
    met = {claim.goal for claim in encounter.progress.claims}
    return tuple(goal for goal in encounter.goals if goal not in met and _is_lost(encounter, goal))


def _is_lost(encounter: Encounter, goal: Goal) -> bool:
    """A quarry has escaped, or a runner is dead or has left. Only a carriage is lost for being put out."""
    if goal.who is None or goal.who not in encounter:
        return False
    named = encounter[goal.who]
    if goal.kind == "defeat":
        return named.escaped
    return named.withdrawn or named.dead or (named.out and encounter.book.is_carriage(named))


def how_failed(encounter: Encounter, goal: Goal, id: str) -> str:
    if goal.kind == "defeat":
        return f"{subject(encounter, id, 'has')} escaped"
    return f"{encounter[id].name} can no longer reach {goal.area}"


def how_met(encounter: Encounter, met: Sequence[Goal]) -> str:
    goal = met[0]
    if any(other.side != goal.side for other in met):
        jousted = all(one.kind == "unhorse" for one in met)
        return "No one is left in the saddle" if jousted else "Rival goals are met at once"
    if goal.kind == "defeat" and goal.who:
        return f"The side has defeated {mid_sentence(encounter[goal.who].name)}"
    if goal.kind == "reach":
        return f"{subject(encounter, goal.who, 'has') if goal.who else 'The whole side has'} reached {goal.area}"
    return f"The side has held out through round {goal.rounds}" if goal.rounds else "No enemy is left in the saddle"


def with_riders_noted(encounter: Encounter) -> Encounter:
    """Who has been in the saddle, for as long as a goal asks."""
    progress = encounter.progress
    mounted = []
    if any(goal.kind == "unhorse" for goal in encounter.goals):
        mounted = [one.id for one in encounter.combatants.values() if one.rides or one.id in progress.mounted]
    now = tuple(sorted(mounted))
    return encounter if now == progress.mounted else encounter.at(replace(progress, mounted=now))


def with_claims(encounter: Encounter, turn_of: Combatant | None, round_over: bool) -> Encounter:
    """After a change, which may be the end of someone's turn or of the round."""
    progress = encounter.progress
    if not progress.round or not (encounter.goals or progress.claims or progress.mounted):
        return encounter
    encounter = with_riders_noted(encounter)
    claims = [claim for claim in progress.claims if claim.goal in encounter.goals]
    made = {evolve(claim, moment=0) for claim in claims}
    moment = claims[-1].moment + 1 if claims else 0
    for goal in encounter.goals:
        by, but_for = _for_and_against(encounter, goal, turn_of, round_over)
        if by and all(one.hidden for one in but_for):
            claim = Claim(goal, moment=0, by=_ids(by) if all(one.hidden for one in by) else (), but_for=_ids(but_for))
            if claim not in made:
                claims.append(evolve(claim, moment=moment))
    if tuple(claims) == progress.claims:
        return encounter
    return encounter.at(replace(encounter.progress, claims=tuple(claims)))


def _for_and_against(
    encounter: Encounter, goal: Goal, turn_of: Combatant | None, round_over: bool
) -> tuple[Sequence[Combatant], Sequence[Combatant]]:
    """Those of whom any one meets the goal now, and those of whom any one keeps it from being met."""
    progress = encounter.progress
    if goal.kind == "reach" and turn_of:
        due = runners(encounter, goal)
        movers = encounter.acting(turn_of.id)
        moved = {id for one in movers for id in one.body.seats}
        moved |= {mount.id for one in movers for mount in led_by(encounter, one)}
        return [one for one in due if one.id in moved], [one for one in due if not arrived(encounter, goal, one)]
    if goal.kind == "hold" and round_over and progress.round >= (goal.rounds or 0):
        return _fighters(encounter, goal.side), ()
    if goal.kind == "defeat":
        return defeated(encounter, goal), ()
    if goal.kind == "unhorse":
        own = _fighters(encounter, goal.side)
        thrown = [encounter[id] for id in progress.mounted if encounter[id].side != goal.side]
        # A side that was in the open when last judged may have fallen in this same pass.
        if goal.side in (progress.sides or ()) or not all(one.hidden for one in own):
            return thrown, enemy_riders(encounter, goal)
        if not all(one.hidden for one in thrown):
            return own, enemy_riders(encounter, goal)
    return (), ()


def _ids(combatants: Sequence[Combatant]) -> tuple[str, ...]:
    return tuple(sorted(one.id for one in combatants))
