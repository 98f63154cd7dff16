"""Whose turn it is, what a new round brings, and who has won."""

import math

from attrs import evolve

from ..model.combatant import Combatant
from ..model.encounter import Change, Encounter, Progress
from ..model.events import Event, event
from ..model.geometry import SLACK
from ..model.procedure import Procedure, roll
from ..model.text import spoken
from ..movement.lapses import round_ended, turn_begun


def in_order(combatant: Combatant) -> bool:
    return not combatant.is_mount or combatant.acts


def initiative(encounter: Encounter) -> Procedure[None]:
    """Settle the order, unless the scenario gave one. Ties go by id."""
    if encounter.order is None:
        scores = {}
        for id in sorted(encounter.combatants):
            if in_order(encounter[id]):
                dice = encounter.ruleset.initiative(encounter.book, encounter[id])
                scores[id] = (yield from roll(dice)) if not encounter[id].out else -math.inf
        order = tuple(sorted(scores, key=lambda id: -scores[id]))
        yield Change(lambda now: evolve(now, order=order))


def end_turn(encounter: Encounter, began_as: Combatant, events: list[Event]) -> Encounter:
    """[dropped] Give back what was dropped before this turn and is now in reach; then the next one is up."""
    actor = encounter[began_as.id]
    for dropped in began_as.dropped:
        gap = math.dist(actor.at, dropped.at) - encounter.radius(actor)
        near = gap <= encounter.book.field_rules.pickup_reach + SLACK and not encounter.field.walled(
            actor.at, dropped.at
        )
        if near and actor.fighting and not actor.rides:
            index = actor.dropped.index(dropped)
            actor = evolve(
                actor,
                dropped=actor.dropped[:index] + actor.dropped[index + 1 :],
                weapons=(*actor.weapons, dropped.weapon),
                in_hand=actor.in_hand or dropped.weapon,
            )
            events.append(event("pickup", f"{actor.name} picks up the {spoken(dropped.weapon)}.", [actor]))
    return next_turn(judged(encounter.with_(actor), events), events)


def settled(encounter: Encounter, events: list[Event]) -> Encounter:
    """After a change outside a turn: announce a victory, and move on if no one able to act is up."""
    encounter = judged(encounter, events)
    actor = encounter.progress.actor
    return encounter if actor and encounter[actor].takes_turns else next_turn(encounter, events)


def next_turn(encounter: Encounter, events: list[Event], leaving: str | None = None) -> Encounter:
    """[turn] The next in the order who can act, passing over `leaving`."""
    order, progress = encounter.order or (), encounter.progress
    after = order.index(progress.actor) + 1 if progress.actor in order else 0
    for place in range(after, after + len(order)):
        id = order[place % len(order)]
        if id != leaving and encounter[id].takes_turns:
            break
    else:
        return evolve(encounter, progress=evolve(progress, actor=None))
    round = progress.round
    if place >= len(order) or not round:
        encounter = round_ended(encounter, events) if round else encounter
        round += 1
        events.append(event("round", f"Round {round}.", round=round))
        if round > 1:
            encounter = encounter.with_(*(_aged(encounter, one) for one in encounter.combatants.values()))
    encounter = evolve(encounter, progress=Progress(round, id, progress.decided, progress.victor))
    encounter = turn_begun(encounter, encounter[id])
    return encounter.ruleset.begin_turn(encounter, encounter[id])


def _aged(encounter: Encounter, combatant: Combatant) -> Combatant:
    """[effects] A modifier given for some rounds loses one as each new round begins."""
    if any(effect.rounds for effect in combatant.modifiers):
        lasting = (effect for effect in combatant.modifiers if effect.rounds != 1)
        aged = tuple(evolve(effect, rounds=effect.rounds - 1) if effect.rounds else effect for effect in lasting)
        combatant = evolve(combatant, modifiers=aged)
    return encounter.ruleset.begin_round(encounter.book, combatant)


def judged(encounter: Encounter, events: list[Event]) -> Encounter:
    """[victory] Announce it once when one side alone has people still fighting."""
    victor, decided = None, True
    for one in encounter.combatants.values():
        if one.side != victor and one.fighting and not one.is_mount:
            if victor is not None:
                victor, decided = None, False
                break
            victor = one.side
    if (decided, victor) == (encounter.progress.decided, encounter.progress.victor):
        return encounter
    if decided:
        text = f"The field belongs to {victor}." if victor else "No one is left fighting."
        events.append(event("victory", text, side=victor))
    return evolve(encounter, progress=evolve(encounter.progress, decided=decided, victor=victor))
