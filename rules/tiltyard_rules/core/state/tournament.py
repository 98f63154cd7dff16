"""A tournament: who has entered, how it is run, and its bouts so far."""

from typing import Literal, TypeAlias, get_args

from attrs import frozen

from ..basics.values import Point

Aim: TypeAlias = Literal["shield", "helm", "brace"]
AIMS: tuple[Aim, ...] = get_args(Aim)
Decision: TypeAlias = Literal["fall", "points", "forfeit", "seed", "overruled"]

FEWEST_ENTRANTS = 2
MOST_ENTRANTS = 32


@frozen
class Pass:
    """Each pair is in the order of its bout's riders."""

    round: int
    aims: tuple[Aim, Aim]
    hits: tuple[bool, bool]  # whose lance landed
    falls: tuple[bool, bool]


@frozen
class Bout:
    number: int  # from 1, in the order of play
    riders: tuple[str, str]
    score: tuple[int, int] = (0, 0)
    passes: tuple[Pass, ...] = ()
    winner: str | None = None
    won_by: Decision | None = None

    def rival_of(self, id: str) -> str:
        first, second = self.riders
        return second if id == first else first


@frozen
class Lists:
    """[lists] A course is run between two points on the tilt, in a lane on either side of it."""

    start: Point
    end: Point
    lane: float  # meters from the tilt
    pavilions: tuple[Point, ...] = ()  # where each entrant waits, in the order of the seeds


@frozen(kw_only=True)
class Tournament:
    entrants: tuple[str, ...]  # best seed first
    lance: str
    passes: int = 3
    rest: bool = False
    lots: bool = False  # whether the seeds are drawn at the start
    watch: bool = False  # [unwatched]
    chances: bool = False  # whether everyone may ask for each entrant's chance of winning
    mounts: tuple[tuple[str, str], ...] = ()  # each entrant and its mount, for getting up again after a fall
    lists: Lists = Lists(start=(0, 0), end=(0, 0), lane=0)
    bouts: tuple[Bout, ...] = ()  # those whose riders are known

    @property
    def current(self) -> Bout | None:
        return next((bout for bout in self.bouts if bout.winner is None), None)

    @property
    def champion(self) -> str | None:
        is_whole = len(self.bouts) == len(self.entrants) - 1
        return self.bouts[-1].winner if is_whole else None

    def mount_of(self, entrant: str) -> str | None:
        return dict(self.mounts).get(entrant)

    def rival_of(self, id: str | None) -> str | None:
        """Of someone who rides in the current bout."""
        bout = self.current
        return bout.rival_of(id) if bout and id and id in bout.riders else None
