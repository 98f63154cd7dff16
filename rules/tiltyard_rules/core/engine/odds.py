"""The driver that answers each roll with every result, weighted: exact odds from the rules themselves.

Three things keep that quick, and no rule has to know of any of them:

- A rule's branches are remembered by its arguments and by the cells that it read.
- Stories of a rule that end with one result are merged, although they wrote different things.
- If something then reads a cell on which they disagreed, that cell keeps them apart from then on, and it starts again.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from ..basics.budget import OverWork, Share, spend
from ..state.dice import Handful, Roll, Scores
from ..state.encounter import Encounter
from .combat import Apart, Ask, Call, Combat
from .live import Cell
from .stories import Branch, Stories, Tallies, Unsettled, counted_together, merged
from .twins import Twins

T = TypeVar("T")
_State: TypeAlias = frozenset[tuple[Cell, object]]

_STEP = 3  # units of work
_STEPS_A_STORY = 4
_STEPS_A_RULE = 8
_EVERYTHING: Cell = ("", "everything")  # among the cells read, for a rule that looked at the whole field
_UNWRITTEN = object()


class OverBudget(Exception):
    """Working the odds out would take more steps than allowed."""


class Foreseen(NamedTuple):
    tallies: Tallies
    rolls: set[tuple[str, str]]  # all that could be made: by whom, and the roll's name


def forecast(encounter: Encounter, call: Call[object], steps: int) -> Tallies:
    """The tallies of `foresee`."""
    return foresee(encounter, call, steps).tallies


def foresee(
    encounter: Encounter, call: Call[object], steps: int, mover: str | None = None, counted: Sequence[str] = ()
) -> Foreseen:
    """Every choice takes its default. Raises `OverBudget`.

    A ride asks after every stop whether its `mover` is still in the saddle. To name them saves starting again for that.
    So it does to name those who are `counted` at the end, by their conditions.
    """
    kept_apart = [(id, "conditions") for id in counted]
    return Odds(encounter, [(mover, "seats"), *kept_apart] if mover else kept_apart).foreseen(call, steps)


class _NeedsSettling(Exception):
    def __init__(self, cell: Cell, unsettled: Unsettled) -> None:
        self.cell = cell
        self.rules = unsettled.rules(cell)


class _Table(dict[str, int]):
    """Such as a sheet's damage, in a form that can be part of a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class _Remembered:
    """The branches of one rule with one set of arguments, from each state that it has met."""

    def __init__(self) -> None:
        self.read: set[Cell] = set()
        self.branches: dict[_State, list[Branch]] = {}

    def state(self, cells: Mapping[Cell, object]) -> _State:
        """All that can matter to it. A cell that is missing is as it was when the fight began."""
        if _EVERYTHING in self.read:
            return frozenset(cells.items())
        return frozenset([(cell, cells[cell]) for cell in cells.keys() & self.read])

    def forget(self, cell: Cell) -> None:
        """Wherever it left this cell unsettled."""
        self.branches = {
            state: branches
            for state, branches in self.branches.items()
            if not any(isinstance(branch.written.get(cell), Unsettled) for branch in branches)
        }


