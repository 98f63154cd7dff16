"""All that a ruleset needs from the core. Names not listed here are private."""

from .actions.aiming import anyone_else, in_the_saddle, no_one
from .actions.common import common_maneuvers
from .actions.outcomes import knock_down, reveal, unhorse, wield, wound
from .model.catalog import Book, Entry
from .model.combatant import UNARMED, Combatant
from .model.definition import Almanac, Spec, read_almanac
from .model.dice import Check, Figure, Reading, Roll, Total
from .model.encounter import CalledRoll, Encounter, Imported, Intent, Maneuver, Pace, Plan, Ruleset, Turn, carried
from .model.procedure import Call, Procedure, Tally, alter, ask, bound, call, note, roll
from .model.space.geometry import SLACK, ahead, bearing, length, turn_between
from .model.text import as_slug, counted, meters, spoken
from .model.values import Illegal, Json, Limits, Path, Point, Scalar
from .movement.collision import can_stop, check_path, check_reach, obstacle
from .movement.contact import contact
from .movement.ride import travel
from .movement.ways.pathfinding import approach, crossings, foes, free_mounts, passes, retreats, route

__all__ = [
    "SLACK",
    "UNARMED",
    "Almanac",
    "Book",
    "Call",
    "CalledRoll",
    "Check",
    "Combatant",
    "Encounter",
    "Entry",
    "Figure",
    "Illegal",
    "Imported",
    "Intent",
    "Json",
    "Limits",
    "Maneuver",
    "Pace",
    "Path",
    "Plan",
    "Point",
    "Procedure",
    "Reading",
    "Roll",
    "Ruleset",
    "Scalar",
    "Spec",
    "Tally",
    "Total",
    "Turn",
    "ahead",
    "alter",
    "anyone_else",
    "approach",
    "as_slug",
    "ask",
    "bearing",
    "bound",
    "call",
    "can_stop",
    "carried",
    "check_path",
    "check_reach",
    "common_maneuvers",
    "contact",
    "counted",
    "crossings",
    "foes",
    "free_mounts",
    "in_the_saddle",
    "knock_down",
    "length",
    "meters",
    "no_one",
    "note",
    "obstacle",
    "passes",
    "read_almanac",
    "retreats",
    "reveal",
    "roll",
    "route",
    "spoken",
    "travel",
    "turn_between",
    "unhorse",
    "wield",
    "wound",
]
