"""A path so far, with all that the next leg needs to know of it."""

from msgspec import Struct

from ..basics.values import Path, Point
from ..riding.gaits import Bend


class Way(Struct, frozen=True):
    at: Point  # where it ends
    heading: float | None  # None if the mover has yet to set off, and may do so in any direction
    path: Path = ()
    length: float = 0
    cost: float = 0  # the movement that it uses
    bends: tuple[Bend, ...] = ()
    run: float = 0  # the meters straight behind its end
    top: int = -1  # which of the scout's paces is the fastest that its bends allow
    jumps: int = 0
    safe: str = "gallop"  # the fastest pace that all its ground allows
    held: frozenset[str] = frozenset()  # whose held attacks it sets off
    altitudes: tuple[float, ...] = ()  # one for each waypoint, if it does not stay level
