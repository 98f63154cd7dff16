"""An attack from first to last: the defender's choice, the rolls, the blow, and the untrained rider's fall."""

from functools import partial

from msgspec.structs import replace

from ..core import (
    Attack,
    Call,
    Combat,
    Combatant,
    Course,
    Explained,
    Figure,
    Prospect,
    Roll,
    Scene,
    Turn,
    announce,
    as_rolled,
    bound,
    burst,
    cast,
    landed,
    rule,
    spend_use,
    surprised,
    take_effect,
    told,
)
from .attack_rolls import attack_roll, spell_roll
from .blows import contest, land, margin_over
from .catalog import rules_of
from .counters import can_counter, counter_prospect, counterer, trade_blows, when_it_lands, why_no_counter
from .cover import coverers, defender_of
from .defenses import best_defense, can_answer, chance_to_hit, defense_rolls, missing_defenses, undefended
from .falls import sway_if_untrained


def plan_exchange(turn: Turn, course: Course, attack: Attack) -> Call[object]:
    """[set-spear] Any charge counts as a gallop, and no one counters a held attack."""
    if attack.rule:
        return bound(attack.rule, attack)
    if attack.held and turn.maneuver == "charge":
        attack = replace(attack, braced=True)
    may_counter = None if attack.held or attack.power else counterer(turn, course, attack)
    return bound(exchange, attack, tuple(coverers(turn.encounter, attack)), may_counter)


@rule
def exchange(fight: Combat, attack: Attack, covering: tuple[str, ...] = (), may_counter: str | None = None) -> None:
    if attack.manner == "spell":
        cast(fight, attack, spell_roll(fight, attack))
        return
    unseen = surprised(fight, attack)
    if attack.power:
        spend_use(fight, attack)
    announce(fight, attack, _told(fight, attack))
    dice = attack_roll(fight, attack)
    if unseen:
        answer: Roll | Figure | Combatant = undefended(rules_of(fight))
    else:
        answer = _answer(fight, attack, dice, defender_of(fight, attack, covering), may_counter)
    if isinstance(answer, Combatant):
        trade_blows(fight, attack, answer)
    else:
        _resolve(fight, attack, dice, answer)


def _told(fight: Combat, attack: Attack) -> str:
    if attack.manner == "trample":
        return f"{fight[attack.by].name} rides at {fight[attack.target].name} to trample!"
    return told(fight, attack)


def _answer(
    fight: Combat, attack: Attack, dice: Roll, defender: Combatant, may_counter: str | None
) -> Roll | Figure | Combatant:
    """[defense, cover, counter] The defense that is chosen, or whoever counters."""
    one = fight[may_counter] if may_counter and can_counter(fight, attack, fight[may_counter]) else None
    if one and one is not defender and _chooses_to_counter(fight, attack, one, defender):
        return one
    rules = rules_of(fight)
    if not can_answer(defender):
        return undefended(rules)
    rolls = defense_rolls(fight, attack, defender)
    best = best_defense(rules, dice, rolls)
    options = (*rolls, "counter", "none") if one is defender else (*rolls, "none")
    advice = "counter" if one is defender and when_it_lands(fight, attack, defender) != "second" else best
    deed = "defend" if defender.id == attack.target else f"cover {fight[attack.target].name}"
    question = f"{_told(fight, attack)} How does {defender.name} {deed}?"
    explain = partial(_explained, fight, attack, dice, defender, counters=one is defender)
    choice = fight.ask(defender, "defense", question, options, best, advice, explain=explain)
    return defender if choice == "counter" else rolls.get(choice) or undefended(rules)


def _explained(scene: Scene, attack: Attack, dice: Roll, defender: Combatant, *, counters: bool) -> Explained:
    rolls = defense_rolls(scene, attack, defender)
    prospects = {option: Prospect(roll, chance_to_hit(dice, roll)) for option, roll in rolls.items()}
    prospects["none"] = Prospect(None, chance_to_hit(dice, undefended(rules_of(scene))))
    missing = missing_defenses(scene, attack, defender)
    if counters:
        prospects["counter"] = counter_prospect(scene, attack, defender)
    elif attack.manner == "charge" and defender.id == attack.target:
        missing["counter"] = why_no_counter(scene, attack, defender)
    return Explained(prospects, missing)


def _chooses_to_counter(fight: Combat, attack: Attack, one: Combatant, defender: Combatant) -> bool:
    """[counter] One who is not the defender chooses first: a rider whose mount is attacked, or a ward."""
    instead = f" instead of being covered by {defender.name}" if one.id == attack.target else ""
    question = f"{_told(fight, attack)} {one.name} may counter{instead}."
    advice = "none" if when_it_lands(fight, attack, one) == "second" else "counter"

    def explain() -> Explained:
        return Explained({"counter": counter_prospect(fight, attack, one)}, {})

    return fight.ask(one, "defense", question, ("counter", "none"), "none", advice, explain=explain) == "counter"


@rule
def _resolve(fight: Combat, attack: Attack, dice: Roll, defense: Roll | Figure) -> None:
    _blow(fight, attack, dice, defense)
    if isinstance(defense, Roll) and defense.by:
        sway_if_untrained(fight, defense.by)
    sway_if_untrained(fight, fight[attack.by])


@rule
def _blow(fight: Combat, attack: Attack, dice: Roll, defense: Roll | Figure) -> None:
    if margin := contest(fight, attack, dice, defense):
        _hit(fight, attack, margin)


def _hit(fight: Combat, attack: Attack, margin: int) -> None:
    landed(fight, attack)
    land(fight, attack, margin)
    if attack.power:
        take_effect(fight, attack)


@rule
def use_on_an_area(fight: Combat, attack: Attack) -> None:
    """[burst]"""
    if attack.manner == "spell":
        burst(fight, attack, spell_roll(fight, attack), _caught)
    else:
        burst(fight, attack, attack_roll(fight, attack), _caught)
        sway_if_untrained(fight, fight[attack.by])


def _caught(fight: Combat, attack: Attack, total: int) -> None:
    defense = _defense_against(fight, attack, total)
    if margin := _margin(fight, attack, total, defense):
        _hit(fight, attack, margin)
    if isinstance(defense, Roll):
        sway_if_untrained(fight, fight[attack.target])


@rule
def _defense_against(fight: Combat, attack: Attack, total: int) -> Roll | Figure:
    """[burst] Each defends for itself, knowing what has been rolled."""
    if surprised(fight, attack):
        return undefended(rules_of(fight))
    defense = _answer(fight, attack, as_rolled(fight[attack.by], total), fight[attack.target], None)
    assert not isinstance(defense, Combatant)
    return defense


@rule
def _margin(fight: Combat, attack: Attack, total: int, defense: Roll | Figure) -> int:
    return margin_over(fight, attack, total, defense)
