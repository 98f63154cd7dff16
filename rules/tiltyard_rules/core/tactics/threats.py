"""The threat map: what the enemy could do to one fighter before its next turn, by where it ends this one."""

import math
from cmath import rect
from functools import lru_cache

from msgspec import Struct

from ..basics.budget import spend
from ..basics.values import Point
from ..riding.ground import shelter_from
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .foe import Foe, Friend
from .matchups import Blow, matchup
from .profiles import Profile, edge
from .threat import FADE, Arsenal, Threat, from_afar, in_melee
from .trials import Setting

_SHELTERED = Setting(sheltered=True)
_AT_HAND = 2  # meters within which one target is as near as another
_NEARNESS = 6  # the power of its distance by which a target is less likely to be picked
_HEAD_HIGH = 1.5  # meters that a blow reaches above its weapon's length


class Attacker(Struct, frozen=True):
    """An enemy with its threats. Places are complex numbers, so that an angle is the phase of a quotient."""

    foe: Foe
    at: complex
    facing: complex
    threats: list[Threat]
    farthest: float
    rivals: float  # the pull of the friends whom it could attack instead
    instead: float  # the worth of its attack on the nearest of them

    def picks(self, distance: float) -> float:
        """About the chance that it goes for whoever is so far off."""
        if not self.rivals:
            return 1
        pull = _pull(distance)
        return pull / (pull + self.rivals)


class Exposure(Struct, frozen=True):
    """What ending a turn at some place lays one open to."""

    whole: float = 0
    invited: float = 0  # the part of it from enemies who could attack no one else
    shared: float = 0  # and from the others
    drawn_off: float = 0  # what those would otherwise have done to a friend


_Attack = tuple[float, Attacker, Threat]  # with the chance that it comes


