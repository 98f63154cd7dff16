"""[nerve] Whether a troop stands: its strain, its roll, and what losses and a friend's rout do to it."""

import json
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import astuple

from ..basics.text import counted
from ..engine.combat import Call, Combat, bound, rule
from ..riding.outcomes import unready
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.dice import Figure, Modifier, Roll
from ..state.encounter import Encounter
from ..state.scene import Scene
from ..state.troop import Nerve, Troop, in_view, leader_lost, morale_of, nerve_of, quarters_lost

Cause: TypeAlias = Literal["shock", "losses", "panic", "rally", "called"]
Strain: TypeAlias = tuple[Modifier, ...]

_TRIAL = "nerve is tried: "
_BECAUSE = {
    "shock": " in the face of the charge",
    "losses": " after losses",
    "panic": " as friends run",
    "called": "",
}


class Trial(NamedTuple):
    """One roll for nerve, as the odds count it."""

    cause: Cause
    strain: Strain

    @property
    def tallied(self) -> str:
        """What the odds call the chance that it is made."""
        return f"{_TRIAL}{json.dumps([self.cause, [astuple(one) for one in self.strain]])}"

    @staticmethod
    def named(tallied: str) -> "Trial | None":
        if not tallied.startswith(_TRIAL):
            return None
        cause, strain = json.loads(tallied.removeprefix(_TRIAL))
        return Trial(cause, tuple(Modifier(*one) for one in strain))


def strain_on(book: Book, troop: Troop, members: Sequence[Combatant]) -> Strain:
    """[strain] All that it is under before any charge."""
    rules = book.troops
    strain = []
    if morale_of(members) == "timid":
        strain.append(Modifier(rules.timid_strain, "timid", "strain"))
    if (nerve := nerve_of(members)) != "firm":
        strain.append(Modifier(rules.shaken_strain, nerve, "strain"))
    if quarters := quarters_lost(members):
        lost = f"{counted(quarters, 'quarter', 'quarters')} lost"
        strain.append(Modifier(quarters * rules.losses_strain, lost, "strain"))
    if leader_lost(troop, members):
        strain.append(Modifier(rules.leader_strain, "its leader is lost", "strain"))
    return tuple([one for one in strain if one.value])


def nerve_roll(scene: Encounter | Combat, troop: str, strain: Strain, usual: Figure | None = None) -> Roll:
    rules = scene.book.troops
    difficulty = usual or Figure.of(rules.nerve_difficulty, "nerve", "nerve")
    for cause in strain:
        difficulty = difficulty.plus(cause.value * rules.strain_difficulty, cause.label, cause.rule)
    return scene.ruleset.nerve_roll(scene.book, scene[troop], difficulty)


def can_break(members: Sequence[Combatant]) -> bool:
    """The fearless never roll, and the routed have nothing left to lose."""
    if not any(one.fighting for one in members):
        return False
    return morale_of(members) != "fearless" and nerve_of(members) != "routed"


def roll_for_nerve(fight: Combat, troop: str, cause: Cause, more: Strain = (), usual: Figure | None = None) -> int:
    """Above 0 is a success, and below 0 a botch."""
    strain = (*strain_on(fight.book, fight.troops[troop], fight.members(troop)), *more)
    fight.tally(Trial(cause, strain).tallied, troop)
    return fight.roll(nerve_roll(fight, troop, strain, usual))


@rule
def try_nerve(fight: Combat, troop: str, cause: Cause, more: Strain = (), usual: Figure | None = None) -> None:
    """[nerve] A failure shakes it. A second failure or a botch routs it."""
    members = fight.members(troop)
    if not can_break(members):
        return
    name = fight[troop].name
    was_shaken = nerve_of(members) == "shaken"
    result = roll_for_nerve(fight, troop, cause, more, usual)
    if result > 0:
        tell(fight, troop, cause, f"{name}: standing{_BECAUSE[cause]}.", stood=True)
    elif result == 0 and not was_shaken:
        set_nerve(fight, members, "shaken")
        tell(fight, troop, cause, f"{name}: shaken{_BECAUSE[cause]}.")
    else:
        set_nerve(fight, members, "routed")
        tell(fight, troop, cause, f"{name}: routed{_BECAUSE[cause]}!")
        if cause != "panic":
            _spread_panic(fight, troop)


def set_nerve(fight: Combat, members: Sequence[Combatant], nerve: Nerve) -> None:
    """[shaken] For those who are still in the fight."""
    for one in members:
        if not one.fighting:
            continue
        fight.lift(one, "shaken", "routed")
        if nerve != "firm":
            unready(fight, one)
            fight.give(one, nerve)


def tell(fight: Combat, troop: str, cause: Cause, text: str, *, stood: bool = False) -> None:
    nerve = nerve_of(fight.members(troop))
    fight.note("nerve", text, fight[troop], troop=troop, cause=cause, nerve=nerve, stood=stood)


def _spread_panic(fight: Combat, routed: str) -> None:
    """[panic]"""
    side = fight[routed].side
    friends = [id for id in fight.troops if id != routed and fight[id].side == side]
    for friend in friends:
        if _within_panic(fight, fight.members(routed), fight.members(friend)):
            try_nerve(fight, friend, "panic")


def _within_panic(scene: Scene, some: Sequence[Combatant], others: Sequence[Combatant]) -> bool:
    """From the nearest member of one troop to the nearest of the other."""
    places = [one.at for one in in_view(some) if one.fighting]
    their_places = [one.at for one in in_view(others) if one.fighting]
    farthest = scene.book.troops.panic_range
    return any(math.dist(here, there) <= farthest for here in places for there in their_places)


# After a maneuver


class _Losses(NamedTuple):
    troop: str
    quarters: int
    leader: bool


def _losses_of(scene: Encounter | Combat, troop: str) -> _Losses:
    members = scene.members(troop)
    return _Losses(troop, quarters_lost(members), leader_lost(scene.troops[troop], members))


def with_losses_counted(start: Encounter, maneuver: Call[object]) -> Call[object]:
    """[losses] A maneuver's rule, and then a roll by each troop that it has cost dearly."""
    if not start.troops:
        return maneuver
    return bound(_count_losses, maneuver, tuple([_losses_of(start, troop) for troop in start.troops]))


def _count_losses(fight: Combat, maneuver: Call[object], before: tuple[_Losses, ...]) -> object:
    """Returns what the maneuver does."""
    result = maneuver(fight)
    with fight.counting_heads():
        for was in before:
            now = _losses_of(fight, was.troop)
            if now.quarters > was.quarters or (now.leader and not was.leader):
                try_nerve(fight, was.troop, "losses")
        for troop in fight.troops:
            fight.tally(nerve_of(fight.members(troop)), troop)
    return result
