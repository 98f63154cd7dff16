"""A fighter's turns, best first."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files

from ..state.intent import Intent
from .candidate import Candidate
from .errands import errands, idling
from .fleeing import fleeing, why_leave
from .jousting import is_sporting, jousting
from .outlook import Outlook
from .ranking import Scales
from .risks import risks_run_by
from .sources.approaches import approaches
from .sources.breaking_away import breaking_away
from .sources.bursts import bursts
from .sources.creeps import creeps
from .sources.drawing_on import drawing_on
from .sources.goals import runs
from .sources.guards import guards
from .sources.melee import melee
from .sources.pickets import pickets
from .sources.powers import castings
from .sources.rallies import rallies
from .sources.reining_in import reining_in
from .sources.saddles import saddles
from .sources.searches import searches
from .sources.shots import shots
from .sources.spurs import spurs

Source = Callable[[Outlook], Iterable[Candidate]]

SOURCES: tuple[Source, ...] = (
    runs,
    saddles,
    melee,
    shots,
    bursts,
    castings,
    rallies,
    approaches,
    reining_in,
    drawing_on,
    breaking_away,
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
        yield from (intent_of(view, one) for one in fleeing(view, reason))
        return
    if actor.prone:
        yield Intent(actor.id, "stand", reason="Gets up")
        return
    yield from errands(view)
    if not actor.alert:
        yield from idling(view)
        return
    is_jousting = False
    for course in jousting(view):
        is_jousting = True
        yield intent_of(view, course)
    for candidate in best_first(view, weights):
        if not is_jousting or is_sporting(candidate):
            yield intent_of(view, candidate)


def scales_for(view: Outlook, weights: Mapping[str, float] = WEIGHTS) -> Scales[Outlook]:
    return Scales(view, risks_run_by(view), weights)


def best_first(view: Outlook, weights: Mapping[str, float]) -> Iterator[Candidate]:
    """The real candidates of every source."""
    offered = (candidate for source in SOURCES for candidate in source(view))
    return scales_for(view, weights).ranked(offered)


def intent_of(view: Outlook, candidate: Candidate) -> Intent:
    return view.style.dressed(view.encounter, candidate.intent(view.actor.id))
