"""What happened, and whose secret it is."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .combatant import Combatant
from .values import Json


class Event(NamedTuple):
    kind: str
    text: str
    fields: Mapping[str, Json]
    secret_of: frozenset[str | None]  # [hidden] the sides that one must be on to see it; None is the GM alone


def event(kind: str, text: str, about: Iterable[Combatant] = (), **fields: Json) -> Event:
    return Event(kind, text, fields, secrets_among(about))


def secrets_among(combatants: Iterable[Combatant]) -> frozenset[str | None]:
    return frozenset([combatant.side for combatant in combatants if combatant.hidden])
