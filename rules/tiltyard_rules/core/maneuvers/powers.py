"""[power] Spells and knacks, as data. A ruleset supplies the roll, and makes a shot of one that does damage."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..basics.text import as_slug, shown, spoken
from ..basics.values import Illegal
from ..engine.combat import Combat, rule
from ..engine.plan import Maneuver, Plan
from ..riding.attack import Attack, landed
from ..riding.collision import check_reach
from ..riding.ground import shelter_from
from ..riding.outcomes import reveal
from ..state.catalog import Power
from ..state.combatant import Combatant
from ..state.dice import Figure, Roll
from ..state.encounter import Encounter
from ..state.intent import Turn
from .attacks import own_attack
from .bursts import plan_burst
from .checks import anyone_else
from .effects import count_use, take_effect


def powers_left(encounter: Encounter, actor: Combatant) -> list[str]:
    return [name for name in actor.powers if actor.used.count(name) < (encounter.book.powers[name].uses or 1)]


def _has_some(encounter: Encounter, actor: Combatant) -> None:
    if not actor.powers:
        raise Illegal(f"{actor.name} has no power.", "power")
    if not powers_left(encounter, actor):
        raise Illegal(f"{actor.name} has no power with a use left.", "power")


def _not_dead(encounter: Encounter, actor: Combatant, target: Combatant) -> None:
    if target.dead:
        raise Illegal(f"{target.name} is dead.", "out")


def _power_name(turn: Turn) -> str:
    """By default the first that has a use left."""
    book = turn.encounter.book
    actor = turn.actor
    left = powers_left(turn.encounter, actor)
    name = as_slug(str(turn.extra.get("power") or left[0]))
    if name not in actor.powers:
        known = ", ".join(book.label("powers", one) for one in actor.powers)
        raise Illegal(f"{actor.name} has no power {shown(name)}; there is {known}.", "power")
    if name not in left:
        raise Illegal(f"{actor.name} has no use of {book.label('powers', name)} left in this fight.", "power")
    return name


def power_of(turn: Turn) -> Power:
    return turn.encounter.book.powers[_power_name(turn)]


def _plan(turn: Turn) -> Plan:
    """From the path's end. The actor and those on its mount are always in range."""
    encounter = turn.encounter
    name = _power_name(turn)
    power = encounter.book.powers[name]
    label = encounter.book.label("powers", name)
    if power.is_area:
        return plan_burst(turn, name)
    if turn.at:
        raise Illegal(f"{label} is turned on someone, and not on a place.", "power")
    manner = "spell" if power.damage is None else "shot"
    attack = replace(own_attack(turn, manner), weapon=name, power=True, label=label)
    if power.damage is not None:
        anyone_else(encounter, turn.actor, turn.target)
        attack = replace(attack, shelter=shelter_from(encounter, turn.end, turn.target))
    if turn.target.id not in turn.actor.body.seats:
        check_reach(encounter, turn.arrived, turn.end, turn.target, power.range, label)
    return encounter.ruleset.plan_ride(turn, turn.path, attack)


USE = Maneuver(
    label="Use a power",
    about="A spell or knack, on anyone or any place in sight and in range.",
    plan=_plan,
    ready=_has_some,
    aim=_not_dead,
    aims_at_places=True,
    fields=("power", "jump"),
    choices=lambda encounter, actor: {"power": powers_left(encounter, actor)},
)


def traits_added(one: Combatant, names: Iterable[str], rule: str) -> Figure:
    values = [(name, one.traits.get(name, 0)) for name in names]
    named = " + ".join(f"{spoken(name).capitalize()} {value}" for name, value in values)
    return Figure.of(sum(value for _, value in values), named, rule)


def rating(user: Combatant, power: Power) -> Figure:
    """The traits that a power is rolled with, added up."""
    return traits_added(user, dict.fromkeys(power.roll), "power")


def spend_use(fight: Combat, attack: Attack) -> None:
    """Whether or not it then works. A burst has spent its one use before it reaches anyone."""
    if not attack.burst:
        count_use(fight, fight[attack.by], attack.weapon)


@rule
def cast(fight: Combat, spell: Attack, dice: Roll) -> None:
    """A power that does no damage. It works on a result above 0."""
    user = fight[spell.by]
    target = fight[spell.target]
    spend_use(fight, spell)
    if user.opposes(target):
        fight.expose(user, target)
        reveal(fight, user)
    whom = "" if target is user else f" on {target.name}"
    text = f"{user.name} uses {spell.label}{whom}."
    fight.note("use", text, user, target, actor=user.id, target=target.id, power=spell.weapon)
    if fight.roll(dice) > 0:
        landed(fight, spell)
        take_effect(fight, spell)
    else:
        fight.note("miss", f"{spell.label} fails.", user)
