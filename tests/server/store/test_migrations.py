"""Upgrading an older store, of either kind."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import psycopg
import pytest
from attrs import evolve
from structlog.testing import capture_logs

from tests.harness import Server, tiltyard
from tests.promises.test_promises import HERE, RECORDED, assert_holds, assert_opens_whole, replay
from tests.promises.test_release_1_1 import EXCHANGE, unpacked
from tests.scenes import yard
from tests.wire import Wire
from tiltyard_rules.scarterra import Scarterra
from tiltyard_server.campaign.fights import delete
from tiltyard_server.campaign.served import fight_for
from tiltyard_server.failures import Failure
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario
from tiltyard_server.store import archive, migrations, parts
from tiltyard_server.store.migrations import MIGRATIONS, Migration
from tiltyard_server.store.sqlite import serving_lock
from tiltyard_server.store.store import open_store


def connection(place):
    if isinstance(place, Path):
        return closing(sqlite3.connect(place if place.is_file() else place / "tiltyard.sqlite3"))
    return psycopg.connect(place, autocommit=True, options="-c search_path=tiltyard")


def contents(place):
    """The format, and every record."""
    with connection(place) as db:
        [(format,)] = db.execute("SELECT value FROM meta WHERE name = 'format'").fetchall()
        return format, db.execute("SELECT instance, seq, change FROM records ORDER BY instance, seq").fetchall()


async def restored(place, file):
    """An earlier release's SQLite file as the store at `place`. In PostgreSQL it has the same rows."""
    if isinstance(place, Path):
        place.mkdir()
        (place / "tiltyard.sqlite3").write_bytes(file.read_bytes())
        return place
    async with open_store(place):
        pass
    with connection(place) as db, closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as pin:
        tables = [name for (name,) in pin.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")]
        db.execute("DELETE FROM meta; DROP TABLE held_back")
        if "library" not in tables:
            db.execute("DROP INDEX seats_by_token; DROP TABLE library, forwards, pictures, picture_parts, picture_uses")
        for table in tables:
            for row in pin.execute(f"SELECT * FROM {table}"):
                db.execute(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(row))})", row)
    return place


@pytest.fixture
async def old(place):
    """What release 1.0 stored."""
    return await restored(place, HERE / "store-1.sqlite3")


def execute(place, sql, *values):
    with connection(place) as db:
        db.execute(sql if isinstance(place, Path) else sql.replace("?", "%s"), values)
        db.commit()


@pytest.fixture
def changed_ruleset(monkeypatch):
    """Changes Scarterra's definition, as a later release might."""

    def change(**tables):
        almanac = Scarterra.almanac
        merged = {name: {**getattr(almanac, name), **entries} for name, entries in tables.items()}
        monkeypatch.setattr(Scarterra, "almanac", evolve(almanac, **merged))
        parts._book.cache_clear()

    yield change
    parts._book.cache_clear()


async def yard_in(place):
    async with open_store(place) as store:
        return (await store.game_at((await store.existing("yard")).instance, 0)).encounter


async def test_a_store_of_release_1_opens_whole(old):
    async with Server(old) as server:
        for fight in RECORDED.values():
            await assert_opens_whole(server, fight["made"], fight)
    assert contents(old)[0] == "3"


async def test_a_store_of_release_1_1_keeps_its_library_and_plays_on_from_its_prompt_with_no_notice(place, tmp_path):
    file = tmp_path / "pinned.sqlite3"
    file.write_bytes(unpacked("store-2.sqlite3.gz"))
    async with Server(await restored(place, file)) as server:
        assert [seq for _, seq, _ in sorted(contents(place)[1])] == [seq for _, seq, _ in contents(file)[1]]
        sheets = (await (await server.host()).do("library"))["sheets"]
        assert_holds([one for one in sheets if not one["starter"]], EXCHANGE["library"])
        await replay(server, EXCHANGE["made"], EXCHANGE["before"][-1:] + EXCHANGE["after"])
    assert not any(b'"gait"' in change or b'"edition"' in change for *_, change in contents(place)[1])


@pytest.mark.parametrize("how", ["store", "export"])
async def test_a_later_default_cannot_change_an_old_fight(old, how, changed_ruleset):
    async with open_store(old) as store:
        if how == "export":
            await delete(store, await store.existing("yard"))
            exported = archive.read_export((HERE / "export-1-yard.json").read_bytes(), "file", 0)
            await store.create("yard", *archive.resumed(exported, "file"))
    almanac = Scarterra.almanac
    changed_ruleset(
        house_rules={"flank_dice": evolve(almanac.house_rules["flank_dice"], default=9)},
        sheet={"rising": evolve(almanac.sheet["rising"], default=True)},
        catalog={"grounds": {"mud": {"cost": 50}}},
    )
    yard = await yard_in(old)
    assert yard.book.house_rules["flank_dice"] == 1
    assert (yard["steed"].rising, yard.book.catalog["grounds"]["mud"]["cost"]) == (False, 2)


async def test_an_upgrade_writes_the_same_whatever_the_rules_have_become(old, changed_ruleset):
    changed_ruleset(house_rules={"flank_dice": evolve(Scarterra.almanac.house_rules["flank_dice"], default=9)})
    assert (await yard_in(old)).book.house_rules["flank_dice"] == 1


