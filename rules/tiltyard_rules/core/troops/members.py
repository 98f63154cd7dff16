"""[troop-turn] What one member makes of its troop's order."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from attrs import evolve

from ..basics.budget import OverWork, Share
from ..basics.values import Illegal, Path, Point, Scalar
from ..engine.plan import Maneuver
from ..geometry.heights import last_given
from ..geometry.plane import SLACK, ahead, bearing, distance_to_leg, legs
from ..maneuvers.planning import Planned, check_ready, plan, taking, turn_of
from ..maneuvers.routing import best_way
from ..riding.collision import can_stop
from ..riding.gaits import Gaits
from ..riding.wind import spur_objection, spurred
from ..sight.knowledge import within_sight
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from .front import Front, way_fields_of
from .ways import paths_to

_SPARE = 0.05  # meters within its reach at which a member stops
_ANGLES = (0, 35, -35)  # degrees round its target, for when a comrade stands in the best place
_MOST_SEARCHING = 30_000  # work on the ways of charges that must curve, for the whole troop
_MOST_CHARGED = 4  # of those who have been attacked equally often, how many a rider tries for


def weapon_for(encounter: Encounter, member: Combatant, maneuver: Maneuver, named: str | None) -> str | None:
    """The one that was named, or else its first that will do. Raises `Illegal` if it cannot do this at all."""
    check_ready(encounter, member, maneuver)
    if maneuver.arm is None:
        return None
    refusals = []
    for weapon in sorted(maneuver.weapons(encounter, member), key=lambda weapon: weapon != named):
        try:
            maneuver.arm(encounter, member, weapon)
        except Illegal as why:
            refusals.append(why)
        else:
            return weapon
    raise refusals[0] if refusals else Illegal(f"{member.name} has nothing to do that with.", "troop-turn")


def melee_reach(encounter: Encounter, maneuver: str, weapon: str | None) -> float | None:
    """None for what is done from afar."""
    if maneuver == "mount":
        return encounter.book.field_rules.mounting_reach
    arm = encounter.book.arms[weapon] if weapon else None
    return arm.reach if arm and arm.use != "bow" else None


def going_to(encounter: Encounter, member: Combatant, place: Point, front: Front, order: Intent) -> Planned:
    """Only a move, as far as it could go with the order's maneuver. With no way at all, it waits."""
    extra = _without_vain_spurs(encounter, member, way_fields_of(encounter, order))
    ground = spurred(encounter, member) if extra.get("spur") else encounter
    altitude = last_given(front.altitudes)
    if altitude is not None and altitude != member.altitude:
        with suppress(Illegal):
            return plan(encounter, Intent(member.id, "move", extra=extra, to=place, altitudes=(altitude,)))
    for path in paths_to(within_sight(ground, member), member, place, front, order.maneuver):
        with suppress(Illegal):
            return plan(encounter, Intent(member.id, "move", path=path, extra=extra))
    return plan(encounter, Intent(member.id, "wait"))


def _without_vain_spurs(encounter: Encounter, member: Combatant, extra: dict[str, Scalar]) -> dict[str, Scalar]:
    """[spur] One who cannot spur keeps up as best it can."""
    if extra.get("spur") and spur_objection(encounter, member):
        return {name: value for name, value in extra.items() if name != "spur"}
    return extra


