"""`tiltyard simulate`: how fair a fight is."""

import signal
import sys
from contextlib import ExitStack
from typing import Annotated

import orjson
import typer

from tiltyard_rules.core import counted
from tiltyard_rules.values import Position

from ..game.names import side_name
from ..game.state import Game
from ..limits import read_limits
from ..processes import cores
from ..scenarios import find_scenario
from ..simulation.runs import Job, check_runs, fresh_seed, running
from ..simulation.tally import Report, Tally
from .options import AsJson, Data, LimitSettings, ScenarioName, StoreUrl, game_of
from .terminal import emit, say, tabulate


def simulate(
    scenario: ScenarioName,
    runs: Annotated[int, typer.Option(metavar="N", help="How many fights; at most 10,000.")] = 200,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=-(10**12), max=10**12, help="The same seed gives the same result.")
    ] = None,
    most_cores: Annotated[
        int | None, typer.Option("--cores", metavar="N", min=1, help="Use at most so many; by default all.")
    ] = None,
    as_json: AsJson = False,
    limit: LimitSettings = None,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Fight it out many times with everyone on autopilot, and print each side's chance."""
    limits = read_limits(limit or [])
    check_runs(runs, limits)
    game = game_of(find_scenario(scenario, limits), limits, data, store)
    seed = fresh_seed() if seed is None else seed
    report = _fought(Job(Position(game.encounter), runs, seed, limits), min(most_cores or cores(), cores()))
    if as_json:
        emit(orjson.dumps(report.plain(), option=orjson.OPT_INDENT_2))
    else:
        say(f"{game.settings.name}: {counted(runs, 'fight', 'fights')} (--seed {seed})", "bold")
        _print(game, report)


def _fought(job: Job, workers: int) -> Report:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    tally = Tally(job.position.encounter, job.seed)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with ExitStack() as stack:
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, or Ctrl+C would break into a worker's start
        try:
            batches = stack.enter_context(running(job, workers))
        finally:
            signal.signal(signal.SIGINT, usual)
        bar = Progress(*columns, console=Console(stderr=True), transient=True)
        task = bar.add_task("Fighting", total=job.runs)
        if sys.stderr.isatty():
            stack.enter_context(bar)
        for outcomes in batches:
            tally.add(outcomes)
            bar.update(task, completed=tally.runs)
    return tally.report()


def _print(game: Game, report: Report) -> None:
    sides = [
        (side_name(game, side), f"{share:.0%}", "{:.0%} to {:.0%}".format(*report.margins[side]))
        for side, share in report.wins.items()
    ]
    draws = [("(a draw)", f"{report.draws:.0%}", "")] if report.draws else []
    if report.champions:
        ranked = sorted(report.champions.items(), key=lambda entrant: -entrant[1])
        tabulate(None, ("entrant", "champion"), [(game.encounter[id].name, f"{share:.0%}") for id, share in ranked])
    else:
        tabulate(None, ("side", "wins", "true chance (95% sure)"), [*sides, *draws])
    least, most = report.usual_rounds
    spread = f"; four in five take {least} to {most}" if least < most else ""
    say(f"It usually takes {counted(report.rounds, 'round', 'rounds')}{spread}.")
    rows = []
    for id, chances in report.combatants.items():
        one = game.encounter[id]
        unhorsed = f"{chances.unhorsed:.0%}" if chances.unhorsed or one.rides else ""
        rows.append((one.name, side_name(game, one.side or ""), unhorsed, f"{chances.out:.0%}"))
    tabulate(None, ("", "side", "unhorsed", "put out"), rows)
    for side, falls in report.first_falls.items():
        say(f"In the fights that {side_name(game, side)} lost:", "bold")
        for fall in falls:
            say(f"  {fall.text}")
    for note in (*report.warnings, *report.notes):
        say(note, "yellow")