async def test_a_shelf_that_a_ruleset_gains_later_is_there_in_an_old_fight(old, changed_ruleset):
    await yard_in(old)
    cost = Scarterra.almanac.entry_fields["grounds"]["cost"]
    changed_ruleset(catalog={"relics": {"smite": {}}}, entry_fields={"relics": {"cost": cost}})
    assert (await yard_in(old)).book.catalog["relics"] == {"smite": {"cost": 1}}


async def test_a_failure_half_way_leaves_the_store_as_it_was(old, monkeypatch):
    before, seen = contents(old), []

    def fail_later(log, now):
        for step in log:
            seen.append(step)
            if len(seen) > len(before[1]) * 3 // 4:
                raise RuntimeError("the power went")
            yield step

    later = Migration(fail_later, ("CREATE TABLE campaigns (id TEXT)",))
    monkeypatch.setattr(migrations, "MIGRATIONS", {**MIGRATIONS, 4: later})
    with pytest.raises(RuntimeError, match="the power went"):
        await yard_in(old)
    assert contents(old) == before
    monkeypatch.setattr(migrations, "MIGRATIONS", {**MIGRATIONS, 4: later._replace(rewrite=lambda log, _: log)})
    await yard_in(old)  # which would fail if the table had been left behind
    assert contents(old)[0] == "4"


async def test_of_several_that_start_at_once_one_upgrades(old, monkeypatch):
    seen = []
    rewrite, statements = MIGRATIONS[2]
    counted = Migration(lambda log, now: seen.append(log) or rewrite(log, now), statements)
    monkeypatch.setattr(migrations, "MIGRATIONS", {**MIGRATIONS, 2: counted})
    await asyncio.gather(*(yard_in(old) for _ in range(4)))
    assert (len(seen), contents(old)[0]) == (len(RECORDED), "3")


@pytest.mark.thorough
async def test_two_commands_can_start_at_once(old):
    flags = ("--data" if isinstance(old, Path) else "--store", old)
    done = await asyncio.gather(*(asyncio.to_thread(tiltyard, "list", *flags) for _ in range(2)))
    assert [(one.returncode, len(one.stdout.splitlines())) for one in done] == [(0, 2)] * 2
    assert "".join(one.stderr for one in done).count("upgrading") == 1


LISTS = "instance = (SELECT instance FROM encounters WHERE id = 'lists')"


def records_of_the_lists(place):
    with connection(place) as db:
        return db.execute(f"SELECT seq, change, events FROM records WHERE {LISTS} ORDER BY seq").fetchall()


@pytest.mark.parametrize(("seq", "damage"), [(3, b"{"), (5, b'{"c:red": 7}'), (0, b"{}"), (2, None)])
async def test_a_fight_with_a_damaged_record_is_named_and_kept_as_it_was_while_the_others_open(old, seq, damage):
    if damage:
        execute(old, f"UPDATE records SET change = ? WHERE {LISTS} AND seq = ?", damage, seq)
    else:
        execute(old, f"DELETE FROM records WHERE {LISTS} AND seq = ?", seq)
    before = records_of_the_lists(old)
    named = f"lists cannot be upgraded: record {seq} of its log is damaged or missing."
    with capture_logs() as logs:
        assert (await yard_in(old))["knight"].name == "Sir Kay"
    assert any(named in one.get("cause", "") for one in logs)
    async with Server(old) as server:
        wire = await Wire.open(server.port, "/ws/lists", token=RECORDED["lists"]["made"]["tokens"]["gm"])
        assert named in wire.welcome["message"]
        host = await server.host()
        for request in ("export", "copy", "scenario"):
            assert await host.refusal(request, encounter="lists") == "illegal" and named in host.why
        assert (await fight_for(server.store, Scenario("lists", yard()), Limits())).id == "lists-2"
        assert records_of_the_lists(old) == before
        await host.do("delete", encounter="lists")
    with capture_logs() as logs:
        await yard_in(old)
    assert not logs


async def test_a_fight_that_was_held_back_is_upgraded_once_its_record_is_mended(old):
    _, sound, _ = records_of_the_lists(old)[3]
    execute(old, f"UPDATE records SET change = ? WHERE {LISTS} AND seq = 3", b"{")
    await yard_in(old)
    execute(old, f"UPDATE records SET change = ? WHERE {LISTS} AND seq = 3", sound)
    async with Server(old) as server:
        for fight in RECORDED.values():
            await assert_opens_whole(server, fight["made"], fight)


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
async def test_the_file_is_copied_first_for_its_owner_alone_and_not_under_an_earlier_server(old):
    before, copy = contents(old), old / "tiltyard.format-1.sqlite3"
    with serving_lock(old, ""), pytest.raises(Failure, match="An earlier Tiltyard is serving"):
        await yard_in(old)
    assert contents(old) == before
    await yard_in(old)
    assert copy.stat().st_mode & 0o777 == 0o600 and contents(copy) == before != contents(old)


async def test_a_new_store_needs_no_copy_and_a_newer_export_is_refused(tmp_path):
    async with open_store(tmp_path):
        assert contents(tmp_path) == ("3", []) and not list(tmp_path.glob("*format*"))
    with pytest.raises(Failure, match=r"format 4.*Upgrade"):
        archive.read_export(orjson.dumps({"tiltyard_export": 4}), "file", 0)


async def test_a_store_that_is_not_yet_in_wal_mode_waits_for_another_writer(tmp_path):
    async with open_store(tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / "tiltyard.sqlite3", isolation_level=None)) as other:
        other.execute("PRAGMA journal_mode = DELETE")
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other.commit)
        async with open_store(tmp_path):
            assert not other.in_transaction
