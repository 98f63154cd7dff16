"""A troop's turns, best first."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib.resources import files

from ...basics.budget import spend
from ...state.combatant import Combatant
from ...state.encounter import Encounter
from ...state.intent import Intent
from ...troops.front import pacesetter
from ..candidate import Candidate, Features
from ..ranking import ranked
from ..style import Style
from .approaches import approaches
from .attacks import blows, charges, shots
from .captain import Captain
from .duties import errands, goals, searches
from .risks import RISKS
from .stances import posts, rallies, stances

Source = Callable[[Captain], Iterable[Candidate]]

SOURCES: tuple[Source, ...] = (goals, blows, charges, shots, approaches, rallies, posts, searches, stances)
WEIGHTS: Mapping[str, float] = tomllib.loads((files(__package__) / "weights.toml").read_text("utf-8"))


def orders(known: Encounter, banner: Combatant, style: Style) -> Iterator[Intent]:
    """What duty leaves no choice about comes first. Some may be illegal: the rules have the last word."""
    setter = pacesetter(known, banner.id)
    if setter is None:  # no one is in the ranks, and each does what seems best
        return
    view = Captain(known, banner, setter, style)
    yield from (_intent(view, one) for one in errands(view))
    offered = (candidate for source in SOURCES for candidate in source(view))
    yield from (_intent(view, one) for one in ranked(offered, partial(score, view)))


def features(view: Captain, candidate: Candidate) -> Features:
    """All that speaks for a turn and against it."""
    found = candidate.gains.copy()
    for risks in RISKS:
        risks(view, candidate, found)
    return found


def score(view: Captain, candidate: Candidate) -> float:
    spend(30)
    return sum([WEIGHTS[name] * amount for name, amount in features(view, candidate).items()])


def _intent(view: Captain, candidate: Candidate) -> Intent:
    deed, way, _, reason, _ = candidate
    return Intent(
        actor=view.banner.id,
        maneuver=deed.maneuver,
        target=deed.target,
        weapon=deed.weapon,
        path=way.path,
        altitudes=way.altitudes,
        extra={**deed.extra, "jump": True} if way.jumps else dict(deed.extra),
        reason=reason,
    )
