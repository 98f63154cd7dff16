"""[bracket] Who meets whom, and in what order. The shape follows from the number of entrants alone."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from attrs import evolve

from ..state.tournament import Bout, Tournament

_STAGES = ("Final", "Semi-final", "Quarter-final")


class Seed(NamedTuple):
    rank: int  # 0 is the best


class Fixture(NamedTuple):
    """A bout's place in the bracket. Each of its riders is a seed, or else the winner of an earlier one."""

    depth: int  # 0 for the final
    first: "Source"
    second: "Source"

    @property
    def stage(self) -> str:
        return _STAGES[self.depth] if self.depth < len(_STAGES) else f"Last {2 ** (self.depth + 1)}"


Source: TypeAlias = Seed | Fixture


def _branch(entrants: int, best: int, depth: int) -> Source:
    """The part of the bracket that this seed should win. One whose rival would be past the last seed has a bye."""
    rival = 2 ** (depth + 1) - 1 - best
    if rival >= entrants:
        return Seed(best)
    return Fixture(depth, _branch(entrants, best, depth + 1), _branch(entrants, rival, depth + 1))


def _from_the_top(source: Source) -> list[Fixture]:
    if isinstance(source, Seed):
        return []
    return [*_from_the_top(source.first), source, *_from_the_top(source.second)]


@cache
def fixtures(entrants: int) -> Mapping[Fixture, int]:
    """With their numbers, in the order of play: each joins the end of the line once both of its riders are known."""
    waiting = sorted(_from_the_top(_branch(entrants, best=0, depth=0)), key=lambda fixture: -fixture.depth)
    line: list[Fixture] = []
    played = 0
    while waiting:
        known = [fixture for fixture in waiting if _is_known(fixture, line[:played])]
        waiting = [fixture for fixture in waiting if fixture not in known]
        line += known
        played += 1
    return {fixture: number for number, fixture in enumerate(line, start=1)}


def _is_known(fixture: Fixture, played: Sequence[Fixture]) -> bool:
    return all(isinstance(source, Seed) or source in played for source in (fixture.first, fixture.second))


def as_drawn(entrants: int) -> list[Fixture]:
    """From the top of the page to the bottom."""
    *_, final = fixtures(entrants)
    return _from_the_top(final)


def stage_of(tournament: Tournament, bout: Bout) -> str:
    return list(fixtures(len(tournament.entrants)))[bout.number - 1].stage


def rider_from(tournament: Tournament, source: Source) -> str | None:
    """None until that is known."""
    if isinstance(source, Seed):
        return tournament.entrants[source.rank]
    number = fixtures(len(tournament.entrants))[source]
    return next((bout.winner for bout in tournament.bouts if bout.number == number), None)


def with_bouts_known(tournament: Tournament) -> Tournament:
    """A bout whose riders are no longer those who rode it is struck out, and so is whatever came of it."""
    ridden = {(bout.number, bout.riders): bout for bout in tournament.bouts}
    known = evolve(tournament, bouts=())
    for fixture, number in fixtures(len(tournament.entrants)).items():
        first = rider_from(known, fixture.first)
        second = rider_from(known, fixture.second)
        if first and second:
            bout = ridden.get((number, (first, second))) or Bout(number, (first, second))
            known = evolve(known, bouts=(*known.bouts, bout))
    return known


def with_bout(tournament: Tournament, changed: Bout) -> Tournament:
    same_winner = any(bout.number == changed.number and bout.winner == changed.winner for bout in tournament.bouts)
    bouts = tuple(changed if bout.number == changed.number else bout for bout in tournament.bouts)
    tournament = evolve(tournament, bouts=bouts)
    return tournament if same_winner else with_bouts_known(tournament)


def seeded(tournament: Tournament, entrants: Sequence[str]) -> Tournament:
    """With these entrants, and nothing ridden yet. Until lots are drawn, no one knows whom they will meet."""
    tournament = evolve(tournament, entrants=tuple(entrants), bouts=())
    return tournament if tournament.lots else with_bouts_known(tournament)
