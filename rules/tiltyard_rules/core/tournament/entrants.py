"""[bracket] Who may enter, and who can still ride."""

from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.tournament import Tournament


def objection_to(encounter: Encounter, one: Combatant, lance: str) -> str | None:
    """A sentence on why someone cannot enter."""
    if one.is_mount:
        return f"{one.name} is a mount; enter its rider."
    if one.hidden:
        return f"{one.name} is hidden, and a tournament is ridden in the open."
    return _why_unfit(encounter, one, None if one.behind else encounter.mount_of(one), lance)


def why_forfeit(encounter: Encounter, tournament: Tournament, id: str) -> str | None:
    """[score] A sentence on why an entrant can ride no more. One who has only fallen gets up again."""
    one = encounter.combatants.get(id)
    if one is None:
        return "The other has left the field."
    return _why_unfit(encounter, one, mount_for(encounter, tournament, one), tournament.lance)


def mount_for(encounter: Encounter, tournament: Tournament, entrant: Combatant) -> Combatant | None:
    """The one that it rides, or else the one that it fell from, unless someone else has taken that."""
    if entrant.rides and not entrant.behind:
        return encounter[entrant.rides]
    mount = encounter.combatants.get(tournament.mount_of(entrant.id) or "")
    return mount if mount and mount.is_mount and not mount.rider and mount.side == entrant.side else None


def _why_unfit(encounter: Encounter, one: Combatant, mount: Combatant | None, lance: str) -> str | None:
    if one.withdrawn:
        return f"{one.name} has withdrawn."
    if one.troop:
        return f"{one.name} is one of a troop, and each entrant rides alone."
    if not one.takes_turns:
        return f"{one.name} is in no state to ride."
    if mount is None:
        return f"{one.name} has no mount."
    if not mount.fighting:
        return f"{mount.name} is in no state to be ridden."
    if encounter.book.is_carriage(mount):
        return f"{mount.name} is a carriage, and no one jousts from that."
    if mount.passenger:
        return f"{mount.name} carries a passenger."
    return encounter.ruleset.tilting.objection(encounter.book, one.but(weapons=(lance,), in_hand=lance), lance)


def name_of(encounter: Encounter, id: str) -> str:
    """The GM may have removed an entrant who is still in the bracket."""
    return encounter[id].name if id in encounter.combatants else "Someone who has left"
