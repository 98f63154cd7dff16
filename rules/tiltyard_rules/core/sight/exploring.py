"""[explored] The ground that each side has seen."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from attrs import evolve

from ..basics.budget import spend
from ..basics.values import Path
from ..geometry.plane import Box, box_of
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Field
from ..state.sightings import Explored, Step, Trail
from .charts import cell_of, packed, unpacked
from .looking import eyes_by_side
from .lookout import Lookout, has_eyes, torch_of, torch_with
from .rays import Eye, Rays, View

_STRIDE = 2.0  # meters between the places of a move from which the ground is looked at
_MOST_STRIDES = 24  # in one move; a longer one has longer strides
_CLEAR_OF_A_DOOR = 1  # meters, since its posts give a little as it opens
_WORK = 100  # for each eye, be its view kept or not, so that no outcome depends on what came first


class _Surveyor:
    """Keeps the views that it was last asked for, since few eyes move from one step to the next."""

    def __init__(self, field: Field, book: Book) -> None:
        self.book = book
        self.rays = Rays(field, book)
        self._views: dict[tuple[Eye, bool], View] = {}

    @staticmethod
    def of(encounter: Encounter) -> "_Surveyor":
        kept = encounter.field.kept.get(_Surveyor)
        if not isinstance(kept, _Surveyor) or kept.book is not encounter.book:
            kept = encounter.field.kept[_Surveyor] = _Surveyor(encounter.field, encounter.book)
        return kept

    def take_over(self, earlier: "_Surveyor", changed: Box) -> None:
        """From a field that differed only within a box: the views that come nowhere near it."""
        left, top, right, bottom = changed

        def is_clear(view: View) -> bool:
            x, y, far_x, far_y = view.box
            return max(left - far_x, x - right, top - far_y, y - bottom) > _CLEAR_OF_A_DOOR

        self._views = {key: view for key, view in earlier._views.items() if is_clear(view)}

    def views(self, eyes: Iterable[Eye], torches: Iterable[Eye]) -> Mapping[tuple[Eye, bool], View]:
        """By each one, and whether it is a torch."""
        wanted = dict.fromkeys([*((eye, False) for eye in eyes), *((torch, True) for torch in torches)])
        kept = self._views
        views = {(eye, lights): kept.get((eye, lights)) or self.rays.view([eye], lights) for eye, lights in wanted}
        self._views = views
        return views


def explored(encounter: Encounter, trails: Sequence[Trail] = ()) -> Encounter:
    """With all that each side sees now, and saw along these moves."""
    surveyor = _Surveyor.of(encounter)
    lookout = Lookout(encounter)
    is_day = encounter.field.light == "day"
    everyone = encounter.combatants.values()
    spend(_WORK * len(everyone))
    eyes = {
        side: [_eye(encounter, lookout, one, _standing(one)) for one in watchers]
        for side, watchers in eyes_by_side(everyone).items()
    }
    held_at = encounter.book.heights.eye_height
    bearers = [one for one in everyone if not is_day and torch_of(one)]
    torches = {one.id: Eye(one.at, False, torch_of(one), one.altitude + held_at) for one in bearers}
    lights = [Eye(light.at, False, light.radius, held_at) for light in encounter.field.lights if not is_day]
    standing = surveyor.views((eye for own in eyes.values() for eye in own), [*torches.values(), *lights])
    views = {side: [standing[eye, False] for eye in own] for side, own in eyes.items()}
    # A view costs far more among hills, so there those who move together share the strides.
    most_strides = _MOST_STRIDES / len(trails) if trails and encounter.field.relief else _MOST_STRIDES
    for trail in trails:
        mover = encounter[trail.mover]
        crew = [one for one in encounter.crew(mover) if has_eyes(one)] or [mover]
        if mover.side and (mover.acts or not mover.is_mount):  # A mount that is led or bolts looks out for no one.
            strides = _strides(trail.steps, most_strides)
            on_the_way = [_eye(encounter, lookout, one, step) for step in strides for one in crew]
            spend(_WORK * len(on_the_way))
            views[mover.side].append(surveyor.rays.view(list(dict.fromkeys(on_the_way))))
    found = {}
    for side, own in views.items():
        found[side] = _union(view.in_range for view in own)
        if not is_day:
            # The light of a torch that the side does not see would tell where its bearer is.
            in_view = encounter.sightings.in_view[side]
            known = [torch for id, torch in torches.items() if encounter[id].side == side or id in in_view]
            lit = _union(standing[light, True].in_range for light in (*lights, *known))
            found[side] |= _union(view.in_line for view in own) & lit
    charted = cells_explored(encounter)
    return _with_cells(encounter, charted, {side: charted.get(side, 0) | cells for side, cells in found.items()})


def keep_views(before: Encounter, after: Encounter) -> None:
    """Where doors have been swung and no more, only those who look their way need look again."""
    was = before.field
    now = after.field
    earlier = was.kept.get(_Surveyor)
    if now is was or not isinstance(earlier, _Surveyor) or earlier.book is not after.book:
        return
    has_the_same_doors = [door.points for door in was.doors] == [door.points for door in now.doors]
    if not has_the_same_doors or evolve(was, doors=now.doors) != now:
        return
    swung = [number for number, door in enumerate(now.doors) if door != was.doors[number]]
    if corners := [point for number in swung for panel in was.panels(number) for point in panel]:
        _Surveyor.of(after).take_over(earlier, box_of(corners))


def uncovered(encounter: Encounter, sides: Collection[str], corners: Path, cover: bool) -> Encounter:
    """The GM shows some sides the ground inside a polygon, or has them forget it."""
    inside = _Surveyor.of(encounter).rays.inside(corners)
    charted = cells_explored(encounter)
    changed = {side: charted.get(side, 0) & ~inside if cover else charted.get(side, 0) | inside for side in sides}
    return _with_cells(encounter, charted, changed)


def cells_explored(encounter: Encounter) -> dict[str, int]:
    """By side, on the grid that the field now has."""

    def on_this_grid(ground: Explored) -> int:
        if ground.cell == cell_of(encounter.field):
            return unpacked(ground)
        return _Surveyor.of(encounter).rays.resized(unpacked(ground), ground.cell)

    return {side: on_this_grid(ground) for side, ground in encounter.sightings.explored.items()}


def _with_cells(encounter: Encounter, before: Mapping[str, int], changed: Mapping[str, int]) -> Encounter:
    cell = cell_of(encounter.field)
    was = encounter.sightings.explored
    now = {
        side: was[side] if side in was and was[side].cell == cell and cells == before[side] else packed(cells, cell)
        for side, cells in {**before, **changed}.items()
    }
    return encounter if now == was else encounter.having_seen(evolve(encounter.sightings, explored=now))


def _standing(one: Combatant) -> Step:
    return Step(one.at, one.altitude, one.heading, leg=-1, distance=0)


def _eye(encounter: Encounter, lookout: Lookout, one: Combatant, step: Step) -> Eye:
    return Eye(
        at=step.at,
        is_aloft=step.altitude > encounter.book.riding.clearance,
        range=max(lookout.range_of(one), torch_with(encounter, one)),
        height=step.altitude + encounter.eye_height(one),
        heading=0 if one.alert else step.heading,
        arc=lookout.arc_of(one),
    )


def _strides(steps: Sequence[Step], most: float) -> list[Step]:
    """With every corner, since that is where one goes to look round something."""
    stride = max(_STRIDE, steps[-1].distance / most)
    taken = []
    reached = 0.0
    for step, following in zip(steps[1:], (*steps[2:], None), strict=False):
        if following is None or following.leg != step.leg or math.floor(step.distance / stride) > reached:
            taken.append(step)
            reached = math.floor(step.distance / stride)
    return taken


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
