"""[tasks] Whether a task can be done, and keeping each one true to the fight as that goes on."""

import math

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import spoken
from ..basics.values import Point
from ..maneuvers.powers import powers_left
from ..riding.collision import can_stop
from ..sight.knowledge import Sight
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event
from ..state.subjects import subject
from ..state.tasks import Task
from ..state.troop import spokesman

_AT_A_POINT = 2  # meters within which a patrol has come to one
_ARRIVED = 0.5  # and a journey to its end
_BESIDE = 6  # times its own radius, which is as far as a free spot is looked for


def task_objection(encounter: Encounter, owner: Combatant, task: Task, sight: Sight | None = None) -> str | None:
    """Why it cannot be done, if it cannot. Someone whom its owner does not see is as someone who is not there."""
    if encounter.tournament:
        return "in a tournament nothing but the pass is played"
    if owner.is_mount and not owner.acts:
        return f"{owner.name} is a mount, and takes no turns"
    if task.is_journey and owner.behind:
        return f"{owner.name} rides behind, and goes where the rider does"
    if task.kind == "line_up" and not owner.rides:
        return f"{owner.name} is not in the saddle"
    if task.kind == "harry" and not _anyone_shoots(encounter, owner):
        return "there is nothing to shoot with"
    field = encounter.field
    for x, y in (task.to,) if task.to else task.points:
        if not field.holds((x, y)):
            return f"[{x:g}, {y:g}] is off the field, which is {field.measured}"
    if task.who is None:
        return None
    known = (sight or Sight(encounter)).seen_by(Viewer.of(owner))
    return _objection_to(known.combatants.get(task.who), owner, task)


def _anyone_shoots(encounter: Encounter, owner: Combatant) -> bool:
    """[troop] A troop keeps its task for as long as any member can do it."""
    if _shoots(encounter, owner):
        return True
    return any(one.fighting and _shoots(encounter, one) for one in encounter.acting(owner.troop or owner.id))


def _shoots(encounter: Encounter, one: Combatant) -> bool:
    """[shots, power] A bow that it has dropped can be picked up."""
    book = encounter.book
    weapons = [*one.weapons, *[dropped.weapon for dropped in one.dropped]]
    if not one.out_of_shots and any(book.arms[name].use == "bow" for name in weapons):
        return True
    return any(book.powers[name].damage is not None for name in powers_left(encounter, one))


def _objection_to(named: Combatant | None, owner: Combatant, task: Task) -> str | None:
    if named is None:
        return f"the one whom it names is not on the field, or {owner.name} cannot see them"
    if not named.fighting:
        return f"{named.name} is out of the fight"
    if task.kind == "line_up":
        return None if owner.opposes(named) else f"{named.name} is no enemy of {owner.name}"
    if named.id == owner.id:
        return f"{owner.name} must guard someone else"
    return f"{named.name} is an enemy of {owner.name}" if owner.opposes(named) else None


def with_tasks_reviewed(encounter: Encounter, events: list[Event]) -> Encounter:
    """One that has become impossible is dropped. A post that was given no place is where its owner stands."""
    tasked = [(one, one.task) for one in encounter.combatants.values() if one.task]
    if not tasked:
        return encounter
    sight = Sight(encounter) if any(task.who for _, task in tasked) else None
    changed = []
    for one, task in tasked:
        if objection := task_objection(encounter, one, task, sight):
            changed.append(one.but(task=None))
            if not one.troop or spokesman(encounter.troops[one.troop], encounter.members(one.troop)) is one:
                owner = encounter[one.troop or one.id]
                text = f"{subject(encounter, owner.id, 'drops')} the task to {spoken(task.kind)}: {objection}."
                events.append(task_event(owner, text, "dropped"))
        elif task.kind == "hold" and task.to is None:
            changed.append(one.but(task=evolve(task, to=encounter[one.troop or one.id].at)))
    return encounter.with_(*changed) if changed else encounter


def with_task(encounter: Encounter, id: str, task: Task | None) -> Encounter:
    """[troop] A troop's is on the sheet of each of its members."""
    return encounter.with_(*[one.but(task=task) for one in encounter.acting(id) if one.task != task])


def with_task_advanced(encounter: Encounter, id: str, events: list[Event]) -> Encounter:
    """As its turn ends: a patrol looks to its next point, and a journey is a turn shorter or is over."""
    actor = encounter[id]
    task = actor.task
    if task is None:
        return encounter
    if task.points and math.dist(actor.at, task.points[0]) <= _AT_A_POINT:
        return with_task(encounter, id, evolve(task, points=(*task.points[1:], task.points[0])))
    if task.kind == "go" and task.to and has_arrived(encounter, actor, task.to):
        events.append(task_event(actor, f"{subject(encounter, id, 'has')} arrived.", "arrived"))
        return with_task(encounter, id, None)
    if task.route and task.route[0][-1] == actor.at:
        return with_task(encounter, id, evolve(task, route=task.route[1:]))
    return encounter


def has_arrived(encounter: Encounter, one: Combatant, place: Point) -> bool:
    """Where it could not stand, it is enough to be beside the place."""
    distance = math.dist(one.at, place)
    if distance <= (_AT_A_POINT if one.id in encounter.troops else _ARRIVED):
        return True
    return distance <= _BESIDE * encounter.radius(one) + _ARRIVED and not can_stop(encounter, one, place)


def task_event(owner: Combatant, text: str, why: str, target: str | None = None) -> Event:
    """For its own side and the GM. `why` says in a word what has become of the task."""
    return replace(event("task", text, [owner], why=why, target=target), secret_of=frozenset([owner.side]))
