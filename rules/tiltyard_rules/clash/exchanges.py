"""An attack from first to last: the defender's choice, the rolls, the blow, and the untrained rider's fall."""

from attrs import evolve

from ..core import Combatant, Figure, Procedure, Roll, Tally, ask, call, note, reveal
from .blows import Attack, attack_roll, contest, land, named
from .counters import can_counter, lead, trade_blows
from .defenses import alert, best_defense, defense_rolls, undefended
from .falls import untrained
from .party import Party

_TOLD = {
    "strike": "{by} strikes at {target} with {weapon}.",
    "shot": "{by} shoots at {target}.",
    "volley": "{by} shoots at {target}.",
    "charge": "{by} charges {target} with {weapon}!",
    "trample": "{by} rides at {target} to trample!",
}


def exchange(party: Party, attack: Attack) -> Procedure[Party]:
    attacker, target = party[attack.by], party[attack.target]
    # An earlier blow of this turn may have done the work. No one tramples the fallen.
    if "dead" in target.conditions or (target.out and attack.manner == "trample"):
        return party
    party = party.with_((yield from reveal(attacker)))
    text = _TOLD[attack.manner].format(by=attacker.name, target=target.name, weapon=named(attack.weapon))
    yield note("attack", text, attacker, target, actor=attacker.id, target=target.id)
    dice = attack_roll(party, attack)
    defense = undefended(party.rules) if attacker.hidden else (yield from _answer(party, attack, dice, text))
    if defense is None:
        return (yield from call(trade_blows, party, attack))
    return (yield from call(_resolve, party, attack, dice, defense))


def _answer(party: Party, attack: Attack, dice: Roll, text: str) -> Procedure[Roll | Figure | None]:
    """[defense, cover, counter] The defense that is chosen, or None for a counter."""
    target = party[attack.target]
    defender = next((party[id] for id in attack.coverers if alert(party[id])), target)
    if not alert(defender):
        return undefended(party.rules)
    counter = ("counter",) if can_counter(party, attack) else ()
    bold = bool(counter) and lead(party, attack) >= 0
    question = f"{text} How does {target.name} defend?"
    if defender is not target:
        own = f"{text} {defender.name} covers {target.name}, who may counter instead."
        advice = "counter" if bold else "none"
        if (yield from ask(target, "defense", own, (*counter, "none"), "none", advice)) == "counter":
            return None
        counter, bold, question = (), False, f"{text} How does {defender.name} cover {target.name}?"
    rolls = defense_rolls(party, attack, _whatever_its_wounds(defender))
    best = best_defense(party.rules, dice, rolls)
    choice = yield from ask(
        defender, "defense", question, (*rolls, *counter, "none"), best, "counter" if bold else best
    )
    return None if choice == "counter" else rolls.get(choice) or undefended(party.rules)


def _whatever_its_wounds(combatant: Combatant) -> Combatant:
    """Wounds change no roll. Without them, the odds of a contest are worked out once for all earlier outcomes."""
    return evolve(combatant, damage={})


def _resolve(party: Party, attack: Attack, dice: Roll, defense: Roll | Figure) -> Procedure[Party]:
    party = yield from call(_blow, party, attack, dice, defense, _whatever_its_wounds(party[attack.target]))
    party = yield from call(untrained, party, attack.by)
    if isinstance(defense, Roll) and defense.by:
        party = yield from call(untrained, party, defense.by.id)
    return party


def _blow(party: Party, attack: Attack, dice: Roll, defense: Roll | Figure, target: Combatant) -> Procedure[Party]:
    if not (margin := (yield from call(contest, dice, defense, target))):
        return party
    if attack.manner != "trample":
        yield Tally("hit", attack.target)
    return (yield from call(land, party, attack, margin))
