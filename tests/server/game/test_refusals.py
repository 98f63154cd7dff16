"""An error says what is wrong as data, in the words that people know."""

import pytest

from tests.scenes import LANCE, yard
from tiltyard_client import Client, Refused
from tiltyard_rules.core import Illegal
from tiltyard_server.game import playing


@pytest.mark.parametrize(
    ("id", "patch", "place", "label", "problem"),
    [
        ("steed", {"at": [40, 30]}, "combatants.steed.at", "steed, place", "would be on top of pike"),
        ("knight", {"traits": {"ride": 99}}, "combatants.knight.traits.ride", "Sir Kay, ride", "from 0 to 30, not 99"),
        ("knight", {"name": ""}, "combatants.knight.name", "Sir Kay, name", "needs some text"),
        ("zzlurker", {"rides": "steed"}, "combatants.zzlurker.rides", "Zzlurker, mount", ": Sir Kay already does"),
        (None, {"order": ["pike"]}, "order", "Turn order", "leaves out Sir Kay, Zzlurker"),
        (None, {"field": {"width": 0}}, "field.width", "Field, width", "from 1 to 10000, not 0"),
        (None, {"weapons": {"st. bill": {"reach": -1}}}, "weapons.st._bill.reach", "St. bill, reach", "not -1"),
    ],
)
async def test_a_mistake_has_a_place_for_programs_and_a_label_for_people(table, id, patch, place, label, problem):
    gm, _, _ = await table()
    error = await gm.ask("command", command="edit", combatant=id, set=patch)
    [mistake] = error["mistakes"]
    assert (mistake["place"], mistake["label"].casefold()) == (place, label.casefold())
    assert mistake["problem"].endswith(problem) and error["message"].startswith(f"{place}: ")


async def test_an_objection_gives_its_rule(server):
    gm = await server.join(await server.create("joust"))
    rider = next(id for id, one in gm.state["combatants"].items() if one["rides"])
    error = await gm.ask("command", command="edit", combatant=rider, set={"traits": {"riding": None}})
    assert (error["rule"], error["message"]) == ("can-ride", f"{error['problem']} [can-ride]")
    assert error["mistakes"][0]["problem"].endswith("will do.")
    assert error["mistakes"][0]["label"] == gm.state["combatants"][rider]["name"]


async def test_an_intents_own_field_is_labelled_and_a_stale_turn_shows_no_numbers(table):
    _, ana, _ = await table()
    error = await ana.ask("intent", **LANCE, control_dice=0)
    assert (error["code"], error["mistakes"][0]["label"]) == ("illegal", "Control dice")
    error = await ana.ask("intent", **LANCE, turn=77)
    assert (error["code"], error["rule"], error["mistakes"], "details" in error) == ("stale", None, [], False)
    assert error["message"] == error["problem"] == "That was meant for a turn that has passed."


async def test_the_python_client_has_the_rule_the_details_and_the_mistakes(server, monkeypatch):
    def refuse(*_):
        raise Illegal("Too sharp.", "turning", {"at": (1, 2)})

    async with Client(server.link(await server.create(yard()))) as gm:
        with pytest.raises(Refused) as caught:
            await gm.command("edit", combatant="knight", set={"shield": 3})
        assert [one.label for one in caught.value.mistakes] == ["Sir Kay, shield"]
        monkeypatch.setattr(playing, "intended", refuse)
        with pytest.raises(Refused, match=r"Too sharp. \[turning\]") as caught:
            await gm.request("intent", **LANCE)
    assert (caught.value.rule, caught.value.problem, caught.value.details) == ("turning", "Too sharp.", {"at": [1, 2]})
