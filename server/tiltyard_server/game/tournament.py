"""What a tournament changes at the table: who may begin a pass, and the pace of autopilot's bouts."""

from tiltyard_rules.api import is_unwatched

from .state import Game

_WATCHING_A_PASS = 3  # seconds that a table takes to show one


def may_ride(game: Game, id: str) -> bool:
    """[tilt] Either rider of the bout need not wait for the other."""
    tournament = game.encounter.tournament
    return tournament is not None and tournament.rival_of(id) is not None


def seconds_before_a_pass(game: Game) -> float:
    """[unwatched] For an autopilot that is up."""
    seconds = game.settings.autopilot_seconds
    return 0 if is_unwatched(game.encounter) or not seconds else seconds + _WATCHING_A_PASS
