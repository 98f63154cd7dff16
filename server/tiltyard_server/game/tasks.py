"""The command that gives a task, and the turns that the server takes for those who ride on."""

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused
from tiltyard_rules import api
from tiltyard_rules.core import Combatant, Encounter, Illegal
from tiltyard_rules.values import Event, OverLimit, Task, task_event
from tiltyard_rules.words import listed, mid_sentence, verb_for

from ..limits import Limits
from . import errands, playing
from .checks import check_turn, own, own_with_troop
from .state import Decision, Game, Moment
from .views.viewers import known_to

_AIMS = {
    "attack": "attack",
    "hold": "hold a post",
    "guard": "guard {who}",
    "harry": "harry the enemy",
    "patrol": "patrol",
    "flee": "flee",
    "go": "go to {to}",
    "line_up": "line up a charge at {who}",
}


def assign(game: Game, seat: str, request: requests.Assign, moment: Moment) -> Decision:
    owners = [own_with_troop(game, seat, id) for id in _ids(request, moment.limits)]
    check_turn(game, seat, request.turn)
    if game.flow.stage == "over":
        raise Illegal("The encounter is over.")
    tasks: dict[str, Task | None] = dict.fromkeys(one.id for one in owners)
    if request.task is not None:
        known = known_to(game, seat)
        tasks = {id: api.task_for(known, id, request.task, moment.limits) for id in tasks}
    after = errands.given(game, tasks, moment)
    up = after.encounter.progress.actor
    if game.flow.held == "undo" and up and up in tasks and after.encounter[up].rides_on:
        after = replace(after, flow=replace(after.flow, held=None))  # this is not the ride that was taken back
    return Decision(after, _announced(after.encounter, list(tasks)))


def _ids(request: requests.Assign, limits: Limits) -> tuple[str, ...]:
    if (request.combatant is None) == (not request.combatants):
        raise Refused("malformed", "Give one of `combatant` and `combatants`.")
    if len(request.combatants) > limits.combatants:
        raise OverLimit(f"That names {len(request.combatants)} combatants; the limit is {limits.combatants}.")
    return tuple(dict.fromkeys(request.combatants)) if request.combatant is None else (request.combatant,)


def _announced(encounter: Encounter, ids: list[str]) -> list[Event]:
    """Once to each side."""
    sides: dict[str | None, list[Combatant]] = {}
    for id in ids:
        sides.setdefault(encounter[id].side, []).append(encounter[id])
    return [_told_to_a_side(encounter, owners) for owners in sides.values()]


def _told_to_a_side(encounter: Encounter, owners: list[Combatant]) -> Event:
    first = owners[0]
    names = listed([first.name, *(mid_sentence(one.name) for one in owners[1:])])
    if first.task is None:
        has = verb_for(encounter, first.id, "has") if len(owners) == 1 else "have"
        told = task_event(first, f"{names} no longer {has} a task.", "cleared")
    else:
        who = encounter[first.task.who].name if first.task.who else None
        to = "({:g}, {:g})".format(*first.task.to) if first.task.to else None
        told = task_event(first, f"{names} will {_AIMS[first.task.kind].format(who=who, to=to)}.", "given")
    return replace(told, fields={**told.fields, "about": [one.id for one in owners]})


def journey(game: Game, seat: str, request: requests.Journey, limits: Limits) -> Object:
    actor = own(game, seat, request.actor, or_troop=True)
    task = api.task_for(known_to(game, seat), actor.id, request.task, limits)
    return api.foreseen_journey(game.encounter, actor.id, task)


def ride_on(game: Game, moment: Moment) -> Decision:
    """[ride-on] A quiet turn of whoever is up; or else the turn is theirs again, and they are told why."""
    onward = api.ride_on(game.encounter)
    game = replace(game, encounter=onward.encounter)
    if onward.intent is None:
        return Decision(game, onward.events)
    return playing.begin_turn(game, api.plan(game.encounter, onward.intent), moment)
