"""Whom a scenario can name, and ids for those whose own are taken."""

from collections.abc import Container
from itertools import count

from ...state.combatant import Combatant
from ...state.encounter import Encounter

_LONGEST_STEM = 58  # which leaves room in an id for a number


def nameable(encounter: Encounter) -> dict[str, Combatant]:
    """By id: the banner of each troop that has members, and every combatant."""
    manned = encounter.without_empty_troops()
    return {**{id: manned[id] for id in manned.troops}, **encounter.combatants}


def numbered_id(id: str, taken: Container[str]) -> str:
    """Such as "kay_2"."""
    numbered = (f"{id[:_LONGEST_STEM]}_{number}" for number in count(2))
    return next(one for one in numbered if one not in taken)
