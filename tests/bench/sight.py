"""Times what sight adds to a move: rules, explored ground and diffs. Run `python -m tests.bench.sight`."""

import math
import statistics
import time
from random import Random

from tiltyard_protocol import requests
from tiltyard_rules.api import plan
from tiltyard_rules.core import Illegal, Intent
from tiltyard_server.game.commands import decide
from tiltyard_server.game.state import GM, Moment, changed_ids
from tiltyard_server.game.views.audiences import told
from tiltyard_server.game.views.patches import Transition
from tiltyard_server.game.views.projection import Views
from tiltyard_server.gc_tuning import keep_pauses_short
from tiltyard_server.limits import Limits
from tiltyard_server.rooms.news import news_of
from tiltyard_server.scenarios import Scenario
from tiltyard_server.store.parts import write_parts

OPEN_WOODS = {"woods": {"cost": 1}}  # so that the same runs can be made in them
LIMITS = Limits(walls=25_000)
ROOM = 6  # meters a side
ROOMS = 28  # a side, of which the walls come to about 2,000 stretches
MOVES = 120
SWINGS = 6
DOOR = {"points": [[60, 62], [60, 64]]}  # in the midst of them
WOODS = {"ground": "woods", "points": [[0, 0], [200, 0], [200, 200], [0, 200]]}
SHORTEST_RUN = 5  # meters


def rooms(random, left, count):
    """Each side of a room is open, or has a doorway, or is shut."""
    walls = []
    while len(walls) < count:
        for row in range(ROOMS):
            x = left
            y = ROOM * row
            for across, down in ((1, 0), (0, 1)):
                for first, last in random.choice([[], [(0, 6)], [(0, 2), (4, 6)], [(0, 2), (4, 6)]]):
                    walls.append([[x + across * first, y + down * first], [x + across * last, y + down * last]])
        left += ROOM
    return walls[:count], left


def dungeon(sight, far_walls=0):
    """Two sides of 30, mingled in the first rooms. One in six has a torch."""
    random = Random(1)
    walls, width = rooms(random, 0, 2000)
    spots = random.sample([[ROOM * x + 3, ROOM * y + 3] for x in range(20) for y in range(20)], 100)
    far, width = rooms(random, width, far_walls) if far_walls else ([], width)
    sheets = {
        f"p{number}": {"side": f"side {number % 2}", "at": at, "light": 6 if number % 12 < 2 else 0}
        for number, at in enumerate(spots[:60])
    }
    sheets["p0"]["player"] = "ana"
    field = {"width": width, "height": ROOM * ROOMS, "walls": walls + far, "doors": [DOOR]}
    field["lights"] = [{"at": at, "radius": 8} for at in spots[60:]]
    tables = {"ruleset": "scarterra", "field": field | sight, "grounds": OPEN_WOODS}
    return Scenario("bench", {**tables, "order": list(sheets), "combatants": sheets})


def moves(scenario):
    """Runs by the ways that the rules find, with no fog."""
    random = Random(2)
    game = started(scenario)
    found = []
    while len(found) < MOVES:
        actor = game.encounter[game.encounter.progress.actor]
        to = tuple(ROOM * (part // ROOM + random.randint(-2, 2)) + random.uniform(2, 4) for part in actor.at)
        try:
            path = plan(game.encounter, Intent(actor.id, "move", to=to)).plan.path
        except Illegal:
            continue
        if math.dist(actor.at, to) > SHORTEST_RUN:
            found.append(requests.Intent(actor.id, "move", path=path))
            game = decide(game, GM, found[-1], moment()).game
    return found


def moment():
    return Moment(seq=1, now=0, dice=Random(3), limits=LIMITS, earlier=None)


def started(scenario):
    return decide(scenario.game(LIMITS), GM, requests.Start(), moment()).game


def played(scenario, intents):
    """Milliseconds of CPU for each move, and the bytes of the player's diff."""
    game = started(scenario)
    views = Views(game)
    times = []
    sizes = []
    for intent in intents:
        began = time.process_time()
        decision = decide(game, GM, intent, moment())
        ids = changed_ids(game.encounter.combatants, decision.game.encounter.combatants)
        transition = Transition(views, decision.game, ids)
        events = told(decision.events, 2, 0, game, decision.game, transition.after.viewers)
        news = news_of(transition, 2, events, [GM, "ana"])
        write_parts(game, decision.game, ids)
        times.append(1000 * (time.process_time() - began))
        sizes.append(len(news.diffs["ana"].text))
        game = decision.game
        views = news.views
    return times, sizes


def swings(scenario):
    """Milliseconds of CPU for each swing of a door, after which everyone looks afresh."""
    game = started(scenario)
    times = []
    for swing in range(SWINGS):
        began = time.process_time()
        game = decide(game, GM, requests.Door(0, open=swing % 2 == 0), moment()).game
        times.append(1000 * (time.process_time() - began))
    return times


def main():
    keep_pauses_short()
    intents = moves(dungeon({}))
    cases = {
        "no fog": dungeon({}),
        "day": dungeon({"fog": True}),
        "night": dungeon({"light": "night"}),
        "day, 20,000 walls": dungeon({"fog": True}, 18_000),
        "night, 20,000 walls": dungeon({"light": "night"}, 18_000),
        "day, in woods": dungeon({"fog": True, "walls": [], "areas": [WOODS]}),
    }
    print(f"{'A move':24}{'mean ms':>9}{'p95 ms':>8}{'diff bytes':>12}{'door ms':>9}")
    for name, scenario in cases.items():
        times, sizes = played(scenario, intents)
        p95 = statistics.quantiles(times, n=20)[-1]
        door = statistics.mean(swings(scenario))
        print(f"{name:24}{statistics.mean(times):9.1f}{p95:8.1f}{statistics.mean(sizes):12.0f}{door:9.1f}")


if __name__ == "__main__":
    main()
