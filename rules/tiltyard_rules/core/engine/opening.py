"""The driver that lists the mover's rolls up to its attack, supposing that all before it goes the mover's way."""

from collections.abc import Collection
from contextlib import suppress

from ..state.dice import Roll
from ..state.encounter import Encounter
from .choices import Ask
from .combat import Call, Combat


def opening_rolls(encounter: Encounter, call: Call[object], movers: Collection[str]) -> list[Roll]:
    fight = _Hopeful(encounter, movers)
    with suppress(_Attacked):
        call(fight)
    fight.close()
    return fight.rolls


class _Attacked(Exception):
    pass


class _Hopeful(Combat):
    def __init__(self, encounter: Encounter, movers: Collection[str]) -> None:
        super().__init__(encounter)
        self.rolls: list[Roll] = []
        self._movers = movers

    def _rolled(self, dice: Roll) -> int:
        if dice.by and dice.by.id not in self._movers:
            return dice.read([1] * dice.count)
        if dice.name not in self.ruleset.reactions:
            self.rolls.append(dice)
        if dice.name == "attack":
            raise _Attacked
        return dice.read([dice.sides] * dice.count)

    def _chosen(self, ask: Ask) -> str:
        return ask.default