class Threats:
    def __init__(
        self, encounter: Encounter, actor: Combatant, me: Profile, foes: list[Foe], friends: list[Friend]
    ) -> None:
        spend(8 * len(foes))
        self._encounter = encounter
        self._actor = actor
        self._me = me
        self._friends = friends
        self._cover: dict[tuple[str, Point], float] = {}
        self._blows: dict[tuple[Point, float, bool], Exposure] = {}
        self._shots: dict[tuple[Point, bool, bool], Exposure] = {}
        self.melee: list[Attacker] = []
        self.archers: list[Attacker] = []
        for foe in foes:
            enemy = foe.one
            if enemy.prone or enemy.routed or not enemy.alert:
                continue
            if foe.profile.is_archer and "shot" in foe.theirs:
                self.archers.append(self._attacker(foe, from_afar(foe.profile, me, foe.jousts)))
            elif blows := in_melee(foe.profile, me, foe.jousts, enemy.pace, self._is_walled_off(foe)):
                self.melee.append(self._attacker(foe, blows))

    def blows_at(self, place: Point, altitude: float = 0, hurried: bool = False) -> Exposure:
        """The blows and charges that could come there. Each enemy makes its best."""
        key = place, altitude, hurried
        exposure = self._blows.get(key)
        if exposure is None:
            exposure = self._blows[key] = _exposure(self._blows_coming(place, altitude), hurried)
        return exposure

    def _blows_coming(self, place: Point, altitude: float) -> list[_Attack]:
        spend(2 * len(self.melee))
        there = complex(*place)
        attacks = []
        for attacker in self.melee:
            distance = abs(there - attacker.at)
            if distance > attacker.farthest:
                continue
            line = (there - attacker.at) / attacker.facing
            worst = attacker.threats[0]
            comes = 0.0
            for threat in attacker.threats:
                reaches = 0 if altitude and _is_above(altitude, attacker, threat) else threat.reaches(line)
                if reaches * threat.worth > comes * worst.worth:
                    worst = threat
                    comes = reaches
            if comes:
                attacks.append((comes * attacker.picks(distance), attacker, worst))
        return attacks

    def shots_at(self, place: Point, hurried: bool = False, looks_for_cover: bool = False) -> Exposure:
        """The same for shots. To look for cover costs a look at the scenery."""
        key = place, hurried, looks_for_cover
        exposure = self._shots.get(key)
        if exposure is None:
            exposure = self._shots[key] = _exposure(self._shots_coming(place, looks_for_cover), hurried)
        return exposure

    def _shots_coming(self, place: Point, looks_for_cover: bool) -> list[_Attack]:
        there = complex(*place)
        attacks = []
        for archer in self.archers:
            [threat] = archer.threats
            if (distance := abs(there - archer.at)) <= threat.span:
                past_cover = self._past_cover(archer, place) if looks_for_cover else 1
                attacks.append((archer.picks(distance) * past_cover, archer, threat))
        return attacks

    def likeliest_at(self, place: Point) -> tuple[Foe, Blow, float] | None:
        """The blow or charge that is most to be expected there, and about the chance that it comes."""
        attacks = self._blows_coming(place, altitude=0)
        if not attacks:
            return None
        comes, attacker, threat = max(attacks, key=_harm)
        return attacker.foe, threat.blow, comes

    def _past_cover(self, archer: Attacker, place: Point) -> float:
        key = archer.foe.one.id, place
        if key not in self._cover:
            self._cover[key] = self._look_for_cover(archer.foe, place)
        return self._cover[key]

    def _look_for_cover(self, archer: Foe, place: Point) -> float:
        there = self._actor.placed(place, 0)
        if self._encounter.walled(archer.one, there):
            return 0
        if shelter_from(self._encounter, archer.at, there).levels:
            return edge(archer.profile.unhurt, archer.theirs["shot"].arm, _SHELTERED)
        return 1

    def _attacker(self, foe: Foe, arsenal: Arsenal) -> Attacker:
        rivals = instead = 0.0
        nearest = None
        least = arsenal.span
        for friend, distance in zip(self._friends, foe.to_friends, strict=True):
            if distance < arsenal.span:
                rivals += _pull(distance)
                if distance < least:
                    nearest = friend
                    least = distance
        if nearest:
            instead = nearest.worth * _best_of(arsenal, foe.profile, nearest.profile)
        facing = rect(1, math.radians(foe.one.heading))
        return Attacker(foe, complex(*foe.at), facing, arsenal.threats, arsenal.span + FADE, rivals, instead)

    def _is_walled_off(self, foe: Foe) -> bool:
        """Only one who could otherwise get at the actor on this turn or the next is worth the look."""
        is_near = foe.distance < foe.profile.step + self._me.most
        return is_near and bool(self._encounter.field.walls) and self._encounter.walled(foe.one, self._actor)


def _exposure(attacks: list[_Attack], hurried: bool) -> Exposure:
    """One who has used its defense on one attack is as open to the next as if it had hurried."""
    invited = shared = drawn_off = 0.0
    on_guard = 0.0 if hurried else 1.0
    for chance, attacker, threat in attacks:
        harm = chance * (on_guard * threat.worth + (1 - on_guard) * threat.hurried)
        on_guard *= 1 - chance
        if attacker.rivals:
            shared += harm
            drawn_off += chance * attacker.instead
        else:
            invited += harm
    return Exposure(invited + shared, invited, shared, drawn_off)


def _harm(attack: _Attack) -> float:
    chance, _, threat = attack
    return chance * threat.worth


@lru_cache(maxsize=32_768)
def _best_of(arsenal: Arsenal, by: Profile, other: Profile) -> float:
    """The worth of the same sorts of attack on someone else."""
    blows = matchup(by, other, False)
    sorts = [threat.blow.arm.sort for threat in arsenal.threats]
    return max([blows[sort].worth for sort in sorts if sort in blows], default=0)


def _pull(distance: float) -> float:
    return 1 / (distance if distance > _AT_HAND else _AT_HAND) ** _NEARNESS


def _is_above(altitude: float, attacker: Attacker, threat: Threat) -> bool:
    return altitude > threat.blow.arm.reach + _HEAD_HIGH and not attacker.foe.one.altitude
