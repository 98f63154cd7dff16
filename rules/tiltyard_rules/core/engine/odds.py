"""The driver that answers each roll with every result, weighted: exact odds from the rules themselves.

Three things keep that quick, and no rule has to know of any of them:

- A rule's branches are remembered by its arguments and by the cells that it read.
- Stories of a rule that end with one result are merged, although they wrote different things.
- If something then reads a cell on which they disagreed, they are parted again, by that cell alone.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import repeat
from typing import NamedTuple, TypeAlias, TypeVar, TypeVarTuple

from ..basics.budget import OverWork, Share, spend
from ..state.dice import Handful, Roll, Scores
from ..state.encounter import Encounter
from .branches import COUNTED, PUT_OFF, UNWRITTEN, Branch, Cell, Tallies, Unknown, counted_together, merged
from .choices import Ask
from .combat import Apart, Call, Combat
from .counting import IN_ONE_STORY, Counting
from .stories import NeedsSettling, Stories
from .twins import Twins

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_State: TypeAlias = tuple[object, ...]

_STEP = 3  # units of work
_STEPS_A_STORY = 4
_STEPS_A_RULE = 8
_NONE: Mapping[str, object] = {}
_EVERYTHING = Cell("", "everything")  # among the cells read, for a rule that looked at the whole field


class OverBudget(Exception):
    """Working the odds out would take more steps than allowed, or more than a count of a burst's victims."""


class Foreseen(NamedTuple):
    tallies: Tallies
    rolls: set[tuple[str, str]]  # all that could be made: by whom, and the roll's name


def forecast(encounter: Encounter, call: Call[object], steps: int) -> Tallies:
    """The tallies of `foresee`."""
    return foresee(encounter, call, steps).tallies


def foresee(encounter: Encounter, call: Call[object], steps: int) -> Foreseen:
    """Every choice takes its default. Raises `OverBudget`."""
    with closing(Odds(encounter)) as odds:
        return odds.foreseen(call, steps)


