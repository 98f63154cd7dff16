"""[mixing] How autopilot shares out its aims: so that a rival who knew the shares could make the least of them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ..basics.budget import spend
from ..geometry.plane import SLACK
from ..state.catalog import Book
from ..state.encounter import Encounter
from ..state.tournament import AIMS, Aim
from .aims import gain
from .bouts import under_way
from .odds import Chances, Pairing, chances_in, turned

Shares: TypeAlias = Sequence[float]  # one for each aim

_EVEN = (1 / 3, 1 / 3, 1 / 3)
_TIES_FORESEEN = 8  # passes of a tie that are played out; after them it is taken as even


class Standing(NamedTuple):
    lead: int
    passes_left: int  # with the coming one; 0 or less in a tie that has gone on


class Strategy:
    """The first rider's, through a whole bout in which every pass has the same odds."""

    def __init__(self, book: Book, chances: Chances) -> None:
        self._ways = {
            aims: [(outcome, chance, gain(book, aims, outcome)) for outcome, chance in outcomes.items()]
            for aims, outcomes in chances.items()
        }
        self._worths: dict[Standing, float] = {}
        self._shares: dict[Standing, Shares] = {}

    def worth_of(self, aims: tuple[Aim, Aim], standing: Standing) -> float:
        """The chance of winning the bout with these aims, if both play their best from then on."""
        spend(len(self._ways[aims]))
        worth = 0.0
        for outcome, chance, gained in self._ways[aims]:
            lead = standing.lead + gained
            wins = outcome.decides(lead, is_last=standing.passes_left <= 1)
            if wins is None:
                worth += chance * self.worth(Standing(lead, standing.passes_left - 1))
            elif wins:
                worth += chance
        return worth

    def worth(self, standing: Standing) -> float:
        if standing.passes_left <= -_TIES_FORESEEN:
            return 0.5
        if standing not in self._worths:
            answers = self._against_each_answer(standing)
            self._worths[standing] = _assured(_safest(answers), answers)
        return self._worths[standing]

    def shares(self, standing: Standing) -> Shares:
        if standing not in self._shares:
            self._shares[standing] = _safest(self._against_each_answer(standing))
        return self._shares[standing]

    def _against_each_answer(self, standing: Standing) -> list[Shares]:
        return [[self.worth_of((aim, answer), standing) for aim in AIMS] for answer in AIMS]


def _assured(shares: Shares, answers: Sequence[Shares]) -> float:
    """What these shares are worth against the best answer to them."""
    return min(sum(share * worth for share, worth in zip(shares, worths, strict=True)) for worths in answers)


def _safest(answers: Sequence[Shares]) -> Shares:
    """The best shares lie where two of these hold: that some aim has none, or that two answers are as good."""
    unused: list[Shares] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    alike = [[a - b for a, b in zip(one, other, strict=True)] for one, other in combinations(answers, 2)]
    corners = [_meeting(one, other) for one, other in combinations([*unused, *alike], 2)]
    return max([_EVEN, *filter(None, corners)], key=lambda shares: _assured(shares, answers))


def _meeting(one: Shares, other: Shares) -> Shares | None:
    """The shares that make both of two weighted sums 0, if there are any: their cross product, scaled."""
    product = [one[i] * other[j] - one[j] * other[i] for i, j in ((1, 2), (2, 0), (0, 1))]
    whole = sum(product)
    if abs(whole) < SLACK**2:
        return None
    shares = [part / whole for part in product]
    return shares if min(shares) >= 0 else None


@lru_cache(maxsize=1024)
def strategy_in(pairing: Pairing, for_the_first: bool) -> Strategy | None:
    chances = chances_in(pairing, roughly=True)
    if chances is None:
        return None
    return Strategy(pairing.book, chances if for_the_first else turned(chances))


def standing_of(encounter: Encounter, id: str) -> Standing:
    tournament, bout = under_way(encounter)
    first, second = bout.score
    lead = first - second if id == bout.riders[0] else second - first
    return Standing(lead, passes_left=max(1, tournament.passes - len(bout.passes)))


def mix(encounter: Encounter, id: str) -> Mapping[str, float]:
    """For a rider in the current bout. It goes by the score, and by the two as they would be unhurt."""
    _, bout = under_way(encounter)
    first, second = sorted(bout.riders)  # so that two who meet again, the other way round, are worked out once
    strategy = strategy_in(Pairing.of(encounter, (first, second)).unhurt(), for_the_first=id == first)
    shares = strategy.shares(standing_of(encounter, id)) if strategy else _EVEN
    whim = encounter.book.tournament.aim_whim
    return {aim: round((1 - whim) * share + whim / len(AIMS), 6) for aim, share in zip(AIMS, shares, strict=True)}
