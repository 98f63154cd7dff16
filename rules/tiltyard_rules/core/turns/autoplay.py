"""The driver that plays by the ruleset's own tactics: one turn for an autopilot, or a whole fight."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from ..basics.values import Illegal, Limits, OverLimit
from ..engine.choices import Ask
from ..engine.play import Taped
from ..maneuvers.planning import Planned
from ..riding.doors import with_door
from ..sight.looking import looked
from ..state.combatant import Combatant
from ..state.dice import Roll
from ..state.encounter import Encounter, Progress
from ..state.intent import Intent
from ..state.verdict import contenders
from ..troops.planning import plan
from .actions import Action, Start
from .casualties import KINDS, Casualties, Casualty, first_named
from .doors import door_to_open
from .options import suggested_plans
from .order import end_turn
from .perform import perform

T = TypeVar("T")
Ending: TypeAlias = Literal["victory", "decided", "one_side", "no_victor", "stalemate", "round_cap"]
ROUND_CAP = 100
_TOLD = frozenset(["unhorsed", *KINDS])
_PATIENCE = 12  # rounds of a standoff, since tactics may dare something only in every third or fourth


class Position(NamedTuple):
    """Where a fight is taken up: in setup, between turns, or part of the way through `action`, which began there."""

    encounter: Encounter
    action: Action | None = None
    tape: tuple[Taped, ...] = ()


class Outcome(NamedTuple):
    ending: Ending
    victor: str | None
    round: int
    out: frozenset[str]
    unhorsed: frozenset[str]
    first_falls: tuple[Casualty, ...]  # one for each side that lost anyone
    champion: str | None = None


def piloted(encounter: Encounter, limits: Limits, take: Callable[[Planned], T], open_door: Callable[[int], T]) -> T:
    """`take` the best suggestion for whoever is up; or the next, if one whom it cannot see makes that illegal.

    If it would first open a door, it does only that, and is still up.
    """
    assert encounter.progress.actor
    actor = encounter[encounter.progress.actor]
    if (door := door_to_open(encounter, actor, limits)) is not None:
        return open_door(door)
    for planned in suggested_plans(encounter, actor, limits):
        try:
            return take(planned if planned.encounter is encounter else plan(encounter, planned.intent))
        except Illegal as why:
            if isinstance(why, OverLimit):  # which can come after some dice have been rolled
                raise
    return take(plan(encounter, Intent(actor.id, "wait")))


def fight_out(position: Position, randrange: Callable[[int], int], limits: Limits) -> Outcome:
    """To a verdict, or the next round that is a multiple of `ROUND_CAP`. `randrange(n)` gives 0 to n - 1."""
    fight = _Simulation(position.encounter, randrange)
    cap = (position.encounter.progress.round // ROUND_CAP + 1) * ROUND_CAP
    tournament = position.encounter.tournament  # which always comes to an end
    if position.action:
        fight.take(position.action, position.tape)
    if not fight.encounter.progress.round:
        fight.take(Start())
    last = position.encounter.progress.round or 1  # another may begin with the turn that decides it
    while (now := fight.encounter.progress).actor and not now.decided and (now.round < cap or tournament):
        last = now.round
        if fight.stalled:  # only the rounds go by, which may yet meet a goal
            fight.encounter = end_turn(fight.encounter, fight.encounter, [], now.actor)
        else:
            piloted(fight.encounter, limits, fight.take, fight.open_door)
    ending = _ending(position.encounter, now, fight.stalled)
    out = frozenset(id for id, one in fight.encounter.combatants.items() if one.out)
    return Outcome(
        ending=ending,
        victor=now.victor,
        round=last if now.decided else cap,
        out=out,
        unhorsed=frozenset(fight.unhorsed),
        first_falls=tuple(fight.casualties.first.values()),
        champion=fight.encounter.tournament.champion if fight.encounter.tournament else None,
    )


def _ending(began: Encounter, now: Progress, stalled: bool) -> Ending:
    if began.progress.decided:
        return "decided"
    if not now.decided:
        return "stalemate" if stalled or not now.actor else "round_cap"
    if len({one.side for one in contenders(began)}) < 2 and not began.tournament:
        return "one_side"
    return "victory" if now.victor else "no_victor"


class _Simulation:
    """A fight in hand, and the table that answers for everyone in it."""

    def __init__(self, encounter: Encounter, randrange: Callable[[int], int]) -> None:
        self.encounter = encounter
        self.randrange = randrange
        self.unhorsed: set[str] = set()
        self.casualties = Casualties()
        self._seen: set[tuple[Combatant, ...]] = set()  # at the start of each round since the last roll
        self._repeats = 0

    @property
    def stalled(self) -> bool:
        return self._repeats >= _PATIENCE

    def faces(self, roll: Roll) -> Sequence[int]:
        self._seen.clear()
        self._repeats = 0
        return [self.randrange(roll.sides) + 1 for _ in range(roll.count)]

    def choice(self, ask: Ask) -> str:
        return ask.advised(self.randrange)

    def open_door(self, number: int) -> None:
        self.encounter = looked(self.encounter, with_door(self.encounter, number, open=True))

    def take(self, action: Action | Planned, tape: Sequence[Taped] = ()) -> None:
        played = perform(self.encounter, action, self, tape, kinds=_TOLD)
        self.casualties.follow(self.encounter, played.encounter, played.events)
        before = self.encounter.progress.round
        self.encounter = played.encounter
        for event in played.events:
            if event.kind == "unhorsed":
                self.unhorsed.add(first_named(event))
        if self.encounter.progress.round != before:
            standing = tuple(self.encounter.combatants.values())
            self._repeats = self._repeats + 1 if standing in self._seen else 0
            self._seen.add(standing)
