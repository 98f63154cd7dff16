"""[lead] Who has whom on a rein, and letting go."""

from ..engine.combat import Combat
from ..state.combatant import PERSON, Combatant
from ..state.encounter import Encounter


def led_by(encounter: Encounter, leader: Combatant) -> list[Combatant]:
    everyone = encounter.combatants.values()
    return [one for one in everyone if one.kind != PERSON and one.extra.get("led_by") == leader.id]


def rein_objection(mount: Combatant, leader: Combatant) -> str | None:
    """Why the one cannot be on the other's rein, wherever they stand."""
    return leader_objection(leader) or mount_objection(mount)


def leader_objection(leader: Combatant) -> str | None:
    if leader.is_mount:
        return f"{leader.name} is a mount, and leads no other"
    if leader.behind:
        return f"{leader.name} rides behind, and cannot lead a mount"
    if leader.prone or not leader.fighting:
        return f"{leader.name} is {'down' if leader.prone else 'gone'}"
    return None


def mount_objection(mount: Combatant) -> str | None:
    if not mount.is_mount:
        return f"{mount.name} is not a mount"
    if mount.aboard:
        return f"{mount.name} has someone on it, and only a riderless mount can be led"
    if mount.acts:
        return f"{mount.name} takes turns of its own, and will not be led"
    if mount.prone or not mount.fighting:
        return f"{mount.name} is {'down' if mount.prone else 'gone'}"
    return None


def set_free(fight: Combat, mount: Combatant) -> None:
    """Of its tether, and of any rein."""
    fight.lift(mount, "tethered")
    if mount.led_by:
        fight.change(mount, led_by=None)


def join_side(fight: Combat, mount: Combatant, master: Combatant) -> None:
    """[saddle-link] It keeps a player who is on that side already."""
    keeps_player = mount.player and mount.side == master.side
    fight.change(mount, side=master.side, player=mount.player if keeps_player else master.player)
