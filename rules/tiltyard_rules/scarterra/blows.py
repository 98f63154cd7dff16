"""One attack, from its roll to what it does to the target."""

from attrs import frozen

from ..core import (
    UNARMED,
    Combatant,
    Encounter,
    Figure,
    Procedure,
    Roll,
    Tally,
    call,
    knock_down,
    note,
    reveal,
    roll,
    spoken,
)
from .catalog import Rules, Weapon
from .defenses import capped, choose_defense, defend
from .health import soak_roll, soaked, suffer, wounded
from .pools import BOTCH, NORMAL, PLAIN, Successes, d10s, traits
from .saddle import horse_struck, keep_seat


@frozen(cache_hash=True)
class Blow:
    rules: Rules
    attacker: Combatant
    target: Combatant
    partner: Combatant | None  # the target's rider or mount
    weapon: Weapon
    damage: Figure
    knocks_down: bool = False


def blow_at(encounter: Encounter, rules: Rules, attacker: Combatant, target: Combatant, name: str) -> Blow:
    """[damage] A plain blow with a weapon, whose second figure applies against medium or heavier armor."""
    weapon, strength = rules.weapons[name], attacker.traits["strength"]
    if weapon.adds_strength:
        damage = Figure.of(strength, f"Strength {strength}", "damage").plus(weapon.damage, spoken(name), "damage")
    else:
        damage = Figure.of(weapon.damage, f"{spoken(name)} {weapon.damage}", "damage")
    if rules.armor_of(target).medium_or_heavier:
        damage = damage.plus(weapon.against_armor, "against armor", "damage")
    return Blow(rules, attacker, target, encounter.mount_of(target) or encounter.rider_of(target), weapon, damage)


def attack_roll(blow: Blow, name: str, *penalties: tuple[int, str, str]) -> Roll:
    attacker, target, weapon = blow.attacker, blow.target, blow.weapon
    skill = "brawl" if name == UNARMED or weapon.use == "natural" else "archery" if weapon.use == "bow" else "melee"
    difficulty = Figure.of(weapon.difficulty, "normal" if weapon.difficulty == NORMAL.total else spoken(name), "attack")
    if target.rides and not attacker.rides and not weapon.pole and weapon.use != "bow":
        difficulty = difficulty.plus(3, "against a rider, from the ground", "height")
    if "exposed" in target.conditions:
        difficulty = difficulty.plus(-blow.rules.house_rules.exposed_bonus, "exposed", "exposed")
    if target.prone and attacker.is_mount:
        difficulty = difficulty.plus(-3, "prone under the hooves", "hooves")
    for penalty in penalties:
        difficulty = difficulty.plus(*penalty)
    return d10s("attack", attacker, wounded(blow.rules, attacker, capped(attacker, skill, "attack")), difficulty)


def exchange(blow: Blow, attack: Roll, text: str) -> Procedure[int]:
    """Attack and defense: the successes that remain, or `BOTCH`."""
    attacker, target = blow.attacker, blow.target
    yield from reveal(attacker)
    yield note("attack", text, attacker, target, actor=attacker.id, target=target.id)
    option = yield from call(choose_defense, blow.rules, attack, attacker, blow.weapon, target)
    successes = yield from roll(attack)
    if successes < 1:
        yield note("miss", f"{attacker.name} {'botches it' if successes == BOTCH else 'misses'}.", attacker)
        return successes
    remaining = yield from call(defend, blow.rules, target, option, successes)
    if not remaining:
        how = {"dodge": "dodges", "parry": "parries", "shield": "takes it on the shield"}[option]
        yield note("miss", f"{target.name} {how}.", target)
    return remaining


def damage_roll(blow: Blow, successes: int) -> Roll:
    return d10s(
        "damage", blow.attacker, blow.damage.plus(successes - 1, "from spare successes", "damage"), reading=PLAIN
    )


def land(blow: Blow, successes: int) -> Procedure[int]:
    """A hit. Returns the damage that got past soak."""
    yield Tally("hit", blow.target.id)
    yield note("hit", f"{blow.attacker.name} hits {blow.target.name}.", blow.attacker, blow.target)
    damage, soak = damage_roll(blow, successes), soak_roll(blow.rules, blow.target, blow.weapon.harm)
    return (yield from call(_harm, blow, damage, soak))


def _harm(blow: Blow, dice: Roll, soak: Roll) -> Procedure[int]:
    return (yield from call(_wounding, blow, (yield from roll(dice)), soak))


def _wounding(blow: Blow, damage: int, soak: Roll) -> Procedure[int]:
    taken = yield from call(soaked, soak, damage)
    # Only a rider's fate hangs on the damage before soak.
    yield from call(_aftermath, blow, damage if blow.target.rides else 0, taken)
    return taken


def _aftermath(blow: Blow, damage: int, taken: int) -> Procedure[None]:
    rules, target, partner = blow.rules, blow.target, blow.partner
    if taken:
        target = yield from call(suffer, rules, target, taken, blow.weapon.harm)
    else:
        yield note("unhurt", f"{target.name} takes no harm.", target)
    if partner and target.rides:
        if damage:
            fixed = rules.house_rules.saddle_difficulty
            difficulty = Figure.of(fixed or damage, "the house rule" if fixed else "damage before soak", "saddle")
            yield from call(keep_seat, rules, target, str(partner.extra["pace"]), difficulty, "stamina")
    elif partner:
        if taken:
            yield from call(horse_struck, rules, partner, target, None)
    elif blow.knocks_down and not target.prone:
        yield from call(keep_footing, target, NORMAL)


def keep_footing(target: Combatant, difficulty: Figure) -> Procedure[None]:
    """[lance-charge]"""
    dice = traits(target, "strength", "athletics", "lance-charge")
    if not (yield from roll(d10s("knockdown", target, dice, difficulty, Successes(can_botch=False, enough=1)))):
        yield from knock_down(target)


def plain_attack(blow: Blow, attack: Roll, text: str) -> Procedure[bool]:
    """[attack] A botch is only a miss. Returns True: the attacker is still where it was."""
    if (successes := (yield from call(exchange, blow, attack, text))) > 0:
        yield from call(land, blow, successes)
    return True
