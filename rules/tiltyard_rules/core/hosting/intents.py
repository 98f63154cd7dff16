"""An intent as a request words it, both ways."""

from collections.abc import Mapping, Sequence

from attrs import asdict
from msgspec import Struct

from ..basics.text import mid_sentence
from ..basics.values import Illegal, Json, Limits, OverLimit, Point, Scalar
from ..maneuvers.checks import no_one
from ..scenario.reading.mistakes import Mistakes
from ..scenario.reading.sheets import read_modifier
from ..scenario.reading.validation import Reader
from ..state.encounter import Encounter
from ..state.intent import Intent


class Worded(Struct, frozen=True):
    """An intent that has yet to be read. A place is [x, y], or [x, y, altitude]."""

    actor: str
    maneuver: str
    target: str | None
    weapon: str | None
    path: Sequence[Sequence[float]]
    to: Sequence[float] | None
    extra: Mapping[str, Json]  # by the names in the almanac's `intent`
    modifier: Json
    at: Point | None = None


class BadField(Mistakes):
    """One of the maneuver's own fields has a value that it cannot take."""


def read_intent(known: Encounter, worded: Worded, limits: Limits) -> Intent:
    """It may name only those who are in the encounter. Raises `Illegal`, of which `BadField` is one kind."""
    extra = _read_extra(known, worded.extra, limits) if worded.extra else {}
    if len(worded.path) > limits.waypoints:
        raise OverLimit(f"The path has {len(worded.path)} waypoints; the limit is {limits.waypoints}.")
    specs = known.ruleset.almanac.intent
    for name, value in extra.items():
        if specs[name].kind == "combatant" and isinstance(value, str) and value not in known.combatants:
            raise no_one()
    if worded.target is not None and worded.target not in known:
        raise no_one()
    if worded.actor in known and known[worded.actor].routed:
        raise Illegal(
            f"The routed take no orders: someone must rally {mid_sentence(known[worded.actor].name)} first.", "routed"
        )
    return Intent(
        actor=worded.actor,
        maneuver=worded.maneuver,
        target=worded.target,
        weapon=worded.weapon,
        path=tuple(map(_on_the_ground, worded.path)),
        extra=extra,
        to=_on_the_ground(worded.to) if worded.to else None,
        altitudes=_altitudes(worded.path or [worded.to or ()]),
        modifier=None if worded.modifier is None else read_modifier(known, worded.modifier, limits, any_roll=False),
        at=worded.at,
    )


def _read_extra(known: Encounter, given: Mapping[str, Json], limits: Limits) -> dict[str, Scalar]:
    specs = known.ruleset.almanac.intent
    reader = Reader(limits)
    extra = {name: reader.scalar(name, value, specs[name]) for name, value in given.items() if value is not None}
    if reader.mistakes:
        raise BadField(reader.mistakes[:1], names={name: specs[name].label for name in extra})
    return extra


def _on_the_ground(place: Sequence[float]) -> Point:
    return place[0], place[1]


def _altitudes(places: Sequence[Sequence[float]]) -> tuple[float | None, ...]:
    if max(map(len, places)) < 3:
        return ()
    return tuple([place[2] if len(place) == 3 else None for place in places])


def as_request(intent: Intent) -> dict[str, Json]:
    heights = intent.altitudes or [None] * len(intent.path)
    path = [at if height is None else (*at, height) for at, height in zip(intent.path, heights, strict=True)]
    modifier = asdict(intent.modifier) if intent.modifier else None
    optional: dict[str, Json] = {"target": intent.target, "weapon": intent.weapon, "path": path, "modifier": modifier}
    optional["at"] = intent.at
    given = {word: value for word, value in optional.items() if value}
    return {"actor": intent.actor, "maneuver": intent.maneuver, **given, **intent.extra}
