"""[power] What a power that has worked does to someone, and what it costs its user."""

from attrs import evolve

from ..basics.text import spoken
from ..engine.combat import Combat
from ..riding.attack import Attack
from ..riding.fright import spook
from ..riding.outcomes import overturn, unready
from ..riding.saddle import plunge
from ..state.combatant import Combatant, Effect


def count_use(fight: Combat, user: Combatant, power: str) -> None:
    if fight.book.powers[power].uses:
        fight.change(user, used=(*user.used, power))


def take_effect(fight: Combat, attack: Attack) -> None:
    """All that a power does but its damage."""
    power = fight.book.powers[attack.weapon]
    target = fight[attack.target]
    if power.heal:
        _heal(fight, target, power.heal)
    if power.modifier:
        _modify(fight, fight[attack.by], target, power.modifier)
    if power.condition == "spooked" and target.is_mount:
        spook(fight, target, attack.burst.origin if attack.burst else fight[attack.by].at)
    elif power.condition and power.condition not in target.conditions:
        _afflict(fight, target, power.condition)


def _heal(fight: Combat, target: Combatant, most: int) -> None:
    """The last kind of damage that a ruleset lists is the worst, and goes first."""
    damage = dict(target.damage)
    healed = 0
    for kind in reversed(list(fight.ruleset.almanac.damage)):
        mended = min(damage[kind], most - healed)
        damage[kind] -= mended
        healed += mended
    fight.change(target, damage=damage)
    if fight.ruleset.wound_level(fight.book, target) not in ("incapacitated", "dead"):
        fight.lift(target, "incapacitated")
    fight.note("heal", f"{target.name} is healed by {healed}.", target, amount=healed)


def _modify(fight: Combat, user: Combatant, target: Combatant, effect: Effect) -> None:
    """Used again, a power renews its modifier and does not double it."""
    has_the_turn = target is user or (target.id == user.rides and not user.behind)
    if effect.turns and has_the_turn:  # the turn that is under way is not one of the bearer's next
        effect = evolve(effect, turns=effect.turns + 1)
    others = [one for one in target.modifiers if one.label != effect.label]
    fight.change(target, modifiers=(*others, effect))
    fight.note("modifier", f"{target.name} has {effect.label}.", target)


def _afflict(fight: Combat, target: Combatant, condition: str) -> None:
    """A condition that lays the target low has whoever is in the saddle thrown."""
    fight.note("condition", f"{target.name} is {spoken(condition)}.", target, condition=condition)
    if condition == "withdrawn":
        for one in fight.crew(target):
            fight.give(one, condition)
        return
    fight.give(target, condition)
    if not (target.prone or target.out):
        return
    fight.tally("down", target.id)
    if target.out:
        fight.tally("out", target.id)
    unready(fight, target)
    fight.give(target, "prone")
    overturn(fight, target)
    rider = fight.rider_of(target) or target
    if rider.rides:
        fight.ruleset.throw(fight, rider, False)
    elif target.altitude:
        plunge(fight, target, target.altitude)
