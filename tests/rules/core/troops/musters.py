"""A knight and a troop of foot, for the tests of troops."""

import random

from tests.rules.bouts import SCARTERRA, Dice
from tiltyard_rules.clash import Clash
from tiltyard_rules.core import Intent
from tiltyard_rules.core.scenario.reading.templates import merged
from tiltyard_rules.core.turns.perform import perform
from tiltyard_rules.testing import Fight

RULESETS = {"scarterra": SCARTERRA, "clash": Clash()}
SHEETS = {
    "scarterra": {
        "rider": {
            "traits": {"strength": 3, "dexterity": 3, "ride": 4, "melee": 4, "archery": 4},
            "weapons": ["sword", "short_bow"],
            "armor": "heavy",
            "mount": {"kind": "warhorse"},
        },
        "foot": {"traits": {"melee": 2}, "weapons": ["sword", "pike", "short_bow"], "health": "expendable"},
    },
    "clash": {
        "rider": {
            "traits": {"strength": 7, "fighting": 5, "riding": 5},
            "feats": ["mounted_combat", "horsemanship"],
            "weapons": ["sword", "short_bow"],
            "mount": {"kind": "warhorse", "conditions": ["at_speed"]},
        },
        "foot": {"traits": {"strength": 6, "fighting": 2}, "weapons": ["sword", "pike", "short_bow"]},
    },
}


def scenario(ruleset="scarterra", first="knight", **changes):
    """Five foot stand in a line at x = 50, from pike_1 at y = 33 to pike_5 at y = 27. They face a knight 30 m off."""
    sheets = SHEETS[ruleset]
    tables = {
        "ruleset": ruleset,
        "combatants": {
            "knight": {**sheets["rider"], "name": "Kay", "side": "crown", "at": [20, 30], "heading": 0},
            "pike": {**sheets["foot"], "name": "Pike", "side": "town", "count": 5, "troop": "watch"},
        },
        "troops": {"watch": {"name": "The watch", "at": [50, 30], "heading": 180}},
    }
    for id in ("knight", "pike"):
        tables["combatants"][id] = merged(tables["combatants"][id], changes.pop(id, {}))
    tables["troops"]["watch"] = merged(tables["troops"]["watch"], changes.pop("watch", {}))
    tables = merged(tables, changes)
    alone = [id for id, sheet in tables["combatants"].items() if not isinstance(sheet.get("troop"), str)]
    return {"order": sorted([*alone, *tables["troops"]], key=lambda id: id != first), **tables}


def field(ruleset="scarterra", first="knight", **changes):
    return Fight(RULESETS[ruleset], scenario(ruleset, first, **changes))


def order(fight, actor, maneuver, target=None, *, path=(), to=None, weapon=None, seed=0, **extra):
    """A turn with seeded dice, whoever is up."""
    intent = Intent(actor, maneuver, target, weapon, tuple(path), extra, to)
    played = perform(fight.encounter, intent, Dice(random.Random(seed)))
    fight.encounter = played.encounter
    fight.events = played.events


def members(fight, troop="watch"):
    return fight.encounter.members(troop)


def conditions(fight, troop="watch"):
    """The one set of conditions that all who are left of a troop have."""
    [shared] = {one.conditions for one in members(fight, troop) if one.fighting}
    return shared


def changed(fight, id, **words):
    fight.encounter = fight.encounter.with_(fight[id].but(**words))
