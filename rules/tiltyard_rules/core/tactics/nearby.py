"""Who is near. The encounter is already as the actor's side knows it."""

import math

from ..state.combatant import Combatant
from ..state.encounter import Encounter


def foes(encounter: Encounter, actor: Combatant, most: int = 3) -> list[Combatant]:
    """The nearest enemies who still take turns."""
    enemies = [one for one in encounter.combatants.values() if actor.opposes(one) and one.takes_turns]
    return nearest(actor, enemies, most)


def nearest(actor: Combatant, others: list[Combatant], most: int) -> list[Combatant]:
    at = actor.at
    return sorted(others, key=lambda one: (math.dist(at, one.body.at), one.id))[:most]


def free_mounts(encounter: Encounter, actor: Combatant) -> list[Combatant]:
    """Sound, riderless mounts that are not the enemy's, nearest first."""
    mounts = (one for one in encounter.combatants.values() if one.is_mount and not one.rider and not one.prone)
    free = (one for one in mounts if one.fighting and not actor.opposes(one))
    return sorted(free, key=lambda one: (math.dist(actor.at, one.at), one.id))
