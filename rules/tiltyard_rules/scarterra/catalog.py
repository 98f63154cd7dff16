"""The book's figures as typed values. `scarterra.toml` says what each one means."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import frozen

from ..core import UNARMED, Combatant, Scene

Harm: TypeAlias = Literal["lethal", "bashing"]


@frozen
class Weapon:
    use: Literal["melee", "bow", "lance", "natural"]
    damage: int
    adds_strength: bool
    against_armor: int
    harm: Harm
    reach: float
    difficulty: int
    pole: bool
    heft: Literal["light", "ordinary", "heavy"]
    two_handed: bool
    rakes: bool
    blunt: bool


@frozen
class Armor:
    dice: int = 0
    against_bashing: int = 0
    medium_or_heavier: bool = False


@frozen
class Breed:
    control: int
    speed: float
    attacks: tuple[str, ...]


@frozen
class HouseRules:
    full_track: tuple[str, ...]
    expendable_track: tuple[str, ...]
    defenses: int
    defenses_waiting: int
    defenses_hurried: int
    nerve_dice: int
    free_step: float
    run_base: float
    run_per_dexterity: float
    shield_difficulty: int
    mounts_soak_lethal: bool
    slow_share: float
    gallop_share: float
    control_share: float
    balk_difficulty: int
    ride_caps_defense: bool
    saddle_difficulty: int
    lists_attack: int
    lists_saddle: int
    stay_successes: int
    mauled_difficulty: int
    fall_dice_slow: int
    fall_dice_trot: int
    fall_dice_gallop: int
    fall_armor_rounds_up: bool
    thrust_botch_difficulty: int
    run_up: float
    lance_recoil: Literal["inflicted", "dice"]
    splinter_damage: Harm
    exposed_bonus: int
    flank_dice: int
    rear_dice: int
    set_spear_dice: int
    footing_difficulty: int
    shelter_difficulty: int
    dark_difficulty: int
    high_shot_difficulty: int
    downhill_dice: int
    notice_dice: int
    pillion_share: float
    will_to_ask: float


_NO_ARMOR = Armor()


@frozen(eq=False)
class Rules:
    house_rules: HouseRules
    weapons: Mapping[str, Weapon]
    armors: Mapping[str, Armor]
    mounts: Mapping[str, Breed]

    def armor_of(self, combatant: Combatant) -> Armor:
        return self.armors[combatant.armor] if combatant.armor else _NO_ARMOR

    def can_parry_with(self, name: str | None) -> bool:
        return name is not None and name != UNARMED and self.weapons[name].use == "melee"


def rules_of(scene: Scene) -> Rules:
    return scene.book.typed(Rules)
