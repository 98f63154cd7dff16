"""A new map or scale, which those on the field must fit in with."""

from attrs import asdict, evolve

from ..basics.values import Illegal, Limits, Path, Point
from ..geometry.plane import snapped
from ..state.catalog import Entry
from ..state.encounter import Encounter
from ..state.field import Field
from ..state.tasks import Task
from .placing import fitted
from .reading.fields import check_areas, read_field
from .reading.templates import merged
from .reading.validation import Reader


def remapped(encounter: Encounter, scale: float, patch: Entry, limits: Limits) -> Encounter:
    """Everything is scaled, and then the field patched. Whoever is left with no room takes the nearest free place."""
    reader, old = Reader(limits, encounter.combatants.values()), encounter.field
    scale = reader.number("scale", scale, 0.0001, 10_000)
    reader.finish()

    def scaled(line: Path) -> Path:
        return tuple(snapped((x * scale, y * scale)) for x, y in line)

    width, height = scaled(((old.width, old.height),))[0]
    lines = tuple(map(scaled, old.walls)), tuple(map(scaled, old.fences))
    areas = tuple(evolve(area, points=scaled(area.points)) for area in old.areas)
    doors = tuple(evolve(door, points=scaled(door.points)) for door in old.doors)
    field = read_field(reader, merged(asdict(Field(width, height, *lines, areas, doors, old.image, old.square)), patch))
    check_areas(reader, encounter.book, field, set(areas))
    reader.finish()

    def placed(at: Point, radius: float = 0) -> Point:
        x, y = (
            max(0, min(value * scale, side - radius))
            for value, side in zip(at, (field.width, field.height), strict=True)
        )
        return snapped((x, y))

    def redrawn(task: Task) -> Task:
        return evolve(task, to=task.to and placed(task.to), points=tuple(map(placed, task.points)), route=())

    moved = [
        one.placed(placed(one.at, encounter.radius(one)), one.heading).but(
            dropped=tuple(evolve(lost, at=placed(lost.at)) for lost in one.dropped),
            task=one.task and redrawn(one.task),
        )
        for one in encounter.combatants.values()
    ]
    settled = fitted(evolve(encounter, field=field).with_(*moved))
    if settled is None:
        raise Illegal(f"A field of {field.width:g} by {field.height:g} m like that has no room for everyone on it.")
    return settled
