"""Dodging, parrying and shields."""

from functools import lru_cache, partial

from msgspec import Struct

from ..core import (
    Attack,
    Combat,
    Combatant,
    Explained,
    Figure,
    Handful,
    Prospect,
    Roll,
    Scene,
    arc_of,
    rule,
    spoken,
    surprised,
)
from . import willpower
from .catalog import Rules, rules_of
from .health import wounded
from .pools import NORMAL, PLAIN, capped, d10s, traits


class Guard(Struct, frozen=True):
    """Who may answer a blow, and the roll of each way to do so."""

    target: Combatant
    defender: Combatant  # [guard-mount] the target, or its rider
    rolls: dict[str, Roll]
    missing: dict[str, str]  # why each other way is not open


class Defense(Struct, frozen=True):
    """The way that was chosen."""

    defender: Combatant
    roll: Roll
    willed: bool
    told: str  # if it turns the blow


def defense_roll(rules: Rules, defender: Combatant, option: str, difficulty: Figure | None = None) -> Roll:
    """[defend, guard-mount] To `swerve` is to dodge for one's mount."""
    house = rules.house_rules
    if option == "dodge":
        dice = traits(defender, "dexterity", "dodge", "defend")
    elif option == "swerve":
        dice = traits(defender, "dexterity", "ride", "guard-mount")
    elif house.ride_caps_defense:
        dice = capped(defender, "melee", "defend")
    else:
        dice = traits(defender, "dexterity", "melee", "defend")
    usual = Figure.of(house.shield_difficulty, "shield", "defend") if option == "shield" else NORMAL
    return d10s("defense", defender, wounded(rules, defender, dice), difficulty or usual, PLAIN)


def guard_against(scene: Scene, attack: Attack) -> Guard:
    """[defend, surprise, guard-mount]"""
    rules = rules_of(scene)
    target = scene[attack.target]
    defender = scene.rider_of(target) or target
    unaware = surprised(scene, attack) or "unaware" in (*target.conditions, *defender.conditions)
    if unaware or defender.out or not defender.number("defenses"):
        return Guard(target, defender, {}, {})
    rolls = {"dodge": defense_roll(rules, defender, "swerve" if target.rider else "dodge")}
    if why := _why_only_dodged(scene, attack):
        return Guard(target, defender, rolls, {"parry": why, "shield": why})
    missing = {}
    if rules.can_parry_with(defender.in_hand):
        rolls["parry"] = defense_roll(rules, defender, "parry")
    else:
        missing["parry"] = f"the {spoken(defender.in_hand)} cannot parry" if defender.in_hand else "no weapon in hand"
    if scene.book.can_shield(defender):
        rolls["shield"] = defense_roll(rules, defender, "shield")
    else:
        missing["shield"] = "the weapon takes both hands" if defender.shield else "none is carried"
    return Guard(target, defender, rolls, missing)


def _why_only_dodged(scene: Scene, attack: Attack) -> str | None:
    """[defend, hooves, facing]"""
    attacker = scene[attack.by]
    target = scene[attack.target]
    if attack.manner == "shot":
        return "a shot can only be dodged"
    if attacker.is_mount:
        return "a mount's attack can only be dodged"
    if target.prone:
        return "the prone can only dodge"
    return "the blow comes from behind" if arc_of(scene.book, target, attacker.at) == "rear" else None


def choose_defense(fight: Combat, guard: Guard, attack: Roll) -> Defense | None:
    """[defense] Asked before the attack is rolled. The default has the best chance of turning the blow."""
    target = guard.target
    defender = guard.defender
    rolls = guard.rolls
    if not defender.number("defenses") and not defender.out:
        fight.note("undefended", f"{defender.name} has no defense left this round.", defender)
    if not rolls:
        return None
    attack = willpower.as_promised(fight, attack)
    assert attack.by
    best = max(rolls, key=lambda option: _chance_to_turn(attack.handful, rolls[option].handful))
    whom = "" if defender is target else f" {target.name}"
    question = f"{attack.by.name} attacks. How does {defender.name} defend{whom}?"
    offers = ("willpower",) if willpower.may_spend(defender) else ()
    explain = partial(_explained, guard, attack, offers)
    answer = fight.ask(defender, "defense", question, (*rolls, "none"), best, best, offers, explain)
    option, _, offer = answer.partition("+")
    if option == "none":
        return None
    dodges = "dodges" if defender is target else f"turns {target.name} aside"
    how = {"dodge": dodges, "parry": "parries", "shield": "takes it on the shield"}[option]
    return Defense(defender, rolls[option], willed=bool(offer), told=f"{defender.name} {how}.")


def _explained(guard: Guard, attack: Roll, offers: tuple[str, ...]) -> Explained:
    on_target = sum(chance for successes, chance in attack.chances().items() if successes > 0)
    rolls = dict(guard.rolls)
    for offer in offers:
        rolls |= {f"{option}+{offer}": willpower.willed(roll) for option, roll in guard.rolls.items()}
    prospects = {
        answer: Prospect(roll, on_target - _chance_to_turn(attack.handful, roll.handful))
        for answer, roll in rolls.items()
    }
    return Explained({**prospects, "none": Prospect(None, on_target)}, guard.missing)


@lru_cache(maxsize=4096)
def _chance_to_turn(attack: Handful, defense: Handful) -> float:
    blows = attack.chances().items()
    guards = defense.chances().items()
    return sum(chance * other for blow, chance in blows for guard, other in guards if guard >= blow > 0)


@rule
def defend(fight: Combat, defense: Defense, successes: int) -> int:
    """[defend] The attack's successes that remain. A defense is spent only now that there is something to turn."""
    defender = defense.defender
    fight.change(defender, defenses=defender.number("defenses") - 1)
    roll = willpower.spend(fight, defense.roll) if defense.willed else defense.roll
    left = max(0, successes - fight.roll(roll))
    if not left:
        fight.note("miss", defense.told, defender)
    return left
