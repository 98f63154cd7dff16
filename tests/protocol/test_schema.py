from tests import browser_types
from tiltyard_protocol.schema import json_schema
from tiltyard_rules.words import WORDS


def test_the_browsers_types_are_those_of_todays_schema():
    assert browser_types.FILE.read_text("utf-8") == browser_types.declarations(), "run: python -m tests.browser_types"


async def test_the_schema_names_every_field_of_a_sheet_that_is_not_the_rulesets_own(table):
    gm, *_ = await table()
    own = (await gm.do("describe"))["sheet"]
    sent = {name for sheet in gm.state["combatants"].values() for name in sheet}
    named = json_schema(WORDS)["$defs"]["Combatant"]["properties"].keys()
    assert sent - own.keys() - named == set()
    assert named - sent == set()
