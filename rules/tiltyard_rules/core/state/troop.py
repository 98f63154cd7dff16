"""[troop] Combatants who share one turn, and what can be told of them together.

Each member's sheet names its troop. All that these functions are given is those sheets, so they hold for a part of a
troop too, such as the part that someone sees.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from .combatant import Combatant, Morale

MOST_MEMBERS = 100

Nerve: TypeAlias = Literal["firm", "shaken", "routed"]
NERVES: tuple[Nerve, ...] = ("firm", "shaken", "routed")


@frozen(kw_only=True)
class Troop:
    id: str
    name: str
    formation: str = "line"
    ranks: int | None = None  # None: as is usual for its number
    heading: float = 0
    leader: str | None = None


def in_view(members: Sequence[Combatant]) -> Sequence[Combatant]:
    """[hidden] While any is in view, the hidden count for nothing, so that no roll or place tells of them."""
    return [one for one in members if not one.hidden] or members


def spokesman(troop: Troop, members: Sequence[Combatant]) -> Combatant:
    """The leader, or else the first who can act. The troop goes by this one's initiative, player and task."""
    return min(members, key=lambda one: (not one.fighting, not one.takes_turns, one.hidden, one.id != troop.leader))


def nerve_of(members: Sequence[Combatant]) -> Nerve:
    """[nerve] That of most of those who are left; or, with none left, of most of those who have gone."""
    counted = in_view([one for one in members if one.fighting]) or [one for one in members if not one.out]
    routed = len([one for one in counted if one.routed])
    wavering = len([one for one in counted if one.routed or one.shaken])
    if 2 * routed > len(counted):
        return "routed"
    return "shaken" if 2 * wavering > len(counted) else "firm"


def morale_of(members: Sequence[Combatant]) -> Morale:
    [(commonest, _)] = Counter([one.morale for one in in_view(members)]).most_common(1)
    return commonest


def quarters_lost(members: Sequence[Combatant]) -> int:
    """[losses]"""
    counted = in_view(members)
    return 4 * len([one for one in counted if not one.fighting]) // len(counted)


def leader_lost(troop: Troop, members: Sequence[Combatant]) -> bool:
    """[losses]"""
    return any(one.id == troop.leader and not one.fighting for one in in_view(members))


def in_the_ranks(members: Sequence[Combatant]) -> list[Combatant]:
    """[troop-turn] Those who keep formation: not the prone or the routed, nor the unhorsed of a troop that rides."""
    able = [one for one in members if one.takes_turns and not (one.prone or one.routed or one.behind)]
    riders = [one for one in able if one.rides]
    return riders if 2 * len(riders) >= len(able) else able
