"""[tasks] Reads a task by itself. Whether it can be done is checked once the field is known."""

from ...basics.text import spoken
from ...basics.values import Json, Path
from ...state.tasks import KINDS, Kind, Task
from .validation import Reader

_MOST_POINTS = 32  # of a patrol
_WORDS = ("who", "to", "points", "route")
_NEEDED: dict[Kind, str] = {"guard": "who", "line_up": "who", "go": "to", "patrol": "points"}
_OPTIONAL: dict[Kind, str] = {"hold": "to", "go": "route", "line_up": "route"}
_WANTED = {"who": "name someone", "to": "give a place, such as [10, 30]", "points": "give at least two places"}


def read_task(reader: Reader, place: str, raw: Json) -> Task | None:
    """None where it is a mistake."""
    faults = len(reader.mistakes)
    table = reader.table(place, raw, ("kind", *_WORDS))
    if place in reader.faulty:
        return None
    kind = _kind(reader, f"{place}.kind", table.get("kind"))
    if kind is None:
        return None
    given = {word: table[word] for word in _WORDS if table.get(word, ()) not in ((), [])}
    for word in _WORDS:
        if word in given and word not in (_NEEDED.get(kind), _OPTIONAL.get(kind)):
            reader.fault(f"{place}.{word}", f"has no meaning in a task to {spoken(kind)}; leave it out")
        elif word not in given and word == _NEEDED.get(kind):
            reader.fault(f"{place}.{word}", f"is missing; {_WANTED[word]}")
    most = reader.limits.waypoints + 1
    task = Task(
        kind=kind,
        who=reader.id(f"{place}.who", given["who"]) if "who" in given else None,
        to=reader.point(f"{place}.to", given["to"]) if "to" in given else None,
        points=_line(reader, f"{place}.points", given["points"], _MOST_POINTS) if "points" in given else (),
        route=tuple(_line(reader, *turn, most) for turn in reader.items(f"{place}.route", given.get("route"))),
    )
    return task if len(reader.mistakes) == faults else None


def _kind(reader: Reader, place: str, raw: Json) -> Kind | None:
    if raw is None:
        reader.fault(place, f"is missing; choose from {', '.join(KINDS)}", "choose one")
        return None
    chosen = reader.choice(place, raw, KINDS, "kind of task")
    return next((kind for kind in KINDS if kind == chosen), None)


def _line(reader: Reader, place: str, raw: Json, most: int) -> Path:
    items = reader.items(place, raw, most)
    if len(items) < 2 and place not in reader.faulty:
        reader.fault(place, "needs at least two places, such as [[20, 10], [60, 10]]", "needs at least two places")
    return tuple(point for item in items if (point := reader.point(*item)))
