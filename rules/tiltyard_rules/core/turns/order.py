"""[turn, turn-order] Whose turn it is."""

from collections.abc import Iterable

from ..sight.alarms import attention_turned
from ..state.encounter import Encounter
from ..state.events import Event, event
from ..tournament.bouts import heralded, next_up
from .following import with_reins_reviewed
from .goals import with_riders_noted
from .tasks import with_task_advanced, with_tasks_reviewed
from .upkeep import round_ended, turn_begun, turn_ended
from .victory import judged


def end_turn(encounter: Encounter, began: Encounter, events: list[Event], actor: str) -> Encounter:
    """The next one is up. `began` is how things stood before the turn of this combatant or troop."""
    for began_as in began.acting(actor):
        encounter = turn_ended(encounter, began_as, events)
    encounter = with_tasks_reviewed(with_task_advanced(encounter, actor, events), events)
    encounter = with_reins_reviewed(encounter, events)
    return next_turn(judged(encounter, events, turn_of=encounter[actor]), events)


def settled(encounter: Encounter, events: list[Event]) -> Encounter:
    """After a change outside a turn: announce a victory, and move on if no one able to act is up."""
    encounter = judged(with_reins_reviewed(with_tasks_reviewed(encounter, events), events), events)
    actor = encounter.progress.actor
    return encounter if actor and encounter[actor].takes_turns else next_turn(encounter, events)


def next_turn(encounter: Encounter, events: list[Event], leaving: str | None = None) -> Encounter:
    """[turn, turn-order] The next in the order who can act and has not, passing over `leaving`."""

    def first_able(ids: Iterable[str]) -> str | None:
        for id in ids:
            if id != leaving and encounter[id].takes_turns:
                return id
        return None

    if encounter.tournament:
        return _next_in_the_lists(encounter, events, leaving)
    progress = encounter.progress
    waiting = _yet_to_act(encounter)
    if progress.round and (id := first_able(waiting)):
        acted = None
        if progress.actor and progress.acted is not None:
            acted = (*progress.acted, progress.actor, *waiting[: waiting.index(id)])
        encounter = encounter.at(progress.turned(progress.round, id, acted))
    elif id := first_able(encounter.order or ()):
        encounter = _new_round(encounter, events)
        encounter = encounter.at(encounter.progress.turned(progress.round + 1, id, None))
    else:
        return encounter.at(progress.turned(progress.round, None, None))
    up = [one.id for one in encounter.acting(id)]
    for each in up:
        encounter = turn_begun(encounter, encounter[each])
    encounter = attention_turned(encounter, up, events)
    for each in up:
        encounter = encounter.ruleset.begin_turn(encounter, encounter[each])
    return encounter


def _next_in_the_lists(encounter: Encounter, events: list[Event], leaving: str | None) -> Encounter:
    """[tilt] Each turn is a round."""
    progress = encounter.progress
    id = next_up(encounter, leaving)
    if id is None:
        return encounter.at(progress.turned(progress.round or 1, None, None))
    encounter = _new_round(encounter, []).at(progress.turned(progress.round + 1, id, None))
    events.append(heralded(encounter))
    return encounter


def _yet_to_act(encounter: Encounter) -> tuple[str, ...]:
    order = encounter.order or ()
    actor = encounter.progress.actor
    acted = encounter.progress.acted
    if actor and acted is not None:
        done = {*acted, actor}
        return tuple(id for id in order if id not in done)
    return order[order.index(actor) + 1 :] if actor in order else order


def _new_round(encounter: Encounter, events: list[Event]) -> Encounter:
    if ended := encounter.progress.round:
        encounter = round_ended(encounter, events)
        encounter = judged(encounter, events, round_over=True) if encounter.goals else encounter
    events.append(event("round", f"Round {ended + 1}.", round=ended + 1))
    return with_riders_noted(encounter)
