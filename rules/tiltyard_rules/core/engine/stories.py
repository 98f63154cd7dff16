"""Every way in which one rule can go. A function cannot be forked, so each story runs it again from the top."""

from collections.abc import Sequence
from typing import NamedTuple

from .branches import UNSETTLED, Branch, Sequel, Tallies, with_tally
from .live import Cell

_BEGINNING = Branch(None, 1.0, {}, {})


class NeedsSettling(Exception):
    """A rule has read a cell that was unsettled before it began."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class Turning(NamedTuple):
    """What a story took at one fork."""

    before: Branch  # the story up to there
    branch: Branch
    settles: bool  # if so, the branch is a part of the story up to there, and nothing has happened


class Stories:
    """The stories of one rule from one state. It holds the one that is being told, and those still to tell."""

    def __init__(self, before: dict[Cell, object]) -> None:
        self.read: set[Cell] = set()  # in any story
        self.cells: dict[Cell, object] = {}
        self.written: dict[Cell, object] = {}  # since the last fork
        self._tallies: Tallies = {}  # likewise
        self._before = before
        self._untold: list[list[Turning]] = [[]]
        self._taken: list[Turning] = []
        self._forks = 0

    def begin_next(self) -> bool:
        if not self._untold:
            return False
        self._taken = self._untold.pop()
        self._forks = 0
        self._tallies = {}
        self.cells = self._before.copy()
        self.written = {}
        return True

    @property
    def is_new(self) -> bool:
        """Whether the story has left the ground that an earlier one covered."""
        return self._forks == len(self._taken)

    def fork(self, branches: Sequence[Branch]) -> None:
        """This story takes the first branch, and each of the others will have a story of its own."""
        so_far = self.so_far()
        self._fork([Turning(so_far, branch, False) for branch in branches])

    def settle(self, cell: Cell) -> None:
        """Forks by the value of a cell. Raises `NeedsSettling` if that is for a caller to do."""
        so_far = self.so_far()
        if so_far.written.get(cell) is not UNSETTLED:
            raise NeedsSettling(cell)
        self._fork([Turning(_BEGINNING, piece, True) for piece in so_far.split(cell)])

    def _fork(self, turnings: Sequence[Turning]) -> None:
        first, *others = turnings
        self._untold += [[*self._taken, other] for other in others]
        self._taken.append(first)

    def take(self) -> Turning:
        """At the next fork."""
        turning = self._taken[self._forks]
        self._forks += 1
        self._tallies = {}
        self.written = {}
        if turning.settles:
            self.cells = self._before.copy()
        self.cells.update(turning.branch.written)
        return turning

    def tally(self, what: str, who: str, amount: int) -> None:
        if self.is_new:
            self._tallies = with_tally(self._tallies, what, who, amount)

    def so_far(self, result: object = None) -> Branch:
        if not self._taken:
            return Branch(result, 1.0, self._tallies, self.written)
        before, branch, _ = self._taken[-1]
        if not (self._tallies or self.written):
            return Sequel(before, branch, result)
        return Sequel(Sequel(before, branch), Branch(None, 1.0, self._tallies, self.written), result)
