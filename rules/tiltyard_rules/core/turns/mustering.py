"""[troop] The order of turns, after an edit has changed who is in which troop."""

from msgspec.structs import replace

from ..state.encounter import Encounter
from .initiative import reordered


def with_troops_in_order(before: Encounter, after: Encounter) -> Encounter:
    """A new troop takes its first member's place. Whoever leaves one comes just after it, and has acted if it has."""
    if after.order is None or not (before.troops or after.troops):
        return after.without_empty_troops()

    def standing_for(ids: tuple[str, ...]) -> tuple[str, ...]:
        """Those who now take the turns that these did. To join a troop is to wait for its turn."""
        heirs = []
        for id in ids:
            if id in manned:
                heirs.append(id)
            for one in filter(None, (after.combatants.get(was) for was in _sheets_of(before, id))):
                if one.troop not in settled:
                    heirs.append(one.troop or one.id)
        return tuple(dict.fromkeys(heirs))

    manned = {one.troop for one in after.combatants.values() if one.troop}
    settled = manned.intersection(after.order)
    order = tuple(dict.fromkeys([*standing_for(after.order), *(id for id in after.troops if id in manned)]))
    if order == after.order:
        return after.without_empty_troops()
    encounter = reordered(after, order)
    progress = encounter.progress
    up = standing_for((progress.actor,)) if progress.actor else ()
    acted = progress.acted and standing_for(progress.acted)
    actor = next(iter(up), None) or (progress.actor and _joined(after, progress.actor))
    return encounter.at(replace(progress, actor=actor, acted=acted)).without_empty_troops()


def _sheets_of(before: Encounter, id: str) -> list[str]:
    return [one.id for one in before.members(id)] if id in before.troops else [id]


def _joined(after: Encounter, id: str) -> str | None:
    """The troop that the one who was up has been put into."""
    return after[id].troop if id in after.combatants else None
