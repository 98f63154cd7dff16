"""Tournaments for tests and the benchmark, in both rulesets and in the manual's example."""

import re
import tomllib
from functools import cache
from pathlib import Path
from random import Random

from tests.rules.worlds import RULESETS
from tiltyard_rules.core.scenario.loading import read_scenario
from tiltyard_rules.core.scenario.reading.templates import merged
from tiltyard_rules.core.state.intent import Intent
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.scenarios import starters

GAMES = ("scarterra", "clash", "outriders")
HUSSAR = {"traits": {"might": 5, "riding": 4, "hit_points": 60}, "armor": "mail", "mount": {"kind": "horse"}}


@cache
def ruleset_named(name):
    if name in RULESETS:
        return RULESETS[name]
    page = (Path(__file__).parents[2] / "docs" / "writing-a-ruleset.md").read_text("utf-8")
    files = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```$", page, re.MULTILINE | re.DOTALL))
    source = files["tiltyard_outriders/__init__.py"].replace(
        '(files(__name__) / "outriders.toml").read_text("utf-8")', "TOML"
    )
    example = {"__name__": __name__, "TOML": files["tiltyard_outriders/outriders.toml"]}
    exec(source.replace('files(__name__) / "scenarios"', "None"), example)
    return example["Outriders"]()


def knight(game):
    return dict(starters(ruleset_named(game))["knight"].sheet) if game in RULESETS else HUSSAR


def lists(game, riders="ab", changes="", **tournament):
    """Like knights, each named by a capital and on a side of its own. `changes` is TOML, laid over the scenario."""
    sheets = {id: {**knight(game), "name": id.title(), "side": id} for id in riders}
    scenario = merged({"ruleset": game, "tournament": tournament, "combatants": sheets}, tomllib.loads(changes))
    return {**scenario, "combatants": {**sheets, **scenario["combatants"]}}  # in their first order


def loaded(scenario):
    ruleset = ruleset_named(scenario["ruleset"])
    return read_scenario(scenario, {ruleset.name: ruleset})[1]


class Herald:
    """Seeded dice. Those in `aims` take that aim, and all else is as autopilot would have it."""

    def __init__(self, seed, **aims):
        self.random = Random(seed)
        self.aims = aims
        self.asked = []

    def faces(self, roll):
        return [self.random.randint(1, roll.sides) for _ in range(roll.count)]

    def choice(self, ask):
        self.asked.append(ask)
        if ask.question == "aim" and ask.who.id in self.aims:
            return self.aims[ask.who.id]
        return ask.advised(self.random.randrange)


def started(scenario, table=None):
    return perform(loaded(scenario), Start(), table or Herald(0)).encounter


def tilted(encounter, table):
    return perform(encounter, Intent(encounter.progress.actor, "tilt"), table, kinds=()).encounter


def ridden_out(encounter, table):
    while encounter.progress.actor:
        encounter = tilted(encounter, table)
    return encounter
