"""What happened, and whose secret it is."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ..basics.text import with_names_mid_sentence
from ..basics.values import Json
from .combatant import Combatant
from .sightings import Trail


class Event(Struct, frozen=True):
    kind: str
    text: str
    fields: Mapping[str, Json]
    secret_of: frozenset[str | None]  # [hidden] the sides that one must be on to see it; None is the GM alone
    seats: tuple[str, ...] | None = None  # instead, exactly who is told this version of it, as the host decides
    # [unseen] In fog, the sides that then saw each of those whom it is about. None: as they stand when the step ends.
    witnesses: tuple[frozenset[str | None], ...] | None = None
    trail: Trail | None = None  # [glimpse] of a move in fog


def event(kind: str, text: str, about: Iterable[Combatant] = (), **fields: Json) -> Event:
    if named := list(about):
        fields["about"] = [combatant.id for combatant in named]
    text = with_names_mid_sentence(text, (combatant.name for combatant in named))
    return Event(kind, text, fields, frozenset([combatant.side for combatant in named if combatant.hidden]))
