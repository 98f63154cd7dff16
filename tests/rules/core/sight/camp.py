"""A small cast for the tests of sight."""

from tests.rules.worlds import RULESETS
from tiltyard_rules.api import edit, seen_by, settle, witnessed
from tiltyard_rules.core import Limits
from tiltyard_rules.core.scenario.reading.templates import merged
from tiltyard_rules.testing import Fight
from tiltyard_rules.values import Patches, Viewer

BLUE = Viewer(gm=False, sides=frozenset(["blue"]))
RED = Viewer(gm=False, sides=frozenset(["red"]))
CAST = {
    "scout": {"side": "blue", "at": [10, 30], "heading": 0, "weapons": ["sword"]},
    "guard": {"side": "red", "at": [40, 30], "heading": 180, "weapons": ["sword"]},
}
RIDER = {"mount": {"kind": "warhorse"}, "traits": {"ride": 3}}
ARCHER = {"weapons": ["short_bow"]}
FOG = {"fog": True}
NIGHT = {"light": "night"}


def scenario(field=FOG, ruleset="scarterra", first="scout", **sheets):
    cast = {id: sheet for id, sheet in merged(CAST, sheets).items() if sheet}
    order = sorted(cast, key=lambda id: id != first)
    return {"ruleset": ruleset, "field": field, "order": order, "combatants": cast}


def camp(field=FOG, ruleset="scarterra", first="scout", **sheets):
    return Fight(RULESETS[ruleset], scenario(field, ruleset, first, **sheets))


def known(fight, viewer=BLUE):
    return seen_by(fight.encounter, viewer)


def in_view(fight, viewer=BLUE):
    """Those of other sides."""
    return {id for id, one in known(fight, viewer).combatants.items() if one.side not in viewer.sides}


def heard(fight, viewer=BLUE):
    return [told for one in fight.events for told in witnessed(one, viewer, fight.encounter, fight.encounter)]


def change(fight, made):
    after = edit(fight.encounter, made, "playing", Limits()).encounter
    fight.encounter = settle(fight.encounter, after, "playing").encounter


def patch(fight, **patches):
    change(fight, Patches(patches))


def band(ground, left, right):
    return {"ground": ground, "points": [[left, 0], [right, 0], [right, 60], [left, 60]]}
