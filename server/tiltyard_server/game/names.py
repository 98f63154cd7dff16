"""Sides and players as people typed them. The rules know them only by id."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from tiltyard_protocol.state import Names
from tiltyard_protocol.values import Json
from tiltyard_rules.core import as_slug
from tiltyard_rules.words import as_player, as_side

from .state import Game


def with_names(game: Game, sheets: Iterable[Json]) -> Game:
    """After these sheets or patches have been accepted. A spelling that is only the id does not replace a better."""
    given = [(as_slug(word), typed) for sheet in sheets if isinstance(sheet, Mapping) for word, typed in sheet.items()]
    sides = {**game.names.sides, **_spellings(given, "side", as_side)}
    players = {**game.names.players, **_spellings(given, "player", as_player)}
    cast = game.encounter.combatants.values()
    used_sides = {one.side for one in cast}
    used_players = {*game.players, *(one.player for one in cast)}
    names = Names(
        {id: label for id, label in sides.items() if id in used_sides},
        {id: label for id, label in players.items() if id in used_players},
    )
    return game if names == game.names else replace(game, names=names)


def _spellings(given: Iterable[tuple[str, Json]], wanted: str, as_id: Callable[[str], str]) -> dict[str, str]:
    typed = [" ".join(value.split()) for word, value in given if word == wanted and isinstance(value, str)]
    return {as_id(label): label for label in typed if as_id(label) != label}


def side_name(game: Game, side: str) -> str:
    return game.names.sides.get(side, side)


def player_name(game: Game, player: str) -> str:
    return game.names.players.get(player, player)
