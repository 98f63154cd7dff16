"""How far a combatant may go this turn, and how sharply it may turn."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..basics.text import coordinates, meters
from ..basics.values import Path, Point
from ..geometry.plane import SLACK, bearing, legs, length, turn_between
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Pace, Turn
from .collision import Blocked
from .reins import led_by

PACES = ("standing", "slow", "trot", "gallop")
FAST_PACES = ("trot", "gallop")  # those that carry a mount on along its heading
_GIVE = 0.5  # [turning] degrees
_SHORT = 0.02  # meters by which a stretch may fall short, since its ends are kept to the centimeter


class Bend(NamedTuple):
    distance: float
    angle: float


def faster(one: str, other: str) -> str:
    return other if PACES.index(other) > PACES.index(one) else one


def usual_paces(
    encounter: Encounter, actor: Combatant, speed: float, step: float = 6, gallop_share: float = 0.5, kept: float = 1
) -> list[Pace]:
    """[gait, on-foot] For one who covers `speed` meters in a turn, before the GM's modifiers.

    On foot, `step` meters go with any maneuver. A mount gallops from `gallop_share` of its speed. Of that speed,
    modifiers included, only the share `kept` counts.
    """
    modifiers = sum([effect.speed for one in encounter.pair(actor) for effect in one.modifiers])
    top = max(0, speed + modifiers) * kept
    trot = max(0, top * gallop_share - 2 * SLACK)  # the threshold itself is a gallop
    slow = min(trot, top * encounter.book.riding.slow_share)
    carrier = encounter.mount_of(actor) or actor
    top_pace = encounter.book.mounts[carrier.kind].top_pace if carrier.is_mount else "gallop"
    if top_pace != "gallop":  # [body]
        top = top * gallop_share if top_pace == "trot" else slow
        trot = top
    if not actor.rides:
        return [Pace("standing", 0), Pace("walk", min(top, step)), Pace("run", top)]
    return [Pace("standing", 0), Pace("slow", slow), Pace("trot", trot), Pace("gallop", top)]


def lamed(paces: Iterable[Pace], most: float) -> list[Pace]:
    """[lamed] Each pace begins where it did, and none goes beyond `most`."""
    return [pace if pace.up_to <= most else Pace(pace.name, most) for pace in paces]


def paces_of(encounter: Encounter, actor: Combatant) -> list[Pace]:
    """[spur, blown, lead] The ruleset's, as its mount's wind and the mounts that it leads leave them."""
    paces = _by_its_wind(encounter, actor)
    for led in led_by(encounter, actor):
        paces = lamed(paces, _by_its_wind(encounter, led)[-1].up_to)
    return paces


def _by_its_wind(encounter: Encounter, actor: Combatant) -> list[Pace]:
    paces = list(encounter.ruleset.paces(encounter, actor))
    carrier = encounter.mount_of(actor) or actor
    name, most = paces[-1]
    if carrier.blown:
        return lamed(paces, most * encounter.book.horses.blown_share)
    if carrier.spurred:
        paces[-1] = Pace(name, most + encounter.ruleset.spur_gain(encounter.book, actor))
    return paces


def why_no_farther(encounter: Encounter, actor: Combatant) -> tuple[str, str] | None:
    """For a refusal: what else than its speed says how far it goes, and by which rule."""
    carrier = encounter.mount_of(actor) or actor
    most = _by_its_wind(encounter, actor)[-1].up_to
    for led in led_by(encounter, actor):
        if _by_its_wind(encounter, led)[-1].up_to < most:
            return f" with {led.name} on a rein", "lead"
    if carrier.blown:
        return " while it is blown", "blown"
    if carrier.spurred:
        return " with spurs", "spur"
    top_pace = encounter.book.mounts[carrier.kind].top_pace if carrier.is_mount else "gallop"
    return None if top_pace == "gallop" else (f" at its top pace, {top_pace}", "body")


def stands_still(turn: Turn) -> bool:
    """[gait, stopping] With no path, and nothing that carries it on. How far it might go is then of no account."""
    if turn.path or turn.heights:
        return False
    actor = turn.actor
    return not actor.rides or not (actor.behind or actor.altitude or actor.pace == "gallop")


class Gaits:
    """[gait, turning, stopping] The paces that are open to someone on this turn, and how each may bend."""

    def __init__(self, encounter: Encounter, actor: Combatant, flying: bool = False) -> None:
        self.rules = encounter.book.riding
        if actor.behind:  # [pillion] no path, at the mount's pace
            steers = False
            self.paces = [Pace(actor.pace, 0)]
        else:
            steers = bool(actor.rides)
            self.paces = paces_of(encounter, actor)
        if steers and (flying or actor.altitude):  # [flight] never less than a trot
            self.paces = self.paces[-2:]
        self.most = self.paces[-1].up_to
        self.last = actor.pace if steers else "standing"
        self.least = self.rules.stretch / 2 if self.last == "gallop" else 0  # [stopping]
        self.heading = actor.heading if self.last in FAST_PACES else None  # None: it sets off any way
        self._limits = {"trot": self.rules.trot_bend, "gallop": self.rules.gallop_bend} if steers else {}

    @staticmethod
    @lru_cache(maxsize=1)  # a plan asks several times
    def of(turn: Turn) -> "Gaits":
        return Gaits(turn.encounter, turn.actor, flying=turn.heights is not None)

    def pace(self, length: float) -> str:
        """[gait] By the meters on the map."""
        for name, up_to in self.paces:
            if length <= up_to + SLACK:
                return name
        return self.paces[-1].name

    def most_with(self, maneuver: str) -> float:
        """[on-foot] Only a move goes beyond a walk."""
        return self.most if maneuver == "move" else dict(self.paces).get("walk", self.most)

    def limit(self, pace: str) -> float:
        return self._limits.get(pace, math.inf)

    def allowance(self, pace: str, bends: Sequence[Bend], distance: float) -> float:
        """[turning] How far a path may still bend at this distance, after these earlier bends."""
        since = distance - self.rules.stretch + _SHORT
        limit = self._limits.get(pace, math.inf)
        used = 0.0
        if since < 0:
            limit = min(limit, self._limits.get(self.last, math.inf))
        for at, angle in bends:
            if at > since:
                used += angle
        return limit - used

    def bends(self, start: Point, path: Path) -> list[Bend]:
        """One for the start of each leg."""
        bends = []
        heading = self.heading
        distance = 0.0
        for a, b in legs(start, path):
            onward = bearing(a, b)
            bends.append(Bend(distance, 0 if heading is None else turn_between(heading, onward)))
            heading = onward
            distance += math.dist(a, b)
        return bends

    def check(self, mount: Combatant, path: Path, bends: Sequence[Bend]) -> None:
        """[stopping, turning]"""
        whole = length(mount.at, path)
        if whole < self.least - _SHORT:
            text = f"{mount.name} is galloping, and needs {meters(self.least)} to pull up"
            raise Blocked(f"{text}. Ride at least that far, or wait.", "stopping", (mount.at, *path)[-1])
        pace = self.pace(whole)
        for index, (at, bend) in enumerate(zip((mount.at, *path), bends, strict=False)):
            allowed = self.allowance(pace, bends[:index], bend.distance)
            if bend.angle > allowed + _GIVE:
                where = f"at {coordinates(at)}" if index else "from the heading"
                raise Blocked(self._too_sharp(mount, pace, bend, allowed, where), "turning", at)

    def _too_sharp(self, mount: Combatant, pace: str, bend: Bend, allowed: float, where: str) -> str:
        by_momentum = bend.distance < self.rules.stretch and self.limit(self.last) <= self.limit(pace)
        limit = self.limit(self.last if by_momentum else pace)
        used = limit - allowed
        text = f"The bend {where} is {bend.angle:.0f}°"
        if used >= 1:
            text += f", on top of {used:.0f}° just before it"
        text += f". Coming from a {self.last}" if by_momentum else f". At a {pace}"
        text += f", {mount.name} can turn {limit:g}° in {meters(self.rules.stretch)}: turn wider"
        slower = [up_to for name, up_to in self.paces if self.limit(name) >= bend.angle + used]
        if slower and slower[-1] and not by_momentum:
            text += f", or keep the ride within {meters(math.floor(slower[-1] * 10) / 10)}"
        return f"{text}."
