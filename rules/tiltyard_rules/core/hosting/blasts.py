"""[burst] The GM's damage to a circle."""

from ..basics.values import Point
from ..geometry.plane import snapped
from ..geometry.spread import Spread
from ..riding.blasts import burst_of
from ..state.encounter import Encounter


def within_burst(encounter: Encounter, at: Point, radius: float) -> tuple[str, ...]:
    """Those whom a burst there would reach, in its order."""
    return burst_of(encounter, Spread(snapped(at), 0, radius)).reached
