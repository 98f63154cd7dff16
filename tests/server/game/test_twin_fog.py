"""Two fights that differ only in where the unseen are send a player the same bytes, until one of those is seen."""

import json
import re
from random import Random

import pytest

from tests.harness import Server
from tests.rules.core.sight.brute_force import BruteForce
from tests.wire import replayed
from tiltyard_rules.core.sight.passages import steps_along
from tiltyard_server.store.stored import load

CHANCE = re.compile(r'"(id":"[0-9a-f]{32}"|(time|now)":[0-9.]+|(instance|connection|encounter)":"[^"]*")')
SEQ = re.compile(r'"(seq":\d+|id":"\d+-)')
WALLS = [[[50, 0], [50, 60]], [[20, 10], [20, 26]], [[12, 40], [34, 40], [34, 52]]]
TURNS = 36


def scenario(random, ruleset, light):
    """Ana and Ben are blue, and see a lit lookout. The rest of red, and a secret door, are wherever the dice say."""
    door = random.randrange(2, 56)
    cast = {
        "knight": {"side": "blue", "player": "ana", "at": [24, 30], "weapons": ["short_bow"], "light": 1},
        "page": {"side": "blue", "player": "ben", "at": [4, 34], "light": 3},
        "lookout": {"side": "red", "at": [34, 32], "heading": 0, "light": 2},
    }
    for number in range(4):
        is_beyond = light == "day" or number < 2
        cast[f"zz{number}"] = {
            "side": "red",
            "at": [
                random.randrange(56, 98) if is_beyond else random.randrange(38, 48),
                5 + 14 * number + random.random(),
            ],
            "heading": random.randrange(135, 225),
            "watch": "idle" if number % 2 else "alert",
            "light": 5 if number == 0 else 0,
            "weapons": ["sword"],
        }
    doors = [{"points": [[50, door], [50, door + 2]], "secret": True}, {"points": [[20, 14], [20, 16]]}]
    return {
        "ruleset": ruleset,
        "dice": "table",
        "field": {"fog": True, "light": light, "walls": WALLS, "doors": doors},
        "order": ["zz0", "knight", "zz1", "lookout", "zz2", "page", "zz3"],
        "combatants": cast,
    }


class Twin:
    @classmethod
    async def of(cls, server, random, ruleset, light):
        self = cls()
        self.server = server
        self.random = random
        self.made = await server.create(scenario(random, ruleset, light))
        self.gm = await server.join(self.made)
        self.seats = [await server.join(self.made, seat) for seat in ("ana", "spectator")]
        await self.gm.command("start")
        return self

    async def would_show_one(self, id, path):
        """Whether blue would see any of the unseen during a move. The rules under test are not asked."""
        encounter = (await load(self.server.store, self.made["encounter"])).game.encounter
        slowly = BruteForce(encounter)
        for step in steps_along(encounter[id].at, tuple(map(tuple, path)), 0, lambda _: 0):
            cast = list(encounter.moved(encounter[id], step.at).combatants.values())
            pairs = [(one, other) for one in cast if one.side == "blue" for other in cast if other.id.startswith("zz")]
            if any(slowly.sees(one, other, cast) for one, other in pairs):
                return True
        return False

    async def some_path(self, id, random):
        x, y = self.gm.state["combatants"][id]["at"]
        path = [[round(x + random.uniform(-8, 10), 2), round(y + random.uniform(-8, 8), 2)]]
        legal = await self.gm.ask("preview", actor=id, maneuver="move", path=path, odds=False)
        return path if legal["type"] == "ack" and not await self.would_show_one(id, path) else []

    async def go(self, id, path):
        await self.gm.do("intent", actor=id, maneuver="move" if path else "wait", path=path)

    async def probe(self, places):
        """All that Ana could ask, about the very places where the unseen are in either fight."""
        ana = self.seats[0]
        await ana.catch_up(self.gm)
        await ana.do("describe")
        await ana.do("options", actor="knight", reach=True)
        await ana.ask("preview", actor="knight", maneuver="shoot", target="lookout")
        await ana.ask("preview", actor="knight", maneuver="shoot", target="zz1")
        await ana.ask("command", command="door", door=0, open=True)
        for place in places:
            await ana.ask("preview", actor="knight", maneuver="move", to=place, approach=True, odds=False)
            await ana.ask("intent", actor="knight", maneuver="move", path=[place, [120, 30]])

    async def received(self):
        found = []
        for wire in self.seats:
            await wire.catch_up(self.gm)
            found.append([CHANCE.sub("", frame) for frame in wire.frames if json.loads(frame)["type"] != "presence"])
            wire.frames.clear()
        return found


@pytest.mark.thorough
@pytest.mark.parametrize(("ruleset", "light"), [("scarterra", "night"), ("clash", "night"), ("scarterra", "day")])
async def test_a_player_cannot_tell_where_the_unseen_are(tmp_path, ruleset, light):
    random = Random(ruleset + light)
    async with Server(tmp_path / "one", 1) as first, Server(tmp_path / "other", 2) as second:
        one = await Twin.of(first, Random(random.random()), ruleset, light)
        other = await Twin.of(second, Random(random.random()), ruleset, light)
        for turn in range(TURNS):
            actor = one.gm.state["turn"]["actor"]
            shared = await one.some_path(actor, random)
            if not actor.startswith("zz") and await other.would_show_one(actor, shared):
                shared = []
            places = [twin.gm.state["combatants"]["zz3"]["at"] for twin in (one, other)]
            for twin in (one, other):
                if actor == "knight" and turn % 2:
                    await twin.probe(places)
                await twin.go(actor, await twin.some_path(actor, twin.random) if actor.startswith("zz") else shared)
                if turn % 10 == 9:
                    await twin.gm.command("undo")
            assert await one.received() == await other.received()
        for twin in (one, other):
            await twin.gm.command("end")
            twin.seats.append(await twin.server.join(twin.made, "ben"))
            await twin.seats[0].do("history", limit=1000)
            await replayed(twin.seats[0])
        last = await one.received()
        assert last == await other.received()
        assert "zz" not in repr(last).lower()
        assert one.gm.state["combatants"]["zz3"]["at"] != other.gm.state["combatants"]["zz3"]["at"]
        if light == "night":  # Some of the unseen have heard something, and rolled for it.
            assert any(event.get("roll") == "notice" for event in (*one.gm.events, *other.gm.events))


async def test_a_sleeper_who_wakes_unseen_shows_only_in_steps_that_are_empty(tmp_path):
    """Protocol 1 gives every seat every `seq`."""
    told = []
    for woken in (False, True):
        tables = scenario(Random(1), "scarterra", "day")
        tables["combatants"]["zz4"] = {"side": "red", "at": [99, 59], "watch": "asleep"}
        tables["order"].append("zz4")
        async with Server(tmp_path / str(woken), 1) as server:
            made = await server.create(tables)
            gm = await server.join(made)
            ana = await server.join(made, "ana")
            await gm.command("start")
            if woken:
                await gm.command("edit", combatant="zz4", set={"watch": "alert"})
            while gm.state["round"] < 3:
                await gm.do("intent", actor=gm.state["turn"]["actor"], maneuver="wait")
            await ana.catch_up(gm)
            diffs = [frame for frame in ana.frames if json.loads(frame)["type"] == "diff"]
            told.append(
                [SEQ.sub("", CHANCE.sub("", frame)) for frame in diffs if '"patch":[],"events":[]' not in frame]
            )
            assert gm.state["turn"]["number"] == (17 if woken else 15)
    assert told[0] == told[1]
