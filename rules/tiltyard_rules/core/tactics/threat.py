"""What one fighter could do to another on its next turn, and from how far."""

import math
from cmath import phase
from functools import lru_cache

from msgspec import Struct

from .matchups import Blow, edge_on_the_hurried, matchup
from .profiles import Profile, edge
from .trials import Setting

FADE = 3  # meters beyond its span over which a threat falls away
_FLANK = Setting(arc="flank")
_JUST_BEYOND = 0.3  # the share of it that counts there
_CLOSE_BY = 0.25  # how much less of it counts at the end of its span than beside the enemy
_WALLED = 0.3  # the share that counts of a blow from behind a wall
_WHEELING = 0.8  # stretches that a mount needs for each further bend of all that its pace allows


class Threat(Struct, frozen=True):
    """One sort of attack by one enemy."""

    blow: Blow
    worth: float
    hurried: float  # its worth against one who has spent the turn on speed
    least: float  # from center to center: a charge needs a run-up
    span: float
    arc: float = math.pi  # radians to either side in which it needs no wheel
    wheeling: float = 0  # meters of its span that each radian more uses up

    def reaches(self, line: complex) -> float:
        """From 1 beside the enemy, down to 0. The line is from the enemy, with its heading along the real axis."""
        distance = abs(line)
        if distance < self.least:
            return 0
        if self.wheeling and (askew := abs(phase(line)) - self.arc) > 0:
            distance += askew * self.wheeling
        if distance <= self.span:
            return 1 - _CLOSE_BY * distance / self.span
        beyond = distance - self.span
        return _JUST_BEYOND * (1 - beyond / FADE) if beyond < FADE else 0


class Arsenal(Struct, frozen=True, eq=False):
    """All of one enemy's threats. It is equal only to itself, so it is a quick key."""

    threats: list[Threat]
    span: float  # the longest of theirs


@lru_cache(maxsize=16_384)
def from_afar(by: Profile, target: Profile, to_unhorse: bool) -> Arsenal:
    blow = matchup(by, target, to_unhorse)["shot"]
    hurried = blow.worth * edge_on_the_hurried(by.unhurt, blow.arm, target.unhurt)
    span = by.radius + target.radius + blow.arm.reach
    return Arsenal([Threat(blow, blow.worth, hurried, least=0, span=span)], span)


@lru_cache(maxsize=32_768)
def in_melee(by: Profile, target: Profile, to_unhorse: bool, pace: str, is_walled_off: bool) -> Arsenal | None:
    """By one whose last turn had this pace. None if it has no blow or charge to make."""
    book = by.game.book
    stretch = book.riding.stretch
    bend = math.radians(min(180, by.unhurt.gaits.limit(pace)))
    threats = []
    for sort, blow in matchup(by, target, to_unhorse).items():
        if sort == "shot":
            continue
        arc = bend
        wheeling = _WHEELING * stretch / bend if 0 < bend < math.pi else 0
        if sort == "charge" and (run_up := by.run_up_pace(blow.arm)):
            if pace != run_up:
                continue
            arc = math.radians(by.game.ruleset.style.charge_arc(book))
            wheeling = math.inf
        reach = by.radius + target.radius + blow.arm.reach
        least = 0 if sort == "blow" else reach + stretch / 2
        worth = _WALLED * blow.worth if is_walled_off else blow.worth
        if sort == "blow" and target.mount:  # [facing] a step will take it round the mount
            worth *= edge(by.unhurt, blow.arm, _FLANK)
        hurried = worth * edge_on_the_hurried(by.unhurt, blow.arm, target.unhurt)
        threats.append(Threat(blow, worth, hurried, least, reach + by.step, arc, wheeling))
    return Arsenal(threats, max([threat.span for threat in threats])) if threats else None
