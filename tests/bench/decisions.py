"""The share of the turns handed to a person that roll no die. Run `python -m tests.bench.decisions`, or name fights.

Bots play the players' combatants through the server's own commands, and autopilot plays everyone else. A turn on
which a bot only orders a ride counts as one with no die. The last column's bots also order one while others act:
before the start, as their own turn ends, and when told that a ride has been cut short.
"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules import api
from tiltyard_rules.core import Illegal, Intent, foes
from tiltyard_rules.core.journeys.lining_up import charge_of
from tiltyard_rules.core.turns.goals import runners
from tiltyard_rules.core.turns.options import brought_near, suggested_plans
from tiltyard_rules.values import Viewer
from tiltyard_server.game import autopilot, playing, tasks
from tiltyard_server.game.commands import decide
from tiltyard_server.game.state import GM, Moment
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import bundled_scenario

LIMITS = Limits()
FIGHTS = (
    "ford",
    "hedgerows",
    "eyrie",
    "chase",
    "escort",
    "raid",
    "tourney",
    "joust",
    "skirmish",
    "causeway",
    "tournament",
)
ORDERS = {"never": "Turn by turn", "on its turn": "Ordering on its turn", "ahead": "Ordering ahead too"}
RUNS = 5
MOST_ROUNDS = 60


class Evening:
    """One fight at a table with no sockets, at which every choice takes its default."""

    def __init__(self, name, seed, orders):
        game = bundled_scenario(name).game(LIMITS)
        cast = game.encounter.combatants.values()
        sheets = [one.but(orders="auto", autopilot=not one.player and not one.rider) for one in cast]
        self.game = replace(
            game, encounter=game.encounter.with_(*sheets), settings=evolve(game.settings, dice="server")
        )
        self.orders = orders
        self.dice = Random(seed)
        self.counts = Counter()
        self.free = [one.id for one in cast if one.player and one.takes_turns]  # to order a ride ahead
        self.quarry = None  # of whoever has just been handed back a turn with the charge on

    def commit(self, decide):
        decision = decide(self.game, Moment(0, 0, self.dice, LIMITS, earlier=None))
        self.game = decision.game
        for told in decision.events:
            if told.fields.get("why") == "lined_up":
                self.quarry = told.fields["target"]
            elif told.fields.get("why") in ("attacked", "sighted", "dropped"):
                self.free += told.fields["about"]
        return decision.events

    def send(self, request):
        return self.commit(lambda game, moment: decide(game, GM, request, moment))

    def played(self):
        self.send(requests.Start())
        counted = None
        while not (now := self.game.encounter.progress).decided and now.round <= MOST_ROUNDS:
            while self.orders == "ahead" and self.free:
                self.order_ahead(self.game.encounter[self.free.pop()])
            if autopilot.cue(self.game):
                self.commit(autopilot.play)
                continue
            asked_before = counted == self.game.flow.turn
            counted = self.game.flow.turn
            self.take_turn(self.game.encounter[now.actor], may_ride=self.orders != "never" and not asked_before)
            self.free.append(now.actor)
        return self.counts

    def take_turn(self, actor, may_ride):
        """By the best suggestion. In place of a mere move, it takes the charge that it lined up, or orders a ride."""
        encounter = self.game.encounter
        best = next(suggested_plans(encounter, actor, LIMITS)).intent
        if self.quarry and best.maneuver == "move":
            maneuver, weapon = charge_of(encounter, actor)
            best = brought_near(encounter, Intent(actor.id, maneuver, self.quarry, weapon))
        self.quarry = None
        self.counts["handed"] += 1
        if may_ride and best.maneuver == "move" and self.ordered_a_ride(actor):
            self.counts["idle"] += 1
            return
        events = self.commit(lambda game, moment: playing.begin_turn(game, api.plan(game.encounter, best), moment))
        if not any(event.kind == "roll" for event in events):
            self.counts["idle"] += 1

    def order_ahead(self, actor):
        if actor.rides_on or actor.autopilot or actor.id == self.game.encounter.progress.actor:
            return
        best = next(suggested_plans(self.game.encounter, actor, LIMITS), None)
        if best and best.intent.maneuver == "move" and self.ordered_a_ride(actor):
            self.counts["ahead"] += 1

    def ordered_a_ride(self, actor):
        known = api.seen_by(self.game.encounter, Viewer.of(actor))
        for task in aims(known, actor):
            with suppress(Illegal, Refused):
                foreseen = tasks.journey(self.game, GM, requests.Journey(actor.id, task), LIMITS)
                if foreseen["turns"] and not foreseen["turns"][0]["risk"]:
                    self.send(requests.Assign(foreseen["task"], actor.id))
                    return True
        return False


def aims(known, actor):
    """The area that it must reach; or else the nearest foe, unless it fights with a bow."""
    for goal in known.goals:
        if goal.kind == "reach" and actor in runners(known, goal):
            for area in goal.areas(known.field):
                yield {"kind": "go", "to": [sum(axis) / len(area.points) for axis in zip(*area.points, strict=True)]}
    shoots = actor.in_hand and known.book.arms[actor.in_hand].use == "bow"
    for foe in () if shoots else foes(known, actor, 1):
        yield {"kind": "line_up", "who": foe.id} if actor.rides else {"kind": "go", "to": foe.at}


def share(counts):
    return f"{counts['idle']} of {counts['handed']}, {counts['idle'] / counts['handed']:.0%}"


def main(names):
    print("".join(f"{heading:24}" for heading in ("Fight", *ORDERS.values())), "Orders given ahead")
    totals = [Counter() for _ in ORDERS]
    for name in names:
        row = [sum((Evening(name, seed, orders).played() for seed in range(RUNS)), Counter()) for orders in ORDERS]
        totals = [total + counts for total, counts in zip(totals, row, strict=True)]
        print_row(name, row)
    print_row("All", totals)


def print_row(name, row):
    print("".join(f"{cell:24}" for cell in (name, *map(share, row))), row[-1]["ahead"])


if __name__ == "__main__":
    main(sys.argv[1:] or FIGHTS)
