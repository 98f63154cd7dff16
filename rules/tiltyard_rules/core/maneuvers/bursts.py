"""[burst, lasting] Powers that cover an area: aiming one, and what follows from its one roll."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ..basics.text import coordinates, counted, meters
from ..basics.values import Illegal, Limits, Point
from ..engine.combat import Apart, Combat, bound, rule
from ..engine.plan import Burst, Plan
from ..geometry.plane import SLACK, bearing
from ..geometry.spread import Spread, simplified
from ..riding.attack import Attack, landed, surprised
from ..riding.blasts import burst_of
from ..riding.climbing import is_high_shot
from ..riding.collision import NotReached, check_reach, screen_named
from ..riding.fright import spook
from ..riding.noticing import rouse_the_wronged
from ..riding.outcomes import reveal
from ..sight.lookout import Lookout
from ..state.catalog import Power
from ..state.combatant import Combatant
from ..state.dice import Figure, Roll, Total
from ..state.encounter import Encounter
from ..state.field import MOST_CORNERS, Area
from ..state.intent import Turn
from .attacks import pace_of
from .effects import count_use, take_effect

Caught: TypeAlias = Callable[[Combat, Attack, int], object]  # given the attack on one target, and the roll's result

COMES_OFF = "comes off"  # what the odds call the chance that the one roll does not fail


class _Crew(NamedTuple):
    """Those who are reached and share a body. What befalls one of them bears on the others, and on no one else."""

    attacks: tuple[Attack, ...]
    places: tuple[str | None, ...]  # in a troop

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple([attack.target for attack in self.attacks])

    def caught(self, result: int, befalls: Caught) -> Apart:
        """What befalls them, as a step that bears on no other."""
        sort = (*map(bool, self.places), *[attack.unforeseen for attack in self.attacks])
        return Apart(bound(_losses_among, self, result, befalls), self.ids, sort, role=repr(self.places))


# Aiming


def plan_burst(turn: Turn, name: str) -> Plan:
    """From the path's end, at the turn's place or else at its target's."""
    encounter = turn.encounter
    power = encounter.book.powers[name]
    label = encounter.book.label("powers", name)
    there = encounter.with_body(turn.arrived.body)
    user = there[turn.actor.id]
    shape = aimed_burst(there, user, name, turn.at or there[turn.target.id])
    if power.ground:
        _check_room(encounter, shape, label)
    attack = Attack(
        by=user.id,
        target=user.id,
        weapon=name,
        manner="spell" if power.damage is None else "shot",
        rule=_loose,
        power=True,
        pace=pace_of(turn),
        label=label,
        from_above=is_high_shot(encounter, user.at, turn.at or there[turn.target.id].at),
        burst=shape if power.acts_on_people else shape._replace(reached=()),
    )
    return replace(encounter.ruleset.plan_ride(turn, turn.path, attack), burst=attack.burst)


def aimed_burst(encounter: Encounter, user: Combatant, name: str, aim: Point | Combatant) -> Burst:
    """Raises `Illegal` if it cannot be aimed there."""
    power = encounter.book.powers[name]
    spread = _aimed(encounter, user, power, encounter.book.label("powers", name), aim)
    return burst_of(encounter, spread, spared=user.body.seats if power.cone else ())


def _aimed(encounter: Encounter, user: Combatant, power: Power, label: str, aim: Point | Combatant) -> Spread:
    """A place only gives a cone its direction, and so may be anywhere."""
    if isinstance(aim, Combatant):
        if aim.id not in user.body.seats:
            check_reach(encounter, user, user.at, aim, power.range, label)
        at = aim.at
        altitude = aim.altitude
    else:
        if not power.cone:
            _check_place(encounter, user, power, label, aim)
        at = aim
        altitude = 0
    if not power.cone:
        return Spread(at, altitude, power.radius)
    if at == user.at:
        raise Illegal(f"{label} spreads from {user.name}, so it must be aimed somewhere else.", "burst")
    return Spread(user.at, user.altitude, encounter.radius(user) + power.range, bearing(user.at, at), power.cone)


