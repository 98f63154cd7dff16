"""Tasks that are given apart from any step. They outlast an undo, and the replay of an action that is open."""

from collections.abc import Mapping

from attrs import evolve
from msgspec.structs import replace

from tiltyard_rules.core import Encounter
from tiltyard_rules.values import Task

from .state import Errand, Game, Moment


def given(game: Game, tasks: Mapping[str, Task | None], moment: Moment) -> Game:
    """A troop's task goes to each of its members."""
    tasks = {one.id: task for id, task in tasks.items() for one in game.encounter.acting(id)}
    errands = {id: Errand(moment.seq + 1, task) for id, task in tasks.items()}
    campaign = evolve(game.campaign, errands={**game.campaign.errands, **errands})
    encounter = game.encounter.with_(*(game.encounter[id].but(task=task) for id, task in tasks.items()))
    return replace(game, encounter=encounter, campaign=campaign)


def with_errands_since(earlier: Encounter, game: Game, seq: int) -> Encounter:
    """For the encounter as it was at `seq`."""
    later = {id: errand.task for id, errand in game.campaign.errands.items() if errand.seq > seq}
    return earlier.with_(*(earlier[id].but(task=task) for id, task in later.items() if id in earlier.combatants))
