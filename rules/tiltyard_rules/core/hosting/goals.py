"""[goals, unseen] The goals that a viewer is told of. Fog hides a side's quarry, but not that it is wanted."""

from typing import NamedTuple

from msgspec.structs import replace

from ..sight.knowledge import Sight
from ..sight.viewers import Viewer
from ..state.encounter import Encounter
from ..state.goals import Goal
from ..state.verdict import goals_failed, goals_met
from .fog import last_seen


class KnownGoal(NamedTuple):
    goal: Goal
    met: bool
    failed: bool
    name: str | None = None  # of its `who`, while that one is out of sight


def goals_known(sight: Sight, viewer: Viewer) -> list[KnownGoal]:
    known = sight.seen_by(viewer)
    clear = sight.seen_by(replace(viewer, through_fog=True)) if known.field.foggy else known
    met = goals_met(known)
    failed = goals_failed(known)
    listed = []
    for goal in clear.goals:
        if goal in known.goals:
            listed.append(KnownGoal(goal, met=goal in met, failed=goal in failed))
        elif goal.who and viewer.shares_in([goal.side]):
            listed.append(_out_of_sight(clear, known, goal, goal.who))
    return listed


def _out_of_sight(clear: Encounter, known: Encounter, goal: Goal, quarry: str) -> KnownGoal:
    """To meet it ends the fight, which is no secret. That it has failed is known only to those who saw the escape."""
    memories = last_seen(known)
    seen_to_leave = all(one.id in memories and memories[one.id].fate for one in clear.acting(quarry))
    return KnownGoal(
        goal,
        met=goal in goals_met(clear),
        failed=seen_to_leave and goal in goals_failed(clear),
        name=clear[quarry].name,
    )
