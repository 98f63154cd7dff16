"""What happens by itself as a turn or a round begins and ends."""

import math
from typing import Literal

from attrs import evolve
from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.text import spoken
from ..basics.values import Point
from ..geometry.plane import SLACK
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
    """`began_as` is the actor from before its turn."""
    if began_as.dropped:
        encounter = encounter.with_(_with_weapons_picked_up(encounter, began_as, events))
    had_the_turn = [began_as.id]
    if began_as.rides and not began_as.behind:
        had_the_turn.append(began_as.rides)
    for id in had_the_turn:
        if encounter[id].modifiers:
            encounter = encounter.with_(_aged(encounter[id], "turns"))
    return encounter if encounter.tournament else _with_its_mounts_tended(encounter, began_as, events)


def round_ended(encounter: Encounter, events: list[Event]) -> Encounter:
    encounter = _with_the_fallen_rising(encounter, events)
    encounter = _with_areas_aged(encounter, events)
    if not encounter.tournament:
        encounter = _with_all_mounts_tended(encounter, events)
    return encounter.with_(*[_renewed(encounter, one) for one in encounter.combatants.values()])


# Dropped weapons


def _with_weapons_picked_up(encounter: Encounter, began_as: Combatant, events: list[Event]) -> Combatant:
    """[dropped] Those that were dropped before this turn, and are now in reach."""
    actor = encounter[began_as.id]
    if actor.rides or not actor.fighting:
        return actor
    for dropped in began_as.dropped:
        if _can_pick_up(encounter, actor, dropped.at):
            left = list(actor.dropped)
            left.remove(dropped)
            weapons = (*actor.weapons, dropped.weapon)
            actor = actor.but(dropped=tuple(left), weapons=weapons, in_hand=actor.in_hand or dropped.weapon)
            events.append(event("pickup", f"{actor.name} picks up the {spoken(dropped.weapon)}.", [actor]))
    return actor


def _can_pick_up(encounter: Encounter, actor: Combatant, at: Point) -> bool:
    height = encounter.height_between(actor.at, at, (actor.altitude, 0))
    gap = math.hypot(math.dist(actor.at, at), height) - encounter.radius(actor)
    return gap <= encounter.book.field_rules.pickup_reach + SLACK and not encounter.field.walled(actor.at, at)


# Mounts


def _with_its_mounts_tended(encounter: Encounter, began_as: Combatant, events: list[Event]) -> Encounter:
    """[wind, spooked, lead] Those whose turn it was: the one that was ridden or that acted, and any on a rein."""
    carrier = encounter[began_as.rides or began_as.id]
    if carrier.is_mount and not began_as.behind:
        encounter = with_wind_reckoned(encounter, carrier, began_as.at, events)
        encounter = with_fear_felt(encounter, encounter[carrier.id], events)
    leader = encounter[began_as.id]
    if not leader.escaped and leader_objection(leader):
        return encounter
    for mount in led_by(encounter, leader):
        encounter = with_mount_following(encounter, mount, leader, events)
        encounter = with_wind_reckoned(encounter, encounter[mount.id], mount.at, events)
        encounter = with_fear_felt(encounter, encounter[mount.id], events)
    return encounter


def _with_all_mounts_tended(encounter: Encounter, events: list[Event]) -> Encounter:
    """[wind, spooked, bolt] One that has had no turn has one now, of a kind."""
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
    return encounter


# What lasts only for a while


def _renewed(encounter: Encounter, one: Combatant) -> Combatant:
    """For a new round. To a mount that takes no turns, each round counts as one."""
    if one.modifiers:
        if one.is_mount and not (one.rider or one.acts):
            one = _aged(one, "turns")
        one = _aged(one, "rounds")
    return encounter.ruleset.begin_round(encounter.book, one)


def _aged(combatant: Combatant, by: Literal["rounds", "turns"]) -> Combatant:
    """[effects] A modifier given for some rounds or turns has one fewer left."""
    spend(4 * len(combatant.modifiers))
    lasting = []
    for effect in combatant.modifiers:
        left = getattr(effect, by)
        if not left:
            lasting.append(effect)
        elif left > 1:
            lasting.append(evolve(effect, **{by: left - 1}))
    return combatant if tuple(lasting) == combatant.modifiers else combatant.but(modifiers=tuple(lasting))


def _with_areas_aged(encounter: Encounter, events: list[Event]) -> Encounter:
    """[lasting]"""
    areas = encounter.field.areas
    if not any(area.rounds for area in areas):
        return encounter
    events += [event("lasting", f"{area.label} is gone.") for area in areas if area.rounds == 1]
    left = [evolve(area, rounds=area.rounds - 1) if area.rounds else area for area in areas if area.rounds != 1]
    return replace(encounter, field=evolve(encounter.field, areas=tuple(left)))
