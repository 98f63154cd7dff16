"""[troop] A troop as one combatant, for all that asks only who is up, whose it is, and where."""

import math
from collections.abc import Sequence

from ..basics.values import Point
from ..geometry.formations import Slot, layout, usual_ranks
from ..geometry.plane import center_of, snapped
from .body import Body
from .catalog import Book
from .combatant import Combatant
from .field import Field
from .troop import Troop, in_the_ranks, in_view, morale_of, nerve_of, spokesman


def banner(book: Book, field: Field, troop: Troop, members: Sequence[Combatant]) -> Combatant:
    """Its spokesman's sheet, under the troop's id and name and in the middle of its front. It is on no field."""
    speaker = spokesman(troop, members)
    nerve = nerve_of(members)
    conditions = [] if nerve == "firm" else [str(nerve)]
    if not speaker.fighting:
        conditions.append("incapacitated" if all(one.out for one in members) else "withdrawn")
    escaped = len([one for one in members if one.escaped])
    return speaker.but(
        id=troop.id,
        name=troop.name,
        troop=None,
        acts=speaker.acts and speaker.rider is None,
        body=Body((troop.id,), _middle(book, field, troop, members), troop.heading),
        conditions=tuple(conditions),
        yielded="withdrawn" in conditions and 2 * escaped <= len(members),
        morale=morale_of(members),
    )


def radius_among(book: Book, members: Sequence[Combatant]) -> float:
    """[formation] The circle that each is given room for: that of the largest."""
    return max(map(book.radius, members))


def spacing_of(book: Book, troop: Troop, members: Sequence[Combatant]) -> float:
    gap = book.troops.loose_gap if troop.formation == "loose" else book.troops.troop_gap
    return 2 * radius_among(book, members) + gap


def slots_for(book: Book, troop: Troop, members: Sequence[Combatant]) -> tuple[Slot, ...]:
    """[formation]"""
    ranks = troop.ranks or usual_ranks(len(members))
    return layout(troop.formation, len(members), ranks, spacing_of(book, troop, members))


def _middle(book: Book, field: Field, troop: Troop, members: Sequence[Combatant]) -> Point:
    """Of the front of its formation, as that lies over its members. If that is in a wall, a member's place."""
    counted = in_view(in_the_ranks(members) or [one for one in members if one.fighting] or members)
    slots = slots_for(book, troop, counted)
    behind, across = center_of([(slot.behind, slot.across) for slot in slots])
    middle = snapped(Slot(-behind, -across).on_field(center_of([one.at for one in counted]), troop.heading))
    nearest = min([one.at for one in counted], key=lambda at: math.dist(at, middle))
    radius = radius_among(book, counted)
    clear = field.holds(middle, radius) and not field.barrier_under(middle, radius)
    return middle if clear and not field.walled(nearest, middle) else nearest