def _check_place(encounter: Encounter, user: Combatant, power: Power, label: str, at: Point) -> None:
    field = encounter.field
    where = coordinates(at)
    if not field.holds(at):
        raise Illegal(f"{where} is off the field, which is {field.measured}.", "burst")
    height = encounter.height_between(user.at, at, (user.altitude, 0))
    gap = math.hypot(math.dist(user.at, at), height) - encounter.radius(user)
    if gap > power.range + SLACK:
        raise NotReached(
            f"{where} is {meters(gap)} away, and {label} reaches {meters(power.range)}.", "burst", power.range
        )
    if screen := encounter.screen_from(at, 0, user):
        raise Illegal(f"{user.name} cannot see {where}. {screen_named(screen)} is in the way.", "burst")
    if field.foggy and not _side_sees(encounter, user.side, at):
        raise Illegal(f"{user.name} cannot see {where}: it is in the dark, or behind too much cover.", "burst")


def _side_sees(encounter: Encounter, side: str | None, at: Point) -> bool:
    lookout = Lookout(encounter)
    return any(lookout.sees_place(one, at) for one in encounter.combatants.values() if one.side == side)


def _check_room(encounter: Encounter, shape: Burst, label: str) -> None:
    """A field with more corners could not be edited, or read back once it had been printed."""
    most = Limits().walls
    if sum(len(area.points) for area in encounter.field.areas) + min(len(shape.outline), MOST_CORNERS) > most:
        text = f"The field's areas may have {most} corners in all, which leaves no room for {label}"
        raise Illegal(f"{text}. The GM can erase one.", "lasting")


# Playing


def _loose(fight: Combat, attack: Attack) -> None:
    fight.ruleset.burst(fight, attack)


def burst(fight: Combat, attack: Attack, dice: Roll | None, caught: Caught) -> None:
    """The whole of an area power. On a result above 0, one that does damage has each whom it reaches `caught`.

    With no `dice` it always comes off, and each is `caught` whatever the power does.
    """
    assert attack.burst
    user = fight[attack.by]
    crews = _crews(fight, attack, attack.burst)
    count_use(fight, user, attack.weapon)
    _announce(fight, attack, attack.burst)
    result = fight.roll(dice) if dice else 1
    if result < 1:
        fight.note("miss", f"{attack.label} fails.", user)
        rouse_the_wronged(fight, attack, attack.targets)
        return
    fight.tally(COMES_OFF, user.id)
    befalls = _affected if dice and attack.manner == "spell" else caught
    for has_the_user, some in groupby(crews, key=lambda crew: user.id in crew.ids):
        steps = [crew.caught(result, befalls) for crew in some]
        if has_the_user:  # whose fate bears on the rest of the turn
            steps[0].call(fight)
        else:
            fight.each_alone(steps)
    _leave_ground(fight, attack, attack.burst)


@rule
def _crews(fight: Combat, attack: Attack, shape: Burst) -> tuple[_Crew, ...]:
    """The outline is left off each one's attack, since the odds hash that at every step."""

    def on_one(target: str) -> Attack:
        alone = replace(attack, target=target, rule=None, burst=None)
        return replace(alone, burst=Burst(shape.origin, (), ()), unforeseen=surprised(fight, alone))

    def crew_of(ids: tuple[str, ...]) -> _Crew:
        return _Crew(tuple(map(on_one, ids)), tuple([_place_in_troop(fight, fight[id], shape) for id in ids]))

    return tuple([crew_of(tuple(ids)) for _, ids in groupby(shape.reached, key=lambda id: fight[id].body.seats)])


