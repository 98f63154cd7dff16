"""The chances of a planned turn, as a preview shows them."""

from collections.abc import Mapping
from typing import NamedTuple

from ..basics.values import Json
from ..engine.combat import Call
from ..engine.odds import Foreseen, OverBudget, foresee
from ..engine.plan import Mark
from ..engine.sampling import sample
from ..maneuvers.bursts import COMES_OFF
from ..maneuvers.planning import Planned
from ..riding.attack import lands
from ..riding.ride import progress
from ..state.troop import NERVES
from ..troops.nerve import with_losses_counted
from .troops import odds_on_troops, parts_of

_BURST_STEPS = 100_000  # beyond which its odds are sampled
_SAMPLING_STEPS = 20_000  # for the odds of a troop's turn: about a fifth of a second


class Odds(NamedTuple):
    hit: float
    combatants: Mapping[str, Mapping[str, float]]  # each one's `hit`, mean `damage`, `down` and `out`; and `alerted`
    marks: list[Mapping[str, float | None]]  # for each of the plan's: `reached`, `ends` and `hit`
    rolls: list[str]  # the names of all that the actor could come to make
    troops: Mapping[str, Json]  # each one's chances that it `stands`, is `shaken` or is `routed`, and its `rolls`
    margin: float  # by which a chance may be off; 0 where they are exact


def _foreseen(planned: Planned, run: Call[object], steps: int) -> Foreseen | None:
    """None for a burst on more than can be worked out in good time."""
    if any(mark.kind == "nerve" for mark in planned.plan.marks):
        steps *= len(NERVES)  # the rest of the ride is told once for each way that the roll can go
    if planned.plan.burst:
        steps = min(steps, _BURST_STEPS)
    try:
        return foresee(planned.start, run, steps)
    except OverBudget:
        if planned.plan.burst:
            return None
        raise


def odds(planned: Planned, steps: int) -> Odds:
    """Raises `OverBudget` if they would take more than so many steps. A troop's own turn is sampled."""
    start = planned.start
    actor = planned.intent.actor
    target = start.tournament.rival_of(actor) if start.tournament else planned.intent.target
    run = with_losses_counted(start, planned.plan.run)
    burst = planned.plan.burst
    aimed_at = [one.id for one in start.acting(target)] if target else []
    rides = [part.planned for part in parts_of(planned)] or [planned]
    aimed_at += burst.reached if burst else ()
    exact = None if actor in start.troops else _foreseen(planned, run, steps)
    if exact is None:
        sampled = sample(start, run, min(steps, _SAMPLING_STEPS))
        tallies = sampled.means()
        rolls = sampled.rolls
        margin = sampled.margin
        hit = len([one for one in sampled.runs if any(("hit", id) in one for id in aimed_at)]) / len(sampled.runs)
    else:
        tallies, rolls = exact
        margin = 0
        hit = tallies.get(("hit", target or ""), 0.0)
    if burst:
        hit = tallies.get((COMES_OFF, actor), 0.0)

    unwary = {id: one for id, one in start.combatants.items() if not one.alert and one.fighting}
    watchers = [id for id, one in unwary.items() if one.opposes(start[actor])]

    def chance(what: str, who: str) -> float:
        return round(tallies.get((what, who), 0.0), 12)

    def of(id: str) -> Mapping[str, float]:
        hit = max(chance("hit", id), chance("struck", id))  # the second counts blows that are not the maneuver's own
        outcomes = ["damage", "down", "out", *(["alerted"] if id in unwary else [])]
        return {"hit": hit, **{what: chance(what, id) for what in outcomes}}

    def at(mover: str, index: int, mark: Mark) -> Mapping[str, float | None]:
        return {
            "reached": chance(progress(index, "reached"), mover),
            "ends": chance(progress(index, "ends"), mover),
            "hit": chance(lands(mark.kind, mark.by), mark.target) if mark.target else None,
        }

    movers = {ride.intent.actor for ride in rides}
    ids = dict.fromkeys([actor, *aimed_at, *(who for _, who in tallies), *watchers])
    return Odds(
        hit=round(hit, 12),
        combatants={id: of(id) for id in ids if id in start.combatants},
        marks=[at(ride.intent.actor, index, mark) for ride in rides for index, mark in enumerate(ride.plan.marks)],
        rolls=sorted({name for by, name in rolls if by in movers}),
        troops=odds_on_troops(start, tallies, [target]),
        margin=round(margin, 4),
    )
