"""Striking, shooting and the charge with a hand weapon."""

from collections.abc import Sequence

from attrs import evolve

from ..core import (
    SLACK,
    UNARMED,
    Combatant,
    Encounter,
    Illegal,
    Maneuver,
    Plan,
    Turn,
    anyone_else,
    bound,
    carried,
    check_reach,
    contact,
    in_the_saddle,
    meters,
    spoken,
)
from .blows import attack_roll, blow_at, plain_attack
from .catalog import rules_of
from .riding import Ride, ride_along, split

SPLIT = ("control_dice",)


def strike(turn: Turn) -> Plan:
    ride, actor = ride_along(turn, turn.path), turn.actor
    blow = blow_at(turn.encounter, ride.rules, actor, turn.target, turn.weapon)
    check_reach(turn.encounter, actor, turn.end, turn.target, blow.weapon.reach, _named(turn.weapon))
    ride, attack = split(turn, ride, attack_roll(blow, turn.weapon))
    text = f"{actor.name} strikes at {turn.target.name} with {_named(turn.weapon)}."
    return ride.then(bound(plain_attack, blow, attack, text))


def shoot(turn: Turn) -> Plan:
    ride, actor = ride_along(turn, turn.path), turn.actor
    blow = blow_at(turn.encounter, ride.rules, actor, turn.target, turn.weapon)
    check_reach(turn.encounter, actor, turn.end, turn.target, 2 * blow.weapon.reach, _named(turn.weapon))
    far = turn.encounter.gap(actor, turn.target, turn.end) > blow.weapon.reach + SLACK
    moving = {"slow": 2, "trot": 4, "gallop": 4}.get(ride.pace, 0)
    penalties = [
        (int(far), "long range", "attack"),
        (moving, f"shooting at a {'slow pace' if ride.pace == 'slow' else ride.pace}", "moving-shot"),
        (-moving // 2 if "horse_archer" in actor.feats else 0, "horse archer", "moving-shot"),
    ]
    ride, attack = split(turn, ride, attack_roll(blow, turn.weapon, *penalties))
    return ride.then(bound(plain_attack, blow, attack, f"{actor.name} shoots at {turn.target.name}."))


def charge(turn: Turn) -> Plan:
    ride = run_up(turn)
    blow = blow_at(turn.encounter, ride.rules, turn.actor, turn.target, turn.weapon)
    if ride.pace == "gallop":
        blow = evolve(blow, damage=blow.damage.plus(2, "at a gallop", "momentum"))
    ride, attack = split(turn, ride, attack_roll(blow, turn.weapon))
    text = f"{turn.actor.name} charges {turn.target.name} with {_named(turn.weapon)}."
    return ride.then(bound(plain_attack, blow, attack, text))


def run_up(turn: Turn) -> Ride:
    """[run-up] Either charge needs a trot or gallop, and a straight line before contact."""
    rules = rules_of(turn.encounter)
    met = contact(turn.encounter, turn.actor, turn.target, rules.weapons[turn.weapon].reach, turn.path)
    ride = ride_along(turn, met.before, met.after)
    if met.run_up < rules.house_rules.run_up - SLACK:
        text = f"A charge needs {meters(rules.house_rules.run_up)} in a straight line before contact"
        raise Illegal(f"{text}; this one has {meters(met.run_up)}.", "run-up")
    if ride.pace not in ("trot", "gallop"):
        slow = next(up_to for name, up_to in turn.encounter.ruleset.paces(turn.encounter, turn.actor) if name == "slow")
        raise Illegal(f"A charge needs a trot or gallop: a ride of more than {meters(slow)}.", "run-up")
    return ride


def _named(weapon: str) -> str:
    return "a bare hand" if weapon == UNARMED else f"the {spoken(weapon)}"


def _hand_or_hoof(encounter: Encounter, actor: Combatant) -> Sequence[str]:
    return rules_of(encounter).mounts[actor.kind].attacks if actor.is_mount else carried(encounter, actor)


def _melee_weapon(encounter: Encounter, actor: Combatant, name: str) -> None:
    use = rules_of(encounter).weapons[name].use
    if use == "lance":
        raise Illegal("A lance is used only in a lance thrust or a lance charge.", "lance-use")
    if use == "bow":
        raise Illegal(f"The {spoken(name)} is for shooting; name a melee weapon.", "attack")


def _bow(encounter: Encounter, actor: Combatant, name: str) -> None:
    if rules_of(encounter).weapons[name].use != "bow":
        raise Illegal(f"{actor.name} needs a bow to shoot, not {_named(name)}.", "attack")


MANEUVERS = {
    "strike": Maneuver(
        label="Strike",
        about="A melee attack from the path's end.",
        plan=strike,
        aim=anyone_else,
        arm=_melee_weapon,
        weapons=_hand_or_hoof,
        fields=SPLIT,
    ),
    "shoot": Maneuver(
        label="Shoot",
        about="A shot from the path's end; harder from a moving mount.",
        plan=shoot,
        aim=anyone_else,
        arm=_bow,
        fields=SPLIT,
    ),
    "charge": Maneuver(
        label="Charge",
        about="Ride in with a hand weapon; a gallop adds 2 damage dice.",
        plan=charge,
        ready=in_the_saddle,
        aim=anyone_else,
        arm=_melee_weapon,
        fields=SPLIT,
    ),
}
