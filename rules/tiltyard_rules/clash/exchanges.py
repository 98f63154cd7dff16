"""An attack from first to last: the defender's choice, the rolls, the blow, and the untrained rider's fall."""

from ..core import Call, Combatant, Figure, Procedure, Roll, Tally, ask, bound, call, note, reveal
from .blows import Attack, attack_roll, contest, land, named
from .counters import can_counter, lead, trade_blows
from .defenses import alert, best_defense, defense_rolls, undefended
from .falls import must_test_seat, untrained
from .party import Party

_TOLD = {
    "strike": "{by} strikes at {target} with {weapon}.",
    "shot": "{by} shoots at {target}.",
    "volley": "{by} shoots at {target}.",
    "charge": "{by} charges {target} with {weapon}!",
    "trample": "{by} rides at {target} to trample!",
}


def exchange(party: Party, attack: Attack, needed: frozenset[str]) -> Procedure[Party]:
    """Returns only those `needed` afterwards, or the odds would branch on every wound of everyone hit."""
    attacker, target = party[attack.by], party[attack.target]
    party = party.with_((yield from reveal(attacker)))
    text = _TOLD[attack.manner].format(by=attacker.name, target=target.name, weapon=named(attack.weapon))
    yield note("attack", text, attacker, target, actor=attacker.id, target=target.id)
    dice = attack_roll(party, attack)
    defense = undefended(party.rules) if attacker.hidden else (yield from _answer(party, attack, dice, text))
    if defense is None:
        return (yield from _keeping(needed, bound(trade_blows, party, attack)))
    return (yield from call(_resolve, party, attack, dice, defense, needed))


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
    rolls = defense_rolls(party, attack, defender)
    best = best_defense(party.rules, dice, rolls)
    choice = yield from ask(
        defender, "defense", question, (*rolls, *counter, "none"), best, "counter" if bold else best
    )
    return None if choice == "counter" else rolls.get(choice) or undefended(party.rules)


def _resolve(
    party: Party, attack: Attack, dice: Roll, defense: Roll | Figure, needed: frozenset[str]
) -> Procedure[Party]:
    # Wounds change no roll. Without them, the odds of the contest serve for every outcome of an earlier blow.
    blow = bound(_blow, party, attack, dice, defense, party[attack.target].damaged({}))
    defender = defense.by if isinstance(defense, Roll) else None
    if defender and defender.rides and must_test_seat(defender):
        party = yield from call(_keeping, needed | {defender.id, defender.rides}, blow)
        party = yield from call(_keeping, needed, bound(untrained, party, defender.id))
    else:
        party = yield from call(_keeping, needed, blow)
    return (yield from untrained(party, attack.by))


def _blow(party: Party, attack: Attack, dice: Roll, defense: Roll | Figure, target: Combatant) -> Procedure[Party]:
    if not (margin := (yield from call(contest, dice, defense, target))):
        return party
    if attack.manner != "trample":
        yield Tally("hit", attack.target)
    return (yield from land(party, attack, margin))


def _keeping(needed: frozenset[str], deed: Call[Party]) -> Procedure[Party]:
    return (yield from deed.start()).only(needed)
