"""Fronts, flanks and rears, and what a held attack threatens."""

from typing import Literal, TypeAlias

from msgspec import Struct

from ..basics.values import Point
from ..geometry.plane import SLACK, bearing, turn_between, within_arc
from ..state.catalog import Book
from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter

Arc: TypeAlias = Literal["front", "flank", "rear"]


class Threat(Struct, frozen=True):
    """[intercept] Whoever's circle comes within `radius` of the holder's center, `arc` degrees from its heading."""

    weapon: str
    radius: float
    arc: float


def arc_of(book: Book, target: Combatant, attacker: Point) -> Arc:
    """[facing] Where a blow comes from. Anyone but a rider, a mount and the ready turns to meet it."""
    if target.routed:  # [routed]
        return "rear"
    if target.on_foot and not is_ready(target):
        return "front"
    return arc_from(book, target.at, target.heading, attacker)


def arc_from(book: Book, at: Point, heading: float, attacker: Point) -> Arc:
    """[facing] For whatever stands at some place with some heading."""
    off = 0 if attacker == at else turn_between(heading, bearing(at, attacker))
    if off <= book.riding.front_arc + SLACK:
        return "front"
    return "flank" if off <= book.riding.rear_arc - SLACK else "rear"


def is_ready(combatant: Combatant) -> bool:
    return "ready" in combatant.conditions and combatant.takes_turns and not combatant.prone


def threat_of(encounter: Encounter, holder: Combatant) -> Threat | None:
    """[ready] A GM who gives the condition sets the weapon in hand, or a bare hand if that one cannot be held."""
    if not is_ready(holder):
        return None
    book = encounter.book
    name = holder.ready_with if holder.ready_with in book.arms else holder.in_hand
    if name is None or name not in book.arms or not book.arms[name].can_be_held:
        name = UNARMED
    return threat_with(encounter, holder, name)


def threat_with(encounter: Encounter, holder: Combatant, weapon: str) -> Threat:
    book = encounter.book
    return Threat(weapon, encounter.radius(holder) + book.arms[weapon].reach, book.riding.front_arc)


def in_front(holder: Combatant, place: Point, arc: float) -> bool:
    return within_arc(holder.at, holder.heading, arc, place)
