"""The threat map: what the enemy could do to one fighter before its next turn, by where it ends this one."""

import math
from cmath import phase, rect

from msgspec import Struct

from ..basics.budget import spend
from ..basics.values import Point
from ..riding.ground import shelter_from
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .foe import Foe, Friend
from .matchups import Blow, edge_on_the_hurried, matchup
from .profiles import Profile, edge
from .style import Sort
from .trials import Setting

_FLANK = Setting(arc="flank")
_SHELTERED = Setting(sheltered=True)
_FADE = 3  # meters beyond its span over which a threat falls away
_JUST_BEYOND = 0.3  # the share of it that counts there
_CLOSE_BY = 0.25  # how much less of it counts at the end of its span than beside the enemy
_AT_HAND = 2  # meters within which one target is as near as another
_NEARNESS = 8  # the power of its distance by which a target is less likely to be picked
_WALLED = 0.3  # the share that counts of a blow from behind a wall
_HEAD_HIGH = 1.5  # meters that a blow reaches above its weapon's length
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
        if not self.least <= distance <= self.span + _FADE:
            return 0
        if self.wheeling and (askew := abs(phase(line)) - self.arc) > 0:
            distance += askew * self.wheeling
        if distance <= self.span:
            return 1 - _CLOSE_BY * distance / self.span
        return max(0, _JUST_BEYOND * (1 - (distance - self.span) / _FADE))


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
        pull = _pull(distance)
        return pull / (pull + self.rivals)


class _Attack(Struct, frozen=True):
    chance: float  # that it comes
    by: Attacker
    threat: Threat


