"""A stateful property test: seeded walks through all that can happen at a table."""

import json
import random

import pytest

from tests.harness import Server
from tests.server.game.test_secrets import PUBLIC

SEATS = ("ana", "ben", "spectator")
PUBLIC_OF_MOUNTS = {"pace", "wind", "led_by"}
BY_WHO_IS_SEEN = ("book", "decided", "victor", "names", "marks", "seems_up")  # test_twin_fields.py checks these


def expected_view(whole, seat, turn_number):
    """A seat's view, worked out from the GM's without the server's code."""
    sides = {one["side"] for one in whole["combatants"].values() if one["player"] == seat} - {None}
    seen = {
        id: one if one["side"] in sides else {field: one[field] for field in PUBLIC | PUBLIC_OF_MOUNTS & one.keys()}
        for id, one in whole["combatants"].items()
        if one["side"] in sides or not one["hidden"]
    }
    seen = {id: one | {"covering": None} if one.get("covering", id) not in seen else one for id, one in seen.items()}
    prompts = {
        id: prompt
        if seen[prompt["for"]]["side"] in sides
        else {key: prompt[key] for key in ("kind", "for", "deadline")}
        for id, prompt in whole["prompts"].items()
        if prompt["for"] in seen
    }
    turn = {"number": turn_number, "actor": whole["turn"]["actor"] if whole["turn"]["actor"] in seen else None}
    order = whole["order"] and [id for id in whole["order"] if id in seen]
    return {
        **{k: v for k, v in whole.items() if k not in ("undo", "held", "misled", *BY_WHO_IS_SEEN)},
        "combatants": seen,
        "prompts": prompts,
        "turn": turn,
        "order": order,
    }


