"""Each bundled fight as the home page shows it: what it teaches, its length and odds, and enough to draw it."""

import tomllib
from collections.abc import Mapping
from functools import cache

import structlog

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.core import Ruleset
from tiltyard_rules.values import EDITION
from tiltyard_rules.words import Mistakes, Reader

from ..campaign.alone import roles
from ..game.marks import marks_of
from ..game.names import side_name
from ..game.state import Game
from ..game.views.field import field_seen
from ..limits import Limits
from ..scenarios import bundled_in_order, bundled_scenario
from .measures import Measure, measures_of

_LESSONS = "cards/lessons.toml"  # in a ruleset's folder of scenarios


@cache
def titles() -> tuple[Object, ...]:
    """What a list needs of each, for which none is loaded."""
    found: list[Object] = []
    for name in bundled_in_order():
        tables = Reader(Limits()).table("", bundled_scenario(name).tables)
        about = {"name": tables.get("name", name), "ruleset": tables.get("ruleset"), "edition": EDITION}
        found.append({"scenario": name, **about})
    return tuple(found)


@cache
def cards() -> tuple[Object, ...]:
    """The first is the one to start with. A fight that will not load is logged, and does not stop the others."""
    found = []
    for name in bundled_in_order():
        try:
            game = bundled_scenario(name).game(Limits())
        except Mistakes as mistakes:
            structlog.get_logger().warning("a bundled fight would not load", scenario=name, cause=str(mistakes))
        else:
            found.append(_card(name, game))
    return tuple(found)


def _card(name: str, game: Game) -> Object:
    encounter = game.encounter
    ruleset = encounter.ruleset
    measure = measures_of(ruleset).get(name)
    grounds = encounter.book.catalog["grounds"]
    return {
        "scenario": name,
        "name": game.settings.name,
        "ruleset": ruleset.name,
        "teaches": _lessons_of(ruleset).get(name),
        "players": len(game.players),
        "troops": bool(encounter.troops),
        "roles": list(roles(game).items()),
        "measured": _measured(measure, game) if measure else None,
        "field": field_seen(encounter.field, for_the_gm=False),
        "grounds": {area.ground: grounds[area.ground] for area in encounter.field.areas if area.ground},
        "figures": _figures(game),
    }


def _lessons_of(ruleset: Ruleset) -> Mapping[str, str]:
    file = ruleset.scenarios and ruleset.scenarios / _LESSONS
    return tomllib.loads(file.read_text("utf-8")) if file and file.is_file() else {}


def _measured(measure: Measure, game: Game) -> Object:
    marks = marks_of(game)
    sides: list[Json] = [
        {"name": side_name(game, side), "mark": marks.get(side), "share": wins / measure.runs}
        for side, wins in measure.wins.items()
    ]
    return {"runs": measure.runs, "rounds": measure.rounds, "bouts": measure.bouts, "sides": sides}


def _figures(game: Game) -> list[Json]:
    """One for each body. The hidden are left out, or the picture would spoil an ambush for one who tries it alone."""
    marks = marks_of(game)
    return [
        {"at": one.at, "heading": one.heading, "mark": marks.get(one.side or ""), "mounted": one.is_mount}
        for one in game.encounter.combatants.values()
        if not one.rides and not one.hidden
    ]
