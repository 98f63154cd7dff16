"""[fog, glimpse, surprise] Bringing what each side sees, and remembers, up to date."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from ..basics.values import Point
from ..geometry.plane import SLACK, snapped
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import Exposure, Fate, LastSeen, Sightings, Step, Trail
from .lookout import Lookout, has_eyes, torch_of
from .passages import Passage
from .treading import trodden


class _Presence(NamedTuple):
    """All of a combatant that bears on who sees whom."""

    at: Point
    altitude: float
    side: str | None
    radius: float
    is_ridden: bool  # [crest] which makes its body taller
    torch: float
    dark_sight: float | None  # None if it sees nothing
    heading: float | None  # None if it sees all round

    @staticmethod
    def of(encounter: Encounter, one: Combatant) -> "_Presence":
        return _Presence(
            at=one.at,
            altitude=one.altitude,
            side=one.side,
            radius=encounter.radius(one),
            is_ridden=len(one.body.seats) > 1,
            torch=torch_of(one),
            dark_sight=one.dark_sight if has_eyes(one) else None,
            heading=None if one.alert else one.heading,
        )


def looked(before: Encounter, after: Encounter) -> Encounter:
    """`after` with its sightings up to date. Those of `before` were, so only what differs is looked at again."""
    sightings = after.sightings
    if not after.field.foggy:
        return after.having_seen(Sightings(explored=sightings.explored)) if sightings.seen else after
    exposed = tuple([one for one in sightings.exposed if one.id in after.combatants])
    now = after.having_seen(evolve(sightings, seen=_Recount(before, after).seen(), exposed=exposed))
    treads = sightings.trodden if after.progress.round else {}
    fresh = evolve(now.sightings, last_seen=_remembered(before, now), trodden=treads)
    if fresh == before.sightings:
        return after.having_seen(before.sightings)
    return after.having_seen(fresh)


class _Recount:
    def __init__(self, before: Encounter, after: Encounter) -> None:
        self._before = before
        self._after = after
        is_alike = before.field is after.field and before.book is after.book
        self._known = before.sightings.seen if is_alike else {}
        self._changed = {id for id in before.combatants.keys() | after.combatants.keys() if self._differs(id)}

    @cached_property
    def _then(self) -> Lookout:
        return Lookout(self._before)

    @cached_property
    def _now(self) -> Lookout:
        return Lookout(self._after)

    def _differs(self, id: str) -> bool:
        was = self._before.combatants.get(id)
        now = self._after.combatants.get(id)
        if was is None or now is None:
            return True
        return was is not now and _Presence.of(self._before, was) != _Presence.of(self._after, now)

    def seen(self) -> Mapping[str, tuple[str, ...]]:
        everyone = self._after.combatants
        eyes = eyes_by_side(everyone.values())
        if not self._changed and self._known.keys() == eyes.keys():
            return self._known
        bodies = [one for one in everyone.values() if not one.rides]
        afresh = self._changed | self._near_changed_torches(bodies)
        return {side: self._seen_by(side, watchers, bodies, afresh) for side, watchers in eyes.items()}

    def _near_changed_torches(self, bodies: Sequence[Combatant]) -> set[str]:
        sheets = [state.combatants.get(id) for state in (self._before, self._after) for id in self._changed]
        bearers = [one for one in sheets if one and torch_of(one)]
        return {one.id for bearer in bearers for one in bodies if math.dist(one.at, bearer.at) <= bearer.light + SLACK}

    def _seen_by(
        self, side: str, watchers: Sequence[Combatant], bodies: Sequence[Combatant], afresh: Collection[str]
    ) -> tuple[str, ...]:
        had_seen = set(self._known.get(side, ()))
        moved = [one for one in watchers if one.id in self._changed]
        earlier = (self._before.combatants.get(id) for id in sorted(self._changed))
        gone = [one for one in earlier if one and one.side == side and has_eyes(one)]

        def is_seen(body: Combatant) -> bool:
            if side not in self._known or body.id in afresh:
                return self._any_sees(watchers, body)
            if self._any_sees(moved, body):
                return True
            if body.id not in had_seen:
                return False
            return not any(self._then.sees(one, body) for one in gone) or self._any_sees(watchers, body)

        return tuple(sorted(id for body in bodies if body.side != side and is_seen(body) for id in body.body.seats))

    def _any_sees(self, watchers: Sequence[Combatant], body: Combatant) -> bool:
        return any(self._now.sees(one, body) for one in _nearest_first(watchers, body.at))


def eyes_by_side(everyone: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    """Every side is there, be it with no one."""
    eyes: dict[str, list[Combatant]] = {}
    for one in everyone:
        if one.side:
            watchers = eyes.setdefault(one.side, [])
            if has_eyes(one):
                watchers.append(one)
    return eyes


def _nearest_first(watchers: Sequence[Combatant], place: Point) -> Sequence[Combatant]:
    return sorted(watchers, key=lambda one: math.dist(one.body.at, place)) if len(watchers) > 1 else watchers


def side_sees(encounter: Encounter, everyone: Sequence[Combatant], watcher: Combatant, other: Combatant) -> bool:
    """By the lines between `everyone` as they now are, whatever the encounter has noted. The watcher is asked first."""
    lookout = Lookout(encounter, everyone)
    friends = [one for one in everyone if one.side == watcher.side and one is not watcher]
    return any(lookout.sees(one, other) for one in (watcher, *friends))


# Where enemies were last seen


def _in_sight(encounter: Encounter, side: str) -> set[str]:
    return {id for id in encounter.sightings.in_view.get(side, ()) if not encounter[id].hidden}


def _is_remembered(one: Combatant, side: str) -> bool:
    """A rider stands for its mount."""
    return one.side not in (None, side) and not one.rider and not one.hidden


def _remembered(before: Encounter, after: Encounter) -> dict[str, Mapping[str, LastSeen]]:
    """While the GM sets the field, no one is remembered."""
    if not after.progress.round:
        return {}
    memories: dict[str, Mapping[str, LastSeen]] = {}
    for side, in_view in after.sightings.in_view.items():
        assert side
        memory = dict(after.sightings.last_seen.get(side, {}))
        for id in sorted(before.sightings.in_view.get(side, frozenset()) - in_view):
            if _is_remembered(before[id], side):
                memory[id] = _last_seen(before[id], before[id].at, before.progress.round or 1)
        in_sight = _in_sight(after, side)
        memory = {
            id: memory[id]
            for id in sorted(memory)
            if id in after.combatants and id not in in_sight and after[id].side != side
        }
        if memory:
            memories[side] = memory
    return memories


def _last_seen(one: Combatant, at: Point, round: int) -> LastSeen:
    return LastSeen(one.name, snapped(at), round, fate_of(one), is_loose_mount=one.is_mount and not one.acts)


def fate_of(one: Combatant) -> Fate | None:
    if one.out:
        return "dead" if one.dead else "incapacitated"
    if one.withdrawn:
        return "yielded" if one.yielded else "escaped"
    return None


# A move


def steps_seen(encounter: Encounter, mover: Combatant, steps: Sequence[Step], side: str | None) -> frozenset[int]:
    """The places in `steps` at which a side sees the mover, if it is not hidden."""
    everywhere = range(len(steps))
    if side == mover.side or encounter.sightings.exposes(mover.id, side):
        return frozenset(everywhere)
    passage = Passage(encounter, mover, steps)
    watchers = [one for one in encounter.combatants.values() if one.side == side]
    unseen = set(everywhere)
    for watcher in _nearest_first(watchers, steps[-1].at):
        unseen.difference_update(passage.seen_by(watcher, unseen))
        if not unseen:
            break
    return frozenset(everywhere) - unseen


def trail_of(encounter: Encounter, mover: Combatant, steps: tuple[Step, ...]) -> Trail:
    sides = dict.fromkeys([mover.side, *encounter.sightings.seen])
    return Trail(mover.id, mover.name, steps, {side: steps_seen(encounter, mover, steps, side) for side in sides})


def passed(before: Encounter, after: Encounter, id: str, steps: tuple[Step, ...]) -> tuple[Encounter, Trail]:
    """`looked`, where one has moved by these steps: whoever was seen only on the way is remembered."""
    mover = after[id]
    after = trodden(looked(before, after), mover, steps)
    trail = trail_of(after, mover, steps)
    glimpsed: defaultdict[str, dict[str, LastSeen]] = defaultdict(dict)
    round = after.progress.round
    for side, places in trail.seen.items():
        if side and places and id not in after.sightings.in_view[side]:
            crew = [one for one in after.crew(mover) if _is_remembered(one, side)]
            glimpsed[side] |= {one.id: _last_seen(one, steps[max(places)].at, round) for one in crew}
    if mover.side:
        for other in _seen_in_passing(before, after, mover, steps):
            glimpsed[mover.side][other.id] = _last_seen(other, other.at, round)
    last_seen = dict(after.sightings.last_seen)
    for side, news in glimpsed.items():
        if news:
            last_seen[side] = dict(sorted({**last_seen.get(side, {}), **news}.items()))
    if last_seen == after.sightings.last_seen:
        return after, trail
    return after.having_seen(evolve(after.sightings, last_seen=last_seen)), trail


def _seen_in_passing(before: Encounter, after: Encounter, mover: Combatant, steps: Sequence[Step]) -> list[Combatant]:
    assert mover.side
    known = after.sightings.in_view[mover.side] | before.sightings.in_view.get(mover.side, frozenset())
    others = [one for one in after.combatants.values() if one.id not in known and _is_remembered(one, mover.side)]
    passage = Passage(after, mover, steps)
    crew = after.crew(mover)
    return [other for other in others if any(next(passage.seeing(other, one), None) is not None for one in crew)]


# Attackers


def exposed(encounter: Encounter, ids: Collection[str], to: str, ending: bool) -> Encounter:
    """[surprise] A side sees these: for this turn if that is `ending`, or else to the end of their next."""
    sightings = encounter.sightings
    same = [one for one in sightings.exposed if one.id in ids and one.to == to]
    lasting = {one.id for one in same if not one.ending}
    others = [one for one in sightings.exposed if one not in same]
    renewed = [Exposure(id, to, ending and id not in lasting) for id in ids]
    return encounter.having_seen(evolve(sightings, exposed=(*others, *renewed)))


def with_exposure_aged(encounter: Encounter, up: Collection[str]) -> Encounter:
    """As a turn begins, for those who are `up` in it. Someone who will have no more turns is not waited for."""
    sightings = encounter.sightings
    if not sightings.exposed:
        return encounter

    def has_a_turn(id: str) -> bool:
        return id in encounter.combatants and any(one.takes_turns for one in encounter.crew(encounter[id]))

    lasting = [one for one in sightings.exposed if not one.ending and has_a_turn(one.id)]
    aged = tuple([evolve(one, ending=one.id in up) for one in lasting])
    return encounter.having_seen(evolve(sightings, exposed=aged))
