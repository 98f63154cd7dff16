"""What a seat receives is the same as on a field where those hidden from it do not exist, but for their turns."""

from random import Random

import pytest

from tests.harness import Server
from tiltyard_server.scenarios import bundled_scenario

SEATS = ("ana", "spectator")
PASSING = ("id", "seq", "time")  # of an event; these and the turn's number count the hidden ones' turns too


def twins(name, dice, goals):
    """A bundled fight with no one hidden; and the same with an ambush, of the enemy's and of a third side."""
    plain = bundled_scenario(name).tables
    sheets = {id: sheet | {"hidden": False} for id, sheet in plain["combatants"].items()}
    people = [id for id, sheet in sheets.items() if "kind" not in sheet]
    ours = next(sheet["side"] for sheet in sheets.values() if sheet.get("player") == "ana")
    enemy = next(sheets[id]["side"] for id in people if sheets[id]["side"] != ours)
    plain = plain | {"combatants": sheets, "order": people, "prompt_seconds": 0}
    field = plain["field"]
    plain["goals"] = [{"side": side, "kind": "unhorse"} for side in (ours, enemy)] if goals else []
    plain["goals"] += [{"side": enemy, "kind": "hold", "rounds": 3}] * goals
    ambush = {
        "zz_foot": {"side": enemy, "at": [field["width"] - 1.5, 1.5], "weapons": ["zz_hook"]},
        "zz_rider": {"side": "Zz Band", "rides": "zz_beast", "traits": {"riding": 1} if name == "skirmish" else {}},
        "zz_beast": {"kind": "zz_wolf", "at": [1.5, 1.5]},
    }
    order = list(people)
    for id in ("zz_foot", "zz_rider"):
        order.insert(dice.randrange(len(order) + 1), id)
    return plain, plain | {
        "combatants": sheets | {id: sheet | {"hidden": True} for id, sheet in ambush.items()},
        "order": order,
        "goals": [{"side": "Zz Band", "kind": "hold", "rounds": 100}, *plain["goals"]],
        "weapons": {**plain.get("weapons", {}), "zz_hook": {"like": "sword"}},
        "mounts": {**plain.get("mounts", {}), "zz_wolf": {"like": "horse"}},
    }


class Field:
    @classmethod
    async def of(cls, server, scenario):
        self, made = cls(), await server.create(scenario)
        self.gm, *self.seats = [await server.join(made, seat) for seat in ("gm", *SEATS)]
        await self.do("command", command="start")
        return self

    async def do(self, type, **fields):
        """A request, and then the turns of the hidden. Returns the code if it is refused."""
        reply = await self.gm.ask(type, **fields)
        while (actor := self.gm.state["turn"]["actor"] or "").startswith("zz") and self.seen_fighting():
            await self.gm.do("intent", actor=actor, maneuver="wait")
        return reply.get("code")

    def seen_fighting(self):
        out = {"dead", "incapacitated", "withdrawn"}
        cast = self.gm.state["combatants"].items()
        return [
            id for id, one in cast if one["kind"] == "person" and not (one["hidden"] or out & set(one["conditions"]))
        ]

    async def lurk(self, dice):
        """Something that the GM does with the hidden, and takes back. They may lie in anyone's way."""
        near = self.gm.state["combatants"][dice.choice(self.seen_fighting())]["at"]
        place = {"at": [near[0] + dice.choice([-2, 0, 2]), near[1]]}
        await self.gm.ask("command", command="edit", combatant="zz_rider", set=place)
        command = dice.choice(
            [
                {"command": "edit", "combatant": "zz_foot", "set": {"damage": {}, "conditions": ["dead"]}},
                {"command": "add", "combatant": "zz_more", "sheet": {"side": "Zz", "at": near, "hidden": True}},
                {"command": "remove", "combatant": "zz_rider"},
            ]
        )
        if (await self.gm.ask("command", **command))["type"] == "ack":
            await self.gm.command("undo")

    async def received(self):
        found = []
        for wire in self.seats:
            await wire.catch_up(self.gm)
            events = [{key: value for key, value in one.items() if key not in PASSING} for one in wire.events]
            asked = [await wire.do("describe")]
            mine = [
                id
                for id, one in wire.state["combatants"].items()
                if one.get("player") == "ana" and one["kind"] == "person"
            ]
            for actor in mine[:1]:
                asked.append(options := await wire.do("options", actor=actor))
                asked += [await wire.do("preview", **intent, odds=False) for intent in options["suggestions"][:1]]
            found.append((wire.state | {"turn": wire.state["turn"]["actor"]}, events, asked))
            wire.events.clear()
        return found


@pytest.mark.thorough
@pytest.mark.parametrize(("seed", "goals"), [(0, False), (1, True)])
@pytest.mark.parametrize("name", ["ford", "skirmish"])
async def test_a_seat_cannot_tell_the_field_with_an_ambush_from_the_one_without(tmp_path, name, seed, goals):
    dice = Random(seed)
    async with Server(tmp_path / "plain", seed) as one, Server(tmp_path / "ambush", seed) as other:
        plain, ambush = [await Field.of(*pair) for pair in zip((one, other), twins(name, dice, goals), strict=True)]
        verdicts = 0
        while len(fighting := plain.seen_fighting()) > 1 or plain.gm.prompt:
            request = await plain.gm.next_request()
            if not plain.gm.prompt and dice.random() < 0.5:
                await ambush.lurk(dice)
            if not plain.gm.prompt and dice.random() < 0.25:
                patch = {"conditions": [dice.choice(["dead", "withdrawn"])]}
                request = {"type": "command", "command": "edit", "combatant": dice.choice(fighting), "set": patch}
            assert await plain.do(**request) == await ambush.do(**request)
            assert await ambush.received() == await plain.received()
            verdicts += ambush.seats[0].state["decided"]
        assert verdicts and (goals or not ambush.gm.state["decided"])
        assert not [
            frame for wire in ambush.seats for frame in wire.frames if "zz_" in frame or "zz band" in frame.lower()
        ]
