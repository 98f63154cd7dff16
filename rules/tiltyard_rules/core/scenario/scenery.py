"""A new map or scale, which those on the field must fit in with."""

from attrs import asdict, evolve
from msgspec.structs import replace

from ..basics.text import as_slug
from ..basics.values import Illegal, Limits, Path, Point
from ..geometry.plane import snapped
from ..state.catalog import Entry
from ..state.encounter import Encounter
from ..state.field import LEAST_LIGHT, MOST_LIGHT, Light
from ..state.sightings import NO_SIGHTINGS, Sightings
from ..state.tasks import Task
from .placing import fitted
from .reading.areas import check_areas
from .reading.fields import read_field
from .reading.templates import merged
from .reading.validation import Reader


def remapped(encounter: Encounter, scale: float, patch: Entry, limits: Limits) -> Encounter:
    """Everything is scaled, and then the field patched. Whoever is left with no room takes the nearest free place."""
    reader = Reader(limits, encounter.combatants.values())
    old = encounter.field
    scale = reader.number("scale", scale, 0.0001, 10_000)
    reader.finish()

    def scaled(line: Path) -> Path:
        return tuple(_scaled_place(point, scale) for point in line)

    width, height = _scaled_place((old.width, old.height), scale)
    areas = tuple(evolve(area, points=scaled(area.points)) for area in old.areas)
    larger = evolve(
        old,
        width=width,
        height=height,
        walls=tuple(map(scaled, old.walls)),
        fences=tuple(map(scaled, old.fences)),
        areas=areas,
        doors=tuple(evolve(door, points=scaled(door.points)) for door in old.doors),
        lights=(),
    )
    field = read_field(reader, merged(asdict(larger), patch))
    words = set(map(as_slug, patch))
    if "lights" not in words:
        lights = (_scaled_light(light, scale) for light in old.lights)
        field = evolve(field, lights=tuple(light for light in lights if field.holds(light.at)))
    check_areas(reader, encounter.book, field, set(areas))
    reader.finish()

    def placed(at: Point, radius: float = 0) -> Point:
        x = max(0, min(at[0] * scale, field.width - radius))
        y = max(0, min(at[1] * scale, field.height - radius))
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
    sightings = NO_SIGHTINGS if "walls" in words else _scaled_memories(encounter.sightings, scale)
    settled = fitted(replace(encounter, field=field, sightings=sightings).with_(*moved))
    if settled is None:
        raise Illegal(f"A field of {field.measured} like that has no room for everyone on it.")
    return settled


def _scaled_light(light: Light, scale: float) -> Light:
    radius = min(MOST_LIGHT, max(LEAST_LIGHT, round(light.radius * scale, 2)))
    return evolve(light, at=_scaled_place(light.at, scale), radius=radius)


def _scaled_memories(sightings: Sightings, scale: float) -> Sightings:
    """[explored, glimpse, search]"""
    last_seen = {
        side: {id: evolve(last, at=_scaled_place(last.at, scale)) for id, last in memory.items()}
        for side, memory in sightings.last_seen.items()
    }
    explored = {side: evolve(ground, cell=ground.cell * scale) for side, ground in sightings.explored.items()}
    trodden = {
        side: tuple(evolve(tread, at=_scaled_place(tread.at, scale)) for tread in treads)
        for side, treads in sightings.trodden.items()
    }
    return evolve(sightings, last_seen=last_seen, explored=explored, trodden=trodden)


def _scaled_place(at: Point, scale: float) -> Point:
    return snapped((at[0] * scale, at[1] * scale))
