"""What the passing of turns and rounds does to riders and mounts."""

from attrs import evolve

from ..riding.ride import resting_pace
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.events import Event, event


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


def round_ended(encounter: Encounter, events: list[Event]) -> Encounter:
    """[rise] A mount that is down gets up as the round after its fall ends."""
    for mount in encounter.combatants.values():
        down = mount.is_mount and mount.prone and not mount.out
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
