"""Fights that were stored under edition 1, or with a switch off, and what those rules let through."""

import hashlib
import math

import orjson
import pytest

from tests.promises.test_promises import HERE, play_on
from tests.promises.test_release_1_1 import unpacked
from tiltyard_server.failures import Failure
from tiltyard_server.store import archive
from tiltyard_server.store.stored import load


def pinned(name):
    if name == "keep":
        return orjson.loads(unpacked("export-2-keep.json.gz"))
    return orjson.loads((HERE / f"export-1-{name}.json").read_bytes())


def parts_of(export, name):
    return [step["change"][name] for step in export["log"] if name in step["change"]]


def with_house_rules(export, **figures):
    for book in parts_of(export, "book"):
        book["house_rules"] |= figures
        book["own"]["house_rules"] |= figures
    return export


def sealed(export):
    checksum = hashlib.sha256(orjson.dumps(export["log"], option=orjson.OPT_SORT_KEYS)).hexdigest()
    return orjson.dumps(export | {"checksum": checksum})


def upgraded(export):
    return [orjson.loads(record.change) for record in archive.read_export(sealed(export), "old.json", 10**6).log]


async def opened(server, export):
    server.made = await (await server.host()).do("create", text=sealed(export).decode(), filename="old.json")
    return await server.join(server.made)


async def encounter_of(server, made):
    return (await load(server.store, made["encounter"])).game.encounter


async def notices(wire):
    return [one for one in (await wire.do("history", limit=1000))["events"] if one["kind"] == "rules"]


async def edited_printed_and_copied(server, gm):
    """The encounter, which its printed scenario and its copy must agree with."""
    stored = await encounter_of(server, server.made)
    await gm.command("edit", set={"house_rules": {"ceiling": 200}, "field": {"width": stored.field.width}})
    host = await server.host()
    printed = await host.do("create", **await host.do("scenario", encounter=server.made["encounter"], now=True))
    copied = await host.do("copy", encounter=server.made["encounter"], now=True)
    for made in (server.made, printed, copied):
        other = await encounter_of(server, made)
        assert other.field.areas == stored.field.areas
        assert (other.book.house_rules, other.book.catalog) == (stored.book.house_rules, stored.book.catalog)
        assert [one.extra for one in other.combatants.values()] == [one.extra for one in stored.combatants.values()]
    await play_on(gm)
    return stored


@pytest.mark.parametrize("name", ["keep", "lists", "yard"])
async def test_an_old_fight_has_every_house_rule_written_down(server, name):
    await opened(server, pinned(name))
    played = (await encounter_of(server, server.made)).book.house_rules
    [*_, book] = [change["book"] for change in upgraded(pinned(name)) if "book" in change]
    assert set(book["house_rules"]) >= set(played)


async def test_a_switch_that_was_off_is_told_of_once_and_no_undo_or_export_brings_it_back(server):
    gm = await opened(server, with_house_rules(pinned("keep"), turning=False))
    assert not gm.prompt
    for seat in ("gm", "spectator", "ana", "ben"):
        assert len(await notices(await server.join(server.made, seat))) == 1
    while (await gm.ask("command", command="undo"))["type"] == "ack":
        book = (await encounter_of(server, server.made)).book
        assert "turning" not in {**book.house_rules, **book.own["house_rules"]}
    assert gm.state["phase"] == "setup"
    host = await server.host()
    moved = await host.do("create", **await host.do("export", encounter=server.made["encounter"]))
    assert len(await notices(await server.join(moved))) == 1


async def test_a_switch_that_was_written_as_on_changes_nothing(server):
    gm = await opened(server, with_house_rules(pinned("keep"), turning=True))
    assert gm.prompt and not await notices(gm)
    await gm.command("undo")
    await edited_printed_and_copied(server, gm)


async def test_starting_over_tells_each_seat_only_of_what_it_heard_and_keeps_orders_given_meanwhile(server):
    export = pinned("yard")
    for step in export["log"][4:]:
        for told in step["events"] or ():
            told[0] = ["ana"]
    parts_of(export, "c:pike")[-1]["orders"] = "auto"
    gm = await opened(server, export)
    ana, ben = await server.join(server.made, "ana"), await server.join(server.made, "ben")
    assert gm.events[-1]["undone"] == ana.events[-1]["undone"] == ["4-0", "6-0"]
    assert [one["kind"] for one in ben.events[-2:]] == ["say", "rules"]
    pike = (await encounter_of(server, server.made))["pike"]
    assert (pike.orders, pike.extra["defenses"]) == ("auto", 1)


