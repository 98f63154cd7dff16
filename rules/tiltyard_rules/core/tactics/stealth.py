"""[notice, noise] For one whose enemies suspect nothing: the chance of being noticed, and the quiet ways to them."""

import math
from collections.abc import Iterator
from functools import cached_property

from ..geometry.plane import ahead, bearing, length, shortened
from ..riding.noticing import Notice, Watch, noise_of, notice_roll
from ..routing.way import Way
from ..sight.passages import steps_along
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .foe import Foe
from .profiles import Profile
from .ways import Ways

_ASIDE = (35, -35, 70, -70)  # degrees from the road, to keep out of a light or a sentry's sight
_LEAST_GAIN = 0.25  # of a step, that a step aside must bring it nearer
_CLOSE_SHOT = 18  # meters: an archer who loosed from farther would rouse the enemy before its friends were up
_SPARE = 0.05  # meters


def quiet_step(me: Profile) -> float:
    """The meters of its slowest pace."""
    return next((pace.up_to for pace in me.gaits.paces if pace.up_to), 0)


def _best_gap(me: Profile, mark: Foe, shoots: bool) -> float:
    """The farthest from which its attack is at its best."""
    if shoots and "shot" in mark.ours:
        return min(_CLOSE_SHOT, mark.ours["shot"].arm.reach / 2)
    return mark.ours["blow"].arm.reach if "blow" in mark.ours else me.step


class Stealth:
    def __init__(
        self, encounter: Encounter, actor: Combatant, me: Profile, ways: Ways, mark: Foe, shoots: bool
    ) -> None:
        """`mark` is the enemy whom it would creep up on."""
        self._encounter = encounter
        self._actor = actor
        self._me = me
        self._ways = ways
        self.mark = mark
        self._chances: dict[Way, float] = {}
        self._near = mark.touching + _best_gap(me, mark, shoots) - _SPARE

    def chance(self, way: Way) -> float:
        """That anyone in sight notices it on a way."""
        if way not in self._chances:
            actor = self._actor
            altitude = way.altitudes[-1] if way.altitudes else actor.altitude
            steps = steps_along(actor.at, way.path, actor.heading, lambda _: altitude)
            noise = noise_of(self._encounter.book, self._ways.pace(way)) if way.path else 0
            notices = Watch(self._encounter, actor).along(steps, noise)
            self._chances[way] = 1 - math.prod([1 - self._chance_of(notice) for notice in notices])
        return self._chances[way]

    def chance_heard(self, way: Way, struck: str | None) -> float:
        """That anyone else in sight hears a blow at the end of a way."""
        encounter = self._encounter
        unwary = [one for one in encounter.combatants.values() if one.fighting and not one.alert and one.id != struck]
        near = [one for one in unwary if math.dist(one.at, way.at) <= encounter.book.sight.blow_noise]
        return 1 - math.prod([1 - self._chance_to_notice(one) for one in near if self._actor.opposes(one)])

    def _chance_of(self, notice: Notice) -> float:
        return 1 if notice.certain else self._chance_to_notice(self._encounter[notice.by])

    def _chance_to_notice(self, watcher: Combatant) -> float:
        chances = notice_roll(self._encounter, watcher).chances()
        return sum([chance for result, chance in chances.items() if result > 0])

    @cached_property
    def unavoidable(self) -> float:
        """The least chance with which it can get on. Only what is above this counts, or it would never go."""
        if self.is_placed:
            return self.chance(self._ways.here)
        return min(map(self.chance, self.quiet_ways), default=1)

    def can_get_nearer_than(self, way: Way) -> bool:
        """To some purpose, and with no chance of being noticed."""
        is_far = math.dist(way.at, self.mark.one.at) > self._near + 2 * _SPARE
        return is_far and not self.is_placed and not self.unavoidable

    @cached_property
    def is_placed(self) -> bool:
        """Whether it has no need to get any nearer."""
        return self.mark.distance <= self._near + 2 * _SPARE and not self._encounter.walled(self._actor, self.mark.one)

    @cached_property
    def quiet_ways(self) -> list[Way]:
        """Toward its mark at each pace but the fastest, and to either side of that."""
        return [] if self.is_placed else [way for way in self._toward_the_mark() if way and way.path]

    def _toward_the_mark(self) -> Iterator[Way | None]:
        start = self._actor.at
        place = self.mark.one.at
        road = self._ways.road_to(place)
        if road is None or not road.path:
            return
        last_leg = math.dist((start, *road.path)[-2], place)
        short_of_it = min(self._near, max(last_leg, self.mark.touching + _SPARE))
        path = shortened(start, road.path, length(start, road.path) - short_of_it)
        for pace in self._me.gaits.paces[:-1]:
            if pace.up_to:
                yield self._ways.along(path, pace.up_to)
        step = min(quiet_step(self._me) - _SPARE, length(start, path))
        for turn in _ASIDE if len(road.path) == 1 else ():
            end = ahead(start, bearing(start, place) + turn, step)
            if math.dist(end, place) <= self.mark.distance - _LEAST_GAIN * step:
                yield self._ways.straight(end)