def _announce(fight: Combat, attack: Attack, shape: Burst) -> None:
    """[hidden, surprise] It gives its user away if it does damage, or is turned on an enemy."""
    user = fight[attack.by]
    enemies = [fight[id] for id in shape.reached if user.opposes(fight[id])]
    for side in dict.fromkeys(enemy.side for enemy in enemies):
        fight.betray(user, side)
    if attack.manner == "shot" or any(fight.sees(user, enemy) for enemy in enemies):
        reveal(fight, user)
    text = f"{user.name} {'looses' if attack.manner == 'shot' else 'uses'} {attack.label}."
    fight.note("burst", text, user, actor=user.id, power=attack.weapon, at=shape.origin, outline=shape.outline)


def _place_in_troop(fight: Combat, member: Combatant, shape: Burst) -> str | None:
    """[nerve, panic] The same for two members, if it is all one to the troop and its friends which of them falls."""
    if not (member.troop and member.fighting):
        return None
    friends = [id for id in fight.troops if id != member.troop and fight[id].side == member.side]
    neighbors = [_neighbors_in(fight, friend, member, shape) for friend in friends]
    leads = fight.troops[member.troop].leader == member.id
    return repr((member.troop, leads, member.hidden, member.shaken, member.routed, neighbors))


def _neighbors_in(fight: Combat, troop: str, one: Combatant, shape: Burst) -> list[str] | bool:
    """[panic] Those by whom it could pass between that troop and this one. True, if one of them is sure to be left."""
    farthest = fight.book.troops.panic_range
    near = [other for other in fight.members(troop) if other.fighting and math.dist(one.at, other.at) <= farthest]
    if any(other.id not in shape.reached and not other.hidden for other in near):
        return True
    return [other.id for other in near]


def _losses_among(fight: Combat, crew: _Crew, result: int, caught: Caught) -> tuple[str, ...]:
    """[losses] Catches them, and says which of them a troop has lost."""
    _catch_together(fight, crew.attacks, result, caught)
    return tuple([f"seat {seat}" for seat, id in enumerate(crew.ids) if crew.places[seat] and not fight[id].fighting])


@rule
def _catch_together(fight: Combat, attacks: Sequence[Attack], result: int, caught: Caught) -> None:
    for attack in attacks:
        _catch(fight, attack, result, caught)
    for attack in attacks:
        rouse_the_wronged(fight, attack, [attack.target])


@rule
def _catch(fight: Combat, attack: Attack, result: int, caught: Caught) -> None:
    target = fight[attack.target]
    if target.dead:
        return
    with fight.concerning(target):
        fight.note("caught", f"{attack.label} reaches {target.name}.", target, target=target.id)
        caught(fight, attack, result)
        if attack.burst and attack.manner == "shot":  # [spooked]
            spook(fight, fight[target.id], attack.burst.origin)


def _affected(fight: Combat, attack: Attack, result: int) -> None:
    landed(fight, attack)
    take_effect(fight, attack)


def attacked_alone(fight: Combat, attack: Attack, result: int) -> None:
    """For a game that has no way to share one roll."""
    fight.ruleset.attack(fight, attack)


def as_rolled(by: Combatant, result: int) -> Roll:
    """An attack whose dice have fallen, for weighing the defenses against it."""
    return Roll("attack", by, 1, Total(), Figure.of(0, "rolled", "burst"), bonus=Figure.of(result, "rolled", "burst"))


def _leave_ground(fight: Combat, attack: Attack, shape: Burst) -> None:
    """[lasting]"""
    power = fight.book.powers[attack.weapon]
    if not (power.ground and shape.outline):
        return
    fight.leave(Area(attack.label, simplified(shape.outline, MOST_CORNERS), power.ground, rounds=power.rounds))
    lasting = f", for {counted(power.rounds, 'round', 'rounds')}" if power.rounds else ""
    ground = fight.book.label("grounds", power.ground).lower()
    fight.note("lasting", f"{attack.label} leaves an area of {ground}{lasting}.", fight[attack.by])
