"""A fighter's turns, best first."""

import heapq
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files
from itertools import count

from ..basics.budget import OverWork, spend
from ..state.intent import Intent
from .candidate import Candidate, Features
from .errands import errands, idling
from .fleeing import fleeing, why_leave
from .jousting import jousting
from .outlook import Outlook
from .risks import RISKS
from .sources.approaches import approaches
from .sources.blows import blows
from .sources.bursts import bursts
from .sources.charges import charges
from .sources.creeps import creeps
from .sources.goals import runs
from .sources.guards import guards
from .sources.pickets import pickets
from .sources.powers import castings
from .sources.saddles import saddles
from .sources.searches import searches
from .sources.shots import shots
from .sources.spurs import spurs

Source = Callable[[Outlook], Iterable[Candidate]]

SOURCES: tuple[Source, ...] = (
    runs,
    saddles,
    blows,
    charges,
    shots,
    bursts,
    castings,
    approaches,
    creeps,
    searches,
    spurs,
    pickets,
    guards,
)
_TABLES = tomllib.loads((files(__package__) / "weights.toml").read_text("utf-8"))
WEIGHTS: Mapping[str, float] = {**_TABLES["fitted"], **_TABLES["chosen"]}
_NEAR_ENOUGH = 0.003  # a turn in hand beats a sketch that hopes for no more than this above it


def turns(view: Outlook, weights: Mapping[str, float] = WEIGHTS) -> Iterator[Intent]:
    """What duty leaves no choice about comes first. Some may be illegal: the rules have the last word."""
    actor = view.actor
    if reason := why_leave(view):
        yield from (_intent(view, one) for one in fleeing(view, reason))
        return
    if actor.prone:
        yield Intent(actor.id, "stand", reason="Gets up")
        return
    yield from errands(view)
    if not actor.alert:
        yield from idling(view)
        return
    yield from (_intent(view, one) for one in jousting(view))
    yield from (_intent(view, one) for one in best_first(view, weights))


def features(view: Outlook, candidate: Candidate) -> Features:
    """All that speaks for a turn and against it."""
    found = candidate.gains.copy()
    for risks in RISKS:
        risks(view, candidate, found)
    return found


def score(view: Outlook, candidate: Candidate, weights: Mapping[str, float]) -> float:
    spend(10)
    return sum([weights[name] * amount for name, amount in features(view, candidate).items()])


def best_first(view: Outlook, weights: Mapping[str, float]) -> Iterator[Candidate]:
    """The real candidates of every source. If the work runs out, there are those that were found in time."""
    order = count()
    queue: list[tuple[float, int, Candidate]] = []

    def offer(candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            worth = score(view, candidate, weights)
            if candidate.real is not None:
                worth -= _NEAR_ENOUGH
            heapq.heappush(queue, (-worth, next(order), candidate))

    try:
        for source in SOURCES:
            offer(source(view))
        while queue:
            *_, best = heapq.heappop(queue)
            if best.real is None:
                yield best
            else:
                offer(best.real)
    except OverWork:
        yield from (candidate for *_, candidate in sorted(queue) if candidate.real is None)
        raise


def _intent(view: Outlook, candidate: Candidate) -> Intent:
    deed, way, _, reason, _ = candidate
    intent = Intent(
        actor=view.actor.id,
        maneuver=deed.maneuver,
        target=deed.target,
        weapon=deed.weapon,
        at=deed.at,
        path=way.path,
        altitudes=way.altitudes,
        extra={**deed.extra, "jump": True} if way.jumps else dict(deed.extra),
        reason=reason,
    )
    return view.style.dressed(view.encounter, intent)
