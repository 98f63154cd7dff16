"""[hidden, fog] Whose sight someone has."""

from collections.abc import Collection

from msgspec import Struct

from ..state.combatant import Combatant


class Viewer(Struct, frozen=True, cache_hash=True):
    """Whoever looks on: the GM, or someone who is on any number of sides."""

    gm: bool
    sides: frozenset[str | None]
    following: frozenset[str] = frozenset()  # [fog] a spectator sees only what all of these sides do
    through_fog: bool = False

    @classmethod
    def of(cls, combatant: Combatant) -> "Viewer":
        return cls(gm=False, sides=frozenset([combatant.side]))

    def knows(self, combatant: Combatant) -> bool:
        """Whether it may read the whole of that sheet."""
        return self.gm or combatant.side in self.sides

    def misses(self, combatant: Combatant) -> bool:
        """[hidden] Whether it is hidden from this viewer."""
        return combatant.hidden and not self.knows(combatant)

    def shares_in(self, sides: Collection[str | None]) -> bool:
        """[fog] Whether it sees what is seen by these sides alone."""
        if self.gm or self.through_fog:
            return True
        return self.following.issubset(sides) if self.following else not self.sides.isdisjoint(sides)


ALL_SEEING = Viewer(gm=True, sides=frozenset())
ONLOOKER = Viewer(gm=False, sides=frozenset(), through_fog=True)  # who misses only the hidden


def sees(watcher: Combatant, other: Combatant) -> bool:
    """[hidden] As if there were no fog. With it, ask the encounter or the fight."""
    return not other.hidden or other.side == watcher.side
