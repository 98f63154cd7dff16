"""An evening that some release recorded: several fights in one store, which was copied in the middle of them.

| Key | Holds |
|---|---|
| `before`, `after` | The steps on either side of the copy: each request, the dice drawn for it, and what its seat got |
| `made`, `key` | The copy's links by encounter, and its host's key |
| `seats` | Each seat's state and history in the copy |
| `library`, `pictures` | Its saved sheets, and the digest of each picture by its path |

A `{}` stands for any value: it has taken the place of wording, of a random id, or of the tactics' judgment.
"""

import asyncio
import gzip
import hashlib
import json
from collections import defaultdict, deque
from pathlib import Path

import jsonpatch
from attrs import evolve

from tests.harness import Server
from tests.maps import fetch
from tests.postgres import restore
from tests.promises.test_promises import HERE, assert_holds
from tests.wire import Wire

SQLITE_STORES = {1: "store-1-midfight.sqlite3.gz", 2: "store-2.sqlite3.gz", 3: "store-3.sqlite3.gz"}


def unpacked(name):
    return gzip.decompress((HERE / name).read_bytes())


def recorded(name):
    return json.loads(unpacked(name))


def put_store(place, format):
    """At an empty place of either kind, the store that a release left there."""
    if isinstance(place, Path):
        place.mkdir()
        (place / "tiltyard.sqlite3").write_bytes(unpacked(SQLITE_STORES[format]))
    else:
        restore(place, unpacked(f"store-{format}.sql.gz").decode())
    return place


class RecordedDice:
    def __init__(self):
        self.draws = deque()

    def randrange(self, outcomes):
        recorded_outcomes, draw = self.draws.popleft()
        assert outcomes == recorded_outcomes, "other dice are rolled than were recorded"
        return draw


class Replaying(Server):
    """A server that rolls what the recording rolled."""

    def __init__(self, place):
        super().__init__(place)
        self.dice = RecordedDice()
        self.site = evolve(self.site, dice=self.dice)

    async def links(self, id):
        return await (await self.host()).do("links", encounter=id)

    async def play(self, steps):
        """Send each request, and compare its reply, and the events and the state that its seat gets."""
        host = await self.host()
        wires = {}
        states = defaultdict(dict)
        for step in steps:
            name = step["request"]["id"]
            self.dice.draws += step["dice"]
            if step["seat"] == "host":
                assert_holds(await host.ask(**step["request"]), step["reply"], name)
                continue
            seat = step["encounter"], step["seat"]
            if seat not in wires:
                wires[seat] = await self.join(await self.links(step["encounter"]), step["seat"])
            wire = wires[seat]
            await receive_up_to(wire, step["since"])
            assert_holds(await wire.ask(**step["request"]), step["reply"], name)
            await receive_up_to(wire, step["seq"])  # the server may ride on unasked
            states[seat] = jsonpatch.apply_patch(states[seat], step["patch"])
            assert_same_view(wire.state, states[seat], f"the state after {name}")
            events = [event for event in wire.events if event["seq"] > step["since"]]
            assert_holds(events, step["events"], f"the events of {name}")
            assert not self.dice.draws, name


async def receive_up_to(wire, seq):
    await wire.until(lambda _: wire.seq >= seq)


def assert_same_view(now, then, place):
    assert_holds(now, then, place)
    assert now["combatants"].keys() == then["combatants"].keys(), place


async def assert_seats_are_whole(server, made, seats):
    """Each has the state that it had, and its history word for word."""
    for then in seats:
        place = f"{then['encounter']} for {then['seat']}"
        wire = await server.join(made[then["encounter"]], then["seat"])
        assert_same_view(wire.state, then["state"], place)
        assert (await wire.do("history", limit=1000))["events"] == then["history"], place


async def assert_pictures_are_served(server, digests):
    for path, digest in digests.items():
        _, _, body = await asyncio.to_thread(fetch, server, path)
        assert hashlib.sha256(body).hexdigest() == digest


async def assert_opens_whole_and_plays_on(place, evening):
    async with Replaying(place) as server:
        host = await Wire.open(server.port, "/ws", token=evening["key"])
        listed = (await host.do("list"))["encounters"]
        assert {one["encounter"] for one in listed} == evening["made"].keys()
        sheets = (await host.do("library"))["sheets"]
        assert_holds([one for one in sheets if not one["starter"]], evening["library"])
        await assert_seats_are_whole(server, evening["made"], evening["seats"])
        await assert_pictures_are_served(server, evening["pictures"])

        last = evening["before"][-1]
        wire = await server.join(evening["made"][last["encounter"]], last["seat"])
        assert await wire.ask(**last["request"]) == last["reply"]  # a retry

        await server.play(evening["after"])
