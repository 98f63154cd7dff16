"""[alarm, notice] Who becomes alert as a turn begins."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ..geometry.plane import SLACK
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event
from .looking import with_exposure_aged
from .lookout import Lookout


def attention_turned(encounter: Encounter, up: Sequence[str], events: list[Event]) -> Encounter:
    """To those who are now `up`."""
    if encounter.sightings.exposed:
        encounter = with_exposure_aged(encounter, {seat for id in up for seat in encounter[id].body.seats})
    if criers := [encounter[id] for id in up if encounter[id].roused]:
        encounter = _alarm_raised(encounter, criers, events)
    return _with_the_obvious_noticed(encounter, events)


def _alarm_raised(encounter: Encounter, criers: Sequence[Combatant], events: list[Event]) -> Encounter:
    """There are several only in a troop, for which one speaks."""
    encounter = encounter.with_(*[one.but(roused=None) for one in criers])
    first = min(criers, key=lambda one: one.roused != "noticed")
    farthest = encounter.book.sight.alarm_range + SLACK
    unwary = [one for one in encounter.combatants.values() if one.side == first.side and one.fighting and not one.alert]
    hearers = [one for one in unwary if any(math.dist(one.at, crier.at) <= farthest for crier in criers)]
    told = event("alarm", f"{first.name} raises the alarm!", [first])
    # Whether other sides hear of it must not turn on who is left to wake, whom they may not see.
    if first.roused == "noticed":
        events.append(told)
    elif hearers:
        events.append(replace(told, secret_of=frozenset([first.side])))
    events += [alerted(one) for one in hearers]
    return encounter.with_(*[one.but(watch="alert", roused="alarmed") for one in hearers])


def _with_the_obvious_noticed(encounter: Encounter, events: list[Event]) -> Encounter:
    """A door, a torch or the GM can show the idle an enemy, although no one has moved."""
    idle = [one for one in encounter.combatants.values() if one.watch == "idle"]
    if not idle:
        return encounter
    lookout = Lookout(encounter)
    noticing = [
        watcher
        for watcher in idle
        if any(_is_obvious(encounter, lookout, watcher, other) for other in encounter.combatants.values())
    ]
    events += [alerted(one) for one in noticing]
    return encounter.with_(*[one.but(watch="alert", roused="noticed") for one in noticing])


def _is_obvious(encounter: Encounter, lookout: Lookout, watcher: Combatant, other: Combatant) -> bool:
    if not is_a_threat(watcher, other) or math.dist(watcher.at, other.at) > encounter.book.sight.plain_sight + SLACK:
        return False
    return lookout.is_lit(other.at, other.altitude) and lookout.sees(watcher, other)


def is_a_threat(watcher: Combatant, other: Combatant) -> bool:
    """Whether it is an enemy, to see whom would make a watcher alert."""
    return watcher.opposes(other) and other.takes_turns and not other.hidden


def alerted(one: Combatant) -> Event:
    return event("alert", now_alert(one), [one])


def now_alert(one: Combatant) -> str:
    """Of one who was not."""
    return f"{one.name} wakes." if one.watch == "asleep" else f"{one.name} is alert."
