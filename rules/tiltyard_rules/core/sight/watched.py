"""[withdraw] Whether anyone is there to take a prisoner."""

from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .viewers import sees


def seen_by_an_enemy(encounter: Encounter, one: Combatant) -> bool:
    """The hidden do not count, for a surrender to an empty field would give them away."""
    watchers = (other for other in encounter.combatants.values() if other.takes_turns and not other.hidden)
    return any(one.opposes(watcher) and sees(watcher, one) for watcher in watchers)
