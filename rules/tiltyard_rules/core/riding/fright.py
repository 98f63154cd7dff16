"""[spooked] What frightens a mount."""

from ..basics.values import Point
from ..engine.combat import Combat
from ..geometry.plane import SLACK, bearing
from ..state.combatant import Combatant
from ..state.encounter import Encounter


def spook(fight: Combat, one: Combatant, source: Point) -> None:
    """By something at that place. It is nothing to a person, or to a mount that is out of the fight."""
    if not (one.is_mount and one.fighting):
        return
    if not one.spooked:
        fight.note("spooked", f"{one.name} is spooked.", one)
    if not _is_kept_spooked(one):
        fight.work_out([one.id], "fright", lambda: _away(one, source))  # so that the odds need not ask where it is
        fight.change(one, startled=True)
    fight.give(one, "spooked")


def fright_of(mount: Combatant, source: Point) -> dict[str, float | bool]:
    """What a fright writes on its sheet. One that the GM has spooked stays so, and gets nothing that would calm it."""
    return {} if _is_kept_spooked(mount) else {"fright": _away(mount, source), "startled": True}


def _is_kept_spooked(mount: Combatant) -> bool:
    return mount.spooked and mount.fright is None


def _away(mount: Combatant, source: Point) -> float:
    return round(mount.heading if source == mount.at else bearing(source, mount.at), 2)


def terror_of(encounter: Encounter, mount: Combatant) -> Combatant | None:
    """The nearest fearsome enemy, if near enough to spook it. One whom its side does not see would be given away."""
    fearsome = [one for one in encounter.combatants.values() if one.fearsome]
    if not fearsome or not mount.fighting or encounter.book.mounts[mount.kind].bold:
        return None
    enemies = [one for one in fearsome if mount.opposes(one) and one.fighting and _is_noticed(encounter, mount, one)]
    nearest = min(enemies, key=lambda one: encounter.gap(mount, one), default=None)
    if nearest and encounter.gap(mount, nearest) <= encounter.book.horses.fear_range + SLACK:
        return nearest
    return None


def _is_noticed(encounter: Encounter, mount: Combatant, enemy: Combatant) -> bool:
    if mount.side is None:
        return not enemy.hidden and not encounter.walled(mount, enemy)
    return encounter.sees(mount, enemy)
