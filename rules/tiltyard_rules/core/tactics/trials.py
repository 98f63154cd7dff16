"""What one attack does. The real maneuver is planned on an empty field, and the odds driver plays it."""

import sys
from functools import lru_cache

from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from ..basics.budget import budget
from ..basics.values import Illegal
from ..engine.odds import OverBudget
from ..engine.rehearsals import rehearse
from ..geometry.plane import ahead
from ..maneuvers.planning import plan
from ..riding.climbing import Incline
from ..riding.facing import Arc
from ..riding.gaits import Gaits
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Area, Field
from ..state.intent import Intent
from .candidate import Deed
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
    stage = _Stage(game, by, target, arm, setting)
    with budget(sys.maxsize):
        try:
            intent = stage.ridden_onto() if setting.braced else stage.attacking()
            tallies = rehearse(stage.encounter, plan(stage.encounter, intent).plan.run)
        except Illegal:
            return Chances()
        except OverBudget:
            return _BEYOND_COUNTING
    return Chances(
        hits=tallies.get(("struck", stage.target.id), 0),
        damage=tallies.get(("damage", stage.target.id), 0),
        down=tallies.get(("down", stage.target.rider or stage.target.id), 0),
        own_damage=tallies.get(("damage", stage.by.id), 0),
        own_down=tallies.get(("down", stage.by.id), 0),
    )


class _Stage:
    """The field of one trial. Its public methods put the two in their places, and give the turn that is tried."""

    def __init__(self, game: Game, by: Crew, target: Crew, arm: Arm, setting: Setting) -> None:
        self._arm = arm
        self._setting = setting
        self._by = by.own_id(_BY)
        self._target = target.own_id(_TARGET)
        cast = [*by.placed(_BY, _MIDDLE), *target.placed(_TARGET, _MIDDLE)]
        self.encounter = game.encounter(cast, _FENCED if setting.sheltered else _OPEN)
        self.encounter = self.encounter.with_(self._target_as_it_is_found())
        if setting.unlit:
            self.encounter = _at_night(self.encounter)

    @property
    def by(self) -> Combatant:
        return self.encounter[self._by]

    @property
    def target(self) -> Combatant:
        return self.encounter[self._target]

    def attacking(self) -> Intent:
        arm = self._arm
        setting = self._setting
        bearing = _BEARINGS[setting.arc]
        touching = self.encounter.radius(self.by) + self.encounter.radius(self.target)
        reach = arm.reach * (_FAR if setting.far else _NEAR) if arm.sort == "shot" else arm.reach - _SPARE
        end = touching + reach
        if arm.sort in ("charge", "overrun"):
            start = end + self.encounter.book.riding.stretch + 2 * _SPARE
            self._get_under_way(setting.pace or "gallop")
        else:
            start = end + max(0, dict(Gaits(self.encounter, self.by).paces).get(setting.pace or "", 0) - _SPARE)
        if arm.sort == "overrun":
            end = -touching - _SPARE
        self.encounter = self.encounter.moved(self.by, ahead(_MIDDLE, bearing, start), (bearing + 180) % 360)
        self._raise_a_hill(apart=start)
        path = (ahead(_MIDDLE, bearing, end),) if start != end else ()
        deed = Deed.attack(self.encounter.ruleset.style, self._target, arm)
        return Intent(self._by, deed.maneuver, deed.target, deed.weapon, path, extra=deed.extra)

    def ridden_onto(self) -> Intent:
        """[set-spear] The attack is held, and it is the target who moves."""
        encounter = self.encounter
        rider = encounter.rider_of(self.target) or self.target
        holder = self.by.having("ready").but(ready_with=self._arm.weapon, ready_at_mount=rider is not self.target)
        end = encounter.radius(holder) + encounter.radius(rider) + self._arm.reach - _SPARE
        start = end + Gaits(encounter, rider).most - _SPARE
        self.encounter = encounter.with_(holder).moved(rider, ahead(_MIDDLE, 0, start), 180)
        return Intent(rider.id, "move", path=(ahead(_MIDDLE, 0, end),))

    def _target_as_it_is_found(self) -> Combatant:
        setting = self._setting
        target = self.target
        if setting.prone:
            target = target.having("prone")
        if setting.arc != "front":  # [facing] or else one on foot would turn to meet it
            target = target.having("ready")
        if setting.surprised:
            target = target.but(watch="idle")
        if setting.hurried:
            target = target.noting(**self.encounter.ruleset.style.hurried)
        return target

    def _get_under_way(self, pace: str) -> None:
        body = replace(self.by.body, pace=pace)
        encounter = self.encounter.with_body(body)
        self.encounter = encounter.with_(encounter[body.seats[0]].having(*encounter.ruleset.style.run_up))

    def _raise_a_hill(self, apart: float) -> None:
        """[high-shot, downhill] If the setting has one. Its top is under one of them, and its foot under the other."""
        setting = self._setting
        book = self.encounter.book
        if setting.from_above:
            height = book.heights.high_shot_height
        elif setting.incline != "level":
            height = (book.heights.charge_drop + _SPARE) * apart / book.riding.stretch
        else:
            return
        top = (self.target if setting.incline == "up" else self.by).at
        corners = tuple([ahead(top, turn, _SPARE) for turn in (0, 90, 180, 270)])
        hill = Area("Hill", corners, height=height, slope=apart - 2 * _SPARE)
        self.encounter = replace(self.encounter, field=evolve(self.encounter.field, areas=(hill,)))


def _at_night(encounter: Encounter) -> Encounter:
    """[light] They still see each other, since surprise is tried by itself."""
    encounter = encounter.with_(*[one.but(dark_sight=_SIDE) for one in encounter.combatants.values()])
    return replace(encounter, field=evolve(encounter.field, light="night"))
