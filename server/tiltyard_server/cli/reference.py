"""Commands for preparing a fight. They read nothing of a store but its library."""

from pathlib import Path
from typing import Annotated

import orjson
import tomli_w
import typer

from tiltyard_protocol.values import Json
from tiltyard_rules import api
from tiltyard_rules.api import maneuvers_in
from tiltyard_rules.core import Intent, Spec, as_slug, counted, length, meters, spoken
from tiltyard_rules.values import Description, OverBudget
from tiltyard_rules.words import Reader, as_id, fit_id

from ..failures import Failure
from ..game.names import player_name
from ..limits import read_limits
from ..maps import file_kinds
from ..parsing import parse
from ..scenarios import find_scenario, import_actor, read_file, ruleset_named, text_of
from .options import AsJson, Data, LimitSettings, ScenarioName, StoreUrl, game_of
from .terminal import complain, emit, say, tabulate


def check(scenario: ScenarioName, limit: LimitSettings = None, data: Data = None, store: StoreUrl = None) -> None:
    """List every mistake in a scenario, each with its place."""
    limits = read_limits(limit or [])
    found = find_scenario(scenario, limits)
    game = game_of(found, limits, data, store)
    players = ", ".join(player_name(game, one) for one in game.players)
    count = counted(len(game.encounter.combatants), "combatant", "combatants")
    say(f"{game.settings.name}: no mistakes. {count}; players: {players or 'none'}.")
    field = game.encounter.field
    if field.image:
        walls = counted(sum(len(line) - 1 for line in field.walls), "stretch of wall", "stretches of wall")
        doors = counted(len(field.doors), "door", "doors")
        say(f"The map is {field.width:g} by {field.height:g} m, with {walls} and {doors}.")
    for note in found.notes:
        say(note)


def rules(ruleset: Annotated[str, typer.Argument(metavar="RULESET", help="A ruleset's name.")]) -> None:
    """Print a ruleset's sheet, its catalog, and every house rule with its default."""
    found = ruleset_named(ruleset)
    almanac = found.almanac
    book = Description.stock(found).book
    specs = {"Traits": almanac.traits, "Other sheet fields": almanac.sheet, "Intent fields": almanac.intent}
    specs |= {f"Fields of [{shelf}.NAME]": fields for shelf, fields in almanac.entry_fields.items()}
    lines = {"Feats": almanac.feats, "Conditions": almanac.conditions, "Rolls": almanac.rolls}
    lines["Maneuvers"] = {name: maneuver.about for name, maneuver in found.maneuvers.items()}
    for title, abouts in lines.items():
        tabulate(title, ("name", "about"), abouts.items())
    for title, fields in (*specs.items(), ("[house_rules]", almanac.house_rules)):
        if rows := [(name, _written(spec.default), _about(spec)) for name, spec in fields.items() if not spec.internal]:
            tabulate(title, ("name", "default", "about"), rows)
    for shelf, entries in book.catalog.items():
        # Only what tells the entries apart from an empty one: numbers always, the rest where it is not the default.
        usual = {name: spec.default for name, spec in almanac.entry_fields[shelf].items()}
        figures = {
            name: ", ".join(f"{key} = {_written(value)}" for key, value in entry.items() if _telling(value, usual[key]))
            for name, entry in entries.items()
        }
        tabulate(f"Catalog of {shelf}", ("name", "figures"), figures.items())


def _about(spec: Spec) -> str:
    rule, _, help = spec.explained()
    return help + (f" Of: {', '.join(spec.choices)}." if spec.choices else "") + (f" Rule: {rule}." if rule else "")


def _telling(value: Json, default: Json) -> bool:
    return value != default or (bool(value) and type(value) in (int, float))


def _written(value: Json) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:g}"
    return orjson.dumps(value).decode().replace(",", ", ")


def odds(
    scenario: ScenarioName,
    actor: Annotated[str, typer.Argument(metavar="ACTOR", help="A combatant's id, or a troop's.")],
    maneuver: Annotated[str, typer.Argument(metavar="MANEUVER", help="Such as strike or charge.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A combatant's id, or a troop's.")],
    weapon: Annotated[str | None, typer.Option(metavar="NAME", help="By default, the one in hand.")] = None,
    limit: LimitSettings = None,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Print the odds of a maneuver from the scenario's starting places."""
    limits = read_limits(limit or [])
    encounter = game_of(find_scenario(scenario, limits), limits, data, store).encounter
    reader = Reader(limits)
    ids = [*encounter.combatants, *encounter.troops]
    actor = reader.choice("ACTOR", actor, ids, "combatant", as_id) or ""
    maneuver = reader.choice("MANEUVER", maneuver, maneuvers_in(encounter), "maneuver") or ""
    target = reader.choice("TARGET", target, ids, "combatant", as_id) or ""
    reader.finish()
    intent = Intent(actor, maneuver, target, as_slug(weapon) if weapon else None)
    _, planned, summary = api.preview(encounter, intent, approach=True)
    try:
        chances = api.odds(planned, limits.odds_steps)
    except OverBudget:
        raise Failure("These odds would take too long to work out. Raise --limit odds_steps=N.") from None
    distance = meters(length(encounter[actor].at, planned.plan.path))
    say(f"{encounter[actor].name}. {summary}; {distance}, {spoken(planned.plan.pace)}.", "bold")
    for roll in [] if actor in encounter.troops else planned.opening_rolls():
        say(f"  {roll.sentence((), '').rpartition(':')[0]}.")
    say(f"Chance to hit: {chances.hit:.1%}", "bold")
    for id, troop in chances.troops.items():
        assert isinstance(troop, dict)
        shares = f"stand {troop['stands']:.1%}, are shaken {troop['shaken']:.1%}, run {troop['routed']:.1%}"
        say(f"{encounter[id].name}: they {shares}", "bold")
    if chances.margin:
        say(f"These are from sampling, and a chance may be off by {chances.margin:.0%}.")
    rows = []
    for id in sorted(chances.combatants, key=lambda id: id != planned.intent.target):
        fate = chances.combatants[id]
        rows.append((encounter[id].name, f"{fate['damage']:.2f}", f"{fate['down']:.1%}", f"{fate['out']:.1%}"))
    tabulate(None, ("", "mean damage", "down", "out"), rows)


def actor(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An actor's Export Data file.")], as_json: AsJson = False
) -> None:
    """Turn a Foundry VTT actor into a combatant to paste into a scenario."""
    _, data = read_file(file, file_kinds.ACTOR)
    _, imported = import_actor(parse(text_of(data, str(file)), str(file), is_json=True))
    id = fit_id(str(imported.sheet.get("name", "")), "actor")
    tables = {
        "combatants": {id: imported.sheet},
        **{shelf: entries for shelf, entries in imported.catalog.items() if entries},
    }
    if as_json:
        emit(orjson.dumps(tables, option=orjson.OPT_INDENT_2))
    else:
        emit(f"# Give it a `side`, and `at` or `rides`.\n{tomli_w.dumps(tables)}".encode())
    for line in imported.left_out:
        complain(f"Not carried over: {' '.join(line.splitlines())}")
