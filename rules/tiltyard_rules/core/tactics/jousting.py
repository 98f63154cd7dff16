"""How knights who are armed for sport behave: they run courses along the tilt, and wait for each other between them."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ..basics.values import Point
from ..geometry.plane import ahead, bearing, snapped
from ..riding.facing import in_front
from ..state.combatant import Combatant
from .candidate import MOVE, WAIT, Candidate, Deed
from .nearby import free_mounts
from .outlook import Outlook
from .style import Arm

_LANE = 1.8  # meters from the tilt
_ASTRAY = 3.5  # beyond which a rival is not jousting
_END = 2  # meters short of the tilt's end, at which it turns
_TURN = 2.1  # meters that bring a mount's head round
_FACING = 45  # degrees
_SPARE = 0.1  # meters
_RIDE_ON = (1, 0.5, 0)  # shares of the room beyond the blow


def jousting(view: Outlook) -> Iterator[Candidate]:
    """Nothing if this is no joust."""
    actor = view.actor
    arm = next((arm for arm in view.me.arms if arm.sort == "charge"), None) if view.me.jousts else None
    if arm is None or len(view.foes) != 1:
        return
    rival = view.foes[0].one
    if rival.on_foot:
        mounts = free_mounts(view.encounter, rival)
        if mounts and view.encounter.gap(rival, mounts[0]) < view.foes[0].profile.most:
            yield Candidate(WAIT, view.ways.here, {}, f"Lets {rival.name} remount")
        return
    tilt = view.encounter.field.fence_between(actor.at, rival.at)
    if tilt and tilt.start != tilt.end:
        lane = _Lane(view, rival, arm, tilt.start, tilt.end)
        if not lane.rival_astray:
            yield from lane.turns()
            yield Candidate(WAIT, view.ways.here, {}, "Pulls up")


def is_sporting(candidate: Candidate) -> bool:
    """No jouster jumps the tilt, or strikes with anything but the lance."""
    return not candidate.way.jumps and (candidate.deed.target is None or "charge_struck" in candidate.gains)


class _Lane:
    """The actor's side of the tilt, with distances measured along it: above 0 is toward the rival."""

    def __init__(self, view: Outlook, rival: Combatant, arm: Arm, start: Point, end: Point) -> None:
        size = math.dist(start, end)
        self._view = view
        self._rival = rival
        self._arm = arm
        self._origin = complex(*start)
        self._axis = (complex(*end) - self._origin) / size
        self._here = self._local(view.actor)
        there = self._local(rival)
        self._onward = math.copysign(1, there.real - self._here.real)
        self.rival_astray = abs(there.imag) > _ASTRAY
        self._apart = abs(there.real - self._here.real)
        self._needs_speed = view.me.run_up_pace(arm) is not None
        back = self._here.real if self._onward > 0 else size - self._here.real
        self._ahead = size - back - _END
        self._behind = back - _END  # the room to go back
        if not self._needs_speed:  # it will be charged where it stands, and the rival needs room to pull up
            self._behind -= view.encounter.book.riding.stretch
        self._span = view.foes[0].touching + arm.reach
        self._run = self._span + view.encounter.book.riding.stretch + 1  # the least for a charge
        self._gallop = view.me.gaits.paces[-2].up_to + _SPARE  # the shortest
        self._room = self._run + 2 * self._gallop + 1 if self._needs_speed else self._span + self._gallop
        self._most = view.me.most - _SPARE

    def turns(self) -> Iterator[Candidate]:
        actor = self._view.actor
        rival = self._rival
        is_coming = rival.pace == "gallop" and self._faces(rival, actor)
        can_go_back = self._behind >= 1 and not is_coming
        has_room = self._apart >= self._room or (self._apart >= self._run and not can_go_back)
        at_a_gallop = actor.pace == "gallop" and self._faces(actor, rival)
        if at_a_gallop and self._apart >= self._run and self._faces(rival, actor):
            yield from self._charging()
        elif self._view.ways.has_momentum and not self._faces(actor, rival):
            yield from self._to_its_end()
        elif has_room:
            yield from self._setting_out()
        elif is_coming and self._apart >= self._run:
            yield from self._standing_to("No room to gather speed")
        elif self._behind >= 1:
            yield from self._to_its_end()
        else:
            yield from self._standing_to(f"Waits for {rival.name} to make room")

    def _to_its_end(self) -> Iterator[Candidate]:
        """The rival has half of the way to go. A slow ride leaves it free to turn, and is taken if it will do."""
        wanted = min(self._behind, (self._room - self._apart) / 2 + 1)
        slow = self._view.me.gaits.paces[1].up_to - _SPARE
        reason = "Rides to the end of the tilt"
        if wanted > slow + _TURN:
            yield from self._ride(-min(self._behind, self._gallop - 2 * _SPARE), reason)
        if self._behind >= slow:
            yield from self._turning_about(slow - _TURN)
        yield from self._ride(-min(self._behind, slow), reason)

    def _setting_out(self) -> Iterator[Candidate]:
        """No one is struck from behind. Where only the mover strikes, they take it in turns as they change ends."""
        rival = self._rival
        faces_us = self._faces(rival, self._view.actor)
        if not faces_us and (rival.pace in ("trot", "gallop") or not self._needs_speed):
            yield from self._standing_to(f"Waits for {rival.name} to turn")
        elif self._needs_speed and self._apart >= self._run + self._gallop:
            is_coming = rival.pace == "gallop"
            meters = max(self._gallop, self._apart - self._run - self._gallop / 2) if is_coming else self._gallop
            yield from self._ride(min(self._most, meters), "Spurs down the lane")
        elif self._needs_speed:
            yield from self._standing_to("No room to gather speed")
        elif self._onward > 0 or not self._view.foes[0].profile.jousts:
            yield from self._charging()
        else:
            yield from self._standing_to(f"Awaits {rival.name}'s course")

    def _standing_to(self, reason: str) -> Iterator[Candidate]:
        if self._faces(self._view.actor, self._rival):
            yield Candidate(WAIT, self._view.ways.here, {}, reason)
        else:
            yield from self._turning_about(0)

    def _turning_about(self, back: float) -> Iterator[Candidate]:
        scout = self._view.ways.scout
        way = scout.follow((self._place(-back), self._place(_TURN - back)) if back else (self._place(_TURN),))
        if way and scout.can_end(way):
            yield Candidate(MOVE, way, {}, "Turns about for the next course")

    def _charging(self) -> Iterator[Candidate]:
        if self._apart - self._span > self._most - _END:
            meters = min(self._most, max(self._gallop, (self._apart - self._run) / 2))
            yield from self._ride(meters, f"Bears down on {self._rival.name}")
        deed = Deed(self._arm.maneuver, self._rival.id, self._arm.weapon)
        room = min(self._most, self._ahead - self._view.encounter.book.riding.stretch / 2)
        for share in _RIDE_ON:
            meters = min(self._most, self._apart + share * max(0, room - self._apart))
            for ride in self._ride(meters, f"Runs a course at {self._rival.name}"):
                yield replace(ride, deed=deed)

    def _faces(self, one: Combatant, other: Combatant) -> bool:
        """Along the tilt, so that two who are abreast still face one way or the other."""
        along = self._axis * math.copysign(1, self._local(other).real - self._local(one).real)
        return in_front(one, (one.at[0] + along.real, one.at[1] + along.imag), _FACING)

    def _local(self, one: Combatant) -> complex:
        return (complex(*one.at) - self._origin) / self._axis

    def _place(self, meters: float) -> Point:
        local = complex(self._here.real + self._onward * meters, math.copysign(_LANE, self._here.imag))
        there = self._origin + self._axis * local
        return snapped((there.real, there.imag))

    def _ride(self, meters: float, reason: str) -> Iterator[Candidate]:
        at = self._view.actor.at
        end = ahead(at, bearing(at, self._place(meters)), abs(meters))
        if abs(meters) >= 1 and (way := self._view.ways.straight(end)):
            yield Candidate(MOVE, way, {}, reason)
