"""A maneuver, and the plan that it makes of a turn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import field, frozen
from msgspec import Struct

from ..basics.values import Path, Point
from ..state.catalog import Book
from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .combat import Call, Combat

CalledRoll: TypeAlias = Callable[[Combat, Combatant, int | None], object]  # given a difficulty, or None for the usual


class Mark(Struct, frozen=True):
    """Something that may happen on a path."""

    kind: str
    at: Point
    label: str
    by: str
    target: str | None


class Stance(Struct, frozen=True):
    """[ready] An attack that a plan ends by holding."""

    weapon: str
    heading: float


class Itinerary(Struct, frozen=True):
    """What lies ahead on a ride, for a preview."""

    cost: float
    heading: float
    altitude: float
    marks: tuple[Mark, ...]
    noise: float = 0  # [noise] meters from the path
    blow_noise: float = 0  # and from each of the mover's own attacks
    notices: tuple[Mark, ...] = ()  # [notice] where each watcher first may, and by what


class Burst(NamedTuple):
    """[burst] What an area power covers."""

    origin: Point
    outline: Path  # on the ground; empty if it is all in the air
    reached: tuple[str, ...]  # nearest first, and a rider before the mount


class Plan(Struct, frozen=True):
    path: Path
    pace: str
    run: Call[object]
    ahead: Itinerary | None = None
    stance: Stance | None = None
    leaves: tuple[str, ...] = ()  # what it means for the next turn if all goes well, each in a few words
    burst: Burst | None = None
    lets_go: bool = False  # [lead] whether it drops the reins that the actor holds

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.ahead.marks if self.ahead else ()


def carried(encounter: Encounter, actor: Combatant) -> Sequence[str]:
    """What the actor could use, beginning with the default: the weapon in hand, or else none."""
    return list(dict.fromkeys([actor.in_hand or UNARMED, *actor.weapons, UNARMED]))


def _with_spurs(fields: tuple[str, ...]) -> tuple[str, ...]:
    """[spur] A maneuver whose ride may jump may be spurred as well."""
    return (*fields, "spur") if "jump" in fields and "spur" not in fields else fields


@frozen(kw_only=True)
class Maneuver:
    """Each check raises `Illegal`. They stand apart from `plan` so that `options` can say what is available."""

    label: str
    about: str
    plan: Callable[[Turn], Plan]
    ready: Callable[[Encounter, Combatant], None] | None = None
    aim: Callable[[Encounter, Combatant, Combatant], None] | None = None  # None: it takes no target
    arm: Callable[[Encounter, Combatant, str], None] | None = None  # None: it takes no weapon
    weapons: Callable[[Encounter, Combatant], Sequence[str]] = carried
    path: Literal["optional", "required"] = "optional"
    fields: tuple[str, ...] = field(default=("jump",), converter=_with_spurs)  # of the almanac's `intent`
    while_prone: bool = False
    target: Literal["optional", "required"] = "required"  # where it has `aim`
    aims_at_places: bool = False  # whether an intent's `at` may stand in for that target
    charge: Literal["curved", "straight"] | None = None  # for a blow struck in passing: how it may come up to it
    choices: Callable[[Encounter, Combatant], Mapping[str, Sequence[str]]] | None = None  # now, for some of its fields
    likeliest: Callable[[Encounter, Combatant], Combatant | None] | None = None  # the target that a plan begins with
    run_up_pace: str | None = None  # for a charge that has to be set up by a ride at this pace, on the turn before
    within: Callable[[Book], float] | None = None  # how near to its target it must come, if no weapon or power says
    has_occasion: Callable[[Encounter], bool] | None = None  # without which the options do not even list it
    fastest_pace: str | None = None  # if its plan refuses any faster
    check_approach: Callable[[Turn], None] | None = None  # refuses a target that no path of this turn would do for
