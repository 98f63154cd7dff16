"""[glimpse, unseen] An event as a viewer witnessed it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from ..basics.text import meters
from ..geometry.plane import snapped
from ..state.encounter import Encounter
from ..state.events import Event
from ..state.sightings import Step, Trail
from .viewers import Viewer


def witnessed(told: Event, viewer: Viewer, before: Encounter, after: Encounter) -> list[Event]:
    """In fog: the event itself, nothing, or the stretches of a move. It happened between these two states."""
    if viewer.gm:
        return [told]
    if not viewer.sides.issuperset(told.secret_of) or _counts_strangers(told, viewer, after):
        return []
    told = _naming_no_strangers(told, viewer, after)
    if told.trail:
        return list(_stretches(told, told.trail, viewer))
    witnesses = _witnesses(told, before, after) if told.witnesses is None else told.witnesses
    return [told] if all(map(viewer.shares_in, witnesses)) else []


def _counts_strangers(told: Event, viewer: Viewer, after: Encounter) -> bool:
    """[strain] A troop's roll for nerve goes by all its members, so other sides are told only how it ends.

    That holds even if they see them all, or the want of a roll would tell them that they do not.
    """
    troop = str(told.fields.get("for"))
    is_for_nerve = told.kind == "roll" and told.fields.get("roll") == "nerve"
    return is_for_nerve and troop in after and not viewer.knows(after[troop])


def _naming_no_strangers(told: Event, viewer: Viewer, after: Encounter) -> Event:
    """A wound may be seen by those who do not see whose charge gave it, or in which troop's turn it came."""
    named = {name: str(told.fields[name]) for name in ("charge", "part_of") if name in told.fields}
    strange = [name for name, id in named.items() if id not in after or not viewer.shares_in(after.sides_seeing(id))]
    if not strange:
        return told
    return replace(told, fields={name: value for name, value in told.fields.items() if name not in strange})


def _witnesses(told: Event, before: Encounter, after: Encounter) -> Iterator[frozenset[str | None]]:
    """Of an event outside a maneuver: by where it leaves those whom it is about."""
    about = told.fields.get("about")
    for id in map(str, about if isinstance(about, list) else ()):
        state = after if id in after else before
        yield state.sides_seeing(id) if id in state else frozenset()


def _stretches(told: Event, trail: Trail, viewer: Viewer) -> Iterator[Event]:
    def is_seen(place: int) -> bool:
        return viewer.shares_in([side for side, places in trail.seen.items() if place in places])

    for seen, places in groupby(range(len(trail.steps)), is_seen):
        steps = [trail.steps[place] for place in places]
        if seen:
            yield told if len(steps) == len(trail.steps) else _glimpse(told, trail.name, steps)


def _glimpse(told: Event, name: str, steps: Sequence[Step]) -> Event:
    corners = [one for one, following in pairwise(steps[1:]) if one.leg != following.leg]
    path = [snapped(step.at) for step in (steps[0], *corners, steps[-1])]
    far = round(steps[-1].distance - steps[0].distance, 1)
    text = f"{name} is seen moving {meters(far)}." if far else f"{name} is glimpsed."
    return replace(told, text=text, fields={**told.fields, "path": path, "glimpse": True})
