"""[goals] What a side is fighting for, and how much of a hurry that puts it in."""

from attrs import evolve

from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.goals import Goal
from ..state.verdict import goals_in_force
from ..turns.goals import runners

_DARING = 3  # on every so many rounds, all of a side go in together
_PATIENT = 1  # rounds before any of them dares
_EVERY_ROUND = 2  # the most that they dare on the others
_RESTLESS = 20  # rounds that double the urgency of the others
_AT_THE_LAST = 6  # the urgency that is added when the enemy is about to have held out
_IN_PURSUIT = 3  # the urgency while an enemy has somewhere to reach


class Aims:
    def __init__(self, encounter: Encounter, actor: Combatant) -> None:
        self._round = encounter.progress.round
        goals = [goal for goal in goals_in_force(encounter) if _is_open(encounter, goal)]
        self.carriages = {goal.who for goal in goals if _names_a_carriage(encounter, goal)}
        if self.carriages:
            goals = [_for_its_driver(encounter, goal) if goal.who in self.carriages else goal for goal in goals]
        self.ours = [goal for goal in goals if goal.side == actor.side]
        self.theirs = [goal for goal in goals if goal.side != actor.side]
        self.prized = {goal.who for goal in goals if goal.who}  # on either side: the fight turns on these
        self._to_reach = [goal for goal in goals if goal.kind == "reach"]
        self.jousting = {goal.side for goal in goals if goal.kind == "unhorse"}
        self.to_hold = _rounds_left(self.ours, self._round)  # None unless it wins by holding out
        self.to_spare = _rounds_left(self.theirs, self._round)  # likewise, before the enemy does
        self.urgency = self._urgency()
        self.daring = self._daring()

    def is_bound(self, one: Combatant) -> bool:
        """Whether it has somewhere to reach."""
        return any(goal.side == one.side and goal.who in (None, one.id) for goal in self._to_reach)

    def ward_of(self, one: Combatant) -> str | None:
        """The runner whom it escorts, if its side has one."""
        return next((goal.who for goal in self._to_reach if goal.side == one.side and goal.who != one.id), None)

    def _urgency(self) -> float:
        """What coming to blows is multiplied by. It grows, so that two careful sides do not wait for ever."""
        if self.has_time_on_its_side:
            return 1
        urgency = 1 + self._round / _RESTLESS
        if self.to_spare is not None:
            urgency += _AT_THE_LAST / max(1, self.to_spare)
        if any(goal.kind == "reach" for goal in self.theirs):
            return max(urgency, _IN_PURSUIT)
        return urgency

    def _daring(self) -> float:
        """What may be added to that. The most comes only now and then, so that all of a side go in together."""
        if self.has_time_on_its_side:
            return 0
        waited = max(0, self._round - _PATIENT)
        return min(waited, _EVERY_ROUND) if self._round % _DARING else waited

    @property
    def has_time_on_its_side(self) -> bool:
        return self.to_hold is not None and (self.to_spare is None or self.to_hold <= self.to_spare)


def _is_open(encounter: Encounter, goal: Goal) -> bool:
    return goal not in encounter.progress.failed and (goal.kind != "reach" or bool(runners(encounter, goal)))


def _names_a_carriage(encounter: Encounter, goal: Goal) -> bool:
    named = encounter.combatants.get(goal.who or "")
    return named is not None and encounter.book.is_carriage(named)


def _for_its_driver(encounter: Encounter, goal: Goal) -> Goal:
    """[carriage] The goal falls to whoever holds the reins, or could take them."""
    drivers = (id for id in encounter[goal.who or ""].aboard if encounter[id].takes_turns)
    return evolve(goal, who=next(drivers, goal.who))


def _rounds_left(goals: list[Goal], now: int) -> int | None:
    return min([goal.rounds - now for goal in goals if goal.rounds], default=None)
