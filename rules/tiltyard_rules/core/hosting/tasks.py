"""[tasks, ride-on] Giving a task, foreseeing a journey, and riding it for as long as nothing needs deciding."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

from attrs import asdict, evolve
from msgspec.structs import replace

from ..basics.text import mid_sentence
from ..basics.values import Illegal, Json, Limits
from ..journeys.legs import is_done, journey
from ..journeys.lining_up import charge_of
from ..journeys.stages import Stage, staged
from ..maneuvers.planning import check_ready
from ..scenario.reading.tasks import read_task
from ..scenario.reading.validation import Reader
from ..sight.knowledge import Sight, seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event
from ..state.intent import Intent
from ..state.subjects import subject, verb_for
from ..state.tasks import Task
from ..troops.front import steered
from ..troops.planning import plan
from ..turns.tasks import task_event, task_objection, with_task
from .fog import last_seen
from .troops import parts_of

_LEAST_GAIN = 0.1  # meters by which a troop that rides on must come nearer, for each member


def task_for(known: Encounter, id: str, raw: Json, limits: Limits) -> Task:
    """As a request words it. Raises `Mistakes`."""
    reader = Reader(limits)
    owner = steered(known, id).mover
    task = read_task(reader, "task", raw)
    if task and (objection := task_objection(known, owner, task)):
        reader.fault("task", objection)
    reader.finish()
    assert task
    return evolve(task, to=owner.at) if task.kind == "hold" and task.to is None else task


def foreseen_journey(encounter: Encounter, id: str, task: Task) -> dict[str, Json]:
    """Its turns as the mover's side would plan them, and the task that rides just those. Raises `Illegal`."""
    if not task.is_journey:
        raise Illegal("Only a task to go or to line up is a journey.", "ride-on")
    known = seen_by(encounter, Viewer.of(encounter[id]))
    ground, mover = steered(known, id)
    stages = [] if is_done(ground, mover, task) else _planned(ground, mover, task)
    return {
        "task": asdict(_routed(task, stages)),
        "turns": [{"path": stage.line, "pace": stage.planned.plan.pace, "risk": stage.risk} for stage in stages],
    }


def _planned(known: Encounter, mover: Combatant, task: Task) -> list[Stage]:
    check_ready(known, mover, known.ruleset.maneuvers["move"])
    if task.who and charge_of(known, mover) is None:
        raise Illegal(f"{mover.name} has no weapon to charge with.", "ride-on")
    if stages := journey(known, mover, task):
        return stages
    aim = f"to line up a charge at {known[task.who].name}" if task.who else "there"
    raise Illegal(f"{mover.name} finds no way {aim}.", "ride-on")


def _routed(task: Task, stages: list[Stage]) -> Task:
    """A place where the mover cannot stand gives way to the one beside it."""
    to = stages[-1].mover.at if task.to and stages else task.to
    return evolve(task, to=to, route=tuple(stage.line for stage in stages))


class Onward(NamedTuple):
    """What becomes of the turn of someone who rides on."""

    encounter: Encounter  # with the task as it now stands
    intent: Intent | None  # None if the turn is handed back
    events: list[Event]


def ride_on(encounter: Encounter) -> Onward:
    """For whoever is up. It goes by what their side knows, so an ambush falls as it would on any ride."""
    assert encounter.progress.actor
    rider = encounter[encounter.progress.actor]
    task = rider.task
    assert task
    known = seen_by(encounter, Viewer.of(rider))

    def handed_back(why: str, text: str) -> Onward:
        return Onward(with_task(encounter, rider.id, None), None, [task_event(rider, text, why, task.who)])

    ground, mover = steered(known, rider.id)
    if is_done(ground, mover, task):
        if task.who:
            return handed_back("lined_up", f"{rider.name} can now charge {known[task.who].name}.")
        return handed_back("arrived", f"{subject(encounter, rider.id, 'has')} arrived.")
    try:
        stage, routed = _next_stage(ground, mover, task)
        intent = _led_by(known, rider.id, stage) if rider.id in known.troops else stage.planned.intent
    except Illegal as why:
        return handed_back("barred", f"{rider.name} cannot ride on. {why.problem}")
    if stage.risk:
        return handed_back("risk", f"{rider.name} must decide how to go on. Ahead: {stage.risk}.")
    return Onward(with_task(encounter, rider.id, routed), intent, [])


