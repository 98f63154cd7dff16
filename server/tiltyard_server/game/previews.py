"""`options` and `preview`, on the encounter as the seat that asks knows it."""

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object
from tiltyard_rules import api
from tiltyard_rules.values import Preview

from ..limits import Limits
from .checks import own
from .playing import intended
from .state import Game
from .views.viewers import known_to


def options(game: Game, seat: str, request: requests.Options, limits: Limits) -> Object:
    actor = own(game, seat, request.actor, or_troop=True)
    return api.options(known_to(game, seat), actor.id, limits, with_reach=request.reach, altitude=request.altitude)


def preview(game: Game, seat: str, request: requests.Preview, limits: Limits) -> Preview:
    intent = intended(game, seat, request, limits)
    return api.preview(
        known_to(game, seat), intent, approach=request.approach, with_crests=request.approach and request.odds
    )
