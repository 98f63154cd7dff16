"""[score] A tournament goes on: from pass to pass, and from bout to bout until there is a champion."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import counted, mid_sentence
from ..basics.values import Illegal
from ..engine.combat import Combat
from ..state.combatant import Combatant
from ..state.dice import Figure, Roll, Total
from ..state.encounter import Encounter
from ..state.events import Event, event
from ..state.tournament import Bout, Decision, Pass, Tournament
from .aims import PassResult, points_for
from .bracket import seeded, stage_of, with_bout, with_bouts_known
from .entrants import name_of, why_forfeit
from .lists import lined_up

_LOTS = 1000
_MOST_SCORE = 999
_HOW: dict[Decision | None, str] = {
    "fall": "by a fall",
    "points": "on points",
    "forfeit": "by forfeit",
    "seed": "as the better seed",
    "overruled": "by the GM's ruling",
}


def _tournament(encounter: Encounter) -> Tournament:
    assert encounter.tournament
    return encounter.tournament


def under_way(encounter: Encounter) -> tuple[Tournament, Bout]:
    """Of a tournament that has no champion yet: itself, and its current bout."""
    tournament = _tournament(encounter)
    assert tournament.current
    return tournament, tournament.current


def _with_bout(encounter: Encounter, bout: Bout) -> Encounter:
    return replace(encounter, tournament=with_bout(_tournament(encounter), bout))


def _riders(encounter: Encounter, bout: Bout) -> list[Combatant]:
    return [encounter[id] for id in bout.riders if id in encounter.combatants]


def is_unwatched(encounter: Encounter) -> bool:
    """[unwatched] Of the current bout."""
    tournament = encounter.tournament
    if tournament is None or tournament.watch or tournament.current is None:
        return False
    return all(one.autopilot for one in _riders(encounter, tournament.current))


# The start


def draw_lots(fight: Combat, tournament: Tournament) -> None:
    """[bracket] Each entrant's lot stands in place of initiative."""
    if not tournament.lots:
        return
    for id in tournament.entrants:
        lot = Roll(f"the lot of {fight[id].name}", None, _LOTS, Total(), Figure.of(1, f"one d{_LOTS}", "bracket"))
        fight.change(fight[id], initiative=fight.roll(lot))


def opened(encounter: Encounter, others: Sequence[str]) -> Encounter:
    """Once any lots are drawn. `others` are in the turn order too, though they never get a turn."""
    tournament = _tournament(encounter)
    entrants = list(tournament.entrants)
    if tournament.lots:
        entrants.sort(key=lambda id: encounter[id].initiative or 0, reverse=True)
    order = tuple(dict.fromkeys([*entrants, *others]))
    return replace(encounter, order=order, tournament=with_bouts_known(seeded(tournament, entrants)))


# A pass


def after_a_pass(before: Encounter, after: Encounter, ridden: Pass, events: list[Event]) -> Encounter:
    """It is scored, and may have decided the bout."""
    tournament, bout = under_way(before)
    encounter = _with_lances_returned(before, after, bout)
    first, second = _riders(encounter, bout)
    points = [points_for(encounter.book, aim, hit) for aim, hit in zip(ridden.aims, ridden.hits, strict=True)]
    bout = evolve(bout, score=(bout.score[0] + points[0], bout.score[1] + points[1]), passes=(*bout.passes, ridden))
    events.append(_pass_told(encounter, bout, is_watched=not is_unwatched(before)))
    encounter = _with_bout(encounter, bout)

    extra_passes = len(bout.passes) - tournament.passes
    outcome = PassResult(ridden.hits, ridden.falls, outs=(first.out, second.out))
    first_wins = outcome.decides(bout.score[0] - bout.score[1], is_last=extra_passes >= 0)
    if first_wins is not None:
        by_a_fall = ridden.falls[0] != ridden.falls[1] or first.out != second.out
        return _won(encounter, bout, first.id if first_wins else second.id, "fall" if by_a_fall else "points", events)
    if extra_passes >= encounter.book.tournament.most_extra_passes:
        return _won(encounter, bout, _ahead(tournament, bout), "seed", events)
    return encounter


def _with_lances_returned(before: Encounter, after: Encounter, bout: Bout) -> Encounter:
    """[lists] Each has its own weapons again, and its mount is as it was before the gallop."""
    for was in _riders(before, bout):
        _, mount = before.pair(was)
        rider = after[was.id].but(weapons=was.weapons, in_hand=was.in_hand, dropped=was.dropped)
        after = after.with_(rider)
        if after[mount.id].fighting:
            after = after.with_(after[mount.id].but(conditions=mount.conditions))
    return after


def _pass_told(encounter: Encounter, bout: Bout, is_watched: bool) -> Event:
    first, second = _riders(encounter, bout)
    ridden = bout.passes[-1]
    text = f"After {counted(len(bout.passes), 'pass', 'passes')}: "
    text += f"{first.name} {bout.score[0]}, {second.name} {bout.score[1]}."
    if all(ridden.falls) and not (first.out or second.out):
        text += " Both fell, and both remount."
    return event("pass", text, [first, second], bout=bout.number, watched=is_watched)


# The end of a bout


def _ahead(tournament: Tournament, bout: Bout) -> str:
    """By the score, and then by the seeds."""
    score = dict(zip(bout.riders, bout.score, strict=True))
    return max(bout.riders, key=lambda id: (score[id], -tournament.entrants.index(id)))


