"""What the passing of turns and rounds does to riders and mounts."""

from attrs import evolve

from ..riding.reins import leader_objection, led_by
from ..riding.ride import resting_pace
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event
from .bolting import with_fear_felt, with_fright_spent
from .following import with_mount_following
from .tiring import with_wind_reckoned


def turn_begun(encounter: Encounter, actor: Combatant) -> Encounter:
    """[ready] A held attack lasts until its owner's next turn."""
    return encounter.with_(actor.unready())


def turn_skipped(encounter: Encounter, actor: Combatant) -> Encounter:
    """[gait]"""
    if actor.behind:
        return encounter
    if actor.rides:
        encounter = encounter.with_body(actor.paced(resting_pace(actor)).body)
    return encounter.ruleset.skip_turn(encounter, encounter[actor.id])


def turn_ended(encounter: Encounter, began_as: Combatant, events: list[Event]) -> Encounter:
    """For the mounts whose turn it was: the one that was ridden or that acted, and those on the actor's rein."""
    if encounter.tournament:
        return encounter
    carrier = encounter[began_as.rides or began_as.id]
    if carrier.is_mount and not began_as.behind:
        encounter = with_wind_reckoned(encounter, carrier, began_as.at, events)
        encounter = with_fear_felt(encounter, encounter[carrier.id], events)
    leader = encounter[began_as.id]
    led = led_by(encounter, leader)
    if led and leader_objection(leader) and not leader.escaped:
        return encounter
    for mount in led:
        encounter = with_mount_following(encounter, mount, leader, events)
        encounter = with_wind_reckoned(encounter, encounter[mount.id], mount.at, events)
        encounter = with_fear_felt(encounter, encounter[mount.id], events)
    return encounter


def round_ended(encounter: Encounter, events: list[Event]) -> Encounter:
    """A mount that has had no turn has one now, of a kind."""
    encounter = _with_the_fallen_rising(encounter, events)
    if encounter.tournament:
        return encounter
    for mount in [one for one in encounter.combatants.values() if one.is_mount]:
        had_no_turn = not (mount.rider or mount.acts or mount.led_by)
        if had_no_turn:
            encounter = with_fear_felt(encounter, mount, events)
        if encounter[mount.id].spooked:
            encounter = with_fright_spent(encounter, encounter[mount.id], events)
        if had_no_turn:
            encounter = with_wind_reckoned(encounter, encounter[mount.id], mount.at, events)
    return encounter


def _with_the_fallen_rising(encounter: Encounter, events: list[Event]) -> Encounter:
    """[rise] A mount that is down gets up as the round after its fall ends, unless it is asleep."""
    for mount in encounter.combatants.values():
        down = mount.is_mount and mount.prone and not mount.out and mount.watch != "asleep"
        if down and mount.rising:
            encounter = encounter.with_(mount.lacking("prone").but(rising=False))
            events.append(event("stand", f"{mount.name} gets back on its feet.", [mount]))
        elif down != mount.rising:
            encounter = encounter.with_(mount.but(rising=down))
    return _with_areas_aged(encounter, events)


def _with_areas_aged(encounter: Encounter, events: list[Event]) -> Encounter:
    """[lasting]"""
    areas = encounter.field.areas
    if not any(area.rounds for area in areas):
        return encounter
    events += [event("lasting", f"{area.label} is gone.") for area in areas if area.rounds == 1]
    left = [evolve(area, rounds=area.rounds - 1) if area.rounds else area for area in areas if area.rounds != 1]
    return evolve(encounter, field=evolve(encounter.field, areas=tuple(left)))
