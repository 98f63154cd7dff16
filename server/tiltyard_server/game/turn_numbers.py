"""[hidden, unseen] The number of a turn, which for all but the GM counts only the changes that they can see."""

from attrs import evolve

from tiltyard_rules.core import Encounter

from .state import SPECTATOR, Game
from .views.viewers import Viewers


def with_a_new_turn(before: Game, after: Game, announced: bool = False) -> Game:
    """A run of turns in which no one but the GM sees who is up is one turn to the rest, unless it is `announced`."""
    is_told = announced or _shows(before, after)
    untold = before.flow.untold if is_told else before.flow.untold + 1
    return evolve(after, flow=evolve(after.flow, turn=before.flow.turn + 1, untold=untold))


def _shows(before: Game, after: Game) -> bool:
    if before.encounter.progress.round != after.encounter.progress.round:
        return True
    if not (_may_keep_secrets(before.encounter) or _may_keep_secrets(after.encounter)):
        return True
    then = Viewers(before.encounter)
    now = Viewers(after.encounter)
    seats = (SPECTATOR, *after.players)
    return any(then.known_to(seat).progress.actor != now.known_to(seat).progress.actor for seat in seats)


def _may_keep_secrets(encounter: Encounter) -> bool:
    """Of who is up."""
    actor = encounter.progress.actor
    return encounter.field.foggy or (actor is not None and encounter[actor].hidden)