def _led_by(known: Encounter, troop: str, stage: Stage) -> Intent:
    """[troop-turn] Its front takes that way. Raises `Illegal` if that is not quiet for all, or gets it nowhere."""
    intent = evolve(stage.planned.intent, actor=troop)
    planned = plan(known, intent)
    parts = parts_of(planned)
    if planned.plan.marks:
        raise Illegal(f"Ahead: {planned.plan.marks[0].label}.", "ride-on")
    if any(part.facing is None for part in parts):
        raise Illegal("Not all of it is in the ranks.", "ride-on")
    goal = stage.mover.at
    gained = sum(math.dist(part.member.at, goal) - math.dist(part.end, goal) for part in parts)
    if gained < _LEAST_GAIN * len(parts):
        raise Illegal("Its members can get no nearer.", "ride-on")
    return intent


def _next_stage(known: Encounter, rider: Combatant, task: Task) -> tuple[Stage, Task]:
    """The way to a place is never changed unasked. A target moves, so the way to line up has to follow it."""
    if task.kind == "go" and task.route and task.route[0][0] == rider.at:
        return staged(known, rider, task.route[0][1:]), task
    stages = _planned(known, rider, task)
    return stages[0], _routed(task, stages)


def interrupted(
    before: Encounter, after: Encounter, who_was_attacked: Callable[[], Collection[str]]
) -> tuple[Encounter, list[Event]]:
    """After an action or an edit: whoever rides on stops, if it has been attacked or an enemy has come into view."""
    movers = [one.troop or one.id for one in after.combatants.values() if one.task and one.rides_on]
    if not movers:
        return after, []
    riders = [after[id] for id in dict.fromkeys(movers) if id in before]
    attacked = who_was_attacked()
    then = Sight(before)
    now = Sight(after)
    events = []
    for rider in riders:
        viewer = Viewer.of(rider)
        stops = f"{verb_for(after, rider.id, 'rides')} on no farther"
        if any(id in attacked for one in before.acting(rider.id) for id in one.body.seats):
            told = task_event(rider, f"{subject(after, rider.id, 'has')} been attacked, and {stops}.", "attacked")
        elif enemy := _newly_seen(then.seen_by(viewer), now.seen_by(viewer), rider):
            text = f"{enemy.name} has come into view, so {mid_sentence(rider.name)} {stops}."
            told = task_event(rider, text, "sighted", enemy.id)
        elif name := _newly_glimpsed(then.seen_by(viewer), now.seen_by(viewer)):
            told = task_event(rider, f"{name} has been glimpsed, so {mid_sentence(rider.name)} {stops}.", "sighted")
        else:
            continue
        assert rider.task
        unfinished = asdict(evolve(rider.task, route=()))  # so that it can be taken up again
        events.append(replace(told, fields={**told.fields, "task": unfinished}))
        after = with_task(after, rider.id, None)
    return after, events


def _newly_seen(knew: Encounter, knows: Encounter, rider: Combatant) -> Combatant | None:
    newcomers = (one for id, one in knows.combatants.items() if id not in knew.combatants)
    return next((one for one in newcomers if rider.opposes(one) and one.fighting and not one.rider), None)


def _newly_glimpsed(knew: Encounter, knows: Encounter) -> str | None:
    """[glimpse] The name of an enemy who has come into view, and gone out of it again."""
    earlier = last_seen(knew)
    news = (last for id, last in last_seen(knows).items() if id not in knew and last != earlier.get(id))
    return next((last.name for last in news if last.fate is None), None)
