"""What an encounter and a combat under way have in common."""

from abc import abstractmethod

from .catalog import Book
from .combatant import Combatant


class Scene:
    """Some combatants by id, under one book. A function that only looks at them takes this."""

    __slots__ = ()
    book: Book

    @abstractmethod
    def __getitem__(self, id: str) -> Combatant: ...

    @abstractmethod
    def sees(self, watcher: Combatant, other: Combatant) -> bool:
        """[hidden, fog] Whether the watcher's side sees the other."""

    def mount_of(self, rider: Combatant) -> Combatant | None:
        mount = rider.rides
        return self[mount] if mount else None

    def rider_of(self, mount: Combatant) -> Combatant | None:
        rider = mount.rider
        return self[rider] if rider else None

    def pair(self, combatant: Combatant) -> tuple[Combatant, ...]:
        """A combatant, and its rider or mount if it has one."""
        partner = combatant.rides or combatant.rider
        return (combatant, self[partner]) if partner else (combatant,)

    def crew(self, combatant: Combatant) -> tuple[Combatant, ...]:
        """A combatant, and then all who share its body."""
        return combatant, *[self[id] for id in combatant.body.seats if id != combatant.id]

    def in_a_carriage(self, one: Combatant) -> bool:
        """[carriage] No blow calls for a roll to keep such a seat."""
        mount = self.mount_of(one)
        return mount is not None and self.book.is_carriage(mount)

    def seat_of(self, one: Combatant) -> str:
        """In words, as what it falls from."""
        mount = self.mount_of(one)
        return mount.name if mount and self.book.is_carriage(mount) else "the saddle"

    def is_tall(self, one: Combatant) -> bool:
        """[beast] In the saddle, or as tall as one who is."""
        return bool(one.rides) or self.book.radius(one) >= self.book.horses.tall_radius

    def is_low(self, one: Combatant) -> bool:
        """[beast] A person on foot, whom a rider looks down on and can ride down."""
        return one.on_foot and not self.is_tall(one)
