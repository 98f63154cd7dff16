"""[search] Looking for the enemy in fog."""

from collections.abc import Iterator

from ..candidate import MOVE, Candidate
from ..outlook import Outlook
from ..searching import Search, sweep, where_to_search
from ..stealth import quiet_step


def searches(view: Outlook) -> Iterator[Candidate]:
    """Quietly, while the enemy suspects nothing."""
    is_free = not (view.foes or view.post or view.task.points or view.aims.to_hold is not None)
    if not (view.encounter.field.foggy and is_free and view.me.most) or view.actor.behind:
        return
    most = quiet_step(view.me) if view.is_undiscovered else view.me.most
    search = where_to_search(view.encounter, view.actor, most)
    found = list(_going(view, search, most))
    if search and not found:  # as when a rider cannot wheel in so close
        found += _going(view, sweep(view.encounter, view.actor, most), most)
    yield from found


def _going(view: Outlook, search: Search | None, most: float) -> Iterator[Candidate]:
    road = view.ways.road_to(search.place) if search else None
    if search and road and (way := view.ways.along(road.path, most)):
        yield Candidate(MOVE, way, {"ground_searched": 1}, search.reason)
        if slower := view.ways.at_a_safe_pace(road.path, way):
            yield Candidate(MOVE, slower, {"ground_searched": 1}, search.reason)
