"""What one attack does. The real maneuver is planned on an empty field, and the odds driver plays it."""

import sys
from functools import lru_cache

from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from ..basics.budget import budget
from ..basics.values import Illegal, Point, Scalar
from ..engine.odds import OverBudget
from ..engine.rehearsals import rehearse
from ..geometry.plane import ahead
from ..maneuvers.planning import plan
from ..riding.climbing import Incline
from ..riding.facing import Arc
from ..riding.gaits import Gaits
from ..state.encounter import Encounter
from ..state.field import Area, Field
from ..state.intent import Intent
from .sheets import Crew, Game
from .style import Arm

_BY = "by"
_TARGET = "target"
_SIDE = 100_000  # meters: wider than any reach
_MIDDLE = (_SIDE / 2, _SIDE / 2)
_OPEN = Field(width=_SIDE, height=_SIDE)
_FENCED = evolve(_OPEN, fences=((ahead(_MIDDLE, 30, 2), ahead(_MIDDLE, -30, 2)),))
_BEARINGS = {"front": 0, "flank": 90, "rear": 180}  # from a target whose heading is 0
_SPARE = 0.05  # meters
_NEAR = 0.25  # the shares of its reach that a shot crosses
_FAR = 0.9


class Setting(Struct, frozen=True):
    """How an attack differs from the usual: a blow or a near shot from a standstill, or a charge at a gallop."""

    pace: str | None = None  # the attacker's
    arc: Arc = "front"
    far: bool = False  # beyond half of its reach
    sheltered: bool = False
    prone: bool = False
    hurried: bool = False  # the target has spent its turn on speed
    braced: bool = False  # held against a gallop
    from_above: bool = False
    incline: Incline = "level"
    surprised: bool = False
    unlit: bool = False


class Chances(Struct, frozen=True):
    hits: float = 0
    damage: float = 0  # the mean, with the misses counted in
    down: float = 0  # that the target, or its rider, ends on the ground
    own_damage: float = 0  # to the attacker, by a counter or by the shock of its own blow
    own_down: float = 0


USUAL = Setting()
_BEYOND_COUNTING = Chances(hits=1, damage=1000, down=1)  # so many dice are taken to be deadly


@lru_cache(maxsize=16_384)
def trial(game: Game, by: Crew, target: Crew, arm: Arm, setting: Setting) -> Chances:
    """An attack that the rules refuse does nothing."""
    with budget(sys.maxsize):
        try:
            encounter, intent = _staged(game, by, target, arm, setting)
            tallies = rehearse(encounter, plan(encounter, intent).plan.run)
        except Illegal:
            return Chances()
        except OverBudget:
            return _BEYOND_COUNTING
    return Chances(
        hits=tallies.get(("struck", _TARGET), 0),
        damage=tallies.get(("damage", _TARGET), 0),
        down=tallies.get(("down", encounter[_TARGET].rider or _TARGET), 0),
        own_damage=tallies.get(("damage", _BY), 0),
        own_down=tallies.get(("down", _BY), 0),
    )


def _staged(game: Game, by: Crew, target: Crew, arm: Arm, setting: Setting) -> tuple[Encounter, Intent]:
    cast = [*by.placed(_BY, _MIDDLE), *target.placed(_TARGET, _MIDDLE)]
    encounter = game.encounter(cast, _FENCED if setting.sheltered else _OPEN)
    mark = encounter[_TARGET]
    if setting.prone:
        mark = mark.having("prone")
    if setting.arc != "front":  # [facing] or else one on foot would turn to meet it
        mark = mark.having("ready")
    if setting.surprised:
        mark = mark.but(watch="idle")
    encounter = encounter.with_(mark)
    if setting.hurried:
        encounter = encounter.with_(mark.noting(**game.ruleset.style.hurried))
    if setting.unlit:
        encounter = _at_night(encounter)
    return _ridden_onto(encounter, arm) if setting.braced else _attacking(encounter, arm, setting)


def _at_night(encounter: Encounter) -> Encounter:
    """[light] They still see each other, since surprise is tried by itself."""
    encounter = encounter.with_(*[one.but(dark_sight=_SIDE) for one in encounter.combatants.values()])
    return replace(encounter, field=evolve(encounter.field, light="night"))


def _attacking(encounter: Encounter, arm: Arm, setting: Setting) -> tuple[Encounter, Intent]:
    by = encounter[_BY]
    bearing = _BEARINGS[setting.arc]
    touching = encounter.radius(by) + encounter.radius(encounter[_TARGET])
    reach = arm.reach * (_FAR if setting.far else _NEAR) if arm.sort == "shot" else arm.reach - _SPARE
    end = touching + reach
    if arm.sort in ("charge", "overrun"):
        start = end + encounter.book.riding.stretch + 2 * _SPARE
        encounter = _under_way(encounter, setting.pace or "gallop")
    else:
        start = end + max(0, dict(Gaits(encounter, by).paces).get(setting.pace or "", 0) - _SPARE)
    if arm.sort == "overrun":
        end = -touching - _SPARE
    encounter = encounter.moved(encounter[_BY], ahead(_MIDDLE, bearing, start), (bearing + 180) % 360)
    path = (ahead(_MIDDLE, bearing, end),) if start != end else ()
    return _with_a_hill(encounter, setting, start), attack_with(encounter, _BY, _TARGET, arm, path)


def _with_a_hill(encounter: Encounter, setting: Setting, apart: float) -> Encounter:
    """[high-shot, downhill] Its top is under one of them, and its foot under the other."""
    rules = encounter.book.heights
    if setting.from_above:
        height = rules.high_shot_height
    elif setting.incline != "level":
        height = (rules.charge_drop + _SPARE) * apart / encounter.book.riding.stretch
    else:
        return encounter
    top = encounter[_TARGET if setting.incline == "up" else _BY].at
    hill = Area(
        "Hill", tuple([ahead(top, turn, _SPARE) for turn in (0, 90, 180, 270)]), height=height, slope=apart - 2 * _SPARE
    )
    return replace(encounter, field=evolve(encounter.field, areas=(hill,)))


def _under_way(encounter: Encounter, pace: str) -> Encounter:
    rider = encounter[_BY]
    encounter = encounter.with_body(replace(rider.body, pace=pace))
    return encounter.with_(encounter[rider.body.seats[0]].having(*encounter.ruleset.style.run_up))


def _ridden_onto(encounter: Encounter, arm: Arm) -> tuple[Encounter, Intent]:
    """[set-spear] The attack is held, and it is the target who moves."""
    mark = encounter[_TARGET]
    rider = encounter.rider_of(mark) or mark
    holder = encounter[_BY].having("ready").but(ready_with=arm.weapon, ready_at_mount=rider is not mark)
    end = encounter.radius(holder) + encounter.radius(rider) + arm.reach - _SPARE
    start = end + Gaits(encounter, rider).most - _SPARE
    encounter = encounter.with_(holder).moved(rider, ahead(_MIDDLE, 0, start), 180)
    return encounter, Intent(rider.id, "move", path=(ahead(_MIDDLE, 0, end),))


def attack_with(encounter: Encounter, by: str, target: str, arm: Arm, path: tuple[Point, ...] = ()) -> Intent:
    if arm.sort == "overrun":
        return Intent(by, arm.maneuver, path=path, extra=encounter.ruleset.style.overrunning)
    if arm.maneuver == "use":
        power: dict[str, Scalar] = {"power": arm.weapon}
        return Intent(by, arm.maneuver, target, path=path, extra=power)
    return Intent(by, arm.maneuver, target, arm.weapon, path)
