"""A tournament made to order: a party or some players, filled up from the library with named rivals."""

import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from importlib.resources import files
from itertools import count, cycle, islice

from tiltyard_protocol.host_requests import HostBring, HostTournament
from tiltyard_protocol.values import Json, Object
from tiltyard_rules.api import bring
from tiltyard_rules.core import Combatant, Illegal, Ruleset
from tiltyard_rules.values import FEWEST_ENTRANTS, MOST_ENTRANTS, Journey, Saved, Welcome
from tiltyard_rules.words import Reader, as_player, library_name, shown

from ..limits import Limits
from ..rooms.workers import worked_out
from ..scenarios import Scenario, ruleset_named, starters
from ..store.store import Store
from ..store.stored import load
from . import library
from .bringing import journey_from

_NAMES: Sequence[str] = tomllib.loads((files(__package__) / "rivals.toml").read_text("utf-8"))["names"]
_COMPANY = "The company"  # the side of players who bring no characters
_WIDTH = 56  # meters, as are the next three
_BESIDE_THE_TILT = 4
_AROUND_THE_LISTS = 16
_A_ROW_OF_PAVILIONS = 14
_PAVILIONS_IN_A_ROW = 12


async def made_to_order(store: Store, asked: HostTournament, limits: Limits) -> Scenario:
    """Those of a party who can ride have stand-ins in it, as the best seeds, for `arrival_in` to replace."""
    source = await load(store, asked.party) if asked.party else None
    if source is None and asked.ruleset is None:
        raise Illegal("Name a `party` to bring, or else a `ruleset`.")
    ruleset = source.game.encounter.ruleset if source else ruleset_named(asked.ruleset or "")
    stocks = await library.stocks(store)
    models = _models(asked, ruleset, stocks.get(ruleset.name, {}), limits)
    party: list[Combatant] = []
    if source:
        trial = _scenario(asked, ruleset, _rivals(models, FEWEST_ENTRANTS, taken=source.game.encounter.combatants))
        journey = await journey_from(store, source)
        party = await worked_out(partial(_riders_of, journey, trial, stocks, asked.rested, limits), limits, leeway=True)
    like = next(iter(models))
    sheets: dict[str, Json] = {one.id: {"like": like, "name": one.name, "side": one.side} for one in party}
    taken = source.game.encounter.combatants if source else {}
    heroic = {word: spec.default for word, spec in ruleset.almanac.sheet.items() if spec.minor}
    for id, player in zip(_free_ids("knight", taken), asked.players, strict=False):
        sheets[id] = {"like": like, "name": player, "side": _COMPANY, "player": player, "autopilot": False, **heroic}
    sheets |= _rivals(models, max(0, asked.entrants - len(sheets)), taken)
    return _scenario(asked, ruleset, sheets)


def arrival_in(encounter: str, asked: HostTournament) -> HostBring:
    assert asked.party
    return HostBring(asked.party, encounter, rest=asked.rested, keep=True, settings=True)


def _models(asked: HostTournament, ruleset: Ruleset, own: Mapping[str, Saved], limits: Limits) -> dict[str, str | None]:
    """The library's names for the rivals' sheets. One that the host saved also has a name of its own."""
    reader = Reader(limits)
    reader.integer("entrants", asked.entrants, FEWEST_ENTRANTS, MOST_ENTRANTS)
    reader.fits("players", len(asked.players), MOST_ENTRANTS, "players")
    reader.fits("rivals", len(asked.rivals), MOST_ENTRANTS, "sheets")
    reader.finish()
    seats = [as_player(name) for name in asked.players]
    if twice := next((name for name, seat in zip(asked.players, seats, strict=True) if seats.count(seat) > 1), None):
        reader.fault("players", f"names {shown(twice)} twice")
    sheets = {**starters(ruleset), **own}
    mounted = [name for name, saved in sheets.items() if saved.sheet.get("mount")]
    if not mounted:
        raise Illegal(f"The library has no rider for {ruleset.almanac.label}. Save one to it from any table.")
    usual = ["knight"] if "knight" in mounted else mounted[:1]
    names = [reader.choice("rivals", one, mounted, "rider", library_name) for one in asked.rivals or usual]
    reader.finish()
    is_someone = {name for name in own if name not in starters(ruleset)}
    return {name: str(sheets[name].sheet["name"]) if name in is_someone else None for name in names if name}


def _free_ids(stem: str, taken: Mapping[str, Combatant]) -> Iterator[str]:
    return (f"{stem}_{number}" for number in count(1) if f"{stem}_{number}" not in taken)


def _rivals(models: Mapping[str, str | None], how_many: int, taken: Mapping[str, Combatant]) -> dict[str, Json]:
    """Each is a side of its own, for a color of its own. The first of each saved sheet keeps its name."""
    known = {one.name for one in taken.values() if one.player}
    made_up = iter([name for name in _NAMES if name not in known] + list(_NAMES))
    rivals: dict[str, Json] = {}
    for id, like in zip(_free_ids("rival", taken), islice(cycle(models), how_many), strict=False):
        own = models[like]
        name = own if own and own not in known else next(made_up)
        known.add(name)
        rivals[id] = {"like": like, "name": name, "side": name, "autopilot": True}
    return rivals


def _riders_of(
    journey: Journey, trial: Scenario, stocks: Mapping[str, Mapping[str, Saved]], rested: bool, limits: Limits
) -> list[Combatant]:
    """Those who would enter if the party came, which only bringing it can tell."""
    no_one_waits = Welcome(samples=(), guests=(), came_as={})
    arrived = bring(journey, trial.game(limits, stocks).encounter, no_one_waits, rested, True, limits)
    tournament = arrived.encounter.tournament
    assert tournament
    return [journey.ended[id] for id, there in arrived.ids.items() if there in tournament.entrants]


def _scenario(asked: HostTournament, ruleset: Ruleset, sheets: Object) -> Scenario:
    height = _AROUND_THE_LISTS + _A_ROW_OF_PAVILIONS * math.ceil(len(sheets) / _PAVILIONS_IN_A_ROW)
    stand: Object = {"label": "Royal stand", "points": [[18, 0], [38, 0], [38, 2.5], [18, 2.5]]}
    north = height / 2 - _BESIDE_THE_TILT
    south = height / 2 + _BESIDE_THE_TILT
    lists: Object = {"label": "Lists", "points": [[6, north], [50, north], [50, south], [6, south]]}
    tables: Object = {
        "name": asked.name,
        "ruleset": ruleset.name,
        "players_edit": bool(asked.players),
        "field": {"width": _WIDTH, "height": height, "areas": [stand, lists]},
        "tournament": {"entrants": list(sheets), "passes": asked.passes, "rest": asked.rest, "lots": asked.lots},
        "combatants": sheets,
    }
    return Scenario(asked.name, tables)
