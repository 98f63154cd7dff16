"""The book's figures as typed values. `clash.toml` says what each one means."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from ..core import Combatant, Entry, Illegal, Scene

_NUMBER = r" ?([+-]? ?[0-9]{1,2}) ?"
_LINE = re.compile(rf"\({_NUMBER}\){_NUMBER}/{_NUMBER}/ ?/{_NUMBER}")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


@frozen
class Weapon:
    speed: int
    attack: int
    penetration: int
    defense: int
    use: Literal["melee", "lance", "bow"]
    reach: float
    strength: int
    first_strike: bool
    blunt: bool
    unsuitable: bool
    two_handed: bool


@frozen
class Armor:
    ac: int = 0
    barding: bool = False
    barding_weight: int = 0
    barding_penalty: int = 0
    barding_attack: int = 0


@frozen
class Breed:
    movement: int
    capacity: int
    trained: bool


@frozen
class HouseRules:
    free_step: float
    run: float
    weakness_penalty: int
    no_defense: int
    shield_bonus: int
    battered_share: float
    death_margin: int
    least_impact: int
    most_impact: int
    high_ground: int
    unsteady: int
    mounted_encumbrance: float
    cover_reach: float
    cover_penalty: int
    free_load: float
    most_load: float
    load_step: float
    speed_share: float
    charge_arc: float
    charge_bonus: int
    first_strike_bonus: int
    trample_attack: int
    trample_trained: int
    trample_penetration: int
    trample_knock_down: int
    trample_size: int
    shooting_mounted: int
    shooting_riding: int
    shooting_unsuitable: int
    shooting_stance: int
    mounted_archery: Literal["all", "weapon"]
    fall_difficulty: int
    lists_fall_difficulty: int
    fall_dice: int
    fall_dice_at_speed: int
    fall_die_sides: int
    flank_bonus: int
    rear_bonus: int
    shelter_penalty: int
    dark_penalty: int
    high_shot_bonus: int
    downhill_bonus: int
    uphill_share: float
    lamed_wounds: float
    fair_shield: int


_NO_ARMOR = Armor()


@frozen(eq=False)
class Rules:
    house_rules: HouseRules
    weapons: Mapping[str, Weapon]
    armors: Mapping[str, Armor]
    mounts: Mapping[str, Breed]

    def armor_of(self, combatant: Combatant) -> Armor:
        return self.armors[combatant.armor] if combatant.armor else _NO_ARMOR

    def held_by(self, combatant: Combatant) -> Weapon | None:
        return self.weapons[combatant.in_hand] if combatant.in_hand else None


def rules_of(scene: Scene) -> Rules:
    return scene.book.typed(Rules)


def with_line_read(weapon: Entry) -> Entry:
    """[notation] A weapon's `line` as four fields. One that is also given by name wins."""
    line = weapon.get("line")
    if not isinstance(line, str):
        return weapon
    figures = _LINE.fullmatch(" ".join(_DASHES.sub("-", unicodedata.normalize("NFKC", line)).split()))
    if figures is None:
        raise Illegal(f"its line {line!r} should read (speed) attack/penetration//defense, as in '(-1) 3/7//0'")
    numbers = (int(figure.replace(" ", "")) for figure in figures.groups())
    named = {name: value for name, value in weapon.items() if name != "line"}
    return {**dict(zip(("speed", "attack", "penetration", "defense"), numbers, strict=True)), **named}
