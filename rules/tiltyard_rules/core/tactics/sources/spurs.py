"""[spur, blown] Spending a mount's wind where the meters matter, and giving a blown one a breather."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ...riding.wind import spur_objection
from ..candidate import MOVE, Candidate, Features
from ..foe import Foe
from ..menaces import worth_to_its_side
from ..outlook import Outlook
from .approaches import approaches
from .goals import runs
from .melee import attacks_on

_PROGRESS = ("goal_neared", "ground_ridden", "ground_ridden_early")  # which are counted in turns' movement
_BREATHER = 1.5  # times a blown turn's progress, since the turns after it go twice as far
_FLAT_OUT = 0.9  # the share of its movement below which a ride has got where it was going
_SPARE = 0.05  # meters


def spurs(view: Outlook) -> Iterator[Candidate]:
    mount = None if view.actor.behind else view.encounter.mount_of(view.actor)
    if mount and mount.blown:
        yield from _breathers(view, [*runs(view), *approaches(view)])
    elif mount and view.foes:
        marks = [] if view.shoots else _just_out_of_reach(view)
        is_a_race = view.aims.is_bound(view.actor) or _is_left_behind(view)
        if (marks or is_a_race) and (faster := with_spurs(view)):
            yield from _spurring(view, faster, _offers(view, faster, marks))


def with_spurs(view: Outlook) -> Outlook | None:
    """The same turn, if it can be spurred."""
    return None if spur_objection(view.encounter, view.actor) else view.spurred()


def is_last_wind(view: Outlook) -> bool:
    _, mount = view.encounter.pair(view.actor)
    return view.encounter.book.wind_of(mount) == 1


def _offers(view: Outlook, faster: Outlook, marks: list[Foe]) -> Iterator[Candidate]:
    yield from runs(faster)
    if _is_left_behind(view):
        yield from approaches(faster)
    for foe in marks:
        yield from attacks_on(faster, foe)


def _is_left_behind(view: Outlook) -> bool:
    return any(view.aims.is_bound(foe.one) and foe.distance > view.me.most for foe in view.foes)


def _just_out_of_reach(view: Outlook) -> list[Foe]:
    """Those who are worth more than anyone nearer."""
    gain = view.encounter.ruleset.spur_gain(view.encounter.book, view.actor)
    marks = []
    best_nearer = 0.0
    for foe in view.foes:
        worth = _worth_attacking(foe)
        if worth > best_nearer and _is_within_a_spur(view, foe, gain):
            marks.append(foe)
        if not (foe.is_set or view.ways.has_left_behind(foe.at)):
            best_nearer = max(best_nearer, worth)
    return marks


def _worth_attacking(foe: Foe) -> float:
    harm = max([blow.worth for sort, blow in foe.ours.items() if sort != "shot"], default=0)
    return harm * foe.prize * worth_to_its_side(foe.menace)


def _is_within_a_spur(view: Outlook, foe: Foe, gain: float) -> bool:
    reach = max([blow.arm.reach for sort, blow in foe.ours.items() if sort != "shot"])
    short_by = foe.distance - foe.touching - reach + view.ways.turning(foe.at) - view.me.most
    if not -reach < short_by <= gain or view.ways.has_left_behind(foe.at):
        return False
    return short_by + view.ways.wading(foe.at) <= gain


def _spurring(view: Outlook, faster: Outlook, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """Those that could not be had without spurs."""
    for candidate in candidates:
        gains = _farther(candidate.gains, faster.me.most / view.me.most)
        gains["mount_blown" if is_last_wind(view) else "wind_spent"] = 1
        if candidate.real is not None:
            yield replace(candidate, gains=gains, real=_spurring(view, faster, candidate.real))
        elif candidate.way.cost > view.me.most:
            gains["stumbles"] = view.stake * view.ways.rolls(candidate.way) * (faster.me.stumbles - view.me.stumbles)
            deed = replace(candidate.deed, extra={**candidate.deed.extra, "spur": True})
            yield replace(candidate, deed=deed, gains=gains)


def _breathers(view: Outlook, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """A slow start on each ride that has far to go."""
    slow = view.me.gaits.paces[1].up_to - _SPARE
    for candidate in candidates:
        gains = _farther(candidate.gains, _BREATHER)
        if candidate.real is not None:
            yield replace(candidate, gains=gains, real=_breathers(view, candidate.real))
        elif candidate.way.cost > _FLAT_OUT * view.me.most and (way := view.ways.along(candidate.way.path, slow)):
            yield Candidate(MOVE, way, gains, "Lets the mount get its breath")


def _farther(gains: Features, times: float) -> Features:
    return {name: amount * times if name in _PROGRESS else amount for name, amount in gains.items()}
