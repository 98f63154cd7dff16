"""What a ride meets on its way: bad ground and fences, the attacks that enemies hold, and its own."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..basics.text import spoken
from ..engine.combat import Call, Combat
from ..engine.plan import Mark
from ..sight.looking import steps_seen
from ..sight.lookout import Lookout
from ..sight.viewers import sees
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .attack import Attack
from .climbing import is_high_shot
from .course import Course, Hazard, Spot
from .facing import in_front, is_ready
from .gaits import faster
from .ground import NO_SHELTER, shelter_from
from .intercepts import Zone, sprung, zones
from .outcomes import unready
from .unseen import blundered_into, steps_of

_SAME_SPOT = 0.02  # meters, within which two stops go by rank and no one rides between them
_RANKS = ("footing", "jump", "held", "in passing", "blow", "answer")


class Stop(Struct, frozen=True, kw_only=True):
    spot: Spot
    rank: str

    @property
    def answers(self) -> bool:
        """[meeting] Whether it follows the blow at its spot, whatever that did to the mover."""
        return self.rank == "answer"

    @property
    def blow(self) -> Attack | None:
        return None

    @abstractmethod
    def mark(self) -> Mark: ...

    def called_off(self, fight: Combat) -> bool:
        """Whether what came before has left nothing to happen here."""
        return False

    @abstractmethod
    def happen(self, fight: Combat) -> bool:
        """Returns whether the mount would go on."""


class _Risk(Stop, frozen=True, kw_only=True):
    rider: str
    hazard: Hazard

    def mark(self) -> Mark:
        return Mark(self.hazard.roll, self.spot.at, self.hazard.label, self.rider, None)

    def happen(self, fight: Combat) -> bool:
        """[footing, jump] Lost footing throws the rider. At a fence the mount refuses, and only a botch does."""
        rider, mount = fight.pair(fight[self.rider])
        dice = fight.ruleset.footing_roll(fight.book, self.hazard.roll, rider)
        if dice and mount.spurred:
            dice = fight.ruleset.spurred_roll(fight.book, dice)
        result = fight.roll(dice) if dice else 1
        succeeded = result > 0
        botched = result < 0
        if self.hazard.roll == "jump":
            text = f"{mount.name} {'clears' if succeeded else 'refuses'} the fence."
            thrown = botched
        else:
            text = f"{self.hazard.label}: {mount.name} {'keeps its feet' if succeeded else 'stumbles'}."
            thrown = not succeeded
        fight.note(self.hazard.roll, text, rider, mount, success=succeeded)
        if thrown:
            fight.ruleset.throw(fight, rider, botched)
        return succeeded and not self.hazard.halts


class _Blunder(Stop, frozen=True, kw_only=True):
    """[unseen] The path would run into someone."""

    mover: str

    def mark(self) -> Mark:
        return Mark("unseen", self.spot.at, "Someone unseen is in the way", self.mover, None)

    def happen(self, fight: Combat) -> bool:
        mover = fight[self.mover]
        fight.note("halt", f"{mover.name} stops short: someone is in the way.", mover)
        return False


class AttackStop(Stop, frozen=True, kw_only=True):
    attack: Attack
    run: Call[object]

    @property
    def blow(self) -> Attack:
        return self.attack

    def mark(self) -> Mark:
        attack = self.attack
        if attack.burst:
            return Mark("burst", self.spot.at, attack.label, attack.by, None)
        return Mark(attack.kind, self.spot.at, attack.label, attack.by, attack.target)

    def called_off(self, fight: Combat) -> bool:
        """No one strikes the dead, or goes out of their way for the fallen."""
        attacker = fight[self.attack.by]
        target = fight[self.attack.target]
        if self.attack.held and not (is_ready(attacker) and sees(attacker, target)):
            return True
        if self._takes_an_arrow and attacker.out_of_shots:
            return True
        return target.out if self.attack.in_passing else target.dead

    def happen(self, fight: Combat) -> bool:
        if self.attack.held:
            unready(fight, fight[self.attack.by])
        if self._takes_an_arrow:
            _spend_shot(fight, fight[self.attack.by])
        self.run(fight)
        return True

    @property
    def _takes_an_arrow(self) -> bool:
        return self.attack.manner == "shot" and not self.attack.power


def _spend_shot(fight: Combat, archer: Combatant) -> None:
    """[shots]"""
    if archer.shots:
        fight.change(archer, shots=archer.shots - 1)


def stops_on(turn: Turn, course: Course, attacks: Sequence[Attack]) -> list[Stop]:
    """In order, with the mover's own `attacks` among them."""
    goes_anywhere = bool(course.path) or course.altitude(math.inf) != turn.actor.altitude
    if not (goes_anywhere or attacks or course.hazards):
        return []
    own = _in_order([_own(turn, course, attack) for attack in attacks])
    met: list[Stop] = [_Risk(spot=one.spot, rank=one.roll, rider=turn.actor.id, hazard=one) for one in course.hazards]
    if course.path and turn.encounter.field.foggy:
        met += _blunders(turn, course)
    if goes_anywhere or own:
        met += _held_attacks(turn, course, own)
    stops = _in_order([*[_beside(stop, own) for stop in met], *own]) if met else own
    return turn.encounter.ruleset.with_shocks(turn, stops) if turn.encounter.troops and own else stops


def _in_order(stops: list[Stop]) -> list[Stop]:
    return sorted(stops, key=_order) if len(stops) > 1 else stops


def _order(stop: Stop) -> tuple[int, float, int]:
    return stop.spot.leg, round(stop.spot.distance, 2), _RANKS.index(stop.rank)


