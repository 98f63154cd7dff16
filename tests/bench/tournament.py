"""Whether a tournament is worth playing, against its goals. Run `python -m tests.bench.tournament`."""

import statistics
import sys
import time

from tests.rules.tourneys import GAMES, Herald, lists, ridden_out, started
from tiltyard_rules.core.state.tournament import AIMS
from tiltyard_rules.core.tournament.mixing import Strategy, mix, standing_of
from tiltyard_rules.core.tournament.odds import Pairing, chances_in
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import bundled_scenario

BOUTS = 1000
TOURNAMENTS = 200
BUNDLED = ("tourney", "tournament")
CLEARLY_BETTER = {
    "scarterra": "combatants.a.traits = { strength = 4, dexterity = 4, ride = 5, melee = 5 }",
    "clash": "combatants.a.traits = { fighting = 8, riding = 8 }",
    "outriders": "combatants.a.traits = { might = 9, riding = 8 }",
}


def bouts(scenario):
    encounter = started(scenario)
    return [ridden_out(encounter, Herald(seed)).tournament.bouts[0] for seed in range(BOUTS)]


def best_answers(encounter):
    """To each aim in the first pass, by the chance of winning the bout."""
    strategy = Strategy(encounter.book, chances_in(Pairing.of(encounter, ("a", "b"))))
    standing = standing_of(encounter, "a")
    return {other: max(AIMS, key=lambda aim: strategy.worth_of((aim, other), standing)) for other in AIMS}


def goals_of(game):
    encounter = started(lists(game))
    began = time.process_time()
    answers = best_answers(encounter)
    yield f"odds of nine pairs of aims, cold: {(time.process_time() - began) * 1000:.0f} ms", True
    told = ", ".join(f"{answer} to {aim}" for aim, answer in answers.items())
    yield f"best answers: {told}", len(set(answers.values())) > 1
    shares = ", ".join(f"{aim} {share:.0%}" for aim, share in mix(encounter, "a").items())
    yield f"autopilot's first aim: {shares}", True

    alike = bouts(lists(game))
    passes = [len(bout.passes) for bout in alike]
    falls = statistics.mean(bout.won_by == "fall" for bout in alike)
    median = statistics.median(passes)
    yield (
        f"like knights: median {median:g} passes, {passes.count(1) / BOUTS:.0%} in one, {falls:.0%} by a fall",
        median >= 2,
    )
    wins = statistics.mean(bout.winner == "a" for bout in bouts(lists(game, changes=CLEARLY_BETTER[game])))
    yield f"a clearly better knight wins {wins:.0%}", wins >= 0.7


def choices_in(name):
    """Every question to a player."""
    prepared = bundled_scenario(name).game(Limits()).encounter
    counts = []
    began = time.process_time()
    for seed in range(TOURNAMENTS):
        herald = Herald(seed)
        ridden_out(perform(prepared, Start(), herald).encounter, herald)
        counts.append(len([ask for ask in herald.asked if prepared[ask.who.id].player]))
    seconds = time.process_time() - began
    told = f"median {statistics.median(counts):g}, 19 in 20 within {sorted(counts)[TOURNAMENTS * 19 // 20 - 1]}"
    yield f"four players' choices: {told}, most {max(counts)}", max(counts) <= 40
    yield f"{TOURNAMENTS} tournaments, cold: {seconds:.1f} s", True


def main():
    missed = False
    for title, goals in [*((game, goals_of(game)) for game in GAMES), *((name, choices_in(name)) for name in BUNDLED)]:
        print(title)
        for text, met in goals:
            print(f"  {text}{'' if met else '   MISSED'}", flush=True)
            missed = missed or not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
