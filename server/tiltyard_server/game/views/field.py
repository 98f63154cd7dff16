"""The field, as a seat knows it."""

from attrs import asdict
from attrs.filters import exclude

from tiltyard_protocol.values import Object
from tiltyard_rules.values import Area, Field


def field_seen(field: Field, for_the_gm: bool) -> Object:
    return {
        "width": field.width,
        "height": field.height,
        "walls": field.walls,
        "fences": field.fences,
        "areas": [_area(area) for area in field.areas],
        "doors": [asdict(door, filter=None if for_the_gm else exclude("secret")) for door in field.doors],
        **_standing(field),
        "image": field.image,
        "square": field.square,
        "fog": field.foggy,
        "light": field.light,
        "lights": [asdict(light) for light in field.lights],
    }


def _area(area: Area) -> Object:
    hill = {"height": area.height, "slope": area.slope} if area.height else {}
    lasting = {"rounds": area.rounds} if area.rounds else {}
    return {"label": area.label, "points": area.points, "ground": area.ground, **hill, **lasting}


def _standing(field: Field) -> Object:
    """[doorway] The walls and fences as a map should draw them, if any door has cut one."""
    doorways = field.doorways
    return {"standing": {"walls": doorways.walls, "fences": doorways.fences}} if any(doorways.taken) else {}
