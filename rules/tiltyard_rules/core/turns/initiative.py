"""The order of turns: rolling for it, and finding a place in it later."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ..engine.combat import Combat
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.troop import spokesman


def in_order(combatant: Combatant) -> bool:
    """[troop] A member has no place of its own."""
    return (not combatant.is_mount or combatant.acts) and not combatant.troop


def roll_initiative(fight: Combat, ids: Sequence[str]) -> None:
    for id in ids:
        sharing = fight.members(id) if id in fight.troops else [fight[id]]
        roller = spokesman(fight.troops[id], sharing) if id in fight.troops else fight[id]
        if not roller.out:
            result = fight.roll(fight.ruleset.initiative(fight.book, roller))
            for one in sharing:
                fight.change(one, initiative=result)


def ordered(encounter: Encounter, ids: Sequence[str]) -> Encounter:
    """By what these have rolled. Among ties, they keep their order."""
    return replace(encounter, order=tuple(sorted(ids, key=lambda id: _rolled_rank(encounter, id), reverse=True)))


def with_places_found(encounter: Encounter, newcomers: Sequence[str]) -> Encounter:
    """[turn-order] A newcomer goes ahead of the first one whom its roll beats."""
    new = set(newcomers)
    ranked = [(id, _rank(encounter, encounter[id])) for id in encounter.order or () if id not in new]
    for id in newcomers:
        rank = _rolled_rank(encounter, id)
        place = next((place for place, (_, other) in enumerate(ranked) if other < rank), len(ranked))
        ranked.insert(place, (id, rank))
    return reordered(encounter, tuple(id for id, _ in ranked))


def _rolled_rank(encounter: Encounter, id: str) -> tuple[float, int]:
    return (-math.inf, 0) if encounter[id].out else _rank(encounter, encounter[id])


def _rank(encounter: Encounter, combatant: Combatant) -> tuple[float, int]:
    """One who never rolled, in an order that was given, counts as having had middling dice."""
    dice = encounter.ruleset.initiative(encounter.book, combatant)
    result = combatant.initiative
    if result is None:
        result = dice.read([(dice.sides + 1) // 2] * dice.count)
    return result, dice.added if encounter.ruleset.ties_to_bonus else 0


def reordered(encounter: Encounter, order: tuple[str, ...] | None) -> Encounter:
    """[turn-order] Whoever has acted in this round still has."""
    progress = encounter.progress
    was = encounter.order or ()
    if progress.acted is None and progress.actor in was:
        progress = replace(progress, acted=was[: was.index(progress.actor)])
    return replace(encounter, order=order, progress=progress)
