"""What the verbs of `api` take, return and raise, and what a store keeps. None of this is public."""

from .core.basics.budget import OverWork, budget
from .core.basics.values import OverLimit
from .core.engine.choices import Ask, drawn
from .core.engine.odds import OverBudget
from .core.engine.play import Diverged, Taped
from .core.hosting.describing import Description
from .core.hosting.edits import Addition, OwnPatch, Patches, Remap, Removal, Renaming, Reset, Skip, Swing, Uncovering
from .core.hosting.intents import BadField, Worded
from .core.hosting.odds import Odds
from .core.hosting.performing import Performed, Question
from .core.hosting.previews import Preview
from .core.maneuvers.planning import Planned
from .core.scenario.arriving import Journey
from .core.scenario.loading import EDITION, Settings
from .core.scenario.reading.books import completed
from .core.scenario.reading.sheets import almanac_fields, with_almanac_fields
from .core.scenario.reading.templates import Library, Saved
from .core.scenario.stand_ins import Welcome
from .core.scenario.troop_edits import TroopEdit
from .core.sight.knowledge import Sight
from .core.sight.viewers import ALL_SEEING, ONLOOKER, Viewer
from .core.state.encounter import Progress
from .core.state.events import Event, event
from .core.state.field import LEAST_LIGHT, MOST_LIGHT, Area, Field
from .core.state.goals import Goal
from .core.state.sightings import NO_SIGHTINGS, Sightings
from .core.state.tasks import Task
from .core.state.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS, Tournament
from .core.state.troop import Troop
from .core.tournament.bouts import Overruling
from .core.turns.actions import Action, Called, Damage, Free, Start
from .core.turns.autoplay import ROUND_CAP, Ending, Outcome, Position
from .core.turns.tasks import task_event

__all__ = [
    "ALL_SEEING",
    "EDITION",
    "FEWEST_ENTRANTS",
    "LEAST_LIGHT",
    "MOST_ENTRANTS",
    "MOST_LIGHT",
    "NO_SIGHTINGS",
    "ONLOOKER",
    "ROUND_CAP",
    "Action",
    "Addition",
    "Area",
    "Ask",
    "BadField",
    "Called",
    "Damage",
    "Description",
    "Diverged",
    "Ending",
    "Event",
    "Field",
    "Free",
    "Goal",
    "Journey",
    "Library",
    "Odds",
    "Outcome",
    "OverBudget",
    "OverLimit",
    "OverWork",
    "Overruling",
    "OwnPatch",
    "Patches",
    "Performed",
    "Planned",
    "Position",
    "Preview",
    "Progress",
    "Question",
    "Remap",
    "Removal",
    "Renaming",
    "Reset",
    "Saved",
    "Settings",
    "Sight",
    "Sightings",
    "Skip",
    "Start",
    "Swing",
    "Taped",
    "Task",
    "Tournament",
    "Troop",
    "TroopEdit",
    "Uncovering",
    "Viewer",
    "Welcome",
    "Worded",
    "almanac_fields",
    "budget",
    "completed",
    "drawn",
    "event",
    "task_event",
    "with_almanac_fields",
]