def result_of(encounter: Encounter, bout: Bout) -> str:
    """Of one that is decided, with no full stop."""
    assert bout.winner
    loser = bout.rival_of(bout.winner)
    score = dict(zip(bout.riders, bout.score, strict=True))
    names = f"{name_of(encounter, bout.winner)} beats {mid_sentence(name_of(encounter, loser))}"
    return f"{names} {_HOW[bout.won_by]}, {score[bout.winner]} to {score[loser]}"


def _won(encounter: Encounter, bout: Bout, winner: str, how: Decision, events: list[Event], why: str = "") -> Encounter:
    tournament = _tournament(encounter)
    bout = evolve(bout, winner=winner, won_by=how)
    text = f"{stage_of(tournament, bout)}: {result_of(encounter, bout)}. {why}".strip()
    events.append(event("bout", text, _riders(encounter, bout), bout=bout.number, winner=winner))
    encounter = _with_bout(encounter, bout)
    return encounter.with_(*map(_rested, _riders(encounter, bout))) if tournament.rest else encounter


def _rested(rider: Combatant) -> Combatant:
    """[lists]"""
    return rider if rider.dead else rider.damaged(dict.fromkeys(rider.damage, 0)).lacking("incapacitated")


def reviewed(encounter: Encounter, events: list[Event]) -> Encounter:
    """After any change in play: whoever is up and cannot ride forfeits, and everyone takes their place."""
    while bout := _tournament(encounter).current:
        tournament = _tournament(encounter)
        reasons = {id: why for id in bout.riders if (why := why_forfeit(encounter, tournament, id))}
        if not reasons:
            break
        winner = next((id for id in bout.riders if id not in reasons), None) or _ahead(tournament, bout)
        encounter = _won(encounter, bout, winner, "forfeit", events, why=reasons[bout.rival_of(winner)])
    progress = encounter.progress
    if progress.actor and not _tournament(encounter).rival_of(progress.actor):
        encounter = encounter.at(progress.turned(progress.round, None, None))
    return lined_up(encounter)


class Overruling(NamedTuple):
    """With a `winner`, a bout is decided. With only a `score` it goes on from that, and with neither it starts over."""

    bout: int  # its number
    winner: str | None
    score: tuple[int, int] | None


def overruled(encounter: Encounter, ruling: Overruling, events: list[Event]) -> Encounter:
    """[overruling] Raises `Illegal`."""
    bout = _bout_ruled_on(encounter, ruling)
    tournament = _tournament(encounter)
    reopened = evolve(bout, score=ruling.score or bout.score, winner=None, won_by=None)
    first, second = (name_of(encounter, id) for id in bout.riders)
    if ruling.winner:
        after = _won(encounter, reopened, ruling.winner, "overruled", events)
    elif ruling.score:
        text = f"The GM rules that the bout goes on from {first} {ruling.score[0]}, {second} {ruling.score[1]}."
        events.append(event("overrule", text, _riders(encounter, bout), bout=bout.number))
        after = _with_bout(encounter, reopened)
    else:
        text = f"The GM rules that {first} and {second} ride their bout again."
        events.append(event("overrule", text, _riders(encounter, bout), bout=bout.number))
        after = _with_bout(encounter, Bout(bout.number, bout.riders))
    begun = [one for one in tournament.bouts if one.number != bout.number and (one.passes or one.winner)]
    if struck := [one for one in begun if one not in _tournament(after).bouts]:
        events.append(event("overrule", f"That strikes out {counted(len(struck), 'later bout', 'later bouts')}."))
    return after


def _bout_ruled_on(encounter: Encounter, ruling: Overruling) -> Bout:
    if encounter.tournament is None:
        raise Illegal("This fight is no tournament.", "overruling")
    bouts = {bout.number: bout for bout in encounter.tournament.bouts}
    if ruling.bout not in bouts:
        known = ", ".join(map(str, bouts))
        raise Illegal(f"There is no such bout. Those whose riders are known are numbered {known}.", "overruling")
    bout = bouts[ruling.bout]
    if ruling.winner is not None and ruling.winner not in bout.riders:
        raise Illegal(f"The winner must be one of that bout's riders: {' or '.join(bout.riders)}.", "overruling")
    if ruling.score and not all(0 <= points <= _MOST_SCORE for points in ruling.score):
        raise Illegal(f"A score lies between 0 and {_MOST_SCORE}.", "overruling")
    return bout


# Whose turn it is


def next_up(encounter: Encounter, leaving: str | None) -> str | None:
    """[tilt] A rider with a person behind it, who then sets the pace. After a turn with no pass, the other one."""
    bout = _tournament(encounter).current
    if bout is None:
        return None
    progress = encounter.progress
    has_just_run = bool(bout.passes) and bout.passes[-1].round == progress.round
    is_new_bout = _has_just_ended(encounter)
    riders = [one for one in _riders(encounter, bout) if one.id != leaving]
    if progress.actor in bout.riders and not (has_just_run or is_new_bout):
        return bout.rival_of(progress.actor)
    return min(riders, key=lambda one: (one.autopilot, not one.player, one.id == progress.actor)).id


def _has_just_ended(encounter: Encounter) -> bool:
    bouts = _tournament(encounter).bouts
    return any(bout.winner and bout.passes and bout.passes[-1].round == encounter.progress.round for bout in bouts)


def heralded(encounter: Encounter) -> Event:
    """The coming pass."""
    tournament, bout = under_way(encounter)
    first, second = _riders(encounter, bout)
    riders = f"{first.name} against {mid_sentence(second.name)}"
    text = f"{stage_of(tournament, bout)}, pass {len(bout.passes) + 1}: {riders}."
    return event("round", text, round=encounter.progress.round)
