"""`tiltyard simulate`."""

import json
import os
import signal
import subprocess
from functools import partial
from types import SimpleNamespace

import pytest

from tests.harness import TILTYARD, eventually, gone, tiltyard, workers_of
from tests.scenes import yard
from tiltyard_rules.values import Outcome
from tiltyard_server.limits import Limits
from tiltyard_server.processes import cores
from tiltyard_server.scenarios import Scenario
from tiltyard_server.simulation.tally import Tally, wilson

LANCED = (("pike", ("knight", "lance")),)


@pytest.mark.thorough
def test_a_seed_gives_one_result_on_any_cores_and_however_strings_hash():
    first, again = (
        tiltyard(
            *f"simulate hedgerows --runs 3 --seed 7 --json --cores {n}".split(), env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert (first.returncode, first.stderr, first.stdout) == (0, "", again.stdout)
    report = json.loads(first.stdout)
    assert report["runs"] == 3 and sum(report["wins"].values()) + report["draws"] == pytest.approx(1)
    assert report["combatants"]["aldric"].keys() == {"out", "unhorsed"}


def test_wilsons_interval_agrees_with_newcombes_worked_examples():
    """Statistics in Medicine 17 (1998), 857-872, table II."""
    assert [wilson(81, 263), wilson(15, 148), wilson(0, 20), wilson(1, 29)] == [
        (0.2553, 0.3662), (0.0624, 0.1605), (0, 0.1611), (0.0061, 0.1718),
    ]  # fmt: skip


def test_runs_add_up():
    tally = Tally(Scenario("yard", yard()).game(Limits()).encounter, 1)
    tally.add([Outcome("victory", "crown", round, frozenset(["pike"]), frozenset(), LANCED) for round in (9, 3)])
    tally.add(
        [Outcome("victory", "rebels", 5, frozenset(["knight"]), frozenset(["knight"]), (*LANCED, ("knight", None)))]
    )
    tally.add([Outcome("round_cap", None, 100, frozenset(), frozenset(["knight"]), LANCED)])
    report = tally.report().plain()
    assert (report["wins"], report["draws"], report["rounds"]) == ({"crown": 0.5, "rebels": 0.25}, 0.25, 5)
    assert report["combatants"]["knight"] == {"out": 0.25, "unhorsed": 0.5}
    assert report["endings"] == {"round_cap": 0.25, "victory": 0.75} and report["notes"][0].startswith("1 of 4 were a")
    assert {side: [fall["text"] for fall in falls] for side, falls in report["first_falls"].items()} == {
        "crown": ["Sir Kay falls first in 100% of them, most often to no enemy's blow."],
        "rebels": ["pike falls first in 100% of them, most often to Sir Kay's lance."],
    }


@pytest.mark.parametrize(
    ("wins", "losses", "within"), [(0, 0, False), (34, 0, False), (35, 0, True), (190, 190, False), (191, 191, True)]
)
def test_a_lopsided_fight_is_known_to_five_points_sooner_than_an_even_one(wins, losses, within):
    tally = Tally(Scenario("yard", yard()).game(Limits()).encounter, 1)
    tally.add(
        [Outcome("victory", side, 3, frozenset(), frozenset(), ()) for side in ["crown"] * wins + ["rebels"] * losses]
    )
    assert tally.is_within(0.05) == within


def test_the_command_says_who_falls_first_and_warns_of_a_goal_behind_a_wall(run, tmp_path):
    keep = {"label": "Keep", "points": [[90, 0], [100, 0], [100, 60], [90, 60]]}
    scenario = {
        "ruleset": "clash",
        "field": {"walls": [[[80, 0], [80, 60]]], "areas": [keep]},
        "goals": [{"side": "Town", "kind": "reach", "who": "wat", "area": "Keep"}],
        "combatants": {
            "wat": {"like": "levy", "name": "Wat", "side": "Town", "at": [50, 30]},
            "kay": {"like": "knight", "name": "Kay", "side": "Crown", "at": [47, 30], "weapons": ["sword"]},
        },
    }
    (tmp_path / "keep.json").write_text(json.dumps(scenario))
    _, out, _ = run("simulate", "keep.json", "--runs", "3", "--seed", "1", "--cores", "1")
    assert "A goal cannot be reached: Wat finds no way to Keep." in out
    assert "In the fights that Town lost:\n  Wat falls first in 100% of them, most often to Kay" in out


def test_one_side_is_told_why_and_its_names_stay_text(run, tmp_path):
    sheet = {"name": "[red]Kay\x1b[2J", "side": "[b]Crown", "at": [5, 5]}
    (tmp_path / "one.json").write_text(json.dumps({"ruleset": "clash", "combatants": {"kay": sheet}}))
    code, out, errors = run("simulate", "one.json", "--runs", "1")
    assert (code, errors) == (0, "") and "1 of 1 ended at once: it takes two sides" in out
    assert "[red]Kay" in out and "[b]Crown" in out and "\x1b" not in out


@pytest.mark.parametrize("runs", ["0", "-1", "10001"])
def test_runs_have_a_limit(run, runs):
    assert run("simulate", "ford", "--runs", runs) == (
        1,
        "",
        f"The number of runs must be from 1 to 10000, not {runs}.\n",
    )


@pytest.mark.parametrize(("platform", "found", "used"), [("win32", 64, 61), ("win32", 8, 8), ("darwin", 64, 64)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, platform, found, used):
    monkeypatch.setattr("tiltyard_server.processes.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(os, "cpu_count", lambda: found)
    assert cores() == used


@pytest.mark.thorough
@pytest.mark.parametrize("ending", ["interrupted", "killed", "worker killed"])
async def test_no_worker_is_left_behind(ending):
    command = [TILTYARD, "simulate", "ford", "--runs", "10000", "--cores", "1"]
    # A background job starts with Ctrl+C ignored, and hands that on.
    as_at_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=as_at_a_terminal
    ) as process:
        try:
            [worker] = await eventually(lambda: workers_of(process.pid, lambda one: one.num_threads() > 1))
            if ending == "interrupted":
                os.killpg(process.pid, signal.SIGINT)
            else:
                (process if ending == "killed" else worker).kill()
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode and "Traceback" not in errors and await eventually(lambda: gone(worker))
    assert ("ended from outside" in errors) == (ending == "worker killed")
