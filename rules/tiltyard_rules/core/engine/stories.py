"""Every way in which one rule can go. A function cannot be forked, so each story runs it again from the top."""

from collections.abc import Sequence

from .branches import UNSETTLED, Branch, Cell, Sequel, Tallies, with_tally

_BEGINNING = Branch(None, 1.0, {}, {})


class NeedsSettling(Exception):
    """A rule has read a cell that was unsettled before it began."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class Fork:
    """Where stories part."""

    __slots__ = ("before", "branch", "others", "settles")

    def __init__(self, before: Branch, branches: Sequence[Branch], settles: bool) -> None:
        self.before = before  # the story up to there
        self.branch, *self.others = branches  # the one that this story takes, and those still to be taken
        self.settles = settles  # if so, each branch is a part of the story up to there, and nothing has happened


class Stories:
    """The stories of one rule from one state, of which the first has begun. It holds the one that is being told."""

    __slots__ = ("_before", "_forks", "_passed", "_tallies", "cells", "is_new", "read", "written")

    def __init__(self, before: dict[Cell, object]) -> None:
        self.read: set[Cell] = set()  # in any story
        self.cells = before.copy()
        self.written: dict[Cell, object] = {}  # since the last fork
        self._tallies: Tallies = {}  # likewise
        self.is_new = True  # whether the story has left the ground that an earlier one covered
        self._before = before
        self._forks: list[Fork] = []
        self._passed = 0

    def begin_next(self) -> bool:
        """It goes as the last one did, up to the latest fork that has a branch left."""
        forks = self._forks
        while forks and not forks[-1].others:
            forks.pop()
        if not forks:
            return False
        forks[-1].branch = forks[-1].others.pop()
        self._passed = 0
        self.is_new = False
        self.cells = self._before.copy()
        self.written = {}
        return True

    def fork(self, branches: Sequence[Branch]) -> None:
        """This story takes the first branch, and each of the others will have a story of its own."""
        self._forks.append(Fork(self.so_far(), branches, False))

    def settle(self, cell: Cell) -> None:
        """Forks by the value of a cell. Raises `NeedsSettling` if that is for a caller to do."""
        so_far = self.so_far()
        if so_far.written.get(cell) is not UNSETTLED:
            raise NeedsSettling(cell)
        self._forks.append(Fork(_BEGINNING, so_far.split(cell), True))

    def take(self) -> Fork:
        """Passes the next fork."""
        fork = self._forks[self._passed]
        self._passed += 1
        if self._passed == len(self._forks):
            self.is_new = True
            self._tallies = {}
            self.written = {}
        if fork.settles:
            self.cells = self._before.copy()
        self.cells.update(fork.branch.written)
        return fork

    def tally(self, what: str, who: str, amount: int) -> None:
        if self.is_new:
            self._tallies = with_tally(self._tallies, what, who, amount)

    def so_far(self, result: object = None) -> Branch:
        if not self._forks:
            return Branch(result, 1.0, self._tallies, self.written)
        fork = self._forks[-1]
        if not (self._tallies or self.written):
            return Sequel(fork.before, fork.branch, result)
        return Sequel(Sequel(fork.before, fork.branch), Branch(None, 1.0, self._tallies, self.written), result)
