"""[goals] Those that the tactics find no way to meet, so that a simulation can warn of them."""

from collections.abc import Iterator

from ..basics.text import counted
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.goals import Goal
from ..state.verdict import goals_in_force
from ..turns.goals import arrived, enemy_riders, runners
from .profiles import profile
from .sheets import game_of
from .sources.goals import road_for
from .ways import Ways


def hopeless_goals(encounter: Encounter) -> list[str]:
    """A sentence for each."""
    goals = [goal for goal in goals_in_force(encounter) if goal not in encounter.progress.failed]
    whys = (next(_obstacles(encounter, goal), None) for goal in goals)
    return [f"A goal cannot be reached: {why}." for why in dict.fromkeys(whys) if why]


def _obstacles(encounter: Encounter, goal: Goal) -> Iterator[str]:
    if goal.kind == "reach":
        for runner in runners(encounter, goal):
            if not (runner.behind or arrived(encounter, goal, runner)):
                yield from _in_the_way_of(encounter, goal, runner)
    elif goal.kind == "unhorse" and not (enemy_riders(encounter, goal) or encounter.progress.mounted):
        yield "no enemy is in the saddle to be unhorsed"
    elif goal.kind == "defeat" and goal.who:
        quarry = encounter[goal.who]
        hunters = [one for one in encounter.combatants.values() if one.side == goal.side and one.takes_turns]
        if hunters and not any(_can_get_at(encounter, one, quarry) for one in hunters):
            yield f"no one finds a way to {quarry.name}"


def _in_the_way_of(encounter: Encounter, goal: Goal, runner: Combatant) -> Iterator[str]:
    most = profile(game_of(encounter.ruleset, encounter.book), encounter, runner).most
    road = road_for(_ways(encounter, runner), goal)
    if road is None or not most:
        yield f"{runner.name} finds no way to {goal.area}"
        return
    for rival in goals_in_force(encounter):
        turns = (rival.rounds or 0) + 1 - max(1, encounter.progress.round)
        if rival.rounds and rival.side != goal.side and road.cost > turns * most:
            yield f"{runner.name} cannot get to {goal.area} in the {counted(turns, 'round', 'rounds')} that there are"


def _can_get_at(encounter: Encounter, hunter: Combatant, quarry: Combatant) -> bool:
    ways = _ways(encounter, hunter)
    return ways.flies or not encounter.walled(hunter, quarry) or ways.road_on_foot(quarry.at) is not None


def _ways(encounter: Encounter, one: Combatant) -> Ways:
    """[secret-door] As its own side knows the field."""
    known = seen_by(encounter, Viewer.of(one))
    return Ways(known, one, profile(game_of(known.ruleset, known.book), known, one))
