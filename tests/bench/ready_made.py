"""Measures how long and how even the bundled fights are, and writes down the figures that the home page shows.

python -m tests.bench.ready_made [FIGHT ...] [--runs 200] [--cores 2] [--seed 0] [--dry-run]
"""

import argparse
import hashlib
import json
import sys
from pathlib import Path

import tomli_w
from attrs import asdict

from tiltyard_rules.values import Position
from tiltyard_server.limits import Limits
from tiltyard_server.ready_made.measures import MEASURED, Measure, measures_of
from tiltyard_server.scenarios import bundled_in_order, bundled_scenario, ruleset_named, starters
from tiltyard_server.simulation.runs import Job, running
from tiltyard_server.simulation.tally import Tally, wilson

MOST_ROUNDS = 10
LARGEST_SHARE = 0.75
ONLY_SHOWN = {"name", "label", "art", "image", "autopilot_seconds", "prompt_seconds"}
HEADER = "# Written by `python -m tests.bench.ready_made`. Do not edit it by hand.\n\n"


def ruleset_of(scenario):
    return ruleset_named(scenario.tables["ruleset"])


def digest_of(scenario):
    """Of what bears on play, so that a new name, a comment or an area that is only drawn needs no new measuring."""
    tables = scenario.tables
    stock = starters(ruleset_of(scenario))
    liked = {name: stock[name].sheet for name in sorted(scenario.likes) if name in stock}
    goal_areas = {goal["area"] for goal in tables.get("goals", []) if "area" in goal}
    areas = [
        area
        for area in tables["field"].get("areas", [])
        if area.get("ground") or area.get("height") or area.get("label") in goal_areas
    ]
    played = {**tables, "field": {**tables["field"], "areas": areas}, "starters": liked}
    text = json.dumps(without_looks(played))  # not sorted, since the order of the combatants can settle a tie
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def without_looks(value):
    if isinstance(value, dict):
        return {key: without_looks(each) for key, each in value.items() if key not in ONLY_SHOWN}
    if isinstance(value, list):
        return [without_looks(each) for each in value]
    return value


def measured(scenario, runs, seed, cores):
    limits = Limits()
    encounter = scenario.game(limits).encounter
    tally = Tally(encounter, seed)
    with running(Job(Position(encounter), runs, seed, limits), cores) as batches:
        for outcomes in batches:
            tally.add(outcomes)
    report = tally.report()
    measure = Measure(
        digest=digest_of(scenario),
        runs=runs,
        rounds=report.rounds,
        usual_rounds=report.usual_rounds,
        wins={side: round(share * runs) for side, share in report.wins.items()},
        bouts=len(encounter.tournament.entrants) - 1 if encounter.tournament else None,
    )
    return measure, report.notes


def faults_of(measure):
    """A tournament is a row of short fights, so the limit on rounds holds for its mean bout."""
    faults = []
    if measure.rounds > MOST_ROUNDS * (measure.bouts or 1):
        faults.append(f"it takes {measure.rounds} rounds")
    for side, wins in measure.wins.items():
        if wins > LARGEST_SHARE * measure.runs:
            faults.append(f"{side} wins {wins} of {measure.runs}")
    return faults


def write_down(scenario, measure):
    ruleset = ruleset_of(scenario)
    measures = {**measures_of(ruleset), scenario.stem: measure}
    tables = {
        name: asdict(measures[name], filter=lambda _, value: value is not None)
        for name in bundled_in_order()
        if name in measures
    }
    file = Path(str(ruleset.scenarios / MEASURED))
    file.parent.mkdir(exist_ok=True)
    file.write_text(HEADER + tomli_w.dumps(tables), "utf-8")


def told(measure):
    least, most = measure.usual_rounds
    unit = f"passes in {measure.bouts} bouts" if measure.bouts else "rounds"
    parts = [f"median {measure.rounds} {unit} (four in five: {least} to {most})"]
    for side, wins in measure.wins.items():
        low, high = wilson(wins, measure.runs)
        parts.append(f"{side} {wins / measure.runs:.0%} ({low:.0%} to {high:.0%})")
    return ", ".join(parts)


def main():
    names = bundled_in_order()
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fights", nargs="*", metavar="FIGHT", help=f"by default all: {', '.join(names)}")
    parser.add_argument("--runs", type=int, default=200, help="of each fight (200)")
    parser.add_argument("--cores", type=int, default=1, help="how many to use (1)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same figures (0)")
    parser.add_argument("--dry-run", action="store_true", help="only print the figures")
    asked = parser.parse_args()
    if unknown := [name for name in asked.fights if name not in names]:
        parser.error(f"there is no bundled fight {unknown[0]!r}; there are {', '.join(names)}")
    if asked.runs < 1 or asked.cores < 1:
        parser.error("--runs and --cores must be at least 1")

    missed = False
    for name in asked.fights or names:
        scenario = bundled_scenario(name)
        measure, notes = measured(scenario, asked.runs, asked.seed, asked.cores)
        if not asked.dry_run:
            write_down(scenario, measure)
        faults = faults_of(measure)
        remarks = [*notes, *(f"MISSED: {fault}" for fault in faults)]
        print(f"{name:<11}{told(measure)}", *remarks, sep="\n" + " " * 11, flush=True)
        missed = missed or bool(faults)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
