"""[tasks, goals] Where a troop is bound for, whatever the enemy does."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...maneuvers.withdrawing import escapes
from ..candidate import MOVE, Candidate, Deed
from ..fleeing import fleeing
from ..searching import where_to_search
from ..sources.goals import runs
from .captain import Captain


def errands(view: Captain) -> Iterator[Candidate]:
    """Nothing once it has arrived, or its patrol has noticed an enemy."""
    task = view.task
    me = view.front.me
    if task.kind == "flee":
        yield from _retreat(view)
    elif task.kind == "go" and task.to and (way := view.ways.toward(task.to, me.most)):
        yield Candidate(MOVE, way, {}, "Goes where it was sent")
    elif task.points and not view.enemies and (way := view.ways.toward(task.points[0], me.gaits.paces[1].up_to)):
        yield Candidate(MOVE, way, {}, "Walks its round")


def _retreat(view: Captain) -> Iterator[Candidate]:
    """In good order, by the way that one would flee. It withdraws only once all can get away."""
    if all(escapes(view.known, one, one.at) for one in view.us.members):
        yield Candidate(Deed("withdraw"), view.ways.here, {}, "Gets away")
        return
    abreast = Deed("move", extra={"formation": "line", "ranks": 1})
    for flight in fleeing(view.front, "Falls back"):
        if not flight.deed.extra:
            yield Candidate(abreast, flight.way, {}, "Falls back")


def searches(view: Captain) -> Iterator[Candidate]:
    """[search]"""
    is_free = not (view.enemies or view.post or view.task.points or view.front.aims.to_hold is not None)
    most = view.front.me.most
    search = where_to_search(view.known, view.us.typical, most) if is_free and view.banner.alert and most else None
    if search and (way := view.ways.toward(search.place, most)):
        yield Candidate(MOVE, way, {"ground_searched": 1}, search.reason)


def goals(view: Captain) -> Iterator[Candidate]:
    for run in runs(view.front):
        yield replace(run, gains={name: view.us.count * amount for name, amount in run.gains.items()})
