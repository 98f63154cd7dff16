"""[tilt] A ruleset's own `attack` in two halves: up to its roll to hit, and from there on.

A function cannot be stopped halfway, so it is run twice. The first run rolls real dice and changes nothing. The second
is given the same results, and tells only what is new. Any choice takes its default.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..basics.values import Json
from ..engine.choices import Ask
from ..engine.combat import Call, Combat, bound, rule
from ..state.combatant import Combatant
from ..state.dice import Roll
from ..state.encounter import Encounter
from .aims import Blow


class _Made(NamedTuple):
    name: str
    by: str | None
    result: int


def split_at_its_roll(fight: Combat, blow: Blow) -> Call[bool]:
    rehearsal = _Rehearsal(fight, blow)
    with suppress(_Rolled):
        fight.ruleset.attack(rehearsal, blow.attack)
    return bound(_take_effect, blow, tuple(rehearsal.made))


@rule
def _take_effect(fight: Combat, blow: Blow, made: tuple[_Made, ...]) -> bool:
    sequel = _Sequel(fight, blow, made)
    fight.ruleset.attack(sequel, blow.attack)
    return sequel.hit


class _Rolled(Exception):
    pass


class _Half(Combat):
    """Its dice are those of the fight that it is a part of, with the aims counted in."""

    def __init__(self, fight: Combat, blow: Blow, start: Encounter) -> None:
        super().__init__(start)
        self._fight = fight
        self._blow = blow

    def roll(self, dice: Roll) -> int:
        return self._rolled(dice)

    def _rolled(self, dice: Roll) -> int:
        attack = self._blow.attack
        effects = {attack.by: self._blow.aiming, attack.target: self._blow.sitting}
        for effect in effects.get(dice.by.id, ()) if dice.by else ():
            if dice.name in effect.rolls:
                dice = self.ruleset.modified(dice, effect)
        return self._fight.roll(dice)

    def _chosen(self, ask: Ask) -> str:
        return ask.default


class _Rehearsal(_Half):
    def __init__(self, fight: Combat, blow: Blow) -> None:
        super().__init__(fight, blow, fight.encounter)
        self.made: list[_Made] = []

    def roll(self, dice: Roll) -> int:
        self.made.append(_Made(dice.name, dice.by.id if dice.by else None, super().roll(dice)))
        if dice.name == "attack":
            raise _Rolled
        return self.made[-1].result

    def note(self, kind: str, text: str, *about: Combatant, **fields: Json) -> None:
        self._fight.note(kind, text, *about, **fields)


class _Sequel(_Half):
    def __init__(self, fight: Combat, blow: Blow, made: Sequence[_Made]) -> None:
        super().__init__(fight, blow, fight._began)
        self.hit = False
        self._made = list(made)
        self._is_new = False

    def __getitem__(self, id: str) -> Combatant:
        return self._fight[id]

    @property
    def encounter(self) -> Encounter:
        return self._fight.encounter

    def roll(self, dice: Roll) -> int:
        this = dice.name, dice.by.id if dice.by else None
        earlier = next((made for made in self._made if (made.name, made.by) == this), None)
        if earlier is None:
            return super().roll(dice)
        self._made.remove(earlier)
        self._is_new = self._is_new or dice.name == "attack"
        return earlier.result

    def note(self, kind: str, text: str, *about: Combatant, **fields: Json) -> None:
        if self._is_new:
            self._fight.note(kind, text, *about, **fields)

    def tally(self, what: str, who: str, amount: int = 1) -> None:
        self.hit = self.hit or (what, who) == ("hit", self._blow.attack.target)
        self._fight.tally(what, who, amount)

    def work_out(self, ids: Sequence[str], name: str, value: Callable[[], object]) -> None:
        self._fight.work_out(ids, name, value)

    def _read(self, id: str, name: str, began: object) -> object:
        return self._fight._read(id, name, began)

    def _write(self, id: str, name: str, value: object) -> None:
        self._fight._write(id, name, value)
