"""How far anyone goes in a turn, and what a mount can carry."""

from collections.abc import Iterator

from ..core import SLACK, Combatant, Encounter, Figure, Illegal, Pace, Turn, meters, spoken
from .catalog import Rules, rules_of


def capacity(rules: Rules, mount: Combatant) -> int:
    """[capacity]"""
    return mount.traits["strength"] + rules.mounts[mount.kind].capacity


def load(rules: Rules, mount: Combatant, rider: Combatant | None) -> int:
    return rules.armor_of(mount).barding_weight + (rider.traits["weight"] if rider else 0)


def movement(rules: Rules, mount: Combatant, rider: Combatant | None) -> Figure:
    """[movement, capacity, barding]"""
    house, own = rules.house_rules, rules.mounts[mount.kind].movement
    excess = max(0, load(rules, mount, rider) - capacity(rules, mount) * house.free_load)
    return (
        Figure.of(own, f"{spoken(mount.kind)} {own}", "movement")
        .plus(rider.traits["riding"] if rider else 0, "riding", "movement")
        .plus(-int(excess / house.load_step + SLACK), "load", "capacity")
        .plus(-rules.armor_of(mount).barding_penalty, "barding", "barding")
    )


def paces(encounter: Encounter, actor: Combatant) -> list[Pace]:
    """[two-rounds, on-foot] A gallop is the ride that leaves a mount at speed."""
    rules, mount = rules_of(encounter), encounter.mount_of(actor)
    house = rules.house_rules
    effects = sum(effect.speed for one in encounter.pair(actor) for effect in one.modifiers)
    if mount:
        top = max(0, movement(rules, mount, actor).total + effects)
        return [Pace("standing", 0), Pace("trot", max(0, top * house.speed_share - 2 * SLACK)), Pace("gallop", top)]
    top = max(0, (movement(rules, actor, None).total if actor.is_mount else house.run) + effects)
    return [Pace("standing", 0), Pace("walk", min(top, house.free_step)), Pace("run", top)]


def pace_of(turn: Turn, distance: float) -> str:
    """What a path of this length is called, if the turn allows it."""
    rules, actor, possible = rules_of(turn.encounter), turn.actor, paces(turn.encounter, turn.actor)
    pace = next((name for name, up_to in possible if distance <= up_to + SLACK), None)
    if pace is None:
        text = f"The path is {meters(distance)}, and {(turn.mount or actor).name} covers {meters(possible[-1].up_to)}"
        if turn.mount is None:
            raise Illegal(f"{text}.", "on-foot")
        effects = [effect for one in (actor, turn.mount) for effect in one.modifiers if effect.speed]
        why = [movement(rules, turn.mount, actor).told(), *(f"{one.speed:+g} {one.label}" for one in effects)]
        raise Illegal(f"{text} ({', '.join(why)}).", "movement")
    if pace == "run" and turn.maneuver != "move":
        step = meters(rules.house_rules.free_step)
        raise Illegal(f"The path is {meters(distance)}; on foot, more than {step} takes a whole `move`.", "on-foot")
    return pace


def objections(rules: Rules, combatant: Combatant, mount: Combatant | None) -> Iterator[str]:
    """[can-ride, capacity, barding]"""
    if combatant.is_mount and combatant.armor and not rules.armor_of(combatant).barding:
        made = ", ".join(name for name, armor in rules.armors.items() if armor.barding) or "none"
        rider = f", ridden by {combatant.rider}," if combatant.rider else ""
        yield f"{combatant.name}{rider} cannot wear {combatant.armor}: the barding that exists is {made}. [barding]"
    if mount is None:
        return
    if "riding" not in combatant.traits:
        yield f"{combatant.name} cannot ride {mount.name} without the riding trait; 0 or less will do. [can-ride]"
    most, carried = capacity(rules, mount) * rules.house_rules.most_load, load(rules, mount, combatant)
    if carried > most + SLACK:
        barding = rules.armor_of(mount).barding_weight
        parts = f" with {barding} kg of barding" if barding else ""
        yield f"{mount.name} can bear {most:g} kg, and {combatant.name}{parts} comes to {carried} kg. [capacity]"