class Orders:
    """Gives one order to each member in turn, and shares out its targets."""

    def __init__(self, encounter: Encounter, order: Intent, marks: Sequence[Combatant]) -> None:
        self.refusals: list[Illegal] = []
        self.obeyed = 0
        self._order = order
        self._maneuver = encounter.ruleset.maneuvers[order.maneuver]
        self._marks = marks
        self._aimed_at = Counter[str]()
        self._work_left = [_MOST_SEARCHING]

    def carried_out(self, encounter: Encounter, member: Combatant, going: Planned) -> Planned:
        """The order itself, at the end of the way that the member is `going` or near it; or else only that way."""
        if self._order.maneuver == "move" or (self._order.maneuver == "rally" and self.obeyed):
            return going
        try:
            weapon = weapon_for(encounter, member, self._maneuver, self._order.weapon)
        except Illegal as why:
            self.refusals.append(why)
            return going
        extra = {name: value for name, value in self._order.extra.items() if name in self._maneuver.fields}
        extra = _without_vain_spurs(encounter, member, extra)
        own = evolve(going.intent, maneuver=self._order.maneuver, weapon=weapon, extra=extra)
        done = self._at_a_mark(encounter, member, own) if self._marks else self._first_legal(encounter, [own])
        if done is None:
            return going
        self.obeyed += 1
        if done.intent.target:
            self._aimed_at[done.intent.target] += 1
        return done

    def _at_a_mark(self, encounter: Encounter, member: Combatant, own: Intent) -> Planned | None:
        """[troop-attack] The nearest that it can, of those who have been attacked least."""
        end = own.path[-1] if own.path else member.at
        marks = sorted(self._marks, key=lambda mark: (self._aimed_at[mark.id], math.dist(end, mark.at)))
        if own.maneuver == "mount":
            marks = [mark for mark in marks if not self._aimed_at[mark.id]]
        reach = melee_reach(encounter, own.maneuver, own.weapon)
        known = within_sight(encounter, member)
        for _, equals in groupby(marks, key=lambda mark: self._aimed_at[mark.id]):
            if reach is None:
                done = self._from_afar(encounter, own, equals)
            elif self._maneuver.charge:
                done = self._first_legal(encounter, _charges(known, member, own, equals, reach, self._work_left))
            else:
                done = self._first_legal(encounter, _blows(known, member, own, equals, reach))
            if done:
                return done
        return None

    def _from_afar(self, encounter: Encounter, own: Intent, marks: Iterable[Combatant]) -> Planned | None:
        for mark in marks:
            if done := self._first_legal(encounter, [evolve(own, target=mark.id)]):
                return done
            if self.refusals[-1].rule == "footprint":  # out of range, and the rest are farther
                break
        return None

    def _first_legal(self, encounter: Encounter, intents: Iterable[Intent]) -> Planned | None:
        for intent in intents:
            try:
                return plan(encounter, intent)
            except Illegal as why:
                self.refusals.append(why)
        return None


def _span(encounter: Encounter, member: Combatant, mark: Combatant, reach: float) -> float:
    return encounter.radius(member) + encounter.radius(mark) + reach


def _spots_by(encounter: Encounter, member: Combatant, mark: Combatant, near: Point, reach: float) -> Iterator[Point]:
    """Free places that have the mark just in reach, on the side that is `near` some place."""
    span = _span(encounter, member, mark, reach) - _SPARE
    spots = (ahead(mark.at, bearing(mark.at, near) + angle, span) for angle in _ANGLES)
    return (spot for spot in spots if can_stop(encounter, member, spot))


def _blows(
    encounter: Encounter, member: Combatant, own: Intent, marks: Iterable[Combatant], reach: float
) -> Iterator[Intent]:
    """From its place, or from a step out of it."""
    end = own.path[-1] if own.path else member.at
    lunge = encounter.book.troops.troop_lunge
    for mark in marks:
        short = math.dist(end, mark.at) - _span(encounter, member, mark, reach)
        if short <= SLACK:
            yield evolve(own, target=mark.id)
        elif short <= lunge:
            for spot in _spots_by(encounter, member, mark, end, reach):
                yield evolve(own, target=mark.id, path=(*own.path[:-1], spot))


def _charges(
    encounter: Encounter, member: Combatant, own: Intent, marks: Iterable[Combatant], reach: float, work_left: list[int]
) -> Iterator[Intent]:
    """On its way to its place, or straight at a mark. Only if neither will do is a way searched for."""
    most = Gaits(encounter, member).most
    in_range = (mark for mark in marks if encounter.gap(member, mark) <= most + reach)
    nearest = list(islice(in_range, _MOST_CHARGED))
    for mark in nearest:
        if _passes(member.at, own.path, mark.at, _span(encounter, member, mark, reach)):
            yield evolve(own, target=mark.id)
    for mark in nearest:
        for spot in _spots_by(encounter, member, mark, member.at, reach):
            yield evolve(own, target=mark.id, path=(spot,), altitudes=())
    if nearest and work_left[0] > 0 and (found := _searched(encounter, own, nearest[0], work_left)):
        yield found


def _searched(encounter: Encounter, own: Intent, mark: Combatant, work_left: list[int]) -> Intent | None:
    unsteered = evolve(own, target=mark.id, path=(), altitudes=())
    with suppress(Illegal, OverWork), Share(work_left):
        way = best_way(*turn_of(encounter, unsteered), None)
        return taking(unsteered, way) if way else None
    return None


def _passes(start: Point, path: Path, place: Point, span: float) -> bool:
    return any(distance_to_leg(place, *leg) <= span for leg in legs(start, path))
