"""Why a side loses: who is the first of it to fall, and to what."""

from collections import Counter, defaultdict

from attrs import frozen

from tiltyard_rules.core import UNARMED, Encounter, spoken
from tiltyard_rules.values import Outcome

_MOST = 3  # of a side, who are named


@frozen
class FirstFall:
    who: str
    share: float  # of the side's defeats
    by: str | None  # who most often did most of the harm
    weapon: str | None
    text: str


class Losses:
    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._victors = Counter[str]()
        self._causes: defaultdict[str, Counter[tuple[str, str] | None]] = defaultdict(Counter)  # by who fell

    def add(self, outcome: Outcome) -> None:
        if outcome.victor is None:
            return
        self._victors[outcome.victor] += 1
        for who, cause in outcome.first_falls:
            if who in self._encounter and self._encounter[who].side != outcome.victor:
                self._causes[who][cause] += 1

    def first_falls(self) -> dict[str, list[FirstFall]]:
        """The likeliest first. A side may also lose with no one fallen, so its shares need not add up to 1."""
        by_side: defaultdict[str, list[FirstFall]] = defaultdict(list)
        for who in sorted(self._causes, key=lambda who: (-self._causes[who].total(), who)):
            by_side[self._encounter[who].side or ""].append(self._first_fall(who))
        return {side: falls[:_MOST] for side, falls in sorted(by_side.items())}

    def _first_fall(self, who: str) -> FirstFall:
        one = self._encounter[who]
        causes = self._causes[who]
        share = causes.total() / (self._victors.total() - self._victors[one.side or ""])
        text = f"{one.name} falls first in {share:.0%} of them"
        cause = min(causes, key=lambda cause: (-causes[cause], cause or ("", "")))
        if cause is None:
            return FirstFall(who, share, by=None, weapon=None, text=f"{text}, most often to no enemy's blow.")
        by, weapon = cause
        enemy = self._encounter[by].name if by in self._encounter else "a newcomer"
        what = enemy if weapon == UNARMED else f"{enemy}'s {spoken(weapon)}"
        return FirstFall(who, share, by, weapon, f"{text}, most often to {what}.")
