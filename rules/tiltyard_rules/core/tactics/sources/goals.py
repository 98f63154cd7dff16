"""[goals] Riding for a place that wins the fight, if that is the side's best way to win it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...basics.values import Path
from ...routing.way import Way
from ...state.combatant import Combatant
from ...state.goals import Goal
from ...turns.goals import arrived, runners
from ..candidate import MOVE, WAIT, Candidate
from ..outlook import Outlook
from ..roads import Road
from ..ways import Ways

_OUTMATCHES = 2  # times the enemy's strength, from which to fight is as sure as to run
_SHORT_RUN = 2  # turns, which even then are run
_MOST_RUNNERS = 6  # whose roads are measured


class Run(NamedTuple):
    turns: float  # until the last of its runners is there
    goal: Goal


def runs(view: Outlook) -> Iterator[Candidate]:
    goal = _best_goal(view) if view.aims.is_bound(view.actor) and view.me.most else None
    if goal is None or goal.who not in (None, view.actor.id):
        return
    ways = view.ways
    if arrived(view.encounter, goal, view.actor):
        if ways.stay and any(area.holds(ways.stay.at) for area in goal.areas(view.encounter.field)):
            yield Candidate(WAIT, ways.stay, {"goal_neared": 0.5}, f"Stays in {goal.area}")
    elif road := road_for(ways, goal):
        for way in _ways(view, road.path):
            there = [area for area in goal.areas(view.encounter.field) if area.holds(way.at)]
            neared = 2 if there else max(0.25, way.cost / view.me.most)
            yield Candidate(
                MOVE, way, {"goal_neared": neared}, f"Makes for {goal.areas(view.encounter.field)[0].label}"
            )


def _ways(view: Outlook, path: Path) -> Iterator[Way]:
    """Along the road; and if that has its dangers, round them or at a safer pace."""
    ways = view.ways
    way = ways.along(path, view.me.most)
    if way is None:
        return
    yield way
    if (way.held or ways.rolls(way)) and (other := ways.searched(path, view.me.most)):
        yield other
    if slower := ways.at_a_safe_pace(path, way):
        yield slower


def road_for(ways: Ways, goal: Goal) -> Road | None:
    roads = filter(None, map(ways.road_into, goal.areas(ways.encounter.field)))
    return min(roads, key=lambda road: road.cost, default=None)


def _best_goal(view: Outlook) -> Goal | None:
    """The quickest run. None if it is better to hold out, or to fight."""
    timed = [Run(_turns(view, goal), goal) for goal in view.aims.ours if goal.kind == "reach"]
    run = min(timed, key=lambda run: run.turns)
    deadlines = [rounds + 1 for rounds in (view.aims.to_hold, view.aims.to_spare) if rounds is not None]
    if run.turns == math.inf or run.turns > min(deadlines, default=math.inf):
        return None
    if run.goal.who is None and run.turns > _SHORT_RUN and _can_win_by_fighting(view):
        return None
    return run.goal


def _turns(view: Outlook, goal: Goal) -> float:
    due = [one for one in runners(view.encounter, goal) if not one.behind and not arrived(view.encounter, goal, one)]
    return max((_turns_for(view, goal, one) for one in due[:_MOST_RUNNERS]), default=0)


def _turns_for(view: Outlook, goal: Goal, runner: Combatant) -> float:
    their = view.sides.profile(runner)
    road = road_for(Ways(view.encounter, runner, their), goal)
    return road.cost / their.most if road and their.most else math.inf


def _can_win_by_fighting(view: Outlook) -> bool:
    """Whether it is much the stronger, and the enemy is there to be fought."""
    if not view.foes or not all(foe.ours for foe in view.foes):
        return False
    nearest = view.foes[0]
    is_at_hand = nearest.distance < view.me.most and nearest.profile.most <= view.me.most
    return view.sides.upper_hand > _OUTMATCHES and is_at_hand and not view.encounter.walled(view.actor, nearest.one)