async def test_a_newcomer_who_was_rolling_into_the_order_still_joins_with_an_upgraded_book(server):
    export = with_house_rules(pinned("yard"), gait=False)
    del export["log"][4:]
    [book] = parts_of(export, "book")
    squire = parts_of(export, "c:pike")[0] | {"id": "squire", "name": "Squire", "at": [3, 3]}
    order = ["knight", "pike", "zzlurker", "squire"]
    join = {"action": "Join", "sheets": [squire], "order": order, "book": book}
    asked = "initiative squire 1d10+4@None"
    prompt = {"id": "p1", "kind": "roll", "who": "squire", "request": asked, "details": {"count": 1, "sides": 10}}
    waiting = {"undo": {"seq": 3, "label": "adding Squire"}, "open": {"action": join, "tape": [], "prompt": prompt}}
    flow = parts_of(export, "flow")[-1] | waiting
    export["log"].append({"change": {"flow": flow, "order": order, "c:squire": squire}, "events": None})

    gm = await opened(server, export)
    await gm.do(**await gm.next_request())
    assert "squire" in gm.state["combatants"] and len(await notices(gm)) == 1
    await edited_printed_and_copied(server, gm)


async def test_a_health_track_is_put_in_order(server):
    export = with_house_rules(pinned("yard"), full_track=["mauled", "bruised", "injured"])
    stored = await edited_printed_and_copied(server, await opened(server, export))
    assert stored.book.house_rules["full_track"] == ["bruised", "injured", "mauled"]


async def test_a_weapon_that_is_like_a_pike_needs_two_hands(server):
    export = pinned("yard")
    [book] = parts_of(export, "book")
    book["own"]["weapons"]["sarissa"] = {"like": "pike"}
    book["catalog"]["weapons"]["sarissa"] = book["catalog"]["weapons"]["pike"]
    stored = await edited_printed_and_copied(server, await opened(server, export))
    assert stored.book.catalog["weapons"]["sarissa"]["two_handed"] is True


async def test_a_mount_at_speed_gallops_and_a_chosen_counter_shield_lives_on(server):
    export = with_house_rules(pinned("lists"), counter_shield=12)
    stored = await edited_printed_and_copied(server, await opened(server, export))
    assert (stored["bay"].pace, stored.book.house_rules["fair_shield"]) == ("gallop", 12)


async def test_a_drawn_area_with_no_inside_becomes_its_outline(server):
    lake = [[round(50 + 20 * math.cos(n / 48), 2), round(30 + 20 * math.sin(n / 48), 2)] for n in range(300)]
    shapes = {
        "Sound": [[0, 0], [9, 0], [9, 9]],
        "Road": [[0, 5], [50, 5], [100, 5]],
        "Bow tie": [[10, 10], [20, 20], [20, 10], [10, 20]],
        "Well": [[7, 7], [7, 7], [7, 7]],
        "Lake": lake,
    }
    export = pinned("yard")
    parts_of(export, "field")[0]["areas"] = [{"label": label, "points": points} for label, points in shapes.items()]
    stored = await edited_printed_and_copied(server, await opened(server, export))
    assert stored.field.areas[0].points == ((0, 0), (9, 0), (9, 9))
    for area, drawn in zip(stored.field.areas, shapes.values(), strict=True):
        for axis in (0, 1):
            now, then = [point[axis] for point in area.points], [point[axis] for point in drawn]
            assert (min(now), max(now)) == pytest.approx((min(then), max(then)), abs=0.15)


def test_a_ruleset_that_is_not_installed_gains_riding_and_keeps_its_own_house_rules():
    export = with_house_rules(pinned("yard"), facing=3, stretch=1.0)
    export["log"][0]["change"]["ruleset"] = "brawl"
    last = upgraded(export)[-1]
    house_rules, catalog = last["book"]["house_rules"], last["book"]["catalog"]
    assert (house_rules["facing"], house_rules["stretch"], house_rules["gallop_bend"]) == (3, 1, 45)
    assert (catalog["grounds"]["mud"]["cost"], catalog["powers"]) == (2, {})
    assert last["c:steed"]["extra"]["rising"] is False and last["flow"]["open"] is None


def test_a_damaged_record_in_an_export_is_named():
    export = pinned("yard")
    export["log"][4]["change"]["c:pike"] = "?"
    with pytest.raises(Failure, match=r"old\.json cannot be opened: record 4 is damaged"):
        upgraded(export)
