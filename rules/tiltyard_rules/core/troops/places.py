"""[formation] Where each member is to stand, on a field that has walls and other people on it."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.barriers import CRACK
from ..geometry.formations import Slot
from ..geometry.plane import SLACK, center_of
from ..riding.collision import aloft, can_stop, too_steep
from ..state.banner import radius_among, slots_for, spacing_of
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.troop import Troop, in_view

_MOST_PASSES = 4  # over every pair, to untangle their ways


class Station(NamedTuple):
    """A place, and the way that whoever stands there faces."""

    at: Point
    heading: float


def places_for(encounter: Encounter, troop: Troop, middle: Point, members: Sequence[Combatant]) -> list[Station]:
    """Its slots, the front rank first. Each that is taken or walled off gives way to a spare one, while any is left."""
    ground = _Ground(encounter, middle, members)
    slots = _slots(encounter, troop, members)
    wanted = [_place(slot, middle, troop) for slot in slots]
    free = [place for place in wanted if ground.is_free(place.at)]
    if len(free) == len(wanted):
        return free
    apart = 2 * radius_among(encounter.book, members) + SLACK
    for slot in _spare_slots(spacing_of(encounter.book, troop, members), len(members)):
        spare = _place(slot, middle, troop)
        spend(len(free) // 8)
        if all(math.dist(spare.at, place.at) >= apart for place in free) and ground.is_free(spare.at):
            free.append(spare)
            if len(free) == len(wanted):
                break
    return free


def _place(slot: Slot, middle: Point, troop: Troop) -> Station:
    return Station(slot.on_field(middle, troop.heading), round(troop.heading + slot.turn, 2) % 360)


def _slots(encounter: Encounter, troop: Troop, members: Sequence[Combatant]) -> list[Slot]:
    """[hidden] The hidden form up behind the rest, who leave no gaps for them."""
    book = encounter.book
    seen = in_view(members)
    slots = list(slots_for(book, troop, seen))
    if len(seen) == len(members):
        return slots
    hidden = slots_for(book, troop, [one for one in members if one.hidden])
    back = max(slot.behind for slot in slots) - min(slot.behind for slot in hidden) + spacing_of(book, troop, members)
    return slots + [slot._replace(behind=slot.behind + back) for slot in hidden]


def _spare_slots(spacing: float, count: int) -> Iterator[Slot]:
    """Behind the front, nearest to its middle first, and as far back as a single file would reach."""
    widest = math.isqrt(count) + 1
    grid = [(rank, file) for rank in range(count + 1) for file in range(-widest, widest + 1)]
    for rank, file in sorted(grid, key=lambda cell: math.hypot(*cell)):
        yield Slot(rank * spacing, file * spacing)


class _Ground:
    """The field around a troop's middle, without the troop."""

    def __init__(self, encounter: Encounter, middle: Point, members: Sequence[Combatant]) -> None:
        moving = {id for one in members for id in one.body.seats}
        self._others = encounter.with_only({id: one for id, one in encounter.combatants.items() if id not in moving})
        self._largest = max(members, key=encounter.radius)
        self._middle = middle

    def is_free(self, at: Point) -> bool:
        if not can_stop(self._others, self._largest, at):
            return False
        if aloft(self._others, self._largest):
            return True
        is_walled_off = self._others.field.barrier(self._middle, at, CRACK / 2, jump=True)
        return not is_walled_off and not too_steep(self._others, self._middle, at)


def shared_out(places: Sequence[Station], members: Sequence[Combatant]) -> dict[str, Station]:
    """By id, so that neighbors stay neighbors and few ways cross. With too few places, the last get none."""
    seen = in_view(members)
    hidden = [one for one in members if one.hidden] if len(seen) < len(members) else []
    return _matched(places[: len(seen)], seen) | _matched(places[len(seen) :], hidden)


def _matched(places: Sequence[Station], members: Sequence[Combatant]) -> dict[str, Station]:
    """Each takes the nearest that is left, as if the troop were there already. Then pairs swap while that helps."""
    members = members[: len(places)]
    if not members:
        return {}
    spend(len(members) ** 2)
    here = center_of([one.at for one in members])
    there = center_of([place.at for place in places])
    starts = [(one.at[0] - here[0] + there[0], one.at[1] - here[1] + there[1]) for one in members]
    costs = [[math.dist(start, place.at) ** 2 for place in places] for start in starts]
    left = list(range(len(places)))
    taken = []
    for row in costs:
        taken.append(min(left, key=row.__getitem__))
        left.remove(taken[-1])
    for _ in range(_MOST_PASSES):
        if not _untangle(costs, taken):
            break
    return {one.id: places[index] for one, index in zip(members, taken, strict=True)}


def _untangle(costs: list[list[float]], taken: list[int]) -> bool:
    """One pass, which changes `taken`. Returns whether any swapped."""
    swapped = False
    for one, other in combinations(range(len(taken)), 2):
        kept = costs[one][taken[one]] + costs[other][taken[other]]
        if costs[one][taken[other]] + costs[other][taken[one]] < kept - SLACK:
            taken[one], taken[other] = taken[other], taken[one]
            swapped = True
    return swapped
