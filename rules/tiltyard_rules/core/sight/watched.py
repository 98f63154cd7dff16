"""[withdraw] Whether anyone is there to take a prisoner."""

from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .lookout import Lookout
from .viewers import sees


def seen_by_an_enemy(encounter: Encounter, one: Combatant) -> bool:
    """The hidden do not count, for a surrender to an empty field would give them away."""
    watchers = (other for other in encounter.combatants.values() if other.takes_turns and not other.hidden)
    enemies = [watcher for watcher in watchers if one.opposes(watcher) and sees(watcher, one)]
    if not encounter.field.foggy:
        return bool(enemies)
    lookout = Lookout(encounter)
    return any(encounter.sightings.exposes(one.id, enemy.side) or lookout.sees(enemy, one) for enemy in enemies)
