"""The driver that answers each roll with every result, weighted: exact odds from the rules themselves."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from .dice import Roll
from .procedure import Ask, Call, Procedure, Tally

Tallies: TypeAlias = Mapping[tuple[str, str], float]


class OverBudget(Exception):
    """Working the odds out would take more steps than allowed."""


class _Branch(NamedTuple):
    reply: object
    chance: float
    tallies: Tallies  # expected, given this reply


def forecast(call: Call[object], budget: int) -> Tallies:
    """For each (what, who): the mean damage, or the chance of anything else. Every choice takes its default."""
    return _mixed([(branch.chance, branch.tallies) for branch in _Walk(budget).branches(call)])


def opening_rolls(call: Call[object]) -> list[Roll]:
    """The first roll of each kind up to the attack, supposing that each one before it goes well."""
    rolls: list[Roll] = []

    def follow(procedure: Procedure[object]) -> object:
        reply: object = None
        while not (rolls and rolls[-1].name == "attack"):
            try:
                step = procedure.send(reply)
            except StopIteration as end:
                return end.value
            reply = None
            if isinstance(step, Roll):
                rolls.append(step)
                reply = step.read([step.sides] * step.count)
            elif isinstance(step, Ask):
                reply = step.default
            elif isinstance(step, Call):
                reply = follow(step.start())
        return None

    follow(call.start())
    return rolls


def _joined(earlier: Tallies, later: Tallies) -> Tallies:
    """Two stretches of one story. Given what each returned, they are independent."""
    if not earlier or not later:
        return earlier or later
    both = dict(earlier)
    for key, value in later.items():
        before = both.get(key, 0.0)
        both[key] = before + value if key[0] == "damage" else before + value - before * value
    return both


def _mixed(stories: Iterable[tuple[float, Tallies]], whole: float = 1.0) -> Tallies:
    mean: dict[tuple[str, str], float] = {}
    for chance, tallies in stories:
        share = chance / whole
        for key, value in tallies.items():
            mean[key] = mean.get(key, 0.0) + share * value
    return mean


class _Walk:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.known: dict[Call[object], list[_Branch]] = {}

    def branches(self, call: Call[object]) -> list[_Branch]:
        """Each value that a call can return."""
        if (found := self.known.get(call)) is None:
            found = self.known[call] = self._explore(call)
        return found

    def _explore(self, call: Call[object]) -> list[_Branch]:
        endings: dict[object, list[tuple[float, Tallies]]] = {}
        # A generator cannot be forked, so each branch starts it afresh and repeats the replies that led there.
        pending: list[tuple[tuple[object, ...], float, Tallies]] = [((None,), 1.0, {})]
        while pending:
            replies, chance, tallies = pending.pop()
            procedure = call.start()
            self._spend(len(replies))
            try:
                for reply in replies:
                    step = procedure.send(reply)
                while True:
                    reply = None
                    if isinstance(step, Tally):
                        tallies = _joined(tallies, {(step.what, step.who): step.amount})
                    elif isinstance(step, Ask):
                        reply = step.default
                    elif isinstance(step, Roll | Call):
                        first, *others = self.branches(step) if isinstance(step, Call) else self._results(step)
                        pending += [
                            ((*replies, b.reply), chance * b.chance, _joined(tallies, b.tallies)) for b in others
                        ]
                        reply, chance, tallies = first.reply, chance * first.chance, _joined(tallies, first.tallies)
                    replies = (*replies, reply)
                    self._spend(1)
                    step = procedure.send(reply)
            except StopIteration as end:
                if chance:
                    endings.setdefault(end.value, []).append((chance, tallies))
        return [
            _Branch(value, whole := sum(chance for chance, _ in stories), _mixed(stories, whole))
            for value, stories in endings.items()
        ]

    def _results(self, roll: Roll) -> list[_Branch]:
        self._spend(roll.count * roll.count // 8)
        return [_Branch(result, chance, {}) for result, chance in roll.chances().items()]

    def _spend(self, steps: int) -> None:
        self.budget -= steps
        if self.budget < 0:
            raise OverBudget
