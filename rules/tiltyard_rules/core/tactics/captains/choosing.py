"""A troop's turns, best first."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files

from ...state.combatant import Combatant
from ...state.encounter import Encounter
from ...state.intent import Intent
from ...troops.front import pacesetter
from ..candidate import Candidate
from ..ranking import Scales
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
    yield from (one.intent(banner.id) for one in errands(view))
    offered = (candidate for source in SOURCES for candidate in source(view))
    yield from (one.intent(banner.id) for one in Scales(view, RISKS, WEIGHTS).ranked(offered))