def _blunders(turn: Turn, course: Course) -> Iterator[Stop]:
    """[unseen, stopping] From a gallop, it is as hard as any other pulling up short."""
    spot = blundered_into(turn.encounter, turn.actor, course)
    if spot is None:
        return
    if course.pace == "gallop" and not spot.altitude:
        hazard = Hazard(spot, "footing", "Pulling up short", halts=True)
        yield _Risk(spot=spot, rank="footing", rider=turn.actor.id, hazard=hazard)
    else:
        yield _Blunder(spot=spot, rank="footing", mover=turn.actor.id)


def _by_its_light(encounter: Encounter, attack: Attack) -> Attack:
    """[light] Given the encounter with the mover where the attack comes."""
    target = encounter[attack.target]
    if attack.manner != "shot" or attack.burst or encounter.field.light != "night":
        return attack
    if Lookout(encounter).is_lit(target.at, target.altitude):
        return attack
    return encounter.ruleset.shot_in_the_dark(encounter.book, attack)


def _own(turn: Turn, course: Course, attack: Attack) -> Stop:
    if turn.encounter.field.light == "night":
        attack = _by_its_light(turn.encounter.with_body(turn.arrived.body), attack)
    return AttackStop(
        spot=attack.spot or course.end,
        rank="in passing" if attack.in_passing else "blow",
        attack=attack,
        run=turn.encounter.ruleset.plan_attack(turn, course, attack),
    )


def _beside(stop: Stop, own: Sequence[Stop]) -> Stop:
    """At the very spot of an attack that it all but shares one with."""
    for attack in own:
        if abs(attack.spot.distance - stop.spot.distance) < _SAME_SPOT:
            return replace(stop, spot=attack.spot)
    return stop


def _held_attacks(turn: Turn, course: Course, own: Sequence[Stop]) -> Iterator[Stop]:
    """[intercept, meeting, ambush, unseen] A mover who is not seen is safe until its own attack gives it away."""
    field = turn.encounter.field
    for zone in zones(turn.encounter, turn.actor):
        unseen = not sees(zone.holder, turn.actor)
        spot = None if unseen else sprung(field, zone, course, course.origin)
        betraying = own
        if spot and field.foggy:
            betraying = [one for one in own if one.blow and _falls_on(turn.encounter, one.blow, zone.holder.side)]
            spot = _first_seen_in(zone, turn, course, spot)
            unseen = spot is None or any(one.spot.distance < spot.distance - _SAME_SPOT for one in betraying)
        if unseen and not betraying:
            continue
        if unseen:
            spot = sprung(field, zone, course, betraying[0].spot)
        blow = _charge_into(turn, zone, own)
        if blow and (spot is None or spot.distance > blow.distance + _SAME_SPOT):
            # It is the shorter weapon, or it would have struck by now.
            yield _held(turn, course, own, zone, blow, "answer")
        elif spot:
            yield _held(turn, course, own, zone, spot, "answer" if unseen and spot == betraying[0].spot else "held")


def _falls_on(encounter: Encounter, attack: Attack, side: str | None) -> bool:
    return any(encounter[id].side == side for id in attack.targets)


def _first_seen_in(zone: Zone, turn: Turn, course: Course, entered: Spot) -> Spot | None:
    """[unseen] By the holder's side, from where the course has `entered` the zone."""
    steps = steps_of(course, entered, course.end, turn.actor.heading)
    for index in sorted(steps_seen(turn.encounter, turn.actor, steps, zone.holder.side)):
        if index == 0:
            return entered
        spot = course.end if index == len(steps) - 1 else course.spot(entered.distance + steps[index].distance)
        if zone.holds(turn.encounter.field, spot):
            return spot
    return None


def _charge_into(turn: Turn, zone: Zone, own: Sequence[Stop]) -> Spot | None:
    """[meeting] The spot of the blow, if the turn is a charge at this holder from in front."""
    if not _charges(turn) or zone.holder.id not in turn.target.body.seats:
        return None
    blow = next((stop.spot for stop in own if stop.rank == "blow"), None)
    return blow if blow and in_front(zone.holder, blow.at, zone.arc) else None


def _charges(turn: Turn) -> bool:
    return turn.encounter.ruleset.maneuvers[turn.maneuver].charge is not None


def _held(turn: Turn, course: Course, own: Sequence[Stop], zone: Zone, spot: Spot, rank: str) -> Stop:
    """[ready, set-spear, downhill] It is planned with the mover at that spot."""
    mover = turn.actor
    holder = zone.holder
    body = replace(mover.body, at=spot.at, heading=course.heading_at(spot, turn), altitude=spot.altitude)
    there = turn.encounter.with_body(body)
    target = there[mover.rides if mover.rides and holder.ready_at_mount else mover.id]
    shoots = there.book.arms[zone.weapon].use == "bow"
    coming_at = faster(course.pace, course.last) if _charges(turn) else course.pace
    uphill = any(stop.blow.incline == "up" for stop in own if stop.blow)
    attack = Attack(
        by=holder.id,
        target=target.id,
        weapon=zone.weapon,
        manner="shot" if shoots else "strike",
        kind="held",
        pace=holder.pace,
        braced=coming_at == "gallop" and not uphill,
        incline="up" if uphill else "level",
        from_above=shoots and is_high_shot(there, holder.at, spot.at),
        shelter=shelter_from(there, holder.at, target) if shoots else NO_SHELTER,
        label=f"{holder.name}'s held {spoken(zone.weapon)}",
        spot=spot,
    )
    attack = _by_its_light(there, attack)
    run = there.ruleset.plan_attack(replace(turn, encounter=there), course, attack)
    return AttackStop(spot=spot, rank=rank, attack=attack, run=run)
