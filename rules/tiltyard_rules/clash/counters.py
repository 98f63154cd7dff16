"""Meeting a charge or a trample with a blow instead of a defense."""

from ..core import UNARMED, Combatant, Figure, Procedure, Roll, alter, call, note, reveal, roll
from .blows import Attack, attack_roll, contest, land, margin_over, named
from .catalog import Rules
from .defenses import alert, undefended
from .falls import untrained
from .party import Party


def can_counter(party: Party, attack: Attack) -> bool:
    """[counter, trample]"""
    target = party[attack.target]
    weapon = party.rules.held_by(target)
    if weapon is None or weapon.use == "bow" or target.prone or not alert(target):
        return False
    if target.is_mount or target.extra["countered"]:
        return False
    if weapon.use == "lance":
        return attack.head_on and party.at_speed(target)
    return attack.manner == "charge" or (attack.manner == "trample" and weapon.first_strike)


def lead(party: Party, attack: Attack) -> int:
    """[counter] 1 if the counter would land first, -1 if second, 0 if both land together."""
    if attack.manner == "trample":
        return 1
    names = party[attack.target].in_hand or UNARMED, attack.weapon
    own, other = ((party.rules.weapons[name].first_strike, party.rules.weapons[name].reach) for name in names)
    return (own > other) - (own < other)


def _guard(rules: Rules, target: Combatant, attacker: Combatant, attack: Attack) -> Figure:
    """[counter, hidden] Neither rolls a defense, but a shield still counts against a weapon that it sees coming."""
    if not target.shield or attack.manner == "trample" or attacker.hidden or not alert(target):
        return undefended(rules)
    shield = rules.house_rules.counter_shield
    return Figure.of(shield, f"shield {shield}", "counter").plus(target.traits["fighting"], "fighting", "counter")


def trade_blows(party: Party, attack: Attack) -> Procedure[Party]:
    """[counter, charge] The charge's speed is behind both blows; a trample's is behind neither."""
    rules, rider, target = party.rules, party[attack.by], party[attack.target]
    answer = Attack("charge" if attack.manner == "charge" else "strike", target.id, rider.id, target.in_hand or UNARMED)
    couched, first = rules.weapons[answer.weapon].use == "lance", lead(party, attack)
    blows = [
        (attack, attack_roll(party, attack), _guard(rules, target, rider, attack)),
        (answer, attack_roll(party, answer, barded=couched), _guard(rules, rider, target, answer)),
    ]
    target = yield from alter((yield from reveal(target)), lambda one: one.noting(countered=True))
    party = party.with_(target)
    if couched and target.rides:  # [two-rounds]
        yield from alter(party[target.rides], lambda one: one.lacking("at_speed"))
    when = {1: "which lands first", 0: "and both blows land together", -1: "which lands second"}[first]
    yield note("counter", f"{target.name} counters with {named(answer.weapon)}, {when}.", target, rider)
    if first:
        party, struck = yield from _in_turn(party, blows[::-first])
    else:
        party, struck = (yield from _together(party, blows)), [rider.id, target.id]
    for id in struck:
        party = yield from call(untrained, party, id)
    return party


def _in_turn(party: Party, blows: list[tuple[Attack, Roll, Figure]]) -> Procedure[tuple[Party, list[str]]]:
    struck = []
    for blow, dice, guard in blows:
        striker = party[blow.by]
        if striker.prone:
            yield note("miss", f"{striker.name} is down before the blow can fall.", striker)
        else:
            struck.append(striker.id)
            party = yield from _landed(party, blow, (yield from call(contest, dice, guard, party[blow.target])))
    return party, struck


def _together(party: Party, blows: list[tuple[Attack, Roll, Figure]]) -> Procedure[Party]:
    totals = []
    for _, dice, _ in blows:
        totals.append((yield from roll(dice)))
    for (blow, dice, guard), total in zip(blows, totals, strict=True):
        party = yield from _landed(party, blow, (yield from margin_over(dice, total, guard, party[blow.target])))
    return party


def _landed(party: Party, blow: Attack, margin: int) -> Procedure[Party]:
    return (yield from call(land, party, blow, margin)) if margin else party
