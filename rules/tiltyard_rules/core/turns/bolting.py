"""[spooked, bolt] Taking fright, running from it, and calming down."""

import math

from ..basics.text import meters
from ..basics.values import Path
from ..geometry.plane import ahead, bearing, length
from ..riding.fright import fright_of, terror_of
from ..riding.ground import affordable
from ..routing.reach import nearest
from ..routing.scout import Scout
from ..routing.way import Way
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event
from .following import moved_along

_SWERVES = (0, 15, -15, 30, -30)  # degrees, for when it cannot stop where a straight run would end
_SHORT = 0.02  # meters, so that an end that is kept to the centimeter is still in reach
_AT_THE_EDGE = 0.3  # meters


def with_fear_felt(encounter: Encounter, mount: Combatant, events: list[Event]) -> Encounter:
    """As its turn ends; or for one that has none, the round."""
    terror = terror_of(encounter, mount)
    if terror is None:
        return encounter
    if not mount.spooked:
        events.append(event("spooked", f"{mount.name} is spooked by {terror.name}.", [mount, terror]))
    return encounter.with_(mount.noting(**fright_of(mount, terror.at)).having("spooked"))


def with_fright_spent(encounter: Encounter, mount: Combatant, events: list[Event]) -> Encounter:
    """As a round ends, a spooked mount calms or, if nothing holds it, bolts."""
    if mount.fright is not None and not mount.extra["startled"]:
        if mount.fighting:
            events.append(event("calm", f"{mount.name} calms down.", [mount]))
        return encounter.with_(mount.lacking("spooked").noting(fright=None))
    mount = mount.noting(startled=False)
    encounter = encounter.with_(mount)
    held = mount.aboard or mount.acts or mount.prone or "tethered" in mount.conditions
    return encounter if held or not mount.fighting else _bolted(encounter, mount, events)


def _bolted(encounter: Encounter, mount: Combatant, events: list[Event]) -> Encounter:
    path = _flight(encounter, mount)
    mount = mount.noting(led_by=None)
    encounter = encounter.with_(mount)
    if path:
        text = f"{mount.name} bolts {meters(round(length(mount.at, path), 1))}."
        encounter = moved_along(encounter, mount, path, text, events)
    now = encounter[mount.id]
    beyond = ahead(now.at, now.heading if path else _away(encounter, now), _AT_THE_EDGE)
    if encounter.field.holds(beyond, encounter.radius(now)):
        return encounter
    events.append(event("gone", f"{mount.name} runs off the field, and is gone.", [mount]))
    return encounter.with_(now.having("withdrawn").lacking("spooked").noting(fright=None))


def _away(encounter: Encounter, mount: Combatant) -> float:
    """Where the GM has spooked it, that is from the nearest enemy, or else straight ahead."""
    if mount.fright is not None:
        return mount.fright
    enemies = [one for one in encounter.combatants.values() if mount.opposes(one) and one.fighting and not one.hidden]
    closest = min(enemies, key=lambda one: math.dist(one.at, mount.at), default=None)
    return bearing(closest.at, mount.at) if closest else mount.heading


def _flight(encounter: Encounter, mount: Combatant) -> Path:
    """Straight away if nothing but the field's edge stops that, or else by the way that gets farthest."""
    scout = Scout(encounter, mount, jump=False)
    scout = scout.within(scout.most * encounter.book.horses.bolt_share)
    away = _away(encounter, mount)
    for swerve in _SWERVES:
        if (path := _straight_run(scout, away + swerve)) is not None:
            return path
    way = next(nearest(scout, ahead(mount.at, away, 2 * scout.most)), None)
    return way.path if way else ()


def _straight_run(scout: Scout, heading: float) -> Path | None:
    start = scout.start.at
    if not scout.most:
        return ()
    line = scout.look(Way(start, None), ahead(start, heading, scout.most))
    run = affordable(line.stretches, scout.most)
    if line.open < run - _SHORT:
        beyond = ahead(start, heading, line.open + _AT_THE_EDGE)
        if scout.field.holds(beyond, scout.radius):
            return None
        run = line.open - _SHORT
    if run <= _SHORT:
        return ()
    end = ahead(start, heading, run)
    return (end,) if scout.can_stop(end) else None
