import json
import re
import socket
import stat
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points

import pytest
import tomli_w

from tests.harness import Process, Wire, tiltyard
from tests.scenes import yard
from tiltyard_rules.core.basics.text import ID, fit_id
from tiltyard_server.net.serving import address_of


@pytest.mark.thorough
def test_the_same_seed_gives_the_same_battle_and_it_is_won():
    first, again, other = (tiltyard("demo", "--seed", seed) for seed in (5, 5, 6))
    assert (first.returncode, first.stderr) == (0, "") and "Victory for crown" in first.stdout
    assert first.stdout == again.stdout and first.stdout.splitlines()[1:] != other.stdout.splitlines()[1:]


def test_check_lists_every_mistake_with_its_place(run, tmp_path):
    scenario = yard()
    scenario["combatants"]["knight"] |= {"weapons": ["lanse"], "traits": {"rid": 3}, "rides": "pike"}
    (tmp_path / "bad.json").write_text(json.dumps(scenario))
    code, out, errors = run("check", "bad.json")
    assert (code, out, len(errors.splitlines())) == (1, "", 3)
    assert "combatants.knight.weapons[0]: unknown weapon 'lanse'; did you mean 'lance'?" in errors
    assert "knight cannot ride pike" in errors
    assert run("new", "bad.json") == (code, out, errors)


