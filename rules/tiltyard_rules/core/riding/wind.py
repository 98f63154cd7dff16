"""[wind, spur] What a mount has left, and spending it."""

from ..basics.text import meters
from ..basics.values import Illegal
from ..engine.combat import Combat
from ..state.combatant import Combatant
from ..state.encounter import Encounter


def spur_objection(encounter: Encounter, rider: Combatant) -> str | None:
    """Why this one cannot spur a mount now, if it cannot."""
    mount = encounter.mount_of(rider)
    if mount is None or rider.behind:
        return f"{rider.name} holds no reins, and has no mount to spur."
    if not encounter.book.wind_of(mount):
        return f"{mount.name} has no wind left, and cannot be spurred."
    if not encounter.ruleset.spur_gain(encounter.book, rider):
        return f"{rider.name} does not ride well enough to get any more out of {mount.name}."
    *_, trot, gallop = encounter.ruleset.paces(encounter, rider)
    if gallop.up_to <= trot.up_to:
        return f"{mount.name} cannot gallop, and spurs would get it no farther than {meters(gallop.up_to)}."
    return None


def spurred(encounter: Encounter, rider: Combatant) -> Encounter:
    """The encounter in which a spurred turn is planned, so that no search need know of spurs. Raises `Illegal`."""
    if objection := spur_objection(encounter, rider):
        raise Illegal(objection, "spur")
    _, mount = encounter.pair(rider)
    return encounter.with_(mount.noting(spurred=True))


def spend_wind(fight: Combat, rider: Combatant, mount: Combatant) -> None:
    left = fight.book.wind_of(mount) - 1
    fight.change(mount, wind=left, spurred=True)
    fight.note("spur", f"{rider.name} spurs {mount.name} on, which leaves it {left or 'no'} wind.", rider, mount)
