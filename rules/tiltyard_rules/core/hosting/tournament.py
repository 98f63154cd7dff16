"""A tournament as it is shown at the table, and as it is told afterwards."""

from collections.abc import Mapping

from attrs import asdict

from ..basics.values import Json
from ..scenario.tournament import tournament_words
from ..state.encounter import Encounter
from ..state.tournament import Bout, Pass, Tournament
from ..tournament.aims import points_for
from ..tournament.bouts import result_of
from ..tournament.bracket import Seed, Source, as_drawn, fixtures, stage_of
from ..tournament.entrants import name_of

_WORTH_OF_A_FALL = 3  # in points, for choosing the best pass


def tournament_shown(tournament: Tournament) -> Mapping[str, Json]:
    """All of it is public. An aim gets here only with the end of its pass."""
    numbers = fixtures(len(tournament.entrants))

    def source(of: Source) -> Json:
        if isinstance(of, Seed):
            return {"seed": of.rank + 1, "bout": None}
        return {"seed": None, "bout": numbers[of]}

    bracket: list[Json] = [
        {"number": numbers[one], "stage": one.stage, "sources": [source(one.first), source(one.second)]}
        for one in sorted(as_drawn(len(tournament.entrants)), key=lambda one: -one.depth)
    ]
    bouts: list[Json] = [asdict(bout) for bout in tournament.bouts]
    return {**tournament_words(tournament), "bracket": bracket, "bouts": bouts, "champion": tournament.champion}


def tournament_recap(encounter: Encounter) -> list[Mapping[str, Json]]:
    """Its lines. One that has a `round` can be replayed from there."""
    tournament = encounter.tournament
    assert tournament
    champion = name_of(encounter, tournament.champion) if tournament.champion else "no one yet"
    lines: list[Mapping[str, Json]] = [{"label": "Champion", "text": champion}]
    passes = [(bout, ridden) for bout in tournament.bouts for ridden in bout.passes if any(ridden.hits)]
    if passes:
        bout, best = max(passes, key=lambda each: _splendor(encounter, each[1]))
        lines.append({"label": "Best pass", "text": _pass_retold(encounter, bout, best), "round": best.round})
    for bout in tournament.bouts:
        if bout.winner:
            replay = {"round": bout.passes[0].round} if bout.passes else {}
            lines.append({"label": stage_of(tournament, bout), "text": result_of(encounter, bout), **replay})
    return lines


def _splendor(encounter: Encounter, ridden: Pass) -> tuple[int, int]:
    """The most points, with more for a fall that decides. Of two alike, the later."""
    points = sum(points_for(encounter.book, aim, hit) for aim, hit in zip(ridden.aims, ridden.hits, strict=True))
    one_fell = ridden.falls[0] != ridden.falls[1]
    return points + _WORTH_OF_A_FALL if one_fell else points, ridden.round


def _pass_retold(encounter: Encounter, bout: Bout, ridden: Pass) -> str:
    deeds: list[str] = []
    for own, other in ((0, 1), (1, 0)):
        rider = name_of(encounter, bout.riders[own])
        rival = name_of(encounter, bout.riders[other])
        where = "helm" if ridden.aims[own] == "helm" else "shield"
        if ridden.hits[own] and ridden.falls[other]:
            deeds.insert(0, f"{rider} unhorses {rival} with a blow on the {where}")
        elif ridden.hits[own]:
            deeds.append(f"{rider} strikes {rival} on the {where}")
    return ", and ".join(deeds)
