"""[willpower] A point, spent before a roll, is one success that nothing cancels. One a round."""

from msgspec.structs import replace

from ..core import SLACK, Combat, Combatant, Illegal, Roll, Turn, has_added, in_the_lists, spoken
from .catalog import rules_of
from .pools import Successes

_WORTH_A_POINT = 0.2  # the risk from which an autopilot spends one
_AT_STAKE = {
    "saddle": "to stay in the saddle",
    "horse_struck": "to avoid being thrown by the struck mount",
    "footing": "to keep the mount on its feet",
    "jump": "to clear the fence",
}


def may_spend(one: Combatant) -> bool:
    return one.number("willpower") > 0 and not one.extra["will_spent"] and not one.out


def roll_named(turn: Turn) -> str | None:
    """The roll that an intent puts a point on, if any."""
    name = turn.extra.get("willpower")
    actor = turn.actor
    if name is None:
        return None
    known = turn.encounter.ruleset.almanac.intent["willpower"].choices
    if name not in known:
        raise Illegal(f"Willpower goes on one of these rolls: {', '.join(map(spoken, known))}.", "willpower")
    if not may_spend(actor):
        why = "has spent this round's point of Willpower" if actor.number("willpower") else "has no Willpower left"
        raise Illegal(f"{actor.name} {why}.", "willpower")
    return str(name)


def put_on(fight: Combat, roller: Combatant, name: str) -> None:
    """The point is spent only if such a roll comes."""
    fight.remember("willpower", (roller.id, name))


def before_roll(fight: Combat, roll: Roll) -> Roll:
    if roll.by is None or not isinstance(roll.reading, Successes) or not may_spend(fight[roll.by.id]):
        return roll
    if _is_promised(fight, roll) or (roll.reading.for_dear_life and _takes_the_offer(fight, fight[roll.by.id], roll)):
        return spend(fight, roll)
    return roll


def _is_promised(fight: Combat, roll: Roll) -> bool:
    if roll.by is None or not may_spend(fight[roll.by.id]):
        return False
    return fight.recall("willpower") == (roll.by.id, roll.name)


def as_promised(fight: Combat, roll: Roll) -> Roll:
    """As it will be rolled, if a point has been put on it. Nothing is spent yet."""
    return willed(roll) if _is_promised(fight, roll) else roll


def _takes_the_offer(fight: Combat, rider: Combatant, roll: Roll) -> bool:
    risk = sum(chance for result, chance in roll.chances().items() if result < 1)
    if risk < rules_of(fight).house_rules.will_to_ask - SLACK:
        return False
    if in_the_lists(fight):  # [tilting] It was offered with the aim.
        return has_added(fight, rider, "willpower")
    stake = _AT_STAKE[roll.name]
    text = f"{rider.name} must roll {stake}, and the chance of failing is {risk:.0%}. Spend a point of Willpower?"
    advice = "spend" if risk >= _WORTH_A_POINT else "keep"
    return fight.ask(rider, "willpower", text, ("spend", "keep"), "keep", advice) == "spend"


def spend(fight: Combat, roll: Roll) -> Roll:
    assert roll.by
    roller = fight[roll.by.id]
    fight.change(roller, willpower=roller.number("willpower") - 1, will_spent=True)
    fight.note("willpower", f"{roller.name} spends a point of Willpower.", roller)
    return willed(roll)


def willed(roll: Roll) -> Roll:
    assert isinstance(roll.reading, Successes)
    return replace(roll, reading=replace(roll.reading, willed=True))
