"""The threat map: what the enemy could do to one fighter before its next turn, by where it ends this one."""

import math
from cmath import phase, rect
from collections.abc import Iterator
from typing import NamedTuple

from ..basics.budget import spend
from ..basics.values import Point
from ..riding.ground import shelter_from
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .foe import Foe
from .matchups import Blow
from .profiles import Profile, edge, edge_on_the_hurried
from .trials import Setting

_FLANK = Setting(arc="flank")
_SHELTERED = Setting(sheltered=True)
_FADE = 3  # meters beyond its span over which a threat falls away
_JUST_BEYOND = 0.3  # the share of it that counts there
_CLOSE_BY = 0.25  # how much less of it counts at the end of its span than beside the enemy
_AT_HAND = 3  # meters within which one target is as near as another
_USUAL_REACH = 2  # meters
_WALLED = 0.3  # the share that counts of a blow from behind a wall
_HEAD_HIGH = 1.5  # meters that a blow reaches above its weapon's length
_WHEELING = 0.8  # stretches that a mount needs for each further bend of all that its pace allows


class Threat(NamedTuple):
    """One sort of attack by one enemy. Places are complex numbers, so that an angle is the phase of a quotient."""

    foe: Foe
    blow: Blow
    worth: float
    share: float  # of its attention, wherever one stands
    rivals: float  # the pull of the friends whom it could strike instead
    hurried: float  # what it is multiplied by against one who has spent the turn on speed
    at: complex
    least: float  # from center to center: a charge needs a run-up
    span: float
    facing: complex
    arc: float  # radians to either side in which it needs no wheel
    wheeling: float  # meters of its span that each radian more uses up

    def chosen(self, place: complex) -> float:
        """About the chance that it picks whoever is there. The nearer someone is, the likelier."""
        if not self.rivals:
            return self.share
        pull = _pull(place - self.at)
        return self.share * pull / (pull + self.rivals)

    def reaches(self, place: complex) -> float:
        """From 1 beside the enemy, down to 0."""
        line = place - self.at
        distance = abs(line)
        if not self.least <= distance <= self.span + _FADE:
            return 0
        if self.wheeling and (askew := abs(phase(line / self.facing)) - self.arc) > 0:
            distance += askew * self.wheeling
        if distance <= self.span:
            return 1 - _CLOSE_BY * distance / self.span
        return max(0, _JUST_BEYOND * (1 - (distance - self.span) / _FADE))


class Threats:
    def __init__(
        self, encounter: Encounter, actor: Combatant, me: Profile, foes: list[Foe], friends: list[Combatant]
    ) -> None:
        spend(8 * len(foes))
        self._encounter = encounter
        self._actor = actor
        self._me = me
        self._cover: dict[tuple[str, Point], float] = {}
        self._friends = [complex(*one.at) for one in friends]
        standing = [foe for foe in foes if foe.one.alert and not (foe.one.prone or foe.one.routed)]
        self.melee = [threats for foe in standing if (threats := list(self._in_melee(foe)))]  # for each enemy
        self.shots = [self._from_afar(foe) for foe in standing if "shot" in foe.theirs and foe.profile.is_archer]

    def blows_at(self, place: Point, altitude: float = 0, hurried: bool = False) -> float:
        """The worth of the blows and charges that could come there. Each enemy makes its best."""
        spend(2 * len(self.melee))
        there = complex(*place)
        total = 0.0
        for threats in self.melee:
            worst = 0.0
            for threat in threats:
                if reaches := threat.reaches(there):
                    worth = reaches * threat.chosen(there) * threat.worth * (threat.hurried if hurried else 1)
                    if worth > worst and not (altitude and _is_above(altitude, threat)):
                        worst = worth
            total += worst
        return total

    def shots_at(self, place: Point, hurried: bool = False, looks_for_cover: bool = False) -> float:
        """The same for shots. To look for cover costs a look at the scenery."""
        there = complex(*place)
        total = 0.0
        for threat in self.shots:
            if abs(there - threat.at) <= threat.span:
                worth = threat.share * threat.worth * (threat.hurried if hurried else 1)
                total += worth * self._past_cover(threat, place) if looks_for_cover else worth
        return total

    def likeliest_at(self, place: Point) -> tuple[Threat | None, float]:
        """The blow or charge that is most to be expected there, and about the chance that it comes."""
        there = complex(*place)
        likeliest = None
        most = 0.0
        for threats in self.melee:
            for threat in threats:
                comes = threat.chosen(there) * threat.reaches(there)
                if comes and (likeliest is None or comes * threat.worth > most * likeliest.worth):
                    likeliest = threat
                    most = comes
        return likeliest, most

    def _past_cover(self, threat: Threat, place: Point) -> float:
        key = threat.foe.one.id, place
        if key not in self._cover:
            self._cover[key] = self._look_for_cover(threat, place)
        return self._cover[key]

    def _look_for_cover(self, threat: Threat, place: Point) -> float:
        archer = threat.foe.one
        there = self._actor.placed(place, 0)
        if self._encounter.walled(archer, there):
            return 0
        if shelter_from(self._encounter, archer.at, there).levels:
            return edge(threat.foe.profile, threat.blow.arm, _SHELTERED)
        return 1

    def _from_afar(self, foe: Foe) -> Threat:
        blow = foe.theirs["shot"]
        return Threat(
            foe=foe,
            blow=blow,
            worth=blow.worth,
            share=1 / (1 + len(self._friends)),
            rivals=0,
            hurried=edge_on_the_hurried(foe.profile, blow.arm, self._me),
            at=complex(*foe.one.at),
            least=0,
            span=foe.touching + blow.arm.reach,
            facing=1,
            arc=math.pi,
            wheeling=0,
        )

    def _in_melee(self, foe: Foe) -> Iterator[Threat]:
        enemy = foe.one
        their = foe.profile
        if their.is_archer and "shot" in foe.theirs:
            return
        encounter = self._encounter
        stretch = encounter.book.riding.stretch
        at = complex(*enemy.at)
        facing = rect(1, math.radians(enemy.heading))
        bend = math.radians(min(180, their.gaits.limit(enemy.pace)))
        in_reach = their.step + foe.touching + _USUAL_REACH
        rivals = sum([_pull(friend - at) for friend in self._friends if abs(friend - at) < in_reach])
        share = _WALLED if encounter.field.walls and encounter.walled(enemy, self._actor) else 1
        for sort, blow in foe.theirs.items():
            arc = bend
            wheeling = _WHEELING * stretch / bend if 0 < bend < math.pi else 0
            if sort == "charge" and their.run_up_pace(blow.arm):
                if enemy.pace != their.run_up_pace(blow.arm):
                    continue
                arc = math.radians(encounter.ruleset.style.charge_arc(encounter.book))
                wheeling = math.inf
            if sort != "shot":
                reach = foe.touching + blow.arm.reach
                least = 0 if sort == "blow" else reach + stretch / 2
                hurried = edge_on_the_hurried(foe.profile, blow.arm, self._me)
                worth = blow.worth
                if sort == "blow" and self._actor.rides:  # [facing] a step will take it round the mount
                    worth *= edge(their, blow.arm, _FLANK)
                span = reach + their.step
                yield Threat(foe, blow, worth, share, rivals, hurried, at, least, span, facing, arc, wheeling)


def _pull(line: complex) -> float:
    return 1 / max(_AT_HAND, abs(line)) ** 2


def _is_above(altitude: float, threat: Threat) -> bool:
    return altitude > threat.blow.arm.reach + _HEAD_HIGH and not threat.foe.one.altitude
