"""All that a host has the rules do. `values` has what these take and return. None of this is public."""

from .core.hosting.blasts import within_burst
from .core.hosting.describing import describe
from .core.hosting.edits import edit, settle
from .core.hosting.fog import last_seen, outlook, players_sides, side_named
from .core.hosting.goals import goals_known
from .core.hosting.intents import read_intent
from .core.hosting.odds import odds
from .core.hosting.options import options
from .core.hosting.performing import perform, pilot
from .core.hosting.previews import preview
from .core.hosting.sheets import sheet, sheets_apart
from .core.hosting.tasks import foreseen_journey, interrupted, ride_on, task_for
from .core.hosting.tournament import tournament_recap, tournament_shown
from .core.hosting.troops import card
from .core.maneuvers.planning import maneuvers_in
from .core.scenario.arriving import brought as bring
from .core.scenario.arriving import players_characters
from .core.scenario.loading import read_scenario as load
from .core.scenario.party import overruled, saved
from .core.scenario.printing import printed
from .core.scenario.reading.sheets import read_modifier
from .core.scenario.table_edits import edit_table
from .core.sight.glimpses import witnessed
from .core.sight.knowledge import seen_by
from .core.sight.looking import fate_of
from .core.tactics.prospects import hopeless_goals
from .core.tournament.bouts import is_unwatched
from .core.troops.planning import plan
from .core.turns.autoplay import fight_out as simulate
from .core.turns.tasks import with_tasks_reviewed
from .core.turns.victory import verdict

__all__ = [  # noqa: RUF022 - by what they are for
    # Setting a fight up, and changing it by hand.
    "load",
    "edit",
    "edit_table",
    "settle",
    "printed",
    # What someone may know of it.
    "seen_by",
    "witnessed",
    "outlook",
    "last_seen",
    "fate_of",
    "players_sides",
    "side_named",
    "sheet",
    "sheets_apart",
    "card",
    "verdict",
    "describe",
    # Choosing a turn.
    "maneuvers_in",
    "options",
    "read_intent",
    "read_modifier",
    "preview",
    "odds",
    # Playing.
    "plan",
    "perform",
    "pilot",
    "simulate",
    "goals_known",
    "hopeless_goals",
    "within_burst",
    # Tasks.
    "task_for",
    "foreseen_journey",
    "ride_on",
    "interrupted",
    "with_tasks_reviewed",
    # Tournaments.
    "tournament_shown",
    "tournament_recap",
    "is_unwatched",
    # From fight to fight.
    "players_characters",
    "bring",
    "saved",
    "overruled",
]
