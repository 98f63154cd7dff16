"""Times the odds of a burst, and what hills add to a move. Run `python -m tests.bench.heights`."""

from functools import partial
from random import Random

from tests.bench.troops import median_ms, played, previewed
from tiltyard_protocol import requests
from tiltyard_rules import api
from tiltyard_rules.core import Intent
from tiltyard_rules.core.geometry.plane import ahead
from tiltyard_rules.values import Start
from tiltyard_server.game.commands import decide
from tiltyard_server.game.state import Moment
from tiltyard_server.gc_tuning import keep_pauses_short
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario

FIREBALL = Intent("caster", "use", at=(50, 30), extra={"power": "fireball"})
TRAITS = {"scarterra": {"wits": 4, "manipulation": 4}, "clash": {"agility": 4, "shooting": 8}}
HURT = {"scarterra": {"lethal": 5}, "clash": {"wounds": 12}}
MOVES = 100


def huddle(ruleset, like, count, **sheet):
    """So many, all within the fireball."""
    caster = {"side": "us", "at": [20, 30], "traits": TRAITS[ruleset], "powers": ["fireball"]}
    crowd = {"like": like, "side": "them", "count": count, "at": [50, 30], "heading": 180, **sheet}
    tables = {"ruleset": ruleset, "combatants": {"caster": caster, "crowd": crowd}}
    encounter = Scenario("huddle", tables).game(Limits()).encounter
    ids = [id for id, one in encounter.combatants.items() if one.kind == "person" and id != "caster"]
    for number, id in enumerate(ids):
        encounter = encounter.moved(encounter[id], ahead((50, 30), 360 * number / count, 4), 180)
    return played(encounter, Start())


def varied(encounter):
    crowd = [one for one in encounter.combatants.values() if one.side == "them"]
    return encounter.with_(*[one.but(player=f"p{number}") for number, one in enumerate(crowd)])


def bursts(ruleset):
    return {
        "twelve on foot": huddle(ruleset, "pikeman", 12),
        "twelve, each unlike the rest": varied(huddle(ruleset, "pikeman", 12)),
        "six riders and their mounts": huddle(ruleset, "knight", 6),
        "a troop of twelve": huddle(ruleset, "pikeman", 12, troop={}),
        "the same, wounded": huddle(ruleset, "pikeman", 12, troop={}, damage=HURT[ruleset]),
        "a troop of six riders": huddle(ruleset, "knight", 6, troop={}),
    }


def downland(ruleset, hills):
    """Riders in a field of 250 by 200 m. The hills, with their flanks, cover nearly all of it."""
    random = Random(1)
    middles = [(25 + 50 * (number % 5), 25 + 50 * (number // 5)) for number in range(20)]
    areas = [
        {"points": [list(ahead(middle, turn, random.uniform(4, 9))) for turn in range(0, 360, 60)], "height": 4}
        for middle in middles[:hills]
    ]
    riders = {
        f"r{number}": {"like": "knight", "side": "ab"[number % 2], "at": [x - 20, y + 8], "heading": 0}
        for number, (x, y) in enumerate(middles)
    }
    field = {"width": 250, "height": 200, "areas": areas}
    return {"ruleset": ruleset, "field": field, "combatants": riders}


def downs(ruleset, hills):
    return decided(Scenario("downs", downland(ruleset, hills)).game(Limits()), requests.Start())


def decided(game, request):
    return decide(game, "gm", request, Moment(0, 0, Random(0), Limits(), None)).game


def ride_about(game, run):
    """Each rides over a hill in five turns, by a line that is new on every run."""
    for _ in range(MOVES):
        rider = game.encounter[game.encounter.progress.actor]
        end = (rider.at[0] + 8, rider.at[1] + 0.01 * (run + 1))
        game = decided(game, requests.Intent(actor=rider.id, maneuver="move", path=(end,)))


def shade(game, run):
    encounter = game.encounter
    api.options(encounter, f"r{6 + run}", Limits(), with_reach=True)


def main():
    keep_pauses_short()
    for ruleset in ("scarterra", "clash"):
        for name, encounter in bursts(ruleset).items():
            time = median_ms(lambda _, encounter=encounter: previewed(encounter, FIREBALL))
            print(f"{ruleset:10}The odds of a burst on {name:30}{time:6.0f} ms, of 300")
        games = [downs(ruleset, hills) for hills in (0, 20)]
        flat, hilly = (min(median_ms(partial(ride_about, game)) for _ in range(3)) / MOVES for game in games)
        print(f"{ruleset:10}A move among 20 hills: {hilly:.2f} ms against {flat:.2f}, {hilly / flat:.2f} ×, of 1.5")
        flat, hilly = (median_ms(partial(shade, game)) for game in games)
        print(f"{ruleset:10}A rider's options, with the shading: {hilly:.0f} ms against {flat:.0f}")


if __name__ == "__main__":
    main()
