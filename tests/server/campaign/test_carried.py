"""A printed scenario and a library file carry their pictures."""

import asyncio
import sys
import tomllib

import pytest

from tests.harness import Server
from tests.maps import downloaded, fetch, picture, send
from tests.server.maps.test_named import prepare
from tiltyard_server.cli.options import with_store

MAP, ART = picture("WEBP"), picture("JPEG")  # as `prepare` writes them


def pictures_in(folder):
    async def read(store):
        paths = await store.db.run(lambda: store.db.rows(str, "SELECT path FROM pictures"))
        found = await store.pictures.find(paths)
        return {b"".join([part async for part in store.pictures.parts(one)]) for one in found.values()}

    return with_store(folder, None, read)


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_scenario_written_out_gives_back_its_pictures_after_the_fight_is_deleted(run, tmp_path, flags):
    run("new", str(prepare(tmp_path)))
    before = run("scenario", "keep")[1]
    assert run("scenario", "keep", *flags, "-o", "saved")[0] == 0
    run("delete", "keep")
    assert pictures_in(tmp_path / "data") == set()
    assert run("new", "saved", "--id", "keep")[2] == ""
    assert pictures_in(tmp_path / "data") == {MAP, ART}
    assert run("scenario", "keep")[1] == before


def test_a_printed_scenario_can_be_added_to_and_saved_by_a_windows_editor(run, tmp_path):
    run("new", str(prepare(tmp_path)))
    text = run("scenario", "keep")[1] + '\n[combatants.thief]\nside = "town"\nat = [60, 30]\n'
    (tmp_path / "edited.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("new", "edited.toml", "--data", "other")[2] == ""
    assert pictures_in(tmp_path / "other") == {MAP, ART}
    assert "[combatants.thief]" in run("scenario", "edited", "--data", "other")[1]


def test_a_library_takes_its_art_to_another_store(run, tmp_path):
    run("library", "add", str(prepare(tmp_path)))
    run("library", "-o", "all.json")
    assert run("library", "add", "all.json", "--data", "other") == (0, "Saved: Guard.\n", "")
    assert pictures_in(tmp_path / "other") == {ART}


def test_a_file_with_only_the_paths_says_so_and_so_does_a_store_that_lacks_them(run, tmp_path, monkeypatch):
    run("new", str(prepare(tmp_path)))
    run("scenario", "keep", "--no-pictures", "-o", "small.toml")
    assert "lacks some of the pictures" in run("new", "small.toml", "--data", "other")[2]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    _, out, errors = run("scenario", "keep")
    assert out == (tmp_path / "small.toml").read_text()
    assert "On a terminal, the pictures are left out" in errors


def test_a_damaged_picture_makes_no_fight(run, tmp_path):
    run("new", str(prepare(tmp_path)))
    (tmp_path / "bad.toml").write_text(run("scenario", "keep")[1].replace('sha256 = "', 'sha256 = "0'))
    assert "pictures in bad.toml have been damaged" in run("new", "bad.toml")[2]
    assert "bad" not in run("list")[1]


def test_pictures_do_not_count_against_the_limit_on_a_scenarios_text(run, tmp_path):
    large = picture(size=(1700, 1400), compress_level=0)
    (tmp_path / "moor.png").write_bytes(large)
    run("new", "moor.png")
    run("scenario", "moor", "-o", "moor.toml")
    assert (tmp_path / "moor.toml").stat().st_size > 8 * 2**20
    assert run("new", "moor.toml", "--data", "other")[0] == 0
    assert pictures_in(tmp_path / "other") == {large}
    with (tmp_path / "moor.toml").open("a") as file:
        file.write("# padding\n" * 2**20)
    assert "larger than the limit of 8 MiB" in run("check", "moor.toml")[2]


@pytest.mark.thorough
async def test_the_hosts_downloads_stand_alone_in_another_store(server, place, tmp_path):
    large = picture(size=(700, 600))
    host = await server.host()
    await send(host, large, "moor.png")
    made = await host.do("create", upload=True)
    gm = await server.join(made)
    sheet = {"side": "a", "at": [5, 5], "art": gm.state["field"]["image"]}
    await gm.command("add", combatant="hob", sheet=sheet)
    await host.do("save", encounter="moor", combatant="hob")
    async with Server(tmp_path / "other" if place == tmp_path / "data" else place) as other:
        there = await other.host()
        await send(there, await downloaded(host, "library"), "sheets")
        assert await there.do("save", upload=True) == {"saved": ["hob"], "replaced": [], "labels": {"hob": "Hob"}}
        art = (await there.do("library", ruleset="scarterra"))["sheets"][0]["sheet"]["art"]
        assert (await asyncio.to_thread(fetch, other, art))[2] == large
        await there.do("forget", name="hob")

        await send(there, await downloaded(host, "scenario", encounter="moor"), "moor.toml")
        state = (await other.join(await there.do("create", upload=True))).state
        assert state["field"]["image"] == state["combatants"]["hob"]["art"]
        assert (await asyncio.to_thread(fetch, other, state["field"]["image"]))[2] == large


@pytest.mark.parametrize(("size", "carried"), [((80, 40), True), ((700, 600), False)])
async def test_a_scenarios_text_carries_its_pictures_if_it_can_still_be_sent_back_in_one_frame(server, size, carried):
    host = await server.host()
    await send(host, picture(size=size), "moor.png")
    first = await server.join(await host.do("create", upload=True))
    file = await host.do("scenario", encounter="moor")
    tables = tomllib.loads(file["text"])
    assert ("pictures" in tables, "only the paths" in file["text"]) == (carried, not carried)
    for made in (await host.do("create", **file), await host.do("create", scenario=tables)):
        assert (await server.join(made)).state["field"] == first.state["field"]
