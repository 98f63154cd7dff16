"""Tiltyard's wire protocol. Only the names listed here are public; docs/protocol.md describes the messages."""

from .replies import Presence
from .state import Bout, Combatant, Event, Prompt, State, Task, Tournament, Troop, Turn
from .values import PROTOCOL, Json, Mistake

__all__ = [
    "PROTOCOL",
    "Bout",
    "Combatant",
    "Event",
    "Json",
    "Mistake",
    "Presence",
    "Prompt",
    "State",
    "Task",
    "Tournament",
    "Troop",
    "Turn",
]
