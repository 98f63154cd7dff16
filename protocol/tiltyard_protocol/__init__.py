"""Tiltyard's wire protocol. Only the names listed here are public; docs/protocol.md describes the messages."""

from .replies import Presence
from .state import Combatant, Event, Prompt, State, Turn
from .values import PROTOCOL, Json

__all__ = ["PROTOCOL", "Combatant", "Event", "Json", "Presence", "Prompt", "State", "Turn"]
