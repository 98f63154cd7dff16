"""Playing an action, and moving the fight on once it is finished."""

from collections.abc import Callable, Container, Sequence
from functools import partial, reduce
from typing import NamedTuple

from msgspec.structs import replace

from ..basics.text import shown, spoken
from ..basics.values import Illegal
from ..engine.combat import Call, Combat, bound
from ..engine.play import Played, Table, Taped, play
from ..maneuvers.checks import no_one
from ..maneuvers.planning import Planned, without_modifier
from ..sight.looking import looked
from ..state.combatant import Combatant
from ..state.dice import Roll, as_asked
from ..state.encounter import Encounter
from ..state.events import Event
from ..state.intent import Intent
from ..state.subjects import subject
from ..state.tournament import Pass
from ..tournament.bouts import after_a_pass, draw_lots, opened
from ..troops.nerve import can_break, try_nerve, with_losses_counted
from ..troops.planning import plan
from .actions import Action, Called, Damage, Free, Join, Start
from .crowding import stepped_aside
from .free_rolls import free_roll
from .initiative import in_order, ordered, roll_initiative, with_places_found
from .order import end_turn, settled


def perform(
    encounter: Encounter,
    action: Action | Planned,
    table: Table,
    tape: Sequence[Taped] = (),
    kinds: Container[str] | None = None,
) -> Played:
    """Plays an action from the state in which it began, until it ends or must prompt someone.

    Raises `Illegal`, or `Diverged` if the tape no longer fits. Given `kinds`, other events may be left out.
    """
    if isinstance(action, Planned) and action.encounter is not encounter:
        action = action.intent
    if isinstance(action, Intent):
        action = plan(encounter, action)
    if isinstance(action, Planned):
        return _maneuver(action, table, tape, kinds)
    script = _script(encounter, action)
    played = play(looked(encounter, script.start), script.run, table, tape, script.about, kinds)
    if played.waiting:
        return played
    after = script.finish(played.encounter)
    if isinstance(action, Start) or encounter.progress.round:
        after = settled(after, played.events)
    return replace(played, encounter=looked(played.encounter, after))


def _maneuver(planned: Planned, table: Table, tape: Sequence[Taped], kinds: Container[str] | None) -> Played:
    intent = planned.intent
    run = with_losses_counted(planned.start, planned.plan.run)
    played = play(planned.start, run, table, tape, [intent.target] if intent.target else [], kinds)
    if intent.actor in planned.start.troops:
        played = replace(played, events=[_in_turn_of(intent.actor, one) for one in played.events])
    after = without_modifier(played.encounter, planned)
    if isinstance(played.result, Pass):
        after = after_a_pass(planned.encounter, after, played.result, played.events)
    if not played.waiting:
        clear = reduce(stepped_aside, planned.encounter.acting(intent.actor), after)
        after = looked(after, end_turn(clear, planned.encounter, played.events, intent.actor))
    return Played(after, played.events, played.tape, played.waiting, played.result)


def _in_turn_of(troop: str, told: Event) -> Event:
    """[troop-turn] So that a log can fold it under the troop's own line. How a troop's nerve stands is never folded."""
    return told if told.kind in ("troop", "nerve") else replace(told, fields={**told.fields, "part_of": troop})


class _Script(NamedTuple):
    """An action that is no maneuver."""

    start: Encounter
    run: Call[object]
    finish: Callable[[Encounter], Encounter] = lambda encounter: encounter
    about: Sequence[str] = ()  # whom all its events count as being about


def _script(encounter: Encounter, action: Start | Called | Free | Damage | Join) -> _Script:
    if isinstance(action, Start):
        return _starting(encounter)
    if isinstance(action, Join):
        return _joining(encounter, action)
    if isinstance(action, Called) and (action.roll == "nerve" or action.combatant in encounter.troops):
        return _calling_on_a_troop(encounter, action)
    if action.combatant is not None and action.combatant not in encounter.combatants:
        raise no_one()
    if isinstance(action, Free):
        return _Script(encounter, bound(Combat.roll, free_roll(encounter, action)))
    if isinstance(action, Damage):
        return _dealing(encounter, action)
    return _calling(encounter, action)