class Odds(Combat):
    def __init__(self, encounter: Encounter, kept_apart: list[Cell]) -> None:
        super().__init__(encounter)
        self.rolls: set[tuple[str, str]] = set()
        self._stories = Stories({})
        self._remembered: defaultdict[Hashable, defaultdict[Hashable, _Remembered]]
        self._remembered = defaultdict(lambda: defaultdict(_Remembered))
        self._kept_apart: defaultdict[Hashable, list[Cell]] = defaultdict(kept_apart.copy)  # by rule
        self._results: dict[Handful, list[Branch]] = {}
        self._largest: dict[Scores, int] = {}

    def foreseen(self, call: Call[object], steps: int) -> Foreseen:
        """Once only."""
        try:
            with Share([steps * _STEP]):
                return Foreseen(self.tallies_of(call), self.rolls)
        except OverWork:
            raise OverBudget from None
        finally:
            self.close()

    def tallies_of(self, call: Call[object]) -> Tallies:
        self._stories = Stories({})
        branches, _ = self._settled(forecast, call)
        return merged(forecast, branches).tallies

    def close(self) -> None:
        """What it remembers names its combatants too."""
        super().close()
        self._remembered.clear()
        self._stories = Stories({})

    def _keep_apart(self, cell: Cell, rules: set[Hashable]) -> None:
        for rule in rules:
            if cell not in self._kept_apart[rule]:
                self._kept_apart[rule].append(cell)
            for remembered in self._remembered[rule].values():
                remembered.forget(cell)

    # The state

    def _read(self, cell: Cell, began: object) -> object:
        stories = self._stories
        stories.read.add(cell)
        value = stories.cells.get(cell, began)
        if type(value) is Unsettled:
            raise _NeedsSettling(cell, value)
        return value

    def _write(self, cell: Cell, value: object) -> None:
        stories = self._stories
        stories.cells[cell] = stories.written[cell] = _Table(value) if type(value) is dict else value

    @property
    def encounter(self) -> Encounter:
        self._stories.read.add(_EVERYTHING)
        self._cells = {cell: self._read(cell, None) for cell in self._stories.cells}
        return super().encounter

    def work_out(self, ids: Sequence[str], name: str, value: Callable[[], object]) -> None:
        """Hardly any rule reads where someone has landed, so the search waits until one does."""
        if any((id, name) in self._kept_apart[Combat.work_out] for id in ids):
            super().work_out(ids, name, value)
            return
        for id in ids:
            self._write((id, name), Unsettled(Combat.work_out, ()))

    def tally(self, what: str, who: str, amount: int = 1) -> None:
        self._stories.tally(what, who, amount)

    # Forks

    def _chosen(self, ask: Ask) -> str:
        return ask.default

    def _rolled(self, dice: Roll) -> int:
        stories = self._stories
        if stories.is_new:
            stories.fork(self._results_of(dice.handful))
            if dice.by:
                self.rolls.add((dice.by.id, dice.name))
        result = stories.take()
        assert isinstance(result, int)
        return result

    def apply(self, rule: Callable[..., T], arguments: tuple[object, ...], keywords: Mapping[str, object]) -> T:
        stories = self._stories
        if stories.is_new:
            stories.fork(self._branches_of(rule, arguments, keywords))
        return stories.take()  # type: ignore[return-value]  # it is what the rule returned

    def in_turn(self, steps: Sequence[Call[bool]]) -> bool:
        """The stories are merged after each step, so that a long line of them costs no more than its length."""
        stories = self._stories
        if stories.is_new:
            going_on = [Branch(result=True, chance=1.0, tallies={}, written={})]
            stopped: list[Branch] = []
            for step in steps:
                branches = self._continued(going_on, step) if going_on else []
                going_on = [branch for branch in branches if branch.result]
                stopped += [branch for branch in branches if not branch.result]
            stories.fork([*going_on, *stopped])
        return stories.take() is True

    def each_alone(self, steps: Sequence[Apart]) -> None:
        """A step is not explored if an earlier one was its twin."""
        stories = self._stories
        if stories.is_new:
            twins = Twins(self._began, stories.cells)
            outcomes = []
            for step in steps:
                branches = twins.branches_of(step)
                if branches is None:
                    branches, read = self._settled(Combat.each_alone, step.call)
                    stories.read |= read
                    if _EVERYTHING not in read:
                        twins.add(step, branches, read)
                outcomes.append(branches)
            stories.read |= twins.read
            stories.fork(counted_together(outcomes))
        stories.take()

    def _continued(self, so_far: list[Branch], step: Call[bool]) -> list[Branch]:
        def one_step_more(fight: Combat) -> bool:
            if self._stories.is_new:
                self._stories.fork(so_far)
            self._stories.take()
            return step(fight)

        branches, read = self._explore(Combat.in_turn, one_step_more)
        self._stories.read |= read
        return branches

    def _branches_of(
        self, rule: Callable[..., object], arguments: tuple[object, ...], keywords: Mapping[str, object]
    ) -> list[Branch]:
        caller = self._stories
        remembered = self._remembered[rule][(*arguments, *keywords.items())]
        branches = remembered.branches.get(remembered.state(caller.cells))
        if branches is None:
            branches, read = self._settled(rule, lambda fight: rule(fight, *arguments, **keywords))
            remembered.read |= read
            remembered.branches[remembered.state(caller.cells)] = branches
        caller.read |= remembered.read
        return branches

    def _settled(self, rule: Hashable, call: Call[object]) -> tuple[list[Branch], set[Cell]]:
        """As `_explore`. For a cell that was left unsettled inside this call, only this call starts again."""
        caller = self._stories
        while True:
            try:
                return self._explore(rule, call)
            except _NeedsSettling as needed:
                if type(caller.cells.get(needed.cell)) is Unsettled:
                    raise
                self._stories = caller
                self._keep_apart(needed.cell, needed.rules)

    def _explore(self, rule: Hashable, call: Call[object]) -> tuple[list[Branch], set[Cell]]:
        """Tells every story of a call from the present state. Also returns the cells that any of them read."""
        spend(_STEP * _STEPS_A_RULE)
        caller = self._stories
        stories = self._stories = Stories(caller.cells)
        kept_apart = self._kept_apart[rule]
        alike: defaultdict[Hashable, list[Branch]] = defaultdict(list)
        while stories.begin_next():
            spend(_STEP * _STEPS_A_STORY)
            story = stories.ended(call(self))
            if type(story.result).__hash__ is None:
                raise TypeError(f"{rule} is a rule, so its result must be hashable, and {story.result!r} is not")
            if story.chance:
                values = [story.written.get(cell, _UNWRITTEN) for cell in kept_apart]
                alike[story.result, *[Unsettled if type(one) is Unsettled else one for one in values]].append(story)
        self._stories = caller
        return [merged(rule, each) for each in alike.values()], stories.read

    def _results_of(self, handful: Handful) -> list[Branch]:
        if handful not in self._results:
            self._pay_for(handful)
            self._results[handful] = [Branch(result, chance, {}, {}) for result, chance in handful.chances().items()]
        return self._results[handful]

    def _pay_for(self, handful: Handful) -> None:
        """Chances are built up a die at a time, so only the dice beyond the largest pool so far cost anything."""
        scores = handful.scores()
        paid = self._largest.get(scores, 0)
        if handful.dice > paid:
            self._largest[scores] = handful.dice
            spend(_STEP * (handful.dice**2 - paid**2) * len(scores) ** 3 // 40)
