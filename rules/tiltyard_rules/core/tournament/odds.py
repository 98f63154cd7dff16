"""[aim] The exact chance of each way that a pass can go, for each aim against each."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.values import Scalar
from ..engine.branches import Tallies
from ..engine.combat import Combat, bound
from ..engine.estimate import estimate
from ..engine.odds import OverBudget, forecast
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.dice import Figure, Roll, Total
from ..state.encounter import Encounter, Progress
from ..state.field import Field
from ..state.tournament import AIMS, Aim, Lists
from .aims import PassResult
from .lists import runs_of
from .passes import come_down_the_lists, cross_lances

if TYPE_CHECKING:
    from ..ruleset import Ruleset

Chances: TypeAlias = Mapping[tuple[Aim, Aim], Mapping[PassResult, float]]  # by the first rider's aim and the second's

_PAIRS = tuple(product(AIMS, AIMS))
_EITHER = tuple(product((False, True), (False, True)))
_OUTCOMES = tuple(PassResult(hits, falls, outs) for hits, falls, outs in product(_EITHER, _EITHER, _EITHER))
_ANY_PAIR = Roll("aims", None, len(_PAIRS), Total(), Figure.of(1, "each pair of aims alike", "aim"))
_ANY_FIELD = Field(width=200, height=200)
_ENDS = (50, 100), (150, 100)
_MOST_STEPS = 300_000
_WORK = 60_000  # what they are reckoned to cost, so that a server does not work them out where others must wait


class Pairing(NamedTuple):
    """Two riders, with nothing that does not bear on a pass: so like knights are one, wherever they are."""

    ruleset: "Ruleset"
    book: Book
    lance: str
    lane: float
    sheets: tuple[Combatant, ...]

    @staticmethod
    def of(encounter: Encounter, riders: tuple[str, str]) -> "Pairing":
        tournament = encounter.tournament
        assert tournament
        sheets = [*_nameless(encounter, riders[0], "first"), *_nameless(encounter, riders[1], "second")]
        return Pairing(encounter.ruleset, encounter.book, tournament.lance, tournament.lists.lane, tuple(sheets))

    def unhurt(self) -> "Pairing":
        return self._replace(sheets=tuple(one.damaged(dict.fromkeys(one.damage, 0)) for one in self.sheets))


def _nameless(encounter: Encounter, id: str, alias: str) -> Iterator[Combatant]:
    rider, mount = encounter.pair(encounter[id])
    body = replace(mount.body, seats=(f"{alias} mount", alias), at=(0, 0), heading=0)
    specs = encounter.ruleset.almanac.sheet
    for one, name in zip((mount, rider), body.seats, strict=True):
        usual = {
            word: default
            for word in encounter.ruleset.tilting.uncounted
            if word in one.extra and isinstance(default := specs[word].default, Scalar)
        }
        whose = {"id": name, "name": name, "side": alias, "player": None, "art": None, "autopilot": False}
        yield one.noting(**usual).but(**whose, body=body, orders="ask", initiative=None, task=None)


@lru_cache(maxsize=1024)
def chances_in(pairing: Pairing, *, roughly: bool = False) -> Chances | None:
    """None if they would take too much working out. A choice other than the aim takes its default."""
    spend(_WORK)
    cast = {one.id: one for one in pairing.sheets}
    encounter = Encounter(pairing.ruleset, pairing.book, _ANY_FIELD, cast, None, Progress())
    work_out = estimate if roughly else forecast
    try:
        tallies = work_out(encounter, bound(_any_pass, pairing.lance, pairing.lane), _MOST_STEPS)
    except OverBudget:
        return None
    return {aims: _given(aims, tallies) for aims in _PAIRS}


def _given(aims: tuple[Aim, Aim], tallies: Tallies) -> dict[PassResult, float]:
    """The tallies have each pair of aims as likely as any other."""
    chances = {outcome: tallies.get((str(outcome), str(aims)), 0) for outcome in _OUTCOMES}
    return {outcome: chance * len(_PAIRS) for outcome, chance in chances.items() if chance}


def _any_pass(fight: Combat, lance: str, lane: float) -> None:
    """Every pair of aims in one go, since they have most of their working in common."""
    first = fight["first"]
    second = fight["second"]
    for rider, run in zip((first, second), runs_of(Lists(*_ENDS, lane), passes_run=0), strict=True):
        come_down_the_lists(fight, rider, run, lance)
    aims = _PAIRS[fight.roll(_ANY_PAIR) - 1]
    fight.tally(str(cross_lances(fight, first, second, aims, lance)), str(aims))


def turned(chances: Chances) -> Chances:
    """As the second rider has them."""
    return {
        (other, aim): {outcome.turned(): chance for outcome, chance in outcomes.items()}
        for (aim, other), outcomes in chances.items()
    }


def total(chances: Iterable[float]) -> float:
    return round(sum(chances), 12)
