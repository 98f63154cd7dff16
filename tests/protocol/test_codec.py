import json

import pytest

from tiltyard_protocol import requests
from tiltyard_protocol.codec import read_reply, read_request, unwrap
from tiltyard_protocol.replies import Ack
from tiltyard_protocol.values import Refused


def read(**fields):
    return read_request(unwrap(json.dumps({"id": "1", **fields})))


def test_an_intent_keeps_the_rulesets_own_fields_apart():
    intent = read(type="intent", actor="a", maneuver="move", path=[[1, 2.5]], trample=True)
    assert intent == requests.Intent("a", "move", path=((1, 2.5),), extra={"trample": True})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": "history", "limit": 2.9}, "must be a whole number @ $.limit"),
        ({"type": "history", "limit": True}, "must be a whole number @ $.limit"),
        ({"type": "history", "limit": 2**62}, "is too large"),
        ({"type": "options", "actor": None}, "must be a string @ $.actor"),
        ({"type": "options"}, "required field missing @ $.actor"),
        ({"type": "options", "actor": "a", "Actor": "b"}, "extra fields found (Actor)"),
        ({"type": "answer", "prompt": "p1", "faces": "123"}, "must be a list"),
        ({"type": "intent", "actor": "a", "maneuver": "m", "path": [[1, 2, 3, 4]]}, "each [x, y]"),
        ({"type": "command", "command": "edit", "set": []}, "must be an object"),
        ({"type": "command", "command": "orders", "combatant": "a", "orders": "never"}, "$.orders"),
        ({"type": "command", "command": "explode"}, "`command` must be one of: start"),
        ({"type": ["intent"]}, "`type` must be one of: intent"),
    ],
)
def test_nothing_is_coerced(fields, cause):
    with pytest.raises(Refused) as refusal:
        read(**fields)
    assert refusal.value.code == "malformed" and cause in str(refusal.value)


def test_a_client_ignores_what_it_does_not_know():
    assert read_reply('{"type": "fanfare"}') is None
    assert read_reply('{"type": "ack", "id": "1", "seq": 2, "mood": "good"}') == Ack("1", 2)
