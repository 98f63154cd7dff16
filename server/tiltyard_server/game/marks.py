"""Each side's mark: a number that clients draw as a color and a shape. It is given once, and is the same for all."""

import zlib
from collections.abc import Collection, Iterable, Mapping

from attrs import evolve
from msgspec.structs import replace

from tiltyard_rules.api import seen_by
from tiltyard_rules.core import Combatant, Encounter
from tiltyard_rules.values import ONLOOKER

from .state import Game

_COLORS = 7
_MARKS = 42  # the pairs of seven colors and six shapes
_USUAL = {"party": 0, "foes": 1}  # the sides that the table offers by itself get the two that are least alike


def marks_of(game: Game) -> Mapping[str, int]:
    """Until some are stored, the sides in view take the first marks in turn."""
    if stored := game.campaign.marks:
        cast = game.encounter.combatants
        return stored if _has_marks_for(stored, cast, cast) else _completed(stored, game.encounter)
    in_view = dict.fromkeys(one.side for one in seen_by(game.encounter, ONLOOKER).combatants.values() if one.side)
    return _completed({side: place % _MARKS for place, side in enumerate(in_view)}, game.encounter)


def with_marks(before: Game, after: Game, changed: Iterable[str]) -> Game:
    """After a step that has changed these sheets, with a mark stored for each side."""
    stored = after.campaign.marks
    cast = after.encounter.combatants
    if _has_marks_for(stored, cast, changed if stored else cast):
        return after
    marks = _completed(stored or marks_of(before), after.encounter)
    return replace(after, campaign=evolve(after.campaign, marks=marks))


def _has_marks_for(marks: Mapping[str, int], cast: Mapping[str, Combatant], ids: Iterable[str]) -> bool:
    return marks.keys() >= {cast[id].side for id in ids if id in cast and cast[id].side}


def _completed(marks: Mapping[str, int], encounter: Encounter) -> Mapping[str, int]:
    """A side that has left keeps its mark, for an undo may bring it back."""
    in_view_first = [*seen_by(encounter, ONLOOKER).combatants.values(), *encounter.combatants.values()]
    present = dict.fromkeys(one.side for one in in_view_first if one.side)
    if len(marks) >= _MARKS:
        marks = {side: mark for side, mark in marks.items() if side in present}
    completed = dict(marks)
    for side in present:
        if side not in completed:
            in_use = [mark for other, mark in completed.items() if other in present]
            completed[side] = _free_mark(side, set(completed.values()), {mark % _COLORS for mark in in_use})
    return completed


def _free_mark(side: str, taken: Collection[int], colors_in_use: Collection[int]) -> int:
    """[hidden] The search begins where the side's name says. Marks given in turn would count the hidden sides."""
    first = _USUAL.get(side, zlib.crc32(side.encode()))
    marks = [(first + step) % _MARKS for step in range(_MARKS)]
    return min(marks, key=lambda mark: (mark % _COLORS in colors_in_use, mark in taken))
