"""[goals] The ways to win besides being the last side standing."""

from collections.abc import Container

from attrs import frozen

from ..basics.text import as_side
from .field import Area, Field

# Each with the fields that it takes.
KINDS = {"reach": ("area", "who"), "hold": ("rounds",), "unhorse": (), "defeat": ("who",)}


@frozen
class Goal:
    side: str
    kind: str
    who: str | None = None
    area: str | None = None
    rounds: int | None = None

    def can_name(self, side: str | None) -> bool:
        """Whether its `who` may be of this side: an enemy to defeat, or else one of its own."""
        return side != self.side if self.kind == "defeat" else side == self.side

    def areas(self, field: Field) -> list[Area]:
        """Several may share its label, and any of them will do."""
        return [area for area in field.areas if self.area and as_side(area.label) == as_side(self.area)]


@frozen
class Claim:
    """[hidden] A goal that was met, or that looked so to those who cannot see everyone."""

    goal: Goal
    moment: int  # the same for those made together
    by: tuple[str, ...] = ()  # those who met it, if all were hidden
    but_for: tuple[str, ...] = ()  # the hidden who stood in its way

    def stands(self, present: Container[str]) -> bool:
        """On a field that has only those with these ids."""
        if any(id in present for id in self.but_for):
            return False
        return not self.by or any(id in present for id in self.by)
