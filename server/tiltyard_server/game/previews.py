"""What a combatant could do, and how it would go: `options` and `preview`."""

from attrs import asdict

from tiltyard_protocol import requests
from tiltyard_protocol.values import Json, Object
from tiltyard_rules.core import Call, Intent, length
from tiltyard_rules.hosting import Tallies, brought_near, opening_rolls, option, plan, suggestions, summary

from ..limits import Limits
from .playing import intended, own
from .state import Game
from .views import viewer_of


def options(game: Game, seat: str, request: requests.Options, limits: Limits) -> Object:
    encounter, actor, viewer = game.encounter, own(game, seat, request.actor), viewer_of(game, seat)
    ruleset = encounter.ruleset
    maneuvers: list[Json] = [
        {
            "maneuver": name,
            "label": maneuver.label,
            "about": maneuver.about,
            "path": maneuver.path,
            "fields": {field: asdict(ruleset.almanac.intent[field]) for field in maneuver.fields},
            **option(encounter, actor, maneuver, viewer.sees)._asdict(),
        }
        for name, maneuver in ruleset.maneuvers.items()
    ]
    suggested = list(suggestions(encounter, actor, limits))
    return {
        "paces": [{"name": name, "up_to": round(up_to, 6)} for name, up_to in ruleset.paces(encounter, actor)],
        "maneuvers": maneuvers,
        "suggestions": [_as_request(intent) for intent in suggested],
        "summaries": [summary(encounter, intent) for intent in suggested],
    }


def _as_request(intent: Intent) -> Object:
    optional: Object = {"target": intent.target, "weapon": intent.weapon, "path": intent.path}
    return {
        "actor": intent.actor,
        "maneuver": intent.maneuver,
        **{k: v for k, v in optional.items() if v},
        **intent.extra,
    }


def preview(game: Game, seat: str, request: requests.Preview, limits: Limits) -> tuple[Object, Call[object]]:
    """All of a preview but its odds, and the procedure to work those out from."""
    encounter, intent = game.encounter, intended(game, seat, request, limits)
    planned = plan(encounter, brought_near(encounter, intent) if request.approach else intent)
    outline: Object = {
        "path": planned.path,
        "length": round(length(encounter[intent.actor].at, planned.path), 2),
        "pace": planned.pace,
        "rolls": [roll.described() for roll in opening_rolls(planned.run)],
    }
    return outline, planned.run


def odds(game: Game, seat: str, request: requests.Preview, tallies: Tallies) -> Object:
    viewer = viewer_of(game, seat)
    ids = dict.fromkeys([request.actor, request.target or request.actor, *(who for _, who in tallies)])
    return {
        "hit": round(tallies.get(("hit", request.target or ""), 0.0), 12),
        "combatants": {
            id: {what: round(tallies.get((what, id), 0.0), 12) for what in ("damage", "down", "out")}
            for id in ids
            if viewer.sees(game.encounter[id])
        },
    }
