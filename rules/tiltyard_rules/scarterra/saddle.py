"""Being thrown or knocked down, and how to avoid it."""

from msgspec import Struct

from ..core import Combat, Combatant, Figure, Roll, dice_for_height, knock_down, plunge, rule, throw_off, unhorse
from .catalog import Harm, Rules, rules_of
from .health import level, past_soak, suffer
from .pools import BOTCH, NORMAL, PLAIN, Successes, d10s, traits

_TO_STAY_ON = Successes(enough=1, for_dear_life=True)
_TO_STAY_UP = Successes(enough=1, can_botch=False)
_STRUCK_WHEN = {"unhurt": 6, "bruised": 6, "injured": 7, "wounded": 8}  # [horse-struck] the rider's difficulty
_STRUCK_WHEN_WORSE = 9


class Fall(Struct, frozen=True):
    """How fast, and from how high."""

    pace: str = "standing"
    altitude: float = 0

    @staticmethod
    def of(faller: Combatant) -> "Fall":
        return Fall(faller.pace, faller.altitude)


def saddle_roll(rider: Combatant, difficulty: Figure, trait: str = "stamina") -> Roll:
    return d10s("saddle", rider, traits(rider, trait, "ride", "saddle"), difficulty, _TO_STAY_ON)


def footing_roll(rules: Rules, name: str, rider: Combatant) -> Roll:
    """[footing, jump]"""
    difficulty = Figure.of(rules.house_rules.footing_difficulty, "normal", name)
    return d10s(name, rider, traits(rider, "dexterity", "ride", name), difficulty, _TO_STAY_ON)


@rule
def keep_seat(fight: Combat, rider: Combatant, difficulty: Figure, trait: str = "stamina") -> None:
    """[saddle] One who is out is thrown with no roll."""
    result = 0 if rider.out else _roll_to_stay(fight, rider, difficulty, trait)
    if result > 0:
        fight.note("seat", f"{rider.name} stays in the saddle.", rider)
    else:
        thrown(fight, rider, result == BOTCH)


@rule
def _roll_to_stay(fight: Combat, rider: Combatant, difficulty: Figure, trait: str) -> int:
    return fight.roll(saddle_roll(rider, difficulty, trait))


def take_jolt(fight: Combat, rider: Combatant, difficulty: Figure, trait: str = "stamina") -> None:
    """[saddle, carriage] Of a blow, taken or given. In a carriage, only one who is out falls."""
    if rider.out:
        thrown(fight, rider, False)
    elif not fight.in_a_carriage(rider):
        keep_seat(fight, rider, difficulty, trait)


@rule
def thrown(fight: Combat, rider: Combatant, botched: bool) -> None:
    """[fall] Prone, without the weapon in hand, and hurt: lethally, if the roll to stay was botched."""
    fall = Fall.of(rider)
    text = f"{rider.name} {'topples' if rider.out else 'is thrown'} from {fight.seat_of(rider)}!"
    for faller in throw_off(fight, rider, text, drop=True):
        hit_the_ground(fight, faller, fall, "lethal" if botched else "bashing")


@rule
def hit_the_ground(fight: Combat, faller: Combatant, fall: Fall, harm: Harm) -> None:
    suffer(fight, faller, _impact(fight, faller, fall, harm), harm)


@rule
def _impact(fight: Combat, faller: Combatant, fall: Fall, harm: Harm) -> int:
    """[fall, high-fall] What gets past soak."""
    house = rules_of(fight).house_rules
    match fall.pace:
        case "gallop":
            dice = Figure.of(house.fall_dice_gallop, "at a gallop", "fall")
        case "trot":
            dice = Figure.of(house.fall_dice_trot, "at a trot", "fall")
        case slower:
            dice = Figure.of(house.fall_dice_slow, slower, "fall")
    dice = dice.plus(dice_for_height(fight.book, fall.altitude), "from aloft", "high-fall")
    damage = fight.roll(d10s("fall", faller, dice, reading=PLAIN))
    return past_soak(fight, faller, damage, harm, fall=True)


@rule
def horse_struck(fight: Combat, rider: Combatant, mount: Combatant, difficulty: Figure | None = None) -> None:
    """[horse-struck] One success to get down unhurt, two to keep the weapon, three to stay on."""
    rules = rules_of(fight)
    needed = rules.house_rules.stay_successes
    dice = traits(rider, "wits", "ride", "horse-struck")
    reading = Successes(enough=max(2, needed), for_dear_life=True)
    successes = fight.roll(d10s("horse_struck", rider, dice, difficulty or _by_its_wounds(rules, mount), reading))
    may_stay = successes >= needed and not mount.out
    aloft = dice_for_height(fight.book, rider.altitude) > 0  # [high-fall] no one steps clear in the air
    if successes < 1 or (aloft and not may_stay):
        thrown(fight, rider, successes == BOTCH)
    elif may_stay and (aloft or _chooses_to_stay(fight, rider, mount)):
        fight.note("seat", f"{rider.name} stays in the saddle.", rider)
    elif successes < 2 and rider.in_hand:
        text = f"{rider.name} leaps clear of {mount.name}, dropping the weapon in hand."
        unhorse(fight, rider, text, prone=False, drop=True)
    else:
        unhorse(fight, rider, f"{rider.name} leaps clear of {mount.name}.", prone=False, drop=False)


def _by_its_wounds(rules: Rules, mount: Combatant) -> Figure:
    hurt = level(rules, mount)
    difficulty = rules.house_rules.mauled_difficulty if hurt == "mauled" else _STRUCK_WHEN.get(hurt, _STRUCK_WHEN_WORSE)
    return Figure.of(difficulty, f"the mount is {hurt}", "horse-struck")


def _chooses_to_stay(fight: Combat, rider: Combatant, mount: Combatant) -> bool:
    question = f"{mount.name} is hit. Does {rider.name} stay in the saddle?"
    advice = "dismount" if level(rules_of(fight), mount) == "crippled" else "stay"
    return fight.ask(rider, "seat", question, ("stay", "dismount"), "stay", advice) == "stay"


def knockdown_roll(target: Combatant, difficulty: Figure = NORMAL) -> Roll:
    return d10s("knockdown", target, traits(target, "strength", "athletics", "lance-charge"), difficulty, _TO_STAY_UP)


@rule
def stay_standing(fight: Combat, target: Combatant, difficulty: Figure = NORMAL) -> None:
    """[lance-charge]"""
    if not fight.roll(knockdown_roll(target, difficulty)):
        knock_down(fight, target)
        fall_from_the_sky(fight, target, Fall.of(target))


def fall_from_the_sky(fight: Combat, mount: Combatant, fall: Fall) -> None:
    """[high-fall] A mount that has gone down, if it was aloft."""
    if fall.altitude:
        plunge(fight, mount, fall.altitude)
        hit_the_ground(fight, mount, fall, "bashing")
