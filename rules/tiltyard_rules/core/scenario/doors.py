"""[door] What swinging one does."""

from ..basics.values import Illegal, Limits
from ..geometry.plane import SLACK, distance_to_leg
from ..riding.collision import aloft
from ..riding.doors import check_hand, with_door
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .placing import spread
from .reading.validation import Reader


def swung(encounter: Encounter, index: int, open: bool, by: Combatant | None) -> Encounter:
    """Opens or shuts one. With no one to do it `by`, it is the GM's hand, which no lock or distance stays."""
    doors = encounter.field.doors
    if not 0 <= index < len(doors):
        raise Illegal("There is no such door.", "door")
    if by:
        check_hand(encounter, by, index)
    if doors[index].open == open:
        raise Illegal(f"The door is already {'open' if open else 'shut'}.", "door")
    after = with_door(encounter, index, open)
    under = [] if open else [one for one in encounter.combatants.values() if _in_doorway(encounter, one, index)]
    for one in under:
        if not one.withdrawn and (by is None or encounter.sees(by, one)):
            raise Illegal(f"{(encounter.rider_of(one) or one).name} is in the doorway.", "door")
    return spread(Reader(Limits()), after, [one.id for one in under])  # [hidden] A refusal would give them away.


def _in_doorway(encounter: Encounter, one: Combatant, index: int) -> bool:
    if one.rides or aloft(encounter, one):
        return False
    radius = encounter.radius(one)
    return any(distance_to_leg(one.at, *panel) < radius - SLACK for panel in encounter.field.panels(index))
