"""The rolls that a GM can call for, each with what follows from it. A difficulty of None is the usual one."""

from msgspec.structs import replace

from ..core import CalledRoll, Combat, Combatant, Figure, Illegal, Roll, Total, as_asked, plunge
from .attack_pools import skill_for
from .catalog import rules_of
from .control import control_roll, stay_in_control
from .defenses import defense_roll
from .health import soak_roll, wounded
from .maneuvers.lances import SPLINTER_DICE, recoil
from .maneuvers.trampling import command, command_roll
from .pools import NORMAL, bounded, capped, checked_for_dice, d10s
from .saddle import Fall, hit_the_ground, horse_struck, keep_seat, stay_standing, thrown


def initiative_roll(combatant: Combatant) -> Roll:
    """[initiative]"""
    dexterity = combatant.traits["dexterity"]
    wits = combatant.traits["wits"]
    bonus = Figure.of(dexterity + wits, f"Dexterity {dexterity} + Wits {wits}", "initiative")
    die = Figure.of(1, "one die", "initiative").affected(combatant, "initiative", "dice")
    return Roll("initiative", combatant, 10, Total(), die, None, bonus.affected(combatant, "initiative", "bonus"))


def _mount(fight: Combat, rider: Combatant) -> Combatant:
    mount = fight.mount_of(rider)
    if mount is None:
        raise Illegal(f"That roll is for a rider, and {rider.name} is not in the saddle.", "saddle")
    return mount


def _saddle(fight: Combat, rider: Combatant, difficulty: int | None) -> None:
    _mount(fight, rider)
    keep_seat(fight, rider, as_asked(difficulty) or NORMAL)


def _control(fight: Combat, rider: Combatant, difficulty: int | None) -> None:
    stay_in_control(fight, rider, control_roll(rules_of(fight), rider, _mount(fight, rider), as_asked(difficulty)))


def _command(fight: Combat, rider: Combatant, difficulty: int | None) -> None:
    command(fight, rider, _mount(fight, rider), command_roll(rules_of(fight), rider, as_asked(difficulty)))


def _horse_struck(fight: Combat, aboard: Combatant, difficulty: int | None) -> None:
    mount, rider = fight.pair(_mount(fight, aboard))
    horse_struck(fight, rider, mount, as_asked(difficulty))


def _fall(fight: Combat, faller: Combatant, difficulty: int | None) -> None:
    """A rider is thrown, and a flier falls from its height. Anyone else has the shortest fall. Its dice are at 6."""
    if rider := fight.rider_of(faller):
        raise Illegal(f"{rider.name} rides {faller.name}; call the fall for the rider first.", "fall")
    if faller.rides:
        thrown(fight, faller, False)
        return
    fall = Fall(altitude=faller.altitude)
    if fall.altitude:
        plunge(fight, faller, fall.altitude)
    hit_the_ground(fight, faller, fall, "bashing")


def _recoil(fight: Combat, rider: Combatant, difficulty: int | None) -> None:
    _mount(fight, rider)
    recoil(fight, rider, Figure.of(SPLINTER_DICE, "as for a splintered lance", "splinter"))


def _knockdown(fight: Combat, target: Combatant, difficulty: int | None) -> None:
    if target.rides or target.rider or target.prone:
        raise Illegal(f"That roll is for one standing alone, and {target.name} is not.", "lance-charge")
    stay_standing(fight, target, as_asked(difficulty) or NORMAL)


def _attack(fight: Combat, attacker: Combatant, difficulty: int | None) -> None:
    rules = rules_of(fight)
    skill = skill_for(rules.weapons[attacker.in_hand] if attacker.in_hand else None)
    dice = wounded(rules, attacker, capped(attacker, skill, "attack"))
    fight.roll(checked_for_dice(d10s("attack", attacker, dice, as_asked(difficulty) or NORMAL)))


def _defense(fight: Combat, defender: Combatant, difficulty: int | None) -> None:
    fight.roll(checked_for_dice(defense_roll(rules_of(fight), defender, "dodge", as_asked(difficulty))))


def _soak(fight: Combat, target: Combatant, difficulty: int | None) -> None:
    dice = checked_for_dice(soak_roll(rules_of(fight), target, "bashing"))
    if asked := as_asked(difficulty):
        dice = replace(dice, difficulty=bounded(asked.affected(target, "soak", "difficulty")))
    fight.roll(dice)


def _initiative(fight: Combat, combatant: Combatant, difficulty: int | None) -> None:
    fight.roll(initiative_roll(combatant))


CALLED: dict[str, CalledRoll] = {
    "saddle": _saddle,
    "control": _control,
    "horse_struck": _horse_struck,
    "fall": _fall,
    "knockdown": _knockdown,
    "command": _command,
    "recoil": _recoil,
    "attack": _attack,
    "defense": _defense,
    "soak": _soak,
    "initiative": _initiative,
}
