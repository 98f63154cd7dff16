"""An async client for Tiltyard, and a bot. Only the names listed here are public."""

from tiltyard_protocol.values import Refused

from .bot import play_seat
from .client import Client, Closed

__all__ = ["Client", "Closed", "Refused", "play_seat"]
