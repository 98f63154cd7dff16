"""What is added to the d20 of an attack."""

from ..core import Attack, Combatant, Figure, Roll, Scene, arc_of, named, rating, shaken_penalty, spoken
from .catalog import Rules, rules_of
from .d20 import covering, d20, encumbered, in_melee, trait


def weapon_bonus(rules: Rules, attacker: Combatant, name: str) -> Figure:
    """[attack, notation]"""
    weapon = rules.weapons[name]
    bonus = trait(attacker, "shooting" if weapon.use == "bow" else "fighting", "attack")
    bonus = bonus.plus(weapon.attack, spoken(name), "attack")
    short = max(0, weapon.strength - attacker.traits["strength"])
    bonus = bonus.plus(-short * rules.house_rules.weakness_penalty, f"too weak for {named(name)}", "notation")
    return encumbered(rules, attacker, bonus)


def from_the_saddle(rules: Rules, archer: Combatant, bonus: Figure, riding: bool, unsuitable: bool = False) -> Figure:
    """[shooting]"""
    house = rules.house_rules
    if not archer.rides:
        return bonus
    seat = house.shooting_riding if riding else house.shooting_mounted
    awkward = house.shooting_unsuitable if unsuitable else 0
    bonus = bonus.plus(-seat, "while riding" if riding else "from the saddle", "shooting")
    bonus = bonus.plus(-awkward, "unsuitable weapon", "shooting")
    penalty = seat + awkward
    if "mounted_archery" in archer.feats:
        lifted = penalty if house.mounted_archery == "all" else awkward
        bonus = bonus.plus(lifted, "mounted archery", "shooting")
        penalty -= lifted
    if "nonstandard_stance" in archer.feats:
        bonus = bonus.plus(min(house.shooting_stance, penalty), "nonstandard stance", "shooting")
    return bonus


def _on_the_move(scene: Scene, attack: Attack) -> bool:
    """[shooting] On a turn with a path; or in the air, or behind a rider who had one."""
    return attack.pace != "standing" or scene[attack.by].altitude > 0


def _aimed_at(scene: Scene, attack: Attack) -> Combatant | None:
    """[burst] Its one roll is against no one."""
    return None if attack.burst else scene[attack.target]


def attack_roll(scene: Scene, attack: Attack, *, barded: bool = True) -> Roll:
    """`barded` is False for one who meets a charge from a standstill."""
    bonus = _shot_bonus(scene, attack) if attack.manner == "shot" else _melee_bonus(scene, attack, barded)
    attacker = scene[attack.by]
    return d20(
        "attack", attacker, bonus.including(shaken_penalty(scene.book, attacker)), against=_aimed_at(scene, attack)
    )


def _shot_bonus(scene: Scene, shot: Attack) -> Figure:
    """[shooting, power, shelter]"""
    rules = rules_of(scene)
    archer = scene[shot.by]
    if shot.power:
        bonus = encumbered(rules, archer, rating(archer, scene.book.powers[shot.weapon]))
    else:
        bonus = weapon_bonus(rules, archer, shot.weapon)
    unsuitable = not shot.power and rules.weapons[shot.weapon].unsuitable
    bonus = covering(rules, archer, from_the_saddle(rules, archer, bonus, _on_the_move(scene, shot), unsuitable))
    bonus = bonus.including(shot.darkness)
    if shot.from_above:
        bonus = bonus.plus(rules.house_rules.high_shot_bonus, "from high ground", "high-shot")
    return bonus.plus(-shot.shelter.levels * rules.house_rules.shelter_penalty, shot.shelter.label, "shelter")


def _melee_bonus(scene: Scene, attack: Attack, barded: bool) -> Figure:
    """[attack, barding, facing]"""
    rules = rules_of(scene)
    house = rules.house_rules
    attacker = scene[attack.by]
    target = scene[attack.target]
    mount = scene.mount_of(attacker)
    if mount and attack.manner == "trample":
        bonus = _hooves(rules, attacker, mount)
    else:
        bonus = in_melee(scene, attacker, target, weapon_bonus(rules, attacker, attack.weapon))
    if mount and mount.armor and barded and attack.manner != "strike":
        bonus = bonus.plus(rules.armor_of(mount).barding_attack, f"{spoken(mount.armor)} barding", "barding")
    arc = arc_of(scene.book, target, attacker.at)
    from_behind = {"front": 0, "flank": house.flank_bonus, "rear": house.rear_bonus}[arc]
    return covering(rules, attacker, bonus.plus(from_behind, f"from the {arc}", "facing"))


def _hooves(rules: Rules, rider: Combatant, mount: Combatant) -> Figure:
    """[trample-attack]"""
    house = rules.house_rules
    bonus = trait(rider, "riding", "trample-attack").plus(house.trample_attack, "hooves", "trample-attack")
    if rules.mounts[mount.kind].trained or "trained" in mount.feats:
        bonus = bonus.plus(house.trample_trained, "trained mount", "trample-attack")
    return bonus


def spell_roll(scene: Scene, spell: Attack) -> Roll:
    """[power] A d20 plus its traits, with a shot's penalties from the saddle."""
    power = scene.book.powers[spell.weapon]
    user = scene[spell.by]
    bonus = from_the_saddle(rules_of(scene), user, rating(user, power), _on_the_move(scene, spell))
    return d20("power", user, bonus, Figure.of(power.difficulty, spell.label, "power"), against=_aimed_at(scene, spell))
