"""A fighter's turns, best first."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files

from ..basics.budget import spend
from ..state.intent import Intent
from .candidate import Candidate, Features
from .errands import errands, idling
from .fleeing import fleeing, why_leave
from .jousting import jousting
from .outlook import Outlook
from .ranking import ranked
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
from .sources.rallies import rallies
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
    rallies,
    approaches,
    creeps,
    searches,
    spurs,
    pickets,
    guards,
)
_TABLES = tomllib.loads((files(__package__) / "weights.toml").read_text("utf-8"))
WEIGHTS: Mapping[str, float] = {**_TABLES["fitted"], **_TABLES["chosen"]}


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
    """The real candidates of every source."""
    offered = (candidate for source in SOURCES for candidate in source(view))
    return ranked(offered, lambda candidate: score(view, candidate, weights))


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
