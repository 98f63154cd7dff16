"""[hidden, unseen] The number of a turn, which for all but the GM counts only the changes that they can see."""

from tiltyard_rules.core import Encounter

from .state import SPECTATOR, Game
from .views.viewers import Viewers


def numbers_of_a_new_turn(before: Game, after: Encounter, announced: bool = False) -> tuple[int, int]:
    """Its `turn` and `untold`. Turns in which only the GM sees who is up are one to the rest, unless `announced`."""
    is_told = announced or _shows(before, after)
    return before.flow.turn + 1, before.flow.untold if is_told else before.flow.untold + 1


def _shows(before: Game, after: Encounter) -> bool:
    if before.encounter.progress.round != after.progress.round:
        return True
    if not (_may_keep_secrets(before.encounter) or _may_keep_secrets(after)):
        return True
    then = Viewers(before.encounter)
    now = Viewers(after)
    seats = (SPECTATOR, *before.players)
    return any(then.known_to(seat).progress.actor != now.known_to(seat).progress.actor for seat in seats)


def _may_keep_secrets(encounter: Encounter) -> bool:
    """Of who is up."""
    actor = encounter.progress.actor
    return encounter.field.foggy or (actor is not None and encounter[actor].hidden)
