"""[nerve] What a troop's rolls for nerve are worth, in fighters."""

from typing import NamedTuple

from ..basics.budget import spend
from ..riding.facing import Arc
from ..state.combatant import Combatant
from ..state.dice import Modifier
from ..state.encounter import Encounter
from ..state.troop import morale_of, nerve_of
from ..troops.nerve import Strain, can_break, nerve_roll, strain_on
from ..troops.rally import is_beyond_rallying
from ..troops.shock import dread_of, surprise_of

_SHAKEN = 0.2  # the share of its members that a troop is as good as without
_ROUTED = 0.8
_QUARTERS = 4


class Test(NamedTuple):
    """One roll, as it may go."""

    fails: float = 0  # the chance
    costs: float = 0  # in fighters, with the successes counted in


class Nerves:
    def __init__(self, known: Encounter) -> None:
        self._known = known
        self._tests: dict[tuple[str, Strain], Test] = {}

    def shock(self, troop: str, charger: Combatant, arc: Arc, is_set: bool) -> Test:
        """[shock]"""
        return self._test(troop, (*surprise_of(self._known.book, is_set, arc), *dread_of(self._known, charger)))

    def worn_by_a_loss(self, troop: str) -> float:
        """[losses] One member's share of the roll that the next quarter will call for."""
        quarter = Modifier(self._known.book.troops.losses_strain, "a quarter more", "strain")
        return self._test(troop, (quarter,)).costs * _QUARTERS / max(_QUARTERS, len(self._known.members(troop)))

    def rally(self, troop: str) -> float:
        """[rally] 0 for a troop that has no need of one, or is past it."""
        members = self._known.members(troop)
        nerve = nerve_of(members)
        if nerve == "firm" or is_beyond_rallying(members):
            return 0
        chances = {1: 1.0} if morale_of(members) == "fearless" else self._chances(troop, ())
        succeeds = sum([chance for result, chance in chances.items() if result > 0])
        share = _ROUTED - _SHAKEN if nerve == "routed" else _SHAKEN
        return succeeds * share * len([one for one in members if one.fighting])

    def _test(self, troop: str, more: Strain) -> Test:
        if (troop, more) not in self._tests:
            self._tests[troop, more] = self._tried(troop, more)
        return self._tests[troop, more]

    def _tried(self, troop: str, more: Strain) -> Test:
        members = self._known.members(troop)
        if not can_break(members):
            return Test()
        chances = self._chances(troop, more)
        fails = sum([chance for result, chance in chances.items() if result < 1])
        if nerve_of(members) == "shaken":
            share = fails * (_ROUTED - _SHAKEN)
        else:
            botches = fails - chances.get(0, 0)
            share = chances.get(0, 0) * _SHAKEN + botches * _ROUTED
        return Test(fails, share * len([one for one in members if one.fighting]))

    def _chances(self, troop: str, more: Strain) -> dict[int, float]:
        known = self._known
        members = known.members(troop)
        spend(60 + 4 * len(members))
        strain = strain_on(known.book, known.troops[troop], members)
        return dict(nerve_roll(known, troop, (*strain, *more)).chances())
