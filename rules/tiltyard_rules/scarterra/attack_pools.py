"""The dice of an attack, and of its damage."""

from collections.abc import Iterator

from attrs import evolve
from msgspec.structs import replace

from ..core import (
    SLACK,
    UNARMED,
    Attack,
    Combatant,
    Figure,
    Modifier,
    Roll,
    Scene,
    arc_of,
    rating,
    shaken_penalty,
    spoken,
)
from .catalog import Weapon, rules_of
from .health import wounded
from .pools import COUNTED, NORMAL, ONE_WILL_DO, Successes, capped, d10s

_SPECIALTY = Successes(specialty=True)

# The figures that the chapter and the base game state.
GALLOP_DICE = 2  # [momentum] of damage
_LONG_RANGE = 1  # [attack] steps of difficulty, as are the rest
_UP_AT_A_RIDER = 3  # [height]
_UNDER_THE_HOOVES = -3  # [hooves]
_MOVING_SHOT = {"slow": 2, "trot": 4, "gallop": 4}  # [moving-shot]


def weapon_of(scene: Scene, attack: Attack) -> Weapon:
    """[power] One that does damage counts as a bow."""
    weapons = rules_of(scene).weapons
    if not attack.power:
        return weapons[attack.weapon]
    power = scene.book.powers[attack.weapon]
    return evolve(
        weapons[UNARMED],
        use="bow",
        damage=power.damage or 0,
        adds_strength=False,
        against_armor=0,
        harm="lethal",
        blunt=False,
        difficulty=power.difficulty,
    )


def skill_for(weapon: Weapon | None) -> str:
    if weapon is None or weapon.use == "natural":
        return "brawl"
    return "archery" if weapon.use == "bow" else "melee"


def whole_pool(scene: Scene, attack: Attack) -> Roll:
    """[attack] Before any of it is split off to control a mount."""
    if attack.manner == "spell":
        return spell_roll(scene, attack)
    attacker = scene[attack.by]
    weapon = weapon_of(scene, attack)
    if attack.power:
        dice = rating(attacker, scene.book.powers[attack.weapon])
    else:
        dice = capped(attacker, skill_for(None if attack.weapon == UNARMED else weapon), "attack")
    dice = dice.including(shaken_penalty(scene.book, attacker))
    label = "normal" if weapon.difficulty == NORMAL.total else spoken(attack.weapon)
    difficulty = Figure.of(weapon.difficulty, label, "attack")
    for hindrance in _hindrances(scene, attack, weapon):
        difficulty = difficulty.including(hindrance)
    reading = _SPECIALTY if attack.weapon in attacker.specialties else COUNTED
    dice = wounded(rules_of(scene), attacker, dice)
    return d10s("attack", attacker, dice, difficulty, reading, against=_aimed_at(scene, attack))


def _aimed_at(scene: Scene, attack: Attack) -> Combatant | None:
    """[burst] Its one roll is against no one."""
    return None if attack.burst else scene[attack.target]


def attack_roll(scene: Scene, attack: Attack) -> Roll:
    """[split, facing]"""
    house = rules_of(scene).house_rules
    whole = whole_pool(scene, attack)
    dice = whole.dice.including(attack.handicap)
    if attack.manner != "shot":
        arc = arc_of(scene.book, scene[attack.target], scene[attack.by].at)
        more = {"front": 0, "flank": house.flank_dice, "rear": house.rear_dice}[arc]
        dice = dice.plus(more, f"from the {arc}", "facing")
    return whole if dice is whole.dice else replace(whole, dice=dice)


def _hindrances(scene: Scene, attack: Attack, weapon: Weapon) -> Iterator[Modifier]:
    """What makes an attack's difficulty other than its weapon's."""
    house = rules_of(scene).house_rules
    attacker = scene[attack.by]
    if target := _aimed_at(scene, attack):
        yield from _against(scene, attacker, target, weapon)
    if attack.manner == "shot":
        if not attack.power and attack.gap > weapon.reach + SLACK:
            yield Modifier(_LONG_RANGE, "long range", "attack")
        yield from _moving_shot(attacker, attack.pace)
        yield Modifier(attack.shelter.levels * house.shelter_difficulty, attack.shelter.label, "shelter")
        yield attack.darkness
        if attack.from_above:
            yield Modifier(-house.high_shot_difficulty, "from high ground", "high-shot")


def _against(scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon) -> Iterator[Modifier]:
    house = rules_of(scene).house_rules
    from_the_ground = not (attacker.rider or scene.is_tall(attacker))
    if target.rides and from_the_ground and not weapon.pole and weapon.use != "bow":
        yield Modifier(_UP_AT_A_RIDER, "against a rider, from the ground", "height")
    if "exposed" in target.conditions:
        yield Modifier(-house.exposed_bonus, "exposed", "exposed")
    if target.prone and attacker.is_mount:
        yield Modifier(_UNDER_THE_HOOVES, "prone under the hooves", "hooves")


def _moving_shot(archer: Combatant, pace: str) -> Iterator[Modifier]:
    """[moving-shot]"""
    penalty = _MOVING_SHOT.get(pace, 0)
    yield Modifier(penalty, f"shooting at a {'slow pace' if pace == 'slow' else pace}", "moving-shot")
    if "horse_archer" in archer.feats:
        yield Modifier(-penalty // 2, "horse archer", "moving-shot")


def spell_roll(scene: Scene, spell: Attack) -> Roll:
    """[power] A pool of its traits, with a shot's penalties from the saddle."""
    power = scene.book.powers[spell.weapon]
    user = scene[spell.by]
    difficulty = Figure.of(power.difficulty, spell.label, "power")
    for penalty in _moving_shot(user, spell.pace):
        difficulty = difficulty.including(penalty)
    dice = rating(user, power).including(spell.handicap)
    return d10s("power", user, dice, difficulty, ONE_WILL_DO, _aimed_at(scene, spell))


def weapon_damage(scene: Scene, attack: Attack) -> Figure:
    """[damage, downhill] A weapon's second figure applies against medium or heavier armor."""
    weapon = weapon_of(scene, attack)
    name = spoken(attack.weapon)
    if weapon.adds_strength:
        strength = scene[attack.by].traits["strength"]
        damage = Figure.of(strength, f"Strength {strength}", "damage").plus(weapon.damage, name, "damage")
    else:
        damage = Figure.of(weapon.damage, f"{name} {weapon.damage}", "damage")
    if rules_of(scene).armor_of(scene[attack.target]).medium_or_heavier:
        damage = damage.plus(weapon.against_armor, "against armor", "damage")
    if attack.incline == "down":
        damage = damage.plus(rules_of(scene).house_rules.downhill_dice, "downhill", "downhill")
    return damage


def usual_damage(scene: Scene, attack: Attack) -> Figure:
    """[momentum, set-spear]"""
    damage = weapon_damage(scene, attack)
    if attack.manner == "charge" and attack.pace == "gallop":
        return damage.plus(GALLOP_DICE, "at a gallop", "momentum")
    if attack.braced and weapon_of(scene, attack).pole:
        return damage.plus(rules_of(scene).house_rules.set_spear_dice, "set against a gallop", "set-spear")
    return damage