class Evening:
    def __init__(self, server, made, dice):
        self.server, self.made, self.dice = server, made, dice
        self.wires, self.committed, self.heard, self.added = {}, [], {}, 0
        self.ever_seen = {seat: set() for seat in SEATS}

    async def connect(self, *seats):
        for seat in seats:
            old = self.wires.get(seat)
            self.wires[seat] = wire = await self.server.join(self.made, seat, since=old.seq if old else 0)
            wire.events[:0], wire.checked = old.events if old else [], 0
        self.gm = self.wires["gm"]

    async def attempt(self, seat, request):
        reply = await self.wires[seat].ask(**request)
        assert reply.get("code") != "internal", request
        if reply["type"] == "ack":
            self.committed.append((seat, request, reply))
        await self.gm.catch_up(self.wires[seat])
        return reply

    def anyone(self):
        return self.dice.choice(sorted(self.gm.state["combatants"]))

    async def play(self):
        state = self.gm.state
        who = self.gm.prompt["for"] if self.gm.prompt else state["turn"]["actor"]
        if state["phase"] != "playing" or who is None:
            command = {"setup": "start", "paused": "resume"}.get(state["phase"], "undo")
            return await self.attempt("gm", {"type": "command", "command": command})
        player = state["combatants"][who]["player"]
        seat = player if player in SEATS else "gm"
        await self.wires[seat].catch_up(self.gm)
        request = await self.wires[seat].next_request()
        if self.gm.prompt and self.gm.prompt["kind"] == "choice":
            request["choice"] = self.dice.choice(self.gm.prompt["options"])
        assert (reply := await self.attempt(seat, request))["type"] == "ack", reply
        return None

    async def overrule(self):
        dice, who = self.dice, self.anyone()
        place, self.added = [dice.uniform(0, 90), dice.uniform(0, 50)], self.added + 1
        side = self.gm.state["combatants"][who]["side"]
        sheet = {"name": f"Zz{self.added}x", "side": side, "at": place, "hidden": True, "weapons": ["short_bow"]}
        change = dice.choice(
            [
                *({"hidden": dice.random() < 0.6}, {"at": place}, {"rides": None}, {"rides": self.anyone()}),
                *({"player": dice.choice(SEATS[:2])}, {"side": self.gm.state["combatants"][self.anyone()]["side"]}),
                {"conditions": dice.sample(["prone", "unaware", "withdrawn", "incapacitated"], dice.randrange(2))},
                {"modifiers": [{"label": "Mud", "rolls": ["attack"], "bonus": -1, "speed": -3, "rounds": 2}]},
            ]
        )
        command = dice.choice(
            [
                *[{"command": "edit", "combatant": who, "set": change}] * 6,
                *[{"command": "undo"}] * 3,
                *({"command": name} for name in ("skip", "pause", "end")),
                {"command": "add", "combatant": f"zz{self.added}x", "sheet": sheet},
                {"command": "remove", "combatant": who},
                {"command": "roll", "combatant": who, "roll": dice.choice(self.rolls), "difficulty": 8},
                {"command": "orders", "combatant": who, "orders": dice.choice(["ask", "auto"])},
                {"command": "edit", "set": {"dice": dice.choice(["server", "table"])}},
            ]
        )
        await self.attempt("gm", {"type": "command", **command})

    async def pry(self):
        wire, actor, target = self.wires[self.dice.choice(SEATS)], self.anyone(), self.anyone()
        await wire.ask("options", actor=actor)
        await wire.ask("preview", actor=actor, maneuver="strike", target=target, approach=True, odds=False)
        await wire.ask("history", limit=20)

    async def retry(self):
        seat, request, first = self.dice.choice(self.committed)
        before = self.gm.seq
        assert await self.wires[seat].ask(**request, id=first["id"]) == first and self.wires[seat].seq == before

    async def drop(self):
        seat = self.dice.choice(SEATS)
        self.wires[seat].socket.transport.abort()
        await self.gm.command("say", text="Are you there?")
        await self.connect(seat)

    async def restart(self):
        before = self.gm.state
        await self.server.restart()
        await self.connect("gm", *SEATS)
        assert self.gm.state == before

    async def check(self):
        whole = self.gm.state
        for seat in SEATS:
            wire = self.wires[seat]
            await wire.catch_up(self.gm)
            turn_number = wire.state["turn"]["number"]
            assert turn_number <= whole["turn"]["number"]  # a run of hidden turns counts as one
            view = {k: v for k, v in wire.state.items() if k not in BY_WHO_IS_SEEN}
            assert view == expected_view(whole, seat, turn_number)
            assert wire.state["marks"] == {side: whole["marks"][side] for side in wire.state["names"]["sides"]}
            self.ever_seen[seat] |= set(wire.state["combatants"])
            for frame in wire.frames[wire.checked :]:
                message = json.loads(frame)
                # History may name those seen before, and a patch must name the one whom it takes away.
                past = message["type"] == "welcome" or "events" in message.get("result", {})
                message["patch"] = [change for change in message.get("patch", ()) if change["op"] != "remove"]
                for id in set(whole["combatants"]) - (self.ever_seen[seat] if past else set(wire.state["combatants"])):
                    name = whole["combatants"][id]["name"]
                    assert f'"{id}"' not in json.dumps(message) and name not in json.dumps(
                        message, ensure_ascii=False
                    ), frame
            wire.checked = len(wire.frames)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", ["ford", "skirmish"])
async def test_every_client_converges_on_its_own_view_and_no_secret_is_sent(tmp_path, scenario, seed):
    async with Server(tmp_path, seed) as server:
        evening = Evening(server, await server.create(scenario), dice := random.Random(seed))
        await evening.connect("gm", *SEATS)
        evening.rolls = (await evening.gm.do("describe"))["called_rolls"]
        await evening.gm.command("edit", set={"prompt_seconds": 0})
        for number, id in enumerate(evening.gm.state["combatants"]):
            await evening.gm.command("edit", combatant=id, set={"name": f"Name{number}x"})
        await evening.connect(*SEATS)
        for seat in SEATS:
            evening.wires[seat].checked = 1  # the old names
        await evening.play()
        steps = {
            evening.play: 50,
            evening.overrule: 30,
            evening.pry: 8,
            evening.retry: 5,
            evening.drop: 5,
            evening.restart: 2,
        }
        for step in dice.choices(list(steps), list(steps.values()), k=150):
            await evening.check()
            await step()
        await evening.check()
        for wire in evening.wires.values():
            assert (await wire.do("history", limit=1000))["events"] == wire.events[-1000:]
