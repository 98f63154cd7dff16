"""What happens to a combatant in every ruleset."""

from collections.abc import Mapping

from ..engine.combat import Combat
from ..state.combatant import Combatant


def wield(fight: Combat, actor: Combatant, weapon: str) -> None:
    """[common] Using a carried weapon puts it in hand. Claws are never in hand."""
    if weapon in actor.weapons and fight.book.arms[weapon].use != "natural":
        fight.change(actor, in_hand=weapon)


def disarm(fight: Combat, one: Combatant) -> None:
    """The weapon in hand is gone."""
    if one.in_hand:
        weapons = list(one.weapons)
        weapons.remove(one.in_hand)
        fight.change(one, in_hand=None, weapons=tuple(weapons))


def unready(fight: Combat, holder: Combatant) -> None:
    """[ready]"""
    if "ready" in holder.conditions:
        fight.lift(holder, "ready")
        fight.change(holder, ready_with=None, ready_at_mount=False)


def reveal(fight: Combat, actor: Combatant) -> None:
    """[hidden] A rider and its mount appear together."""
    if actor.hidden:
        for one in fight.crew(actor):
            fight.change(one, hidden=False)
        fight.note("reveal", f"{actor.name} breaks cover!", actor)


def wound(fight: Combat, target: Combatant, damage: Mapping[str, int], taken: int, what: str) -> None:
    """Records new `damage`, of which `taken` is fresh. The log says that the target takes `what`.

    A rider who is put out is still in the saddle afterwards: the ruleset throws it.
    """
    fight.tally("damage", target.id, taken)
    fight.change(target, damage=dict(damage))
    level = fight.ruleset.wound_level(fight.book, target)
    if level in ("incapacitated", "dead"):
        fight.note("wound", f"{target.name} takes {what}.", target, amount=taken)
        _put_out(fight, target, level)
    else:
        fight.note("wound", f"{target.name} takes {what} and is {level}.", target, amount=taken)


def _put_out(fight: Combat, target: Combatant, state: str) -> None:
    """[out]"""
    if target.dead or state in target.conditions:
        return
    if not target.out:
        fight.tally("down", target.id)
        fight.tally("out", target.id)
    unready(fight, target)
    fight.lift(target, "incapacitated")
    fight.give(target, "prone", state)
    fight.note("out", f"{target.name} is {'killed' if state == 'dead' else state}.", target, state=state)
    overturn(fight, target)


def overturn(fight: Combat, fallen: Combatant) -> None:
    """[carriage] One that goes down throws all who are aboard. The ruleset throws the rider of any other mount."""
    if fight.book.is_carriage(fallen):
        for id in reversed(fallen.aboard):
            fight.ruleset.throw(fight, fight[id], False)


def knock_down(fight: Combat, target: Combatant) -> None:
    """Someone in the saddle is thrown."""
    if target.rides:
        fight.ruleset.throw(fight, target, False)
        return
    fight.tally("down", target.id)
    fight.note("down", f"{target.name} is knocked down.", target)
    unready(fight, target)
    fight.give(target, "prone")
    overturn(fight, target)