class Exposure(Struct, frozen=True):
    """What ending a turn at some place lays one open to."""

    invited: float = 0  # from enemies who could attack no one else
    shared: float = 0  # from the others
    drawn_off: float = 0  # what those would otherwise have done to a friend

    @property
    def whole(self) -> float:
        return self.invited + self.shared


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
        self.melee: list[Attacker] = []
        self.archers: list[Attacker] = []
        for foe in foes:
            enemy = foe.one
            if enemy.prone or enemy.routed or not enemy.alert:
                continue
            if foe.profile.is_archer and "shot" in foe.theirs:
                self.archers.append(self._attacker(foe, [self._shot(foe)]))
            elif threats := self._in_melee(foe):
                self.melee.append(self._attacker(foe, threats))

    def blows_at(self, place: Point, altitude: float = 0, hurried: bool = False) -> Exposure:
        """The blows and charges that could come there. Each enemy makes its best."""
        key = place, altitude, hurried
        if key not in self._blows:
            self._blows[key] = self._reckon_blows(complex(*place), altitude, hurried)
        return self._blows[key]

    def _reckon_blows(self, there: complex, altitude: float, hurried: bool) -> Exposure:
        spend(2 * len(self.melee))
        attacks = []
        for attacker in self.melee:
            line = (there - attacker.at) / attacker.facing
            if abs(line) > attacker.farthest:
                continue
            worst = attacker.threats[0]
            comes = 0.0
            for threat in attacker.threats:
                reaches = 0 if altitude and _is_above(altitude, attacker, threat) else threat.reaches(line)
                if reaches * threat.worth > comes * worst.worth:
                    worst = threat
                    comes = reaches
            attacks.append(_Attack(comes * attacker.picks(abs(line)), attacker, worst))
        return _exposure(attacks, hurried)

    def shots_at(self, place: Point, hurried: bool = False, looks_for_cover: bool = False) -> Exposure:
        """The same for shots. To look for cover costs a look at the scenery."""
        there = complex(*place)
        attacks = []
        for archer in self.archers:
            [threat] = archer.threats
            if (distance := abs(there - archer.at)) <= threat.span:
                past_cover = self._past_cover(archer, place) if looks_for_cover else 1
                attacks.append(_Attack(archer.picks(distance) * past_cover, archer, threat))
        return _exposure(attacks, hurried)

    def likeliest_at(self, place: Point) -> tuple[Foe, Blow, float] | None:
        """The blow or charge that is most to be expected there, and about the chance that it comes."""
        there = complex(*place)
        likeliest = None
        most = 0.0
        for attacker in self.melee:
            line = (there - attacker.at) / attacker.facing
            for threat in attacker.threats if abs(line) <= attacker.farthest else ():
                comes = threat.reaches(line) * attacker.picks(abs(line))
                if comes * threat.worth > most:
                    likeliest = attacker.foe, threat.blow, comes
                    most = comes * threat.worth
        return likeliest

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

    def _attacker(self, foe: Foe, threats: list[Threat]) -> Attacker:
        span = max([threat.span for threat in threats])
        rivals = instead = 0.0
        nearest = None
        least = span
        for friend in self._friends:
            if (distance := math.dist(friend.at, foe.at)) < span:
                rivals += _pull(distance)
                if distance < least:
                    nearest = friend
                    least = distance
        if nearest:
            blows = matchup(foe.profile, nearest.profile, False)
            instead = nearest.worth * max([blows[sort].worth for sort in _sorts(threats) if sort in blows], default=0)
        facing = rect(1, math.radians(foe.one.heading))
        return Attacker(foe, complex(*foe.at), facing, threats, span + _FADE, rivals, instead)

    def _shot(self, foe: Foe) -> Threat:
        blow = foe.theirs["shot"]
        hurried = edge_on_the_hurried(foe.profile.unhurt, blow.arm, self._me.unhurt)
        return Threat(blow, blow.worth, hurried * blow.worth, least=0, span=foe.touching + blow.arm.reach)

    def _in_melee(self, foe: Foe) -> list[Threat]:
        enemy = foe.one
        their = foe.profile.unhurt
        encounter = self._encounter
        stretch = encounter.book.riding.stretch
        bend = math.radians(min(180, their.gaits.limit(enemy.pace)))
        share = _WALLED if self._is_walled_off(foe) else 1
        threats = []
        for sort, blow in foe.theirs.items():
            if sort == "shot":
                continue
            arc = bend
            wheeling = _WHEELING * stretch / bend if 0 < bend < math.pi else 0
            if sort == "charge" and (run_up := their.run_up_pace(blow.arm)):
                if enemy.pace != run_up:
                    continue
                arc = math.radians(encounter.ruleset.style.charge_arc(encounter.book))
                wheeling = math.inf
            reach = foe.touching + blow.arm.reach
            least = 0 if sort == "blow" else reach + stretch / 2
            worth = share * blow.worth
            if sort == "blow" and self._me.mount:  # [facing] a step will take it round the mount
                worth *= edge(their, blow.arm, _FLANK)
            hurried = worth * edge_on_the_hurried(their, blow.arm, self._me.unhurt)
            threats.append(Threat(blow, worth, hurried, least, reach + foe.profile.step, arc, wheeling))
        return threats

    def _is_walled_off(self, foe: Foe) -> bool:
        """Only one who could otherwise get at the actor on this turn or the next is worth the look."""
        is_near = foe.distance < foe.profile.step + self._me.most
        return is_near and bool(self._encounter.field.walls) and self._encounter.walled(foe.one, self._actor)


def _exposure(attacks: list[_Attack], hurried: bool) -> Exposure:
    """One who has used its defense on one attack is as open to the next as if it had hurried."""
    invited = shared = drawn_off = 0.0
    on_guard = 0.0 if hurried else 1.0
    for attack in attacks:
        chance, attacker, threat = attack.chance, attack.by, attack.threat
        harm = chance * (on_guard * threat.worth + (1 - on_guard) * threat.hurried)
        on_guard *= 1 - chance
        if attacker.rivals:
            shared += harm
            drawn_off += chance * attacker.instead
        else:
            invited += harm
    return Exposure(invited, shared, drawn_off)


def _sorts(threats: list[Threat]) -> list[Sort]:
    return [threat.blow.arm.sort for threat in threats]


def _pull(distance: float) -> float:
    return 1 / max(_AT_HAND, distance) ** _NEARNESS


def _is_above(altitude: float, attacker: Attacker, threat: Threat) -> bool:
    return altitude > threat.blow.arm.reach + _HEAD_HIGH and not attacker.foe.one.altitude
