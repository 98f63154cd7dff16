"""All that a ruleset needs from the core. Names not listed here are private."""

from .almanac import read_almanac
from .book import Book, Entry
from .combatant import UNARMED, Combatant
from .common import common_maneuvers
from .deeds import knock_down, reveal, travel, unhorse, wield, wound
from .dice import Check, Figure, Reading, Roll, Total
from .encounter import Encounter
from .maneuvers import Intent, Maneuver, Plan, Turn, anyone_else, in_the_saddle
from .paths import check_path, check_reach, contact
from .procedure import Call, Procedure, Tally, alter, ask, bound, call, note, roll
from .routes import approach, foes
from .ruleset import Pace, Ruleset
from .values import Illegal, Path, Point

__all__ = [
    "UNARMED",
    "Book",
    "Call",
    "Check",
    "Combatant",
    "Encounter",
    "Entry",
    "Figure",
    "Illegal",
    "Intent",
    "Maneuver",
    "Pace",
    "Path",
    "Plan",
    "Point",
    "Procedure",
    "Reading",
    "Roll",
    "Ruleset",
    "Tally",
    "Total",
    "Turn",
    "alter",
    "anyone_else",
    "approach",
    "ask",
    "bound",
    "call",
    "check_path",
    "check_reach",
    "common_maneuvers",
    "contact",
    "foes",
    "in_the_saddle",
    "knock_down",
    "note",
    "read_almanac",
    "reveal",
    "roll",
    "travel",
    "unhorse",
    "wield",
    "wound",
]
