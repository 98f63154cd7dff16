"""[door] To open one costs no turn. So it is done first, if the turn that is then the best goes through it."""

from collections.abc import Iterator

from ..basics.values import Limits
from ..geometry.plane import SLACK, distance_between_legs, legs
from ..riding.doors import check_hand, is_at_hand, with_door
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Door
from ..state.intent import Intent
from .options import refusal, suggestions


def door_to_open(encounter: Encounter, actor: Combatant, limits: Limits) -> int | None:
    """Of those that the actor knows of, by what its side knows."""
    if not encounter.field.doors or not any(_at_hand(encounter, actor)):
        return None
    known = seen_by(encounter, Viewer.of(actor))
    for number, _ in _at_hand(known, actor):
        opened = with_door(known, number, open=True)
        best = next(suggestions(opened, actor, limits), None)
        if best and _goes_through(opened, best, number):
            return encounter.field.true_door(number)
    return None


def _at_hand(known: Encounter, actor: Combatant) -> Iterator[tuple[int, Door]]:
    """For a troop, any member's hand will do."""
    hands = [one for one in known.acting(actor.id) if one.takes_turns]
    for number, door in enumerate(known.field.doors):
        if not door.open and any(_can_open(known, one, number) for one in hands):
            yield number, door


def _can_open(known: Encounter, one: Combatant, number: int) -> bool:
    return is_at_hand(known, one, number) and refusal(check_hand, known, one, number) is None


def _goes_through(opened: Encounter, intent: Intent, number: int) -> bool:
    """Its path does, or its attack. One who only stands on guard leaves the door shut."""
    path = intent.path
    if intent.target and (path or intent.maneuver != "ready"):
        path = (*path, opened[intent.target].at)
    start = opened[intent.actor].at
    return any(distance_between_legs(*leg, *opened.field.doors[number].points) < SLACK for leg in legs(start, path))
