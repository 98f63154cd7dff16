"""Twelve pikemen under one fireball fare alike, so the odds need tell the stories of only one of them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ..basics.budget import spend
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .branches import Branch, Cell
from .combat import Apart

_THEIR_OWN = ("at", "heading")  # what twins may differ in, besides their ids, names and initiative


class _Explored(NamedTuple):
    step: Apart
    sheets: list[Combatant]
    branches: list[Branch]
    read: set[Cell]


class Twins:
    """For steps that all begin from one state, in which these `cells` have been written."""

    def __init__(self, began: Encounter, cells: Mapping[Cell, object], cell: Callable[[str, str], Cell]) -> None:
        self.read: set[Cell] = set()  # all that the steps which were passed over would have read
        self._began = began
        self._changed = {one.id for one in cells}
        self._cell = cell
        self._explored: list[_Explored] = []

    def add(self, step: Apart, branches: list[Branch], read: set[Cell]) -> None:
        minds_the_place = any(cell.id in step.ids and cell.name in _THEIR_OWN for cell in read)
        if self._changed.isdisjoint(step.ids) and not minds_the_place:
            self._explored.append(_Explored(step, self._sheets(step), branches, read))

    def branches_of(self, step: Apart) -> list[Branch] | None:
        """Those of a twin, if it has one."""
        alike = [one for one in self._explored if one.step.sort == step.sort]
        if not alike or not self._changed.isdisjoint(step.ids):
            return None
        spend(20 + 4 * len(alike))
        sheets = self._sheets(step)
        for twin in alike:
            if twin.sheets == sheets and not any(cell.id in step.ids for cell in twin.read):
                ids = dict(zip(twin.step.ids, step.ids, strict=True))
                self.read.update([self._cell(ids.get(cell.id, cell.id), cell.name) for cell in twin.read])
                return [self._renamed(branch, ids) for branch in twin.branches]
        return None

    def _sheets(self, step: Apart) -> list[Combatant]:
        places = {id: str(place) for place, id in enumerate(step.ids)}

        def nameless(one: Combatant) -> Combatant:
            seats = tuple([places.get(id, id) for id in one.body.seats])
            return replace(
                one, id="", name="", initiative=None, body=replace(one.body, at=(0, 0), heading=0, seats=seats)
            )

        return [nameless(self._began[id]) for id in step.ids]

    def _renamed(self, branch: Branch, ids: Mapping[str, str]) -> Branch:
        """Of what it wrote, it keeps the conditions: its words tell later rules no more than those."""
        tallies = {(what, ids.get(who, who)): amount for (what, who), amount in branch.tallies.items()}
        written = {
            self._cell(ids[cell.id], cell.name): value
            for cell, value in branch.written.items()
            if cell.id in ids and cell.name == "conditions"
        }
        return Branch(branch.result, branch.chance, tallies, written)
