import copy
import json
import random

import pytest
from websockets.asyncio.client import connect

from tests.harness import Wire
from tests.scenes import LANCE, yard

JUNK = [
    *(None, True, 0, -1, 2.5, 1e308, 2**63, 2**80, "", " ", "\0", "knight", "pike", "__proto__", "é" * 300, "%s{0}"),
    *([], {}, [[]], [None], [1], [1, 2, 3], [[1e308, -1e308]], [["a", "b"]], {"a": {"b": None}}, [{"label": 3}]),
    json.loads("[" * 300 + "]" * 300),
]
REQUESTS = [
    {"type": "intent", **LANCE, "weapon": "lance", "path": [[30, 32]], "turn": 1, "control_dice": 1},
    {"type": "preview", **LANCE, "approach": True, "odds": False},
    {"type": "answer", "prompt": "p1", "choice": "dodge", "faces": [1]},
    {"type": "options", "actor": "knight"},
    {"type": "history", "limit": 5, "before": "1-0"},
    {"type": "code", "player": "ana"},
    {"type": "command", "command": "roll", "combatant": "knight", "roll": "saddle", "difficulty": 5},
    {"type": "command", "command": "roll", "dice": "2d6", "label": "x", "difficulty": 5},
    {"type": "command", "command": "add", "combatant": "x", "sheet": yard()["combatants"]["pike"] | {"at": [3, 3]}},
    {"type": "command", "command": "edit", "combatant": "knight", "set": yard()["combatants"]["knight"]},
    {
        "type": "command",
        "command": "edit",
        "set": {"field": {"width": 90}, "order": [], "weapons": {"x": {"like": "pike"}}},
    },
    {"type": "command", "command": "invite", "player": "cleo"},
    {"type": "command", "command": "orders", "combatant": "pike", "orders": "auto"},
    {"type": "command", "command": "say", "text": "hello"},
]


def mutated(dice, value):
    """With one part, somewhere inside it, replaced by junk, dropped or added."""
    value = node = copy.deepcopy(value)
    while True:
        key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and dice.random() < 0.8):
            break
        node = node[key]
    if dice.random() < 0.1:
        del node[key]
    else:
        node["junk" if isinstance(node, dict) and dice.random() < 0.1 else key] = dice.choice(JUNK)
    return value


async def test_generated_requests_never_raise_and_a_refusal_changes_nothing(server, table):
    gm, ana, _ = await table()
    dice, refused = random.Random(1), 0
    for number in range(1500):
        before = gm.seq
        await gm.send_raw(json.dumps({**mutated(dice, dice.choice(REQUESTS)), "id": str(number)}))
        reply = await gm.reply(str(number))
        if reply["type"] == "error":
            refused += 1
            assert reply["code"] != "internal" and gm.seq == before, gm.sent[-1][:300]
        while gm.state["undo"] != "the start":
            await gm.command("undo")
    await ana.catch_up(gm)
    assert refused > 1000 and ana.state == (await server.join(server.made, "ana")).state


async def test_generated_scenarios_are_created_or_refused_with_their_mistakes(server):
    host, dice, codes = await server.host(), random.Random(2), set()
    for _ in range(200):
        text = json.dumps(mutated(dice, yard(field={"walls": [[[1, 1], [2, 2]]]})))
        cut = dice.randrange(len(text)) if dice.random() < 0.1 else None
        codes.add(
            (await host.ask("create", text=text[:cut], filename=dice.choice(["a.json"] * 9 + ["a.toml"]))).get("code")
        )
    assert codes - {"limit"} == {None, "illegal"}


@pytest.mark.parametrize(
    "frame",
    [
        *(b"\x00\xff", "", "{", "[]", "null", '{"id": "\\ud800"}', '{"type": "options"}', "[" * 5000, '{"id": NaN}'),
        json.dumps({"type": "describe", "id": "x" * 65}),
        json.dumps({"type": "describe", "id": 7}),
        json.dumps({"type": "hello", "protocol": 1, "token": "x"}),
    ],
)
async def test_an_unreadable_frame_gets_an_error_with_no_id(table, frame):
    gm, *_ = await table()
    await gm.send_raw(frame)
    assert (await gm.reply(None))["code"] == "malformed"
    await gm.do("intent", **LANCE)


async def test_another_protocol_version_is_told_so_whatever_else_it_says(server):
    wire = await Wire.open(server.port, "/ws/x", protocol=2, password="new")
    assert "protocol 1" in wire.welcome["message"] and await wire.close_code() == 4426


async def test_a_request_before_hello_is_refused(server):
    async with connect(f"ws://127.0.0.1:{server.port}/ws/x") as socket:
        await socket.send(json.dumps({"type": "describe", "id": "1"}))
        assert json.loads(await socket.recv())["code"] == "malformed"
        await socket.wait_closed()
