"""Which fight `serve` opens for a scenario, when the store has one of that name."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness import Process, Server, eventually
from tests.maps import picture, universal
from tests.scenes import yard
from tiltyard_rules.words import Mistakes
from tiltyard_server.campaign import fights
from tiltyard_server.campaign.served import fight_for
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario, find_scenario
from tiltyard_server.store.stored import load

PROMISES = Path(__file__).parents[2] / "promises"


def written(folder, tables):
    folder.mkdir(exist_ok=True)
    file = folder / "fight.json"
    file.write_text(json.dumps(tables))
    return str(file)


@pytest.fixture
async def server(place):
    async with Server(place) as running:
        yield running


@pytest.fixture
def serve(server, tmp_path):
    async def served(tables, folder="week"):
        return await fight_for(server.store, find_scenario(written(tmp_path / folder, tables)), Limits())

    return served


async def links_of(server, id):
    return {"encounter": id, "tokens": (await server.store.existing(id)).grouped()}


async def start(server, id):
    await (await server.join(await links_of(server, id))).command("start")


async def stored(server):
    return {about["encounter"]: (about["name"], about["phase"]) for about in await server.store.listing()}


async def test_a_fight_in_play_is_kept_and_each_file_then_resumes_its_own(server, serve):
    first, second = yard(name="Week 1"), yard(name="Week 2")
    assert await serve(first, "w1") == ("fight", [])
    await start(server, "fight")
    note = "This scenario differs from the stored fight fight, which is kept as it is. The new fight is fight-2."
    assert await serve(second, "w2") == ("fight-2", [note])
    await start(server, "fight-2")
    assert await serve(second, "w2") == ("fight-2", ["Resuming fight-2, which was made from this scenario."])
    assert (await serve(first, "w1")).id == "fight"
    assert await stored(server) == {"fight": ("Week 1", "playing"), "fight-2": ("Week 2", "playing")}


async def test_an_untouched_fight_follows_each_change_of_its_file(server, serve):
    for name in ("Draft 1", "Draft 2", "Draft 3", "Draft 1"):
        await serve(yard(name=name))
        assert await stored(server) == {"fight": (name, "setup")}


async def test_players_who_stay_in_the_file_keep_their_links_and_undo_brings_back_what_was_stored(server, serve):
    await serve(yard())
    before = await links_of(server, "fight")
    changed = yard(name="Changed")
    changed["combatants"]["pike"]["player"] = "cleo"
    await serve(changed)
    assert set((await links_of(server, "fight"))["tokens"]["players"]) == {"ana", "cleo"}
    assert (await server.join(before, "ana")).state["name"] == "Changed"
    gm = await server.join(before)
    await gm.command("undo")
    assert gm.state["name"] == "The yard"


async def test_an_edit_before_the_start_is_kept(server, serve):
    await serve(yard())
    gm = await server.join(await links_of(server, "fight"))
    await gm.command("edit", combatant="pike", set={"name": "Hob"})
    assert (await serve(yard())).id == "fight"
    assert (await serve(yard(name="Changed"))).id == "fight-2"
    assert (await load(server.store, "fight")).game.encounter["pike"].name == "Hob"


async def test_a_numbered_fight_that_came_from_elsewhere_is_left_alone(server, serve):
    await serve(yard())
    await start(server, "fight")
    await server.create(yard(name="Prepared"), "fight-2")
    assert (await serve(yard(name="Changed"))).id == "fight-3"
    assert (await stored(server))["fight-2"] == ("Prepared", "setup")


async def test_a_file_of_another_ruleset_gets_a_fight_of_its_own(serve):
    await serve(yard())
    assert (await serve({"ruleset": "clash"})).id == "fight-2"


@pytest.mark.parametrize("name", ["map.png", "map.dd2vtt"])
async def test_a_changed_picture_is_a_changed_scenario(server, serve, tmp_path, name):
    async def serve_on(image):
        (tmp_path / name).write_bytes(image if name == "map.png" else universal(image))
        return (await serve(yard(field={"map": f"../{name}", "width": 60}))).id

    async def picture_of(id):
        found = await server.store.pictures.find([(await load(server.store, id)).game.encounter.field.image])
        return b"".join([part async for part in server.store.pictures.parts(*found.values())])

    first, second, third = (picture(size=(80, 60), seed=seed) for seed in range(3))
    assert [await serve_on(first), await serve_on(second)] == ["fight", "fight"]
    await start(server, "fight")
    assert [await serve_on(second), await serve_on(third)] == ["fight", "fight-2"]
    assert [await picture_of("fight"), await picture_of("fight-2")] == [second, third]


async def test_a_new_mistake_in_the_file_is_reported_and_changes_nothing(server, serve):
    await serve(yard())
    with pytest.raises(Mistakes):
        await serve(yard(name="Changed", dice="loaded"))
    assert await stored(server) == {"fight": ("The yard", "setup")}


async def test_a_deleted_fight_is_made_afresh(server, serve):
    await serve(yard())
    await start(server, "fight")
    await fights.delete(server.store, await server.store.existing("fight"))
    assert await serve(yard()) == ("fight", [])


async def test_a_fight_that_was_made_some_other_way_is_known_by_its_content(server, serve):
    await server.create(yard(weapons={"pike": {"reach": 2}}), "fight")
    await start(server, "fight")
    assert (await serve(yard(weapons={"pike": {"reach": 3}}))).id == "fight-2"
    assert (await serve(yard(weapons={"pike": {"reach": 2}}))).id == "fight"


async def test_an_untouched_fight_that_was_made_some_other_way_follows_the_file(server, serve):
    await server.create(yard(), "fight")
    assert (await serve(yard(name="Changed"))).id == "fight"
    assert await stored(server) == {"fight": ("Changed", "setup")}


def release_1():
    recorded = json.loads((PROMISES / "exchange-1.json").read_bytes())["yard"]
    return (PROMISES / "store-1.sqlite3").read_bytes(), recorded


def release_1_1():
    recorded = json.loads(gzip.decompress((PROMISES / "exchange-1.1.json.gz").read_bytes()))
    return gzip.decompress((PROMISES / "store-2.sqlite3.gz").read_bytes()), recorded


@pytest.mark.parametrize("release", [release_1, release_1_1])
async def test_a_fight_that_an_earlier_release_stored_resumes_unless_its_file_has_changed(tmp_path, release):
    database, recorded = release()
    (tmp_path / "tiltyard.sqlite3").write_bytes(database)
    id, tables = recorded["made"]["encounter"], recorded["scenario"]
    async with Server(tmp_path) as server:
        encounter = (await load(server.store, id)).game.encounter
        if encounter.field.image:  # the recording leaves out the files that its scenario named
            tables["field"]["image"] = encounter.field.image
            tables["combatants"]["dame"]["art"] = encounter["dame"].art
        assert (await fight_for(server.store, Scenario(id, {**tables, "name": "Changed"}), Limits())).id == f"{id}-2"
        assert (await fight_for(server.store, Scenario(id, tables), Limits())).id == id


async def test_a_fight_that_only_an_upgrade_has_touched_follows_its_file(tmp_path):
    database, recorded = release_1()
    (tmp_path / "tiltyard.sqlite3").write_bytes(database)
    with closing(sqlite3.connect(tmp_path / "tiltyard.sqlite3")) as db, db:
        db.execute("DELETE FROM records WHERE seq > 0")
    async with Server(tmp_path) as server:
        changed = Scenario("yard", {**recorded["scenario"], "name": "Changed"})
        assert (await fight_for(server.store, changed, Limits())).id == "yard"
        assert (await stored(server))["yard"] == ("Changed", "setup")


async def test_the_command_says_that_they_differ_and_prints_the_new_fight_last(tmp_path):
    with Process(tmp_path, written(tmp_path / "w1", yard(name="Week 1"))) as process:
        gm = await process.join(json.loads(process.run("links", "fight", "--json")))
        await gm.command("start")
    with Process(tmp_path, written(tmp_path / "w2", yard(name="Week 2"))) as process:
        await eventually(lambda: "Home page" in process.log.read_text())
    printed = process.log.read_text()
    assert "differs from the stored fight" in printed and "delete" not in printed
    assert printed.index("Week 1 (scarterra, playing)") < printed.index("Week 2 (scarterra, setup)")


def test_deleted_starters_stay_deleted(run, tmp_path):
    with Process(tmp_path):
        assert [run("delete", id)[0] for id in ("hedgerows", "ford")] == [0, 0]
    with Process(tmp_path):
        assert run("list")[1].startswith("There are no encounters")


async def test_a_newcomer_is_shown_only_the_home_page_and_a_fight_that_is_named_has_its_links(tmp_path):
    with Process(tmp_path) as process:
        await eventually(lambda: "Home page" in process.log.read_text())
    assert "/e/" not in process.log.read_text()
    with Process(tmp_path, "ford") as process:
        await eventually(lambda: "/e/ford#" in process.log.read_text())
    assert "/e/hedgerows#" not in process.log.read_text()
