"""All that can be done in a tournament: to run a pass, to leave the turn to the other rider, and to withdraw."""

from collections.abc import Mapping
from functools import partial

from ..basics.text import meters
from ..basics.values import Illegal, Json, Path
from ..engine.choices import Ask, Sealed
from ..engine.combat import Combat, bound
from ..engine.plan import Maneuver, Plan
from ..geometry.plane import length
from ..maneuvers.common import wait
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from ..state.tournament import AIMS, Aim, Pass
from .aims import PassResult, about, gain, told
from .bouts import is_unwatched, under_way
from .lists import Run, runs_of
from .mixing import mix, standing_of
from .odds import Pairing, chances_in, total, turned
from .passes import come_down_the_lists, cross_lances
from .tilting import add_to_the_aim

# The pass


def tilt(fight: Combat, began: Encounter) -> Pass:
    """[tilt]"""
    tournament, bout = under_way(began)
    first, second = (fight[id] for id in bout.riders)
    aims = _sealed_aims(fight, began, first, second)
    fight.note("aims", f"{told(first, aims[0])} {told(second, aims[1])}", first, second, aims=aims)

    is_watched = not is_unwatched(began)
    rides = list(zip((first, second), runs_of(tournament.lists, len(bout.passes)), strict=True))
    for rider, run in rides:
        come_down_the_lists(fight, rider, run, tournament.lance)
        if is_watched:
            _tell_the_ride(fight, rider, "gallops down the lists", (run.start, run.meeting))
    outcome = cross_lances(fight, first, second, aims, tournament.lance)
    for rider, run in rides:
        if is_watched and rider.rides:
            _ride_on(fight, rider, run)
    return Pass(began.progress.round, aims, outcome.hits, outcome.falls)


def _ride_on(fight: Combat, rider: Combatant, run: Run) -> None:
    far = meters(round(length(run.meeting, (run.end,))))
    _tell_the_ride(fight, rider, f"rides on {far}", (run.meeting, run.end))


def _tell_the_ride(fight: Combat, rider: Combatant, how: str, path: Path) -> None:
    fight.note("move", f"{rider.name} {how}.", rider, actor=rider.id, mount=rider.rides, path=path)


def _sealed_aims(fight: Combat, began: Encounter, first: Combatant, second: Combatant) -> tuple[Aim, Aim]:
    """[aim]"""
    to_the_second = _asking(began, second, first, following=None)
    to_the_first = _asking(began, first, second, following=to_the_second)
    return _aim_given(fight, to_the_first), _aim_given(fight, to_the_second)


def _aim_given(fight: Combat, ask: Ask) -> Aim:
    answer, *added = fight.put(ask).split("+")
    for offer in added:
        add_to_the_aim(fight, ask.who, offer)
    return next(aim for aim in AIMS if aim == answer)


def _asking(began: Encounter, rider: Combatant, rival: Combatant, following: Ask | None) -> Ask:
    sealed = Sealed(following, mix=partial(mix, began, rider.id), details=partial(cards, began, rider.id))
    text = f"{rider.name} rides against {rival.name}. Where does the lance go?"
    offers = began.ruleset.tilting.offers(began[rider.id])
    return Ask(rider, "aim", text, AIMS, default="shield", advice=None, offers=offers, sealed=sealed)


def cards(encounter: Encounter, id: str) -> Mapping[str, Json]:
    """[aim] Each aim for a rider of the current bout, with its odds against each of the other's."""
    _, bout = under_way(encounter)
    chances = chances_in(Pairing.of(encounter, bout.riders))
    if chances and id != bout.riders[0]:
        chances = turned(chances)

    def against(aim: Aim) -> Json:
        return {other: _odds(encounter, id, (aim, other), chances[aim, other]) for other in AIMS} if chances else {}

    return {
        "aims": {aim: {"about": about(encounter.book, aim), "against": against(aim)} for aim in AIMS},
        "offers": encounter.ruleset.tilting.offers(encounter[id]),
    }


def _odds(encounter: Encounter, id: str, aims: tuple[Aim, Aim], outcomes: Mapping[PassResult, float]) -> Json:
    lead, passes_left = standing_of(encounter, id)

    def wins(outcome: PassResult) -> bool | None:
        return outcome.decides(lead + gain(encounter.book, aims, outcome), is_last=passes_left == 1)

    ways = outcomes.items()
    return {
        "hit": total(chance for outcome, chance in ways if outcome.hits[0]),
        "struck": total(chance for outcome, chance in ways if outcome.hits[1]),
        "unhorses": total(chance for outcome, chance in ways if outcome.falls[1]),
        "falls": total(chance for outcome, chance in ways if outcome.falls[0]),
        "wins": total(chance for outcome, chance in ways if wins(outcome) is True),
        "loses": total(chance for outcome, chance in ways if wins(outcome) is False),
    }


def _plan_tilt(turn: Turn) -> Plan:
    tournament, bout = under_way(turn.encounter)
    run = runs_of(tournament.lists, len(bout.passes))[bout.riders.index(turn.actor.id)]
    return Plan(path=(run.end,), pace="gallop", run=bound(tilt, turn.encounter))


def _rival(encounter: Encounter, actor: Combatant) -> Combatant:
    rival = encounter.tournament.rival_of(actor.id) if encounter.tournament else None
    if rival is None:
        raise Illegal(f"{actor.name} does not ride in the bout that is on.", "tilt")
    return encounter[rival]


def _in_the_bout(encounter: Encounter, actor: Combatant) -> None:
    _rival(encounter, actor)


def _the_rival(encounter: Encounter, actor: Combatant, target: Combatant) -> None:
    rival = _rival(encounter, actor)
    if target.id != rival.id:
        raise Illegal(f"{actor.name} rides against {rival.name}, and no one else.", "tilt")


# Waiting and withdrawing


def _plan_wait(turn: Turn) -> Plan:
    return Plan(path=(), pace="standing", run=bound(wait, turn.actor))


def _plan_withdraw(turn: Turn) -> Plan:
    return Plan(path=(), pace="standing", run=bound(_withdraw, turn.actor))


def _withdraw(fight: Combat, actor: Combatant) -> None:
    """[score]"""
    for one in fight.crew(actor):
        fight.give(one, "withdrawn")
    fight.note("withdraw", f"{actor.name} withdraws from the tournament.", actor)


_ANY = partial(Maneuver, ready=_in_the_bout, fields=())

IN_THE_LISTS = {
    "tilt": _ANY(
        label="Tilt",
        about="Run one pass. Both riders choose an aim, and neither learns the other's.",
        plan=_plan_tilt,
        aim=_the_rival,
        target="optional",
        likeliest=_rival,
    ),
    "wait": _ANY(label="Wait", about="Leave the turn to the other rider.", plan=_plan_wait),
    "withdraw": _ANY(label="Withdraw", about="Give up the bout, and the tournament.", plan=_plan_withdraw),
}
