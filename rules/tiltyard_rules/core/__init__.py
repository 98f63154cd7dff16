"""All that a ruleset needs from the core. Names not listed here are private."""

from .almanac import Almanac, read_almanac
from .book import Book, Entry
from .combatant import UNARMED, Combatant
from .common import common_maneuvers
from .deeds import knock_down, reveal, travel, unhorse, wield, wound
from .dice import Check, Figure, Reading, Roll, Total
from .encounter import Encounter
from .geometry import SLACK, ahead, bearing, length, turn_between
from .maneuvers import Intent, Maneuver, Plan, Turn, anyone_else, carried, in_the_saddle, no_one
from .paths import check_path, check_reach, contact, obstacle
from .procedure import Call, Procedure, Tally, alter, ask, bound, call, note, roll
from .reader import Spec, as_slug
from .routes import approach, can_stop, crossings, foes, free_mounts, passes, retreats, route
from .ruleset import CalledRoll, Imported, Pace, Ruleset
from .values import Illegal, Json, Limits, Path, Point, Scalar, counted, meters, spoken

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
