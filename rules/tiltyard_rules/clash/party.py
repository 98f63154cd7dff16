"""Those whom a turn touches. One turn can hold many blows, and each must find them as the last one left them."""

from collections.abc import Collection

from attrs import frozen

from ..core import Combatant
from .catalog import Rules


@frozen(cache_hash=True)
class Party:
    """A mount here stays `at_speed` if it was so when the maneuver began, which is what a fall goes by."""

    rules: Rules
    members: tuple[Combatant, ...]

    def __getitem__(self, id: str) -> Combatant:
        return next(one for one in self.members if one.id == id)

    def with_(self, changed: Combatant) -> "Party":
        return Party(self.rules, tuple([changed if one.id == changed.id else one for one in self.members]))

    def only(self, ids: Collection[str]) -> "Party":
        return Party(self.rules, tuple([one for one in self.members if one.id in ids]))

    def at_speed(self, rider: Combatant) -> bool:
        return rider.rides is not None and "at_speed" in self[rider.rides].conditions
