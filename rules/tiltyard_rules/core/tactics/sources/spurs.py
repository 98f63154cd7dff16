"""[spur, blown] Spending a mount's wind where the meters matter, and giving a blown one a breather."""

from collections.abc import Callable, Iterable, Iterator

from ...riding.wind import spur_objection, spurred
from ..candidate import MOVE, Candidate, Features
from ..foe import Foe
from ..outlook import Outlook
from .approaches import approaches
from .blows import blows
from .charges import charges
from .goals import runs

_PROGRESS = ("goal_neared", "ground_ridden", "ground_ridden_early")  # which are counted in turns' movement
_BREATHER = 1.5  # times a blown turn's progress, since the turns after it go twice as far
_FLAT_OUT = 0.9  # the share of its movement below which a ride has got where it was going
_SPARE = 0.05  # meters


def spurs(view: Outlook) -> Iterator[Candidate]:
    mount = None if view.actor.behind else view.encounter.mount_of(view.actor)
    if mount and mount.blown:
        yield from _breathers(view, [*runs(view), *approaches(view)])
    elif mount and view.foes and (sources := _worth_spurring_for(view)) and (faster := with_spurs(view)):
        for source in sources:
            yield from _spurring(view, faster, source(faster))


def with_spurs(view: Outlook) -> Outlook | None:
    """The same turn, if it can be spurred."""
    if spur_objection(view.encounter, view.actor):
        return None
    return Outlook(spurred(view.encounter, view.actor), view.actor, view.style)


def is_last_wind(view: Outlook) -> bool:
    _, mount = view.encounter.pair(view.actor)
    return view.encounter.book.wind_of(mount) == 1


def _worth_spurring_for(view: Outlook) -> list[Callable[[Outlook], Iterable[Candidate]]]:
    sources: list[Callable[[Outlook], Iterable[Candidate]]] = []
    if view.aims.is_bound(view.actor):
        sources.append(runs)
    if any(view.aims.is_bound(foe.one) and foe.distance > view.me.most for foe in view.foes):
        sources.append(approaches)
    if not view.shoots and any(_is_just_out_of_reach(view, foe) for foe in view.foes):
        sources += [blows, charges]
    return sources


def _is_just_out_of_reach(view: Outlook, foe: Foe) -> bool:
    reaches = [blow.arm.reach for sort, blow in foe.ours.items() if sort != "shot"]
    if not reaches:
        return False
    short_by = foe.distance - foe.touching - max(reaches) + view.ways.turning(foe.one.at) - view.me.most
    return -max(reaches) < short_by <= view.encounter.ruleset.spur_gain(view.encounter.book, view.actor)


def _spurring(view: Outlook, faster: Outlook, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """Those that could not be had without spurs."""
    for candidate in candidates:
        gains = _farther(candidate.gains, faster.me.most / view.me.most)
        gains["mount_blown" if is_last_wind(view) else "wind_spent"] = 1
        if candidate.real is not None:
            yield candidate._replace(gains=gains, real=_spurring(view, faster, candidate.real))
        elif candidate.way.cost > view.me.most:
            gains["stumbles"] = view.stake * view.ways.rolls(candidate.way) * (faster.me.stumbles - view.me.stumbles)
            deed = candidate.deed._replace(extra={**candidate.deed.extra, "spur": True})
            yield candidate._replace(deed=deed, gains=gains)


def _breathers(view: Outlook, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """A slow start on each ride that has far to go."""
    slow = view.me.gaits.paces[1].up_to - _SPARE
    for candidate in candidates:
        gains = _farther(candidate.gains, _BREATHER)
        if candidate.real is not None:
            yield candidate._replace(gains=gains, real=_breathers(view, candidate.real))
        elif candidate.way.cost > _FLAT_OUT * view.me.most and (way := view.ways.along(candidate.way.path, slow)):
            yield Candidate(MOVE, way, gains, "Lets the mount get its breath")


def _farther(gains: Features, times: float) -> Features:
    return {name: amount * times if name in _PROGRESS else amount for name, amount in gains.items()}
