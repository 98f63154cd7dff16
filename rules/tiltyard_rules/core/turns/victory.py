"""Who has won."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import asdict
from msgspec.structs import replace

from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event
from ..state.goals import Goal
from ..state.verdict import contenders, decision, goals_failed, goals_met, sides_beaten
from ..tournament.bouts import reviewed
from ..tournament.entrants import name_of
from .goals import goals_out_of_reach, how_failed, how_met, with_claims


class Verdict(NamedTuple):
    decided: bool
    victor: str | None
    met: Sequence[Goal]
    failed: Sequence[Goal]
    how: str  # the goals were met, if any were
    champion: str | None = None  # by name

    def announced(self, victors: str | None) -> Event:
        """Given what people call the side that has won."""
        if self.champion:
            return event("victory", f"{self.champion} is the champion of the tournament.", side=self.victor)
        if not self.met:
            undecided = "No side has won." if self.failed else "No one is left fighting."
            text = f"The field belongs to {victors}." if self.victor else undecided
            return event("victory", text, side=self.victor)
        result = f"Victory for {victors}" if self.victor else "It is a draw"
        return event("victory", f"{result}. {self.how}.", side=self.victor, goals=[asdict(goal) for goal in self.met])


def verdict(encounter: Encounter) -> Verdict:
    """As it was last judged."""
    met = goals_met(encounter)
    champion = encounter.tournament.champion if encounter.tournament else None
    return Verdict(
        decided=encounter.progress.decided,
        victor=encounter.progress.victor,
        met=met,
        failed=goals_failed(encounter),
        how=how_met(encounter, met) if met else "",
        champion=name_of(encounter, champion) if champion else None,
    )


def judged(
    encounter: Encounter, events: list[Event], turn_of: Combatant | None = None, round_over: bool = False
) -> Encounter:
    """[victory, goals] Announce it once when a goal is met, or one side alone is still in the fight."""
    if encounter.tournament:
        return _judged_in_the_lists(reviewed(encounter, events), events)
    encounter = _with_failures(with_claims(encounter, turn_of, round_over), events)
    progress = encounter.progress
    people = contenders(encounter)
    sides = tuple(sorted({one.side for one in people if one.side and not one.hidden}))
    decided, victor = decision({one.side for one in people} - sides_beaten(encounter), goals_met(encounter))
    if (decided, victor, sides) == (progress.decided, progress.victor, progress.sides):
        return encounter
    encounter = encounter.at(replace(progress, decided=decided, victor=victor, sides=sides))
    if decided and (decided, victor) != (progress.decided, progress.victor):
        events.append(verdict(encounter).announced(victor))
    return encounter


def _judged_in_the_lists(encounter: Encounter, events: list[Event]) -> Encounter:
    """[bracket] A champion decides it, for that one's side."""
    progress = encounter.progress
    champion = encounter.tournament.champion if encounter.tournament else None
    decided = champion is not None
    victor = encounter[champion].side if champion and champion in encounter else None
    if (decided, victor) == (progress.decided, progress.victor):
        return encounter
    encounter = encounter.at(replace(progress, decided=decided, victor=victor))
    if decided:
        events.append(verdict(encounter).announced(victor))
    return encounter


def _with_failures(encounter: Encounter, events: list[Event]) -> Encounter:
    """[goals] Each is announced once."""
    failed = goals_out_of_reach(encounter) if encounter.goals else ()
    if failed == encounter.progress.failed:
        return encounter
    for goal in failed:
        if goal.who and goal not in encounter.progress.failed:
            named = encounter[goal.who]
            text = f"A goal has failed: {how_failed(encounter, goal, goal.who)}."
            failure = event("goal_failed", text, [named], goal=asdict(goal))
            if all(one.hidden for one in encounter.combatants.values() if one.side == goal.side):
                failure = replace(failure, secret_of=failure.secret_of | {goal.side})
            events.append(failure)
    return encounter.at(replace(encounter.progress, failed=failed))