class _NeedsASearch(Exception):
    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class _Table(dict[str, int]):
    """Such as a sheet's damage, in a form that can be part of a key. A forecast has only one with the same entries."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class _Remembered:
    """The branches of one rule with one set of arguments, from each state that it has met."""

    def __init__(self) -> None:
        self.read: set[Cell] = set()
        self.branches: dict[_State, list[Branch]] = {}
        self._in_order: list[Cell] = []  # the same cells, as a state lists their values

    def state(self, cells: Mapping[Cell, object]) -> _State:
        """All that can matter to it."""
        if _EVERYTHING in self.read:
            return (frozenset(cells.items()),)
        return tuple(map(cells.get, self._in_order, repeat(UNWRITTEN)))

    def note_reads(self, read: set[Cell]) -> None:
        """What it has remembered so far read none of the new ones, so it holds where those are unwritten."""
        if new := read - self.read:
            self.read |= new
            self._in_order += new
            unwritten = (UNWRITTEN,) * len(new)
            self.branches = {(*state, *unwritten): branches for state, branches in self.branches.items()}

    def forget(self, cell: Cell) -> None:
        """Wherever it may have put off the search for this cell."""
        self.branches = {
            state: branches
            for state, branches in self.branches.items()
            if not any(isinstance(branch.written.get(cell), Unknown) for branch in branches)
        }


class Odds(Combat):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.rolls: set[tuple[str, str]] = set()
        self.kept = 0  # how many branches it remembers
        self._cell = cache(Cell)
        self._stories = Stories({})
        self._remembered: defaultdict[Hashable, _Remembered] = defaultdict(_Remembered)  # by rule and arguments
        self._searched_for: set[Cell] = set()
        self._counts_heads = False
        self._results: dict[Handful, list[Branch]] = {}
        self._tables: dict[frozenset[tuple[str, int]], _Table] = {}
        self._largest: dict[Scores, int] = {}

    def foreseen(self, call: Call[object], steps: int) -> Foreseen:
        """From the encounter, as any writes since the last forecast have changed it."""
        try:
            with Share([steps * _STEP]):
                return Foreseen(self.tallies_of(call), self.rolls)
        except (OverWork, RecursionError):  # branches nest as deep as a ride has stops
            raise OverBudget from None
        finally:
            self._stories = Stories({})
            self._searched_for.clear()

    def tallies_of(self, call: Call[object]) -> Tallies:
        written = self._stories.cells
        while True:
            self._stories = Stories(written)
            try:
                branches, _ = self._explore(call)
            except _NeedsASearch as needed:
                self._searched_for.add(needed.cell)
                for remembered in self._remembered.values():
                    remembered.forget(needed.cell)
            else:
                return merged(branches).tallies

    def close(self) -> None:
        """What it remembers names its combatants too."""
        super().close()
        self._remembered.clear()
        self._stories = Stories({})

    # The state

    def _read(self, id: str, name: str, began: object) -> object:
        cell = self._cell(id, name)
        stories = self._stories
        stories.read.add(cell)
        value = stories.cells.get(cell, began)
        while type(value) is Unknown:
            if value is PUT_OFF:
                raise _NeedsASearch(cell)
            if value is COUNTED:
                return self._as_counted(cell, began)
            if stories.is_new:
                stories.settle(cell)
            stories.take()
            value = stories.cells.get(cell, began)
        return value

    def _as_counted(self, cell: Cell, began: object) -> object:
        if not (self._counts_heads and cell.name == "conditions"):
            raise OverBudget
        return self._read(cell.id, IN_ONE_STORY, began)

    @contextmanager
    def counting_heads(self) -> Iterator[None]:
        self._counts_heads = True
        try:
            yield
        finally:
            self._counts_heads = False

    def _write(self, id: str, name: str, value: object) -> None:
        cell = self._cell(id, name)
        if type(value) is dict:
            value = self._tables.setdefault(frozenset(value.items()), _Table(value))
        stories = self._stories
        stories.cells[cell] = value
        stories.written[cell] = value

    @property
    def encounter(self) -> Encounter:
        self._stories.read.add(_EVERYTHING)
        for cell in list(self._stories.cells):
            self._read(cell.id, cell.name, None)
        self._cells = {(cell.id, cell.name): value for cell, value in self._stories.cells.items()}
        return super().encounter

    def work_out(self, ids: Sequence[str], name: str, value: Callable[[], object]) -> None:
        """Hardly any rule reads where someone has landed, so the search waits until one does."""
        if any(self._cell(id, name) in self._searched_for for id in ids):
            super().work_out(ids, name, value)
            return
        for id in ids:
            self._write(id, name, PUT_OFF)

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
        result = stories.take().branch.result
        assert isinstance(result, int)
        return result

    def apply(self, rule: Callable[..., T], arguments: tuple[object, ...], keywords: Mapping[str, object]) -> T:
        # The branch's result is what the rule returned.
        return self._one_of(self._branches_of, rule, arguments, keywords)  # type: ignore[return-value]

    def in_turn(self, steps: Sequence[Call[bool]]) -> bool:
        return self._one_of(self._branches_in_turn, steps) is True

    def each_alone(self, steps: Sequence[Apart]) -> None:
        self._one_of(self._branches_apart, steps)

    def _one_of(self, branches: Callable[[*Arguments], Sequence[Branch]], *arguments: *Arguments) -> object:
        """The result that this story takes. First it settles whatever they need to read."""
        stories = self._stories
        while True:
            if stories.is_new:
                try:
                    stories.fork(branches(*arguments))
                except NeedsSettling as needed:
                    self._stories = stories
                    stories.settle(needed.cell)
            fork = stories.take()
            if not fork.settles:
                return fork.branch.result

    def _branches_in_turn(self, steps: Sequence[Call[bool]]) -> list[Branch]:
        """The stories are merged after each step, so that a long line of them costs no more than its length."""
        going_on = [Branch(result=True, chance=1.0, tallies={}, written={})]
        stopped: list[Branch] = []
        for step in steps:
            branches = self._continued(going_on, step) if going_on else []
            going_on = [branch for branch in branches if branch.result]
            stopped += [branch for branch in branches if not branch.result]
        return [*going_on, *stopped]

    def _continued(self, so_far: list[Branch], step: Call[bool]) -> list[Branch]:
        def one_step_more(fight: Combat) -> bool:
            self._one_of(lambda: so_far)
            return step(fight)

        branches, read = self._explore(one_step_more)
        self._stories.read |= read
        return branches

    def _branches_apart(self, steps: Sequence[Apart]) -> list[Branch]:
        """A step is not explored if an earlier one was its twin."""
        stories = self._stories
        twins = Twins(self._began, stories.cells, self._cell)
        counting = Counting(steps, self._cell)
        outcomes = []
        for step in steps:
            branches = twins.branches_of(step)
            if branches is None:
                explored, read = self._explore(step.call)
                branches = [Branch(one.result, one.chance, one.tallies, one.example()) for one in explored]
                stories.read |= read
                counting.add(step, explored, read)
                if _EVERYTHING in read or not counting.is_exact:
                    raise OverBudget
                twins.add(step, branches, read)
            outcomes.append(branches)
        stories.read |= twins.read
        counted = counted_together([step.role for step in steps], outcomes)
        return [counting.left_by(story, stories.cells) for story in counted]

    def _branches_of(
        self, rule: Callable[..., object], arguments: tuple[object, ...], keywords: Mapping[str, object]
    ) -> list[Branch]:
        caller = self._stories
        remembered = self._remembered[(rule, *arguments, *keywords.items())]
        branches = remembered.branches.get(remembered.state(caller.cells))
        if branches is None:
            branches, read = self._explore(rule, arguments, keywords)
            self.kept += len(branches)
            remembered.note_reads(read)
            remembered.branches[remembered.state(caller.cells)] = branches
        caller.read |= remembered.read
        return branches

    def _explore(
        self, rule: Callable[..., object], arguments: tuple[object, ...] = (), keywords: Mapping[str, object] = _NONE
    ) -> tuple[list[Branch], set[Cell]]:
        """Tells every story of a rule from the present state. Also returns the cells that any of them read."""
        spend(_STEP * _STEPS_A_RULE)
        caller = self._stories
        stories = self._stories = Stories(caller.cells)
        alike: defaultdict[Hashable, list[Branch]] = defaultdict(list)
        while True:
            spend(_STEP * _STEPS_A_STORY)
            story = stories.so_far(rule(self, *arguments, **keywords))
            if type(story.result).__hash__ is None:
                raise TypeError(f"{rule} is a rule, so its result must be hashable, and {story.result!r} is not")
            if story.chance:
                alike[story.result].append(story)
            if not stories.begin_next():
                break
        self._stories = caller
        return [merged(each) for each in alike.values()], stories.read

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
            spend(_STEP * steps_for(handful, paid))


def steps_for(handful: Handful, dice_known: int = 0) -> int:
    """To work out its chances, from those of a smaller pool."""
    return (handful.dice**2 - dice_known**2) * len(handful.scores()) ** 3 // 40
