"""What stands on the field."""

from msgspec import Struct

from ..basics.values import Point


class Body(Struct, frozen=True):
    """[saddle-link, pillion] A person on foot, or a mount with whoever sits on it. All of them have the same one."""

    seats: tuple[str, ...]  # whose legs it goes on; then the rider, and then any passengers
    at: Point
    heading: float = 0
    altitude: float = 0
    pace: str = "standing"  # of a mount's last ride
    footprint: float | None = None  # [body] its radius, if not the usual for a person or a mount
    driverless: bool = False  # [carriage] whether all who are aboard are passengers
