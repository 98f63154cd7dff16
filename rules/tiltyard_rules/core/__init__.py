"""All that a ruleset needs from the core, the built-in ones too. Names not listed here are private."""

from .basics.text import as_slug, counted, meters, spoken
from .basics.values import Illegal, Json, Limits, Path, Point, Scalar
from .engine.choices import Explained, Prospect
from .engine.combat import Call, Combat, bound, rule
from .engine.plan import CalledRoll, Maneuver, Plan, carried
from .geometry.plane import SLACK, bearing, length, turn_between
from .maneuvers.attacks import (
    CHARGE,
    SHOOT,
    STRIKE,
    able_to_trot,
    check_impetus,
    check_run_up,
    own_attack,
    pace_of,
    plan_charge,
    plan_shot,
    plan_strike,
)
from .maneuvers.bursts import as_rolled, burst
from .maneuvers.checks import a_bow, anyone_else, check_can_slow, in_the_saddle, no_bow, no_one
from .maneuvers.common import plan_deed, plan_move
from .maneuvers.effects import take_effect
from .maneuvers.powers import USE, cast, rating, spend_use
from .maneuvers.ready import READY
from .maneuvers.usual import common_maneuvers
from .riding.attack import NO_HANDICAP, Attack, announce, landed, named, surprised, told
from .riding.collision import Blocked, check_reach
from .riding.contact import Contact
from .riding.course import Course, bodies_met
from .riding.facing import arc_of, is_ready
from .riding.gaits import lamed, usual_paces
from .riding.outcomes import disarm, knock_down, reveal, wound
from .riding.ride import Ride, follow, resting_pace
from .riding.saddle import dice_for_height, plunge, throw_off, unhorse
from .riding.survey import survey
from .ruleset import Imported, Ruleset
from .sight.viewers import sees
from .state.almanac import Almanac, Spec, read_almanac
from .state.body import Body
from .state.catalog import Book, Entry
from .state.combatant import UNARMED, Combatant, Effect
from .state.dice import Check, Figure, Handful, Modifier, Reading, Roll, Total, as_asked, effects_on
from .state.encounter import Encounter
from .state.intent import Intent, Pace, Turn
from .state.scene import Scene
from .tactics.nearby import foes
from .tactics.style import Arm, Style
from .tournament.aims import Blow, modified_by
from .tournament.tilting import Tilting, has_added, in_the_lists
from .troops.rally import RALLY
from .troops.rolls import shaken_penalty

__all__ = [
    "CHARGE",
    "NO_HANDICAP",
    "RALLY",
    "READY",
    "SHOOT",
    "SLACK",
    "STRIKE",
    "UNARMED",
    "USE",
    "Almanac",
    "Arm",
    "Attack",
    "Blocked",
    "Blow",
    "Body",
    "Book",
    "Call",
    "CalledRoll",
    "Check",
    "Combat",
    "Combatant",
    "Contact",
    "Course",
    "Effect",
    "Encounter",
    "Entry",
    "Explained",
    "Figure",
    "Handful",
    "Illegal",
    "Imported",
    "Intent",
    "Json",
    "Limits",
    "Maneuver",
    "Modifier",
    "Pace",
    "Path",
    "Plan",
    "Point",
    "Prospect",
    "Reading",
    "Ride",
    "Roll",
    "Ruleset",
    "Scalar",
    "Scene",
    "Spec",
    "Style",
    "Tilting",
    "Total",
    "Turn",
    "a_bow",
    "able_to_trot",
    "announce",
    "anyone_else",
    "arc_of",
    "as_asked",
    "as_rolled",
    "as_slug",
    "bearing",
    "bodies_met",
    "bound",
    "burst",
    "carried",
    "cast",
    "check_can_slow",
    "check_impetus",
    "check_reach",
    "check_run_up",
    "common_maneuvers",
    "counted",
    "dice_for_height",
    "disarm",
    "effects_on",
    "foes",
    "follow",
    "has_added",
    "in_the_lists",
    "in_the_saddle",
    "is_ready",
    "knock_down",
    "lamed",
    "landed",
    "length",
    "meters",
    "modified_by",
    "named",
    "no_bow",
    "no_one",
    "own_attack",
    "pace_of",
    "plan_charge",
    "plan_deed",
    "plan_move",
    "plan_shot",
    "plan_strike",
    "plunge",
    "rating",
    "read_almanac",
    "resting_pace",
    "reveal",
    "rule",
    "sees",
    "shaken_penalty",
    "spend_use",
    "spoken",
    "surprised",
    "survey",
    "take_effect",
    "throw_off",
    "told",
    "turn_between",
    "unhorse",
    "usual_paces",
    "wound",
]
