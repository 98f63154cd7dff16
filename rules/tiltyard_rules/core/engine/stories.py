"""Every way in which one rule can go. A function cannot be forked, so each story runs it again from the top."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeAlias

from attrs import define

from ..basics.budget import spend
from .live import Cell

Tallies: TypeAlias = Mapping[tuple[str, str], float]  # by (what, who): the mean damage, or the chance of anything else


@define
class Branch:
    """One way in which a roll or a rule comes out."""

    result: object
    chance: float
    tallies: Tallies  # to be expected, given this branch
    written: dict[Cell, object]


class Unsettled:
    """In place of a cell's value, where stories that disagree on it were merged."""

    def __init__(self, rule: Hashable, stories: Sequence[Branch]) -> None:
        self._rule = rule
        self._stories = stories

    def rules(self, cell: Cell) -> set[Hashable]:
        """The rule that merged these stories, and those within it that left the same cell unsettled."""
        seen = {self}
        waiting = [self]
        while waiting:
            values = [story.written.get(cell) for story in waiting.pop()._stories]
            within = {value for value in values if isinstance(value, Unsettled)} - seen
            seen |= within
            waiting += within
        return {each._rule for each in seen}


class Stories:
    """The stories of one rule from one state. It holds the one that is being told, and those still to tell."""

    def __init__(self, before: dict[Cell, object]) -> None:
        self.read: set[Cell] = set()  # in any story
        self.cells: dict[Cell, object] = {}
        self.written: dict[Cell, object] = {}
        self._before = before
        self._untold: list[list[Branch]] = [[]]
        self._taken: list[Branch] = []  # at each fork, with the chance and tallies of the story up to there
        self._forks = 0
        self._chance = 1.0
        self._tallies: Tallies = {}

    def begin_next(self) -> bool:
        if not self._untold:
            return False
        self._taken = self._untold.pop()
        self._forks = 0
        self._chance = 1.0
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
        first, *others = [
            Branch(each.result, self._chance * each.chance, _joined(self._tallies, each.tallies), each.written)
            for each in branches
        ]
        self._untold += [[*self._taken, other] for other in others]
        self._taken.append(first)

    def take(self) -> object:
        """The result at the next fork."""
        branch = self._taken[self._forks]
        self._forks += 1
        self._chance = branch.chance
        self._tallies = branch.tallies
        if branch.written:
            self.cells |= branch.written
            self.written |= branch.written
        return branch.result

    def tally(self, what: str, who: str, amount: int) -> None:
        if self.is_new:
            self._tallies = _joined(self._tallies, {(what, who): amount})

    def ended(self, result: object) -> Branch:
        return Branch(result, self._chance, self._tallies, self.written)


def _joined(earlier: Tallies, later: Tallies) -> Tallies:
    """Two stretches of one story. Given all that the second read of the first, they are independent."""
    if not earlier or not later:
        return earlier or later
    both = {**earlier, **later}
    for key in earlier.keys() & later.keys():
        first, second = earlier[key], later[key]
        both[key] = first + second if key[0] == "damage" else first + second - first * second
    return both


def merged(rule: Hashable, stories: Sequence[Branch]) -> Branch:
    """Stories with one result, as one branch. A cell on which they disagree is left unsettled."""
    chance = sum([story.chance for story in stories])
    return Branch(stories[0].result, chance, _expected(stories, chance), _agreed(rule, stories))


def counted_together(steps: Sequence[Sequence[Branch]]) -> list[Branch]:
    """Independent steps, whose results are words. Of the stories that give the same words, one stands for all."""
    tallies: Tallies = {}
    so_far: dict[tuple[str, ...], Branch] = {(): Branch(None, 1.0, {}, {})}
    for branches in steps:
        tallies = _joined(tallies, _expected(branches, 1))
        earlier, so_far = so_far, {}
        for branch in sorted(branches, key=lambda branch: len(branch.written)):
            assert isinstance(branch.result, tuple)
            spend(len(earlier))
            for words, story in earlier.items():
                key = tuple(sorted(words + branch.result))
                if key not in so_far:
                    so_far[key] = Branch(None, 0, {}, story.written | branch.written)
                so_far[key].chance += story.chance * branch.chance
    return [Branch(None, story.chance, tallies, story.written) for story in so_far.values()]


def _expected(stories: Sequence[Branch], chance: float) -> Tallies:
    if len(stories) == 1:
        return stories[0].tallies
    tallies: dict[tuple[str, str], float] = {}
    for story in stories:
        share = story.chance / chance
        for key, amount in story.tallies.items():
            tallies[key] = tallies.get(key, 0) + share * amount
    return tallies


def _agreed(rule: Hashable, stories: Sequence[Branch]) -> dict[Cell, object]:
    first, *others = [story.written for story in stories]
    agreed = {cell: value for cell, value in first.items() if type(value) is not Unsettled}
    for other in others:
        if not agreed:
            break
        agreed = {cell: value for cell, value in agreed.items() if cell in other and other[cell] == value}
    return dict.fromkeys(set(first).union(*others), Unsettled(rule, stories)) | agreed
