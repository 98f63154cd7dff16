"""How far anyone goes in a turn, and what a mount can carry."""

from collections.abc import Iterator

from ..core import (
    SLACK,
    Book,
    Combatant,
    Encounter,
    Figure,
    Pace,
    Point,
    Scene,
    Turn,
    bearing,
    lamed,
    spoken,
    turn_between,
    usual_paces,
)
from .catalog import Rules, rules_of


def capacity(rules: Rules, mount: Combatant) -> int:
    """[capacity]"""
    return mount.traits["strength"] + rules.mounts[mount.kind].capacity


def load(rules: Rules, mount: Combatant, *riders: Combatant) -> int:
    return rules.armor_of(mount).barding_weight + sum(rider.traits["weight"] for rider in riders)


def movement(encounter: Encounter, mount: Combatant) -> Figure:
    """[movement, free-space, capacity, barding, pillion] The room that a rider needs is its mount's circle."""
    rules = rules_of(encounter)
    house = rules.house_rules
    _, *riders = encounter.crew(mount)
    own = rules.mounts[mount.kind].movement
    burden = 0 if encounter.book.is_carriage(mount) else load(rules, mount, *riders)
    excess = max(0, burden - capacity(rules, mount) * house.free_load)
    return (
        Figure.of(own, f"{spoken(mount.kind)} {own}", "movement")
        .plus(riders[0].traits.get("riding", 0) if mount.rider else 0, "riding", "movement")
        .plus(-int(excess / house.load_step + SLACK), "load", "capacity")
        .plus(-rules.armor_of(mount).barding_penalty, "barding", "barding")
    )


def paces(encounter: Encounter, actor: Combatant) -> list[Pace]:
    """[two-rounds, on-foot, lamed] A gallop is the ride that leaves a mount at speed."""
    house = rules_of(encounter).house_rules
    carrier = encounter.mount_of(actor) or actor
    speed = movement(encounter, carrier).total if carrier.is_mount else house.run
    sound = usual_paces(encounter, actor, speed, house.free_step, house.speed_share)
    if carrier.damage["wounds"] < max(1, carrier.traits["life"] * house.lamed_wounds):
        return sound
    return lamed(sound, sound[-1].up_to * encounter.book.riding.lamed_share)


def is_at_speed(scene: Scene, one: Combatant) -> bool:
    """[two-rounds] Of a mount, or of whoever sits on it."""
    return "at_speed" in (scene.mount_of(one) or one).conditions


def faces(rules: Rules, rider: Combatant, place: Point) -> bool:
    """[two-rounds] Whether a place is near enough to the heading for a charge."""
    return turn_between(rider.heading, bearing(rider.at, place)) <= rules.house_rules.charge_arc + SLACK


def why_so_far(turn: Turn) -> tuple[str, str]:
    """[movement] How a mount's comes about, for a refusal."""
    assert turn.mount
    effects = [effect for one in (turn.actor, turn.mount) for effect in one.modifiers if effect.speed]
    why = movement(turn.encounter, turn.mount).told()
    return f" ({', '.join([why, *(f'{one.speed:+g} {one.label}' for one in effects)])})", "movement"


def objections(book: Book, combatant: Combatant, mount: Combatant | None) -> Iterator[str]:
    """[can-ride, capacity, barding]"""
    rules = book.typed(Rules)
    if combatant.is_mount and combatant.armor and not rules.armor_of(combatant).barding:
        made = ", ".join(name for name, armor in rules.armors.items() if armor.barding) or "none"
        rider = f", ridden by {combatant.rider}," if combatant.rider else ""
        yield f"{combatant.name}{rider} cannot wear {combatant.armor}: the barding that exists is {made}. [barding]"
    if mount is None:
        return
    if "riding" not in combatant.traits:
        yield f"{combatant.name} cannot ride {mount.name} without the riding trait; 0 or less will do. [can-ride]"
    if not book.is_carriage(mount):
        yield from overloaded(rules, mount, combatant)


def overloaded(rules: Rules, mount: Combatant, *riders: Combatant) -> Iterator[str]:
    """[capacity]"""
    most = capacity(rules, mount) * rules.house_rules.most_load
    carried = load(rules, mount, *riders)
    if carried > most + SLACK:
        barding = rules.armor_of(mount).barding_weight
        parts = f" with {barding} kg of barding" if barding else ""
        who = " with ".join(one.name for one in riders)
        yield f"{mount.name} can bear {most:g} kg, and {who}{parts} comes to {carried} kg. [capacity]"