def _starting(encounter: Encounter) -> _Script:
    """The scenario may have given the order. The last of the ties go by id."""
    ids = [id for id in sorted([*encounter.combatants, *encounter.troops]) if in_order(encounter[id])]
    if encounter.tournament:
        return _Script(encounter, bound(draw_lots, encounter.tournament), partial(opened, others=ids))
    if encounter.order is not None:
        return _Script(encounter, bound(roll_initiative, ()))
    return _Script(encounter, bound(roll_initiative, ids), partial(ordered, ids=ids))


def _joining(encounter: Encounter, join: Join) -> _Script:
    ids = [id for id in join.order if id not in encounter]
    start = replace(encounter.with_(*join.sheets), order=join.order, book=join.book or encounter.book).linked()
    for troop in join.troops:
        start = start.with_troop(troop)
    return _Script(start, bound(_join, ids), partial(with_places_found, newcomers=ids))


def _join(fight: Combat, ids: Sequence[str]) -> None:
    for id in ids:
        fight.note("add", f"{subject(fight.encounter, id, 'joins')} the fight.", fight[id])
    roll_initiative(fight, ids)


def _calling(encounter: Encounter, called: Called) -> _Script:
    rolls = encounter.ruleset.called_rolls
    who = encounter[called.combatant]
    if called.roll not in rolls:
        raise Illegal(f"There is no roll {shown(called.roll)} to call; there are {', '.join(rolls) or 'none'}.")
    in_play = encounter.progress.round and who.id in (encounter.order or ())
    if called.roll == "initiative" and called.difficulty is None and in_play:
        return _Script(encounter, bound(_roll_anew, who), partial(with_places_found, newcomers=[who.id]))
    return _Script(encounter, bound(rolls[called.roll], who, called.difficulty))


def _calling_on_a_troop(encounter: Encounter, called: Called) -> _Script:
    """[nerve] To call on a member for its nerve is to call on its troop."""
    if called.combatant not in encounter:
        raise no_one()
    who = encounter[called.combatant]
    troop = who.troop or who.id
    if troop not in encounter.troops:
        raise Illegal(f"Only a troop rolls for nerve, and {who.name} is in none.", "nerve")
    if called.roll == "initiative" and encounter.progress.round:
        return _Script(encounter, bound(_roll_anew, who), partial(with_places_found, newcomers=[troop]))
    if called.roll != "nerve":
        raise Illegal("A troop rolls only for nerve, and for initiative once the fight has begun.", "nerve")
    if not can_break(encounter.members(troop)):
        raise Illegal("A troop that is fearless, routed or gone makes no such roll.", "nerve")
    return _Script(encounter, bound(try_nerve, troop, "called", (), as_asked(called.difficulty)))


def _roll_anew(fight: Combat, who: Combatant) -> None:
    """[turn-order] In play, it finds its place as a newcomer does."""
    roll_initiative(fight, [who.id])
    fight.note("order", f"{subject(fight.encounter, who.id, 'takes')} a place in the turn order by that roll.", who)


def _dealing(encounter: Encounter, damage: Damage) -> _Script:
    """The dice are rolled once, for all."""
    ids = (damage.combatant, *damage.others)
    label = "damage" if damage.others else f"damage to {encounter[damage.combatant].name}"
    dice = None if damage.dice is None else free_roll(encounter, Free(damage.dice, label))
    return _Script(encounter, bound(_deal, ids, damage.amount, dice, damage.kind))


def _deal(fight: Combat, ids: Sequence[str], amount: int, dice: Roll | None, kind: str) -> None:
    if dice:
        # [hidden] The roll is told to those who see one of them, if anyone can.
        with fight.concerning(min((fight[id] for id in ids), key=lambda one: one.hidden)):
            amount = max(0, fight.roll(dice))
    for target in map(fight.__getitem__, ids):
        with fight.concerning(target):
            fight.note("damage", f"The GM deals {amount} {spoken(kind)} to {target.name}.", target)
            if amount:
                fight.ruleset.deal_damage(fight, target, amount, kind)
