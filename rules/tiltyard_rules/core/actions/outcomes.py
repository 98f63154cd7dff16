"""What happens to combatants in every ruleset. Each outcome returns the combatant as it leaves it."""

from collections.abc import Mapping

from attrs import evolve

from ..model.combatant import Combatant, Dropped
from ..model.encounter import Change, Encounter
from ..model.procedure import Procedure, Tally, alter, note
from ..movement.collision import landing
from ..movement.facing import unready


def wield(actor: Combatant, weapon: str) -> Procedure[Combatant]:
    """[common] Using a carried weapon puts it in hand."""
    if weapon == actor.in_hand or weapon not in actor.weapons:
        return actor
    return (yield from alter(actor, lambda one: evolve(one, in_hand=weapon)))


def reveal(actor: Combatant) -> Procedure[Combatant]:
    """[hidden] A rider and its mount appear together."""
    if not actor.hidden:
        return actor
    yield Change(lambda now: now.with_(*(evolve(one, hidden=False) for one in now.pair(now[actor.id]))))
    yield note("reveal", f"{actor.name} breaks cover!", actor)
    return evolve(actor, hidden=False)


def wound(
    target: Combatant, damage: Mapping[str, int], taken: int, state: str | None, text: str
) -> Procedure[Combatant]:
    """Record new `damage`, of which `taken` is fresh. `state` is "incapacitated", "dead" or None.

    A rider put out is still in the saddle afterwards: the ruleset throws it.
    """
    was_out, was_dead = target.out, "dead" in target.conditions
    yield Tally("damage", target.id, taken)
    target = yield from alter(target, lambda one: one.damaged(damage))
    yield note("wound", text, target, amount=taken)
    if state and not was_dead and state not in target.conditions:
        if not was_out:
            yield Tally("down", target.id)
            yield Tally("out", target.id)
        target = yield from alter(target, lambda one: unready(one).lacking("incapacitated").having("prone", state))
        yield note("out", f"{target.name} is {'killed' if state == 'dead' else state}.", target, state=state)
    return target


def knock_down(target: Combatant) -> Procedure[Combatant]:
    yield Tally("down", target.id)
    yield note("down", f"{target.name} is knocked down.", target)
    return (yield from alter(target, lambda one: unready(one).having("prone")))


def unhorse(rider: Combatant, text: str, *, prone: bool, drop: bool) -> Procedure[Combatant]:
    """Force a rider from the saddle. The copy returned does not know where it has landed."""
    yield Tally("down", rider.id)
    yield Change(lambda encounter: unseated(encounter, rider.id, drop=drop))
    yield note("unhorsed", text, rider)
    rider = unready(rider.disarmed() if drop else rider).afoot()
    return (yield from alter(rider, lambda one: one.having("prone"))) if prone else rider


def unseated(encounter: Encounter, rider_id: str, *, drop: bool = False) -> Encounter:
    """[saddle-link, dropped] The rider lands on the nearest free spot, and a dropped weapon lies there."""
    rider = encounter[rider_id]
    if (mount := encounter.mount_of(rider)) is None:
        return encounter
    rider, mount = unready(rider).afoot(), encounter.ruleset.riderless(evolve(mount, rider=None))
    encounter = encounter.with_(rider, mount)
    rider = evolve(rider, at=landing(encounter, rider, mount))
    if drop and rider.in_hand:
        rider = evolve(rider.disarmed(), dropped=(*rider.dropped, Dropped(rider.in_hand, rider.at)))
    return encounter.with_(rider)


def seated(encounter: Encounter, rider_id: str, mount_id: str) -> Encounter:
    """[saddle-link] The mount joins its rider's side, and they stay hidden only if both were."""
    rider, mount = encounter[rider_id], encounter[mount_id]
    hidden = rider.hidden and mount.hidden
    player = mount.player if mount.player and mount.side == rider.side else rider.player
    return encounter.with_(
        evolve(rider, rides=mount.id, at=mount.at, heading=mount.heading, hidden=hidden),
        evolve(mount, rider=rider.id, side=rider.side, player=player, hidden=hidden),
    )