def test_a_file_saved_on_windows_reads_like_the_clean_one(run, tmp_path):
    clean = tomli_w.dumps(yard(name="Двор 馬"))
    (tmp_path / "clean.toml").write_text(clean, "utf-8")
    typed = clean.replace("ride =", "Ride =").replace('"short_bow"', '" Short Bow "').replace("\n", " \r\n")
    (tmp_path / "My Fight.TOML").write_bytes(typed.encode("utf-8-sig"))
    run("new", "clean.toml"), run("new", "My Fight.TOML")
    assert json.loads(run("export", "clean")[1])["log"] == json.loads(run("export", "my-fight")[1])["log"]


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"", ["check", "nowhere.toml"], "no file or bundled scenario 'nowhere.toml'"),
        (b"name = ", ["check", "f"], "not valid TOML"),
        ("a = 1".encode("utf-16"), ["check", "f"], "Save it again as UTF-8"),
        (b'{"a": 1, "a": 2}', ["actor", "f"], "'a' is given twice"),
        (b"[" * 100_000, ["actor", "f"], "nested too deeply"),
        (b"[1]", ["actor", "f"], "not a Foundry VTT actor"),
        (b"", ["import", "gone"], "gone: No such file"),
        (b"[1]", ["import", "f"], "not a whole file from `tiltyard export`"),
        (b'{"tiltyard_export": 99}', ["import", "f"], "has format 99"),
        (b'{"tiltyard_export": 1, "log": [], "checksum": ""}', ["import", "f"], "damaged or edited"),
        (b"", ["links", "nowhere"], "no encounter 'nowhere'"),
        (b"", ["new", "ford", "--id", "No good"], "cannot be an encounter's id"),
        (b"", ["list", "--data", "f"], "cannot be used"),
        (b"", ["rules", "chess"], "no ruleset 'chess'"),
        (b"", ["bot", "ford"], "A link looks like"),
        (b"", ["odds", "ford", "aldrik", "charge", "hob"], "did you mean 'aldric'"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line_that_names_the_cause(run, tmp_path, content, arguments, cause):
    (tmp_path / "f").write_bytes(content)
    code, out, errors = run(*arguments)
    assert (code, out, len(errors.splitlines())) == (1, "", 1) and cause in errors


def test_an_unreadable_store_is_named_and_left_alone(run, tmp_path):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data" / "tiltyard.sqlite3").write_text("my diary " * 100)
    code, _, errors = run("list")
    assert code == 1 and "not a database" in errors and file.read_text() == "my diary " * 100


def test_names_reach_the_terminal_as_text(run, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(yard(name="[bold]:horse:\x1b[2J\nfake")))
    run("new", "a.json")
    assert run("list")[1] == "a  setup    [bold]:horse:\\x1b[2J\\nfake (scarterra)\n"


def test_what_goes_to_a_file_is_utf_8_whatever_the_code_page(run, tmp_path, monkeypatch):
    (tmp_path / "a.json").write_text(json.dumps(yard(name="Двор → 馬")))
    run("new", "a.json")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as on Windows
    assert "Двор → 馬" in tiltyard("list").stdout


def test_export_and_import_make_new_tokens_and_refuse_a_taken_id(run, tmp_path):
    made = json.loads(run("new", "joust", "--json")[1])
    run("export", "joust", "-o", "saved.json")
    assert "already an encounter 'joust'" in run("import", "saved.json")[2]
    copy = json.loads(run("import", "saved.json", "--id", "copy", "--json")[1])
    assert (
        copy["tokens"]["gm"] != made["tokens"]["gm"]
        and copy["tokens"]["players"].keys() == made["tokens"]["players"].keys()
    )
    assert stat.S_IMODE((tmp_path / "data" / "tiltyard.sqlite3").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("ruleset", "words"), [("scarterra", ["lance_recoil", "griffin"]), ("Clash", ["fall_difficulty", "knight_lance"])]
)
def test_rules_prints_the_catalog_and_house_rules(run, ruleset, words):
    assert all(word in run("rules", ruleset)[1] for word in words)


def test_odds_prints_a_preview(run, tmp_path):
    scenario = yard()
    scenario["combatants"]["pike"]["conditions"] = ["unaware"]
    (tmp_path / "yard.json").write_text(json.dumps(scenario))
    out = run("odds", "yard.json", "knight", "Lance Charge", "pike")[1]
    assert float(re.search(r"([\d.]+) m, gallop", out)[1]) == pytest.approx(25.5, abs=0.1)
    assert "6 dice" in out and "Chance to hit: 87.6%" in out


def test_an_actor_pastes_into_a_scenario(run, tmp_path):
    actor = {"name": "Mira of Vale", "type": "Mortal", "items": [], "_stats": {"systemId": "worldofdarkness"}}
    (tmp_path / "a.json").write_text(
        json.dumps({**actor, "system": {"attributes": {"strength": {"value": 4}, "wits": {"value": 2}}}})
    )
    printed = tomllib.loads(run("actor", "a.json")[1])
    assert printed == json.loads(run("actor", "a.json", "--json")[1])
    printed["combatants"]["mira-of-vale"] |= {"side": "crown", "at": [5, 5]}
    (tmp_path / "s.json").write_text(json.dumps({"ruleset": "scarterra", **printed}))
    assert run("check", "s.json")[0] == 0


async def test_serve_prints_the_home_link_and_commands_work_beside_it(process):
    made, key = json.loads(process.run("links", "ford", "--json")), process.key
    printed = process.log.read_text()
    assert f"{process.url}/#{key}" in printed and "--host 0.0.0.0" in printed
    gm, ana, host = (
        await process.join(made),
        await process.join(made, "ana"),
        await Wire.open(process.port, "/ws", token=key),
    )
    assert process.link(made) in process.run("links", "ford", "--rotate", "ana")
    assert process.run("key", "--rotate").strip() != key
    assert await ana.close_code() == await host.close_code() == 4401
    assert "already using" in tiltyard("serve", *process.store, "--port", "0").stderr
    process.run("delete", "ford")
    assert await gm.close_code() == 4404


def test_serve_resumes_a_stored_scenario_and_can_keep_its_links_to_itself(run, tmp_path):
    made = json.loads(run("new", "joust", "--json")[1])
    with Process(tmp_path, "joust", "--no-links", "--public-url", "https://tilt.example/") as process:
        assert f"https://tilt.example/e/joust#{made['tokens']['gm']}" in run("links", "joust")[1]
    assert "Resuming joust" in process.log.read_text() and "#" not in process.log.read_text()


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = tiltyard("serve", "--data", tmp_path, "--port", taken.getsockname()[1])
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1 and "already in use" in done.stderr


def test_links_on_a_wildcard_host_carry_the_lan_address(monkeypatch):
    monkeypatch.setattr("tiltyard_server.net.serving._lan_address", lambda: "192.168.1.20")
    assert (address_of("0.0.0.0", 8765), address_of("::1", 80)) == ("http://192.168.1.20:8765", "http://[::1]:80")


def test_names_in_any_script_make_ids_of_their_own():
    ids = [fit_id(name, "actor") for name in ("битва", "турнир", "битва 2", "x" * 70 + "a", "x" * 70 + "b")]
    assert len(set(ids)) == 5 and all(ID.fullmatch(id) for id in ids)
    assert (fit_id(" Château Noir! ", "actor"), fit_id("?", "actor")) == ("chateau-noir", "actor")


def test_a_host_that_is_no_address_gets_one_line(tmp_path):
    done = tiltyard("serve", "--data", tmp_path, "--host", "127.0..1")
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1 and "Cannot listen" in done.stderr


@pytest.mark.parametrize("command", ["--help", "serve --help", "odds --help", "import --help", "rules scarterra"])
def test_what_is_printed_for_people_has_no_programs_words(run, command):
    code, out, _ = run(*command.split())
    assert code == 0 and out and not re.findall(r"<\w+|`|\[[a-z-]+, [SBR]\]", out)


def test_a_worker_that_imports_the_command_again_loads_none_of_the_commands():
    [command] = entry_points(group="console_scripts", name="tiltyard")
    script = f"import sys, {command.module}; print('typer' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
