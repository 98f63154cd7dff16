"""The ways in which a rule comes out. Stories are merged as soon as they can be, and parted only when that matters."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TypeAlias

from attrs import frozen

from ..basics.budget import spend


@frozen(eq=False)
class Cell:
    """One field of one combatant. A forecast makes each only once, so that it is quick to look up."""

    id: str
    name: str


Tallies: TypeAlias = Mapping[tuple[str, str], float]  # by (what, who): the mean damage, or the chance of anything else
Written: TypeAlias = Mapping[Cell, object]

_WORK_A_PIECE = 4


class Unknown(Enum):
    """In place of a cell's value."""

    UNSETTLED = "stories that disagree on it were merged"
    PUT_OFF = "it would take a search"
    COUNTED = "stories that may disagree on it were only counted"

    __hash__ = object.__hash__  # an enum's own is slow, and these are in most keys


UNSETTLED = Unknown.UNSETTLED
PUT_OFF = Unknown.PUT_OFF
COUNTED = Unknown.COUNTED
UNWRITTEN = object()  # a cell that is as it was when the fight began
_NO_CELLS: frozenset[Cell] = frozenset()


class Branch:
    """One way in which a roll or a rule comes out."""

    __slots__ = ("_pieces", "_tallies", "chance", "result", "written")

    def __init__(self, result: object, chance: float, tallies: Tallies | None, written: Written) -> None:
        self.result = result
        self.chance = chance
        self.written = written
        self._tallies = tallies
        self._pieces: dict[Cell, list[Branch]] | None = None

    @property
    def tallies(self) -> Tallies:
        """To be expected, given this branch. Most branches are never asked."""
        if self._tallies is None:
            self._tallies = self._tallied()
        return self._tallies

    def split(self, cell: Cell) -> Sequence["Branch"]:
        """Into branches that each leave this cell settled."""
        if self.written.get(cell) is not UNSETTLED:
            return (self,)
        if self._pieces is None:
            self._pieces = {}
        if cell not in self._pieces:
            self._pieces[cell] = self._parted(cell)
        return self._pieces[cell]

    def example(self) -> Written:
        """What one of its stories wrote."""
        return self.written

    def _tallied(self) -> Tallies:
        return {}

    def _parted(self, cell: Cell) -> list["Branch"]:
        raise AssertionError(f"{cell} is unsettled in a branch that has only one story")


class Sequel(Branch):
    """One branch and then another. Given all that the second read of the first, they are independent."""

    __slots__ = ("_first", "_second")

    def __init__(self, first: Branch, second: Branch, result: object = None) -> None:
        """The odds make more of these than of anything else, so it does without the call to `Branch`."""
        self.result = result
        self.chance = first.chance * second.chance
        if first.written and second.written:
            self.written = {**first.written, **second.written}
        else:
            self.written = first.written or second.written
        self._tallies = None
        self._pieces = None
        self._first = first
        self._second = second

    def example(self) -> Written:
        return {**self._first.example(), **self._second.example()}

    def _tallied(self) -> Tallies:
        return _joined(self._first.tallies, self._second.tallies)

    def _parted(self, cell: Cell) -> list[Branch]:
        pieces: list[Branch] = []
        for second in self._second.split(cell):
            firsts = (self._first,) if cell in second.written else self._first.split(cell)
            for first in firsts:
                pieces.append(Sequel(first, second, self.result))
        return pieces


class _Merged(Branch):
    __slots__ = ("_stories",)

    def __init__(self, stories: Sequence[Branch]) -> None:
        super().__init__(stories[0].result, sum([story.chance for story in stories]), None, _agreed(stories))
        self._stories = stories

    def example(self) -> Written:
        return self._stories[0].example()

    def _tallied(self) -> Tallies:
        return _expected(self._stories, self.chance)

    def _parted(self, cell: Cell) -> list[Branch]:
        alike: dict[object, list[Branch]] = {}
        for story in self._stories:
            for piece in story.split(cell):
                alike.setdefault(piece.written.get(cell, UNWRITTEN), []).append(piece)
        spend(_WORK_A_PIECE * sum(map(len, alike.values())))
        return [merged(pieces) for pieces in alike.values()]


def merged(stories: Sequence[Branch]) -> Branch:
    """Stories with one result, as one branch. A cell on which they disagree is left unsettled."""
    return stories[0] if len(stories) == 1 else _Merged(stories)


def counted_together(roles: Sequence[str], steps: Sequence[Sequence[Branch]]) -> list[Branch]:
    """Independent steps, whose results are words. Of the stories that give the same words, one stands for all."""
    tallies: Tallies = {}
    so_far: dict[tuple[str, ...], Branch] = {(): Branch(None, 1.0, {}, {})}
    for role, branches in zip(roles, steps, strict=True):
        tallies = _joined(tallies, _expected(branches, 1))
        earlier = so_far
        so_far = {}
        for branch in sorted(branches, key=lambda branch: len(branch.written)):
            assert isinstance(branch.result, tuple)
            spend(len(earlier))
            said = tuple([f"{role} {word}" for word in branch.result])
            for words, story in earlier.items():
                key = tuple(sorted(words + said))
                if key not in so_far:
                    so_far[key] = Branch(None, 0, {}, {**story.written, **branch.written})
                so_far[key].chance += story.chance * branch.chance
    return [Branch(None, story.chance, tallies, story.written) for story in so_far.values()]


def with_tally(tallies: Tallies, what: str, who: str, amount: int) -> Tallies:
    return _joined(tallies, {(what, who): amount})


def _joined(earlier: Tallies, later: Tallies) -> Tallies:
    if not earlier or not later:
        return earlier or later
    both = {**earlier, **later}
    for key in earlier.keys() & later.keys():
        first, second = earlier[key], later[key]
        both[key] = first + second if key[0] == "damage" else first + second - first * second
    return both


def _expected(stories: Sequence[Branch], chance: float) -> Tallies:
    tallies: dict[tuple[str, str], float] = {}
    for story in stories:
        share = story.chance / chance
        for key, amount in story.tallies.items():
            tallies[key] = tallies.get(key, 0) + share * amount
    return tallies


def _agreed(stories: Sequence[Branch]) -> Written:
    writings = [story.written for story in stories]
    agreed: dict[Cell, object] = dict.fromkeys(_NO_CELLS.union(*writings), UNSETTLED)
    for cell, value in min(writings, key=len).items():
        for written in writings:
            if written.get(cell, UNWRITTEN) != value:
                break
        else:
            agreed[cell] = value
    return agreed
