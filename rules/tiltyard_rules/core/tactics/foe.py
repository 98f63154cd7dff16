"""One enemy or friend, as it stands to the fighter whose turn is being chosen."""

from msgspec import Struct

from ..basics.values import Point
from ..state.combatant import Combatant
from .matchups import Matchup
from .profiles import Profile


class Foe(Struct, frozen=True):
    one: Combatant
    at: Point
    profile: Profile
    distance: float  # from center to center
    touching: float  # that distance, when their circles touch
    to_friends: list[float]  # its distance from each of the fighter's friends
    apart: float  # and from the nearest of our side
    ours: Matchup  # what we can do to it
    theirs: Matchup  # and it to us
    jousts: bool  # whether its side aims to unhorse
    prize: float  # what harm to it counts for; the usual is 1
    menace: float  # how dangerous it is, where the usual enemy is 1
    is_set: bool  # whether it holds an attack
    hurried: bool  # whether it has spent its turn on speed, in a game where that leaves it open


class Friend(Struct, frozen=True):
    one: Combatant
    at: Point
    profile: Profile
    worth: float  # what harm to it counts for; the usual is 1
