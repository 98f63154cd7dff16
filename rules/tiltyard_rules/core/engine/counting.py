"""Of steps that go apart, the odds keep only a count of their words. This says what that count cannot answer for."""

from collections.abc import Callable, Collection, Sequence

from .branches import COUNTED, Branch, Cell, Written
from .combat import Apart

IN_ONE_STORY = "conditions, in one story that fits the count"  # a field that only a count of heads reads


class Counting:
    def __init__(self, steps: Sequence[Apart], cell: Callable[[str, str], Cell]) -> None:
        self._ids = {id for step in steps for id in step.ids}
        self._cell = cell
        self._changed: set[str] = set()  # fields, of anyone
        self._read_of_others: set[str] = set()
        self._changes_others = False

    def add(self, step: Apart, branches: Sequence[Branch], read: Collection[Cell]) -> None:
        written = {cell for branch in branches for cell in branch.written}
        others = self._ids.difference(step.ids)
        self._changed.update(cell.name for cell in written)
        self._read_of_others.update(cell.name for cell in read if cell.id in others)
        if any(cell.id not in step.ids for cell in written):
            self._changes_others = True

    @property
    def is_exact(self) -> bool:
        """Whether the steps were in truth apart: none changed anyone else, or read what another may have changed."""
        return not self._changes_others and self._changed.isdisjoint(self._read_of_others)

    def left_by(self, story: Branch, before: Written) -> Branch:
        """In place of what one story wrote, all that the steps may have changed is marked as only counted."""
        written: dict[Cell, object] = {self._cell(id, name): COUNTED for id in self._ids for name in self._changed}
        for cell, value in {**before, **story.written}.items():
            if cell.name == "conditions" and cell.id in self._ids:
                written[self._cell(cell.id, IN_ONE_STORY)] = value
        return Branch(None, story.chance, story.tallies, written)
