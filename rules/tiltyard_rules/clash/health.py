"""Wounds against life."""

from ..core import Combatant, Procedure, counted, note, wound
from .catalog import Rules


def level(rules: Rules, combatant: Combatant, more: int = 0) -> str:
    """[life]"""
    wounds, life = combatant.damage["wounds"] + more, combatant.traits["life"]
    if wounds >= life:
        return "dead" if wounds >= life + rules.house_rules.death_margin else "incapacitated"
    if not wounds:
        return "unhurt"
    return "battered" if wounds >= life * rules.house_rules.battered_share else "hurt"


def suffer(rules: Rules, target: Combatant, amount: int, why: str, can_kill: bool) -> Procedure[Combatant]:
    """[life, lance] What cannot kill stops one wound short of death."""
    before = target.damage["wounds"]
    short_of_death = target.traits["life"] + rules.house_rules.death_margin - 1 - before
    if not can_kill and amount > short_of_death:
        amount, why = short_of_death, f"{why}; it cannot kill"
    if amount < 1:
        yield note("unhurt", f"{target.name} takes no wounds ({why}).", target)
        return target
    name = level(rules, target, amount)
    state = name if name in ("incapacitated", "dead") else None
    text = f"{target.name} takes {counted(amount, 'wound', 'wounds')} ({why}){'' if state else f' and is {name}'}."
    return (yield from wound(target, {"wounds": before + amount}, amount, state, text))
