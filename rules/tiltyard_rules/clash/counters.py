"""Meeting a charge or a trample with a blow instead of a defense."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..core import (
    SLACK,
    UNARMED,
    Attack,
    Combat,
    Combatant,
    Course,
    Figure,
    Prospect,
    Roll,
    Scene,
    Turn,
    arc_of,
    is_ready,
    named,
    reveal,
    surprised,
)
from .attack_rolls import attack_roll
from .blows import contest, land, margin_over
from .catalog import rules_of
from .d20 import encumbered
from .defenses import can_answer, chance_to_hit, undefended
from .falls import spend_speed, sway_if_untrained
from .movement import faces, is_at_speed

_WHEN = {"first": "which lands first", "together": "and both blows land together", "second": "which lands second"}
_NOTES = {"first": "unless yours fells them first", "together": "both land together", "second": "yours lands second"}


class _Traded(NamedTuple):
    attack: Attack
    dice: Roll
    guard: Figure


def counterer(turn: Turn, course: Course, attack: Attack) -> str | None:
    """[counter, trample, fair-counter, meeting] Who may counter the mover's attack, if still able when it comes."""
    encounter = turn.encounter
    rules = rules_of(encounter)
    target = encounter[attack.target]
    one = encounter.rider_of(target) or target
    weapon = rules.held_by(one)
    if weapon is None or weapon.use == "bow" or one.is_mount or attack.manner == "shot" or is_ready(one):
        return None
    if course.nearest_to(one.at) - encounter.radius(one) - encounter.radius(turn.actor) > weapon.reach + SLACK:
        return None
    charged = attack.manner == "charge" or course.pace == "gallop"
    if weapon.use == "lance":
        blow = attack.spot or course.end
        offered = charged and (faces(rules, target, course.start) or faces(rules, target, blow.at))
    else:
        offered = charged or (attack.manner == "trample" and weapon.first_strike)
    return one.id if offered else None


def can_counter(scene: Scene, attack: Attack, one: Combatant) -> bool:
    return _hindrance(scene, attack, one) is None


def _hindrance(scene: Scene, attack: Attack, one: Combatant) -> str | None:
    """[counter, facing] A lance needs a mount at speed."""
    if one.prone or not can_answer(one):
        return "in no state to strike"
    if one.extra["countered"]:
        return "there is only one a round"
    if arc_of(scene.book, one, scene[attack.by].at) == "rear":
        return "the blow comes from behind"
    return "a lance needs a mount at speed" if _has_a_lance(scene, one) and not is_at_speed(scene, one) else None


def why_no_counter(scene: Scene, attack: Attack, one: Combatant) -> str:
    """For the target of a charge who is offered none."""
    if hindrance := _hindrance(scene, attack, one):
        return hindrance
    weapon = rules_of(scene).held_by(one)
    if weapon is None or weapon.use == "bow":
        return "no melee weapon in hand"
    if is_ready(one):
        return "the attack is already held ready"
    return "the charger is out of the weapon's reach or arc"


def counter_prospect(scene: Scene, attack: Attack, one: Combatant) -> Prospect:
    """The chance is for a blow that the counter does not forestall."""
    dice = attack_roll(scene, _reply(scene, attack, one), barded=_has_a_lance(scene, one))
    hit = chance_to_hit(attack_roll(scene, attack), traded_guard(scene, attack))
    return Prospect(dice, hit, _NOTES[when_it_lands(scene, attack, one)])


def _reply(scene: Scene, attack: Attack, one: Combatant) -> Attack:
    manner = "charge" if attack.manner == "charge" or _has_a_lance(scene, one) else "strike"
    reply = Attack(by=one.id, target=attack.by, weapon=one.in_hand or UNARMED, manner=manner)
    return replace(reply, incline="up") if attack.incline == "up" else reply  # [downhill]


def _has_a_lance(scene: Scene, one: Combatant) -> bool:
    return rules_of(scene).weapons[one.in_hand or UNARMED].use == "lance"


def when_it_lands(scene: Scene, attack: Attack, one: Combatant) -> Literal["first", "together", "second"]:
    """[counter] When a counter would land: by first strike, and then by reach."""
    if attack.manner == "trample":
        return "first"
    weapons = rules_of(scene).weapons
    own = weapons[one.in_hand or UNARMED]
    other = weapons[attack.weapon]
    if (own.first_strike, own.reach) == (other.first_strike, other.reach):
        return "together"
    return "first" if (own.first_strike, own.reach) > (other.first_strike, other.reach) else "second"


def traded_guard(scene: Scene, attack: Attack) -> Figure:
    """[counter, fair-counter, hidden] No one rolls a defense, but a shield counts against a weapon that is seen."""
    rules = rules_of(scene)
    target = scene[attack.target]
    if (
        not scene.book.can_shield(target)
        or attack.manner == "trample"
        or surprised(scene, attack)
        or not can_answer(target)
    ):
        return undefended(rules)
    least = rules.house_rules.fair_shield
    total = Figure.of(least, f"shield {least}", "fair-counter")
    total = encumbered(rules, target, total.plus(target.traits["fighting"], "fighting", "fair-counter"))
    return total.plus(max(0, least - total.total), f"raised to {least}", "fair-counter")


def trade_blows(fight: Combat, attack: Attack, one: Combatant) -> None:
    """[counter, charge] The charge's speed is behind both blows; a trample's is behind neither."""
    rider = fight[attack.by]
    mount = fight.mount_of(one)
    couched = _has_a_lance(fight, one)
    answer = _reply(fight, attack, one)
    blow = _Traded(attack, attack_roll(fight, attack), traded_guard(fight, attack))
    counter = _Traded(answer, attack_roll(fight, answer, barded=couched), traded_guard(fight, answer))
    when = when_it_lands(fight, attack, one)
    fight.expose(one, rider)
    reveal(fight, one)
    fight.change(one, countered=True)
    if couched and mount:
        spend_speed(fight, mount)
    fight.note("counter", f"{one.name} counters with {named(answer.weapon)}, {_WHEN[when]}.", one, rider)
    if when == "together":
        strikers = _together(fight, [blow, counter])
    else:
        strikers = _in_turn(fight, [counter, blow] if when == "first" else [blow, counter])
    for striker in strikers:
        sway_if_untrained(fight, striker)


def _in_turn(fight: Combat, blows: Sequence[_Traded]) -> list[Combatant]:
    """Returns those who struck."""
    strikers = []
    for attack, dice, guard in blows:
        striker = fight[attack.by]
        if striker.prone:
            fight.note("miss", f"{striker.name} is down before the blow can fall.", striker)
            continue
        strikers.append(striker)
        if margin := contest(fight, attack, dice, guard):
            land(fight, attack, margin)
    return strikers


def _together(fight: Combat, blows: Sequence[_Traded]) -> list[Combatant]:
    totals = [fight.roll(blow.dice) for blow in blows]
    for (attack, _, guard), total in zip(blows, totals, strict=True):
        if margin := margin_over(fight, attack, total, guard):
            land(fight, attack, margin)
    return [fight[blow.attack.by] for blow in blows]
