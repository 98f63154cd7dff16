"""A turn that might be taken."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from ..basics.values import Point, Scalar
from ..routing.way import Way
from ..state.intent import Intent
from .style import Arm, Style

Features: TypeAlias = dict[str, float]  # how much a turn has of each thing that `weights.toml` names


class Deed(Struct, frozen=True):
    """What is done with a turn, besides going somewhere."""

    maneuver: str
    target: str | None = None
    weapon: str | None = None
    extra: Mapping[str, Scalar] = {}
    at: Point | None = None  # where a burst is aimed

    @staticmethod
    def attack(style: Style, target: str, arm: Arm) -> "Deed":
        if arm.sort == "overrun":
            return Deed(arm.maneuver, extra=style.overrunning)
        if arm.maneuver == "use":
            return Deed(arm.maneuver, target, extra={"power": arm.weapon})
        return Deed(arm.maneuver, target, arm.weapon)


class Candidate(Struct, frozen=True):
    """To find a way costs far more than to weigh one. So a source first offers a *sketch*, which has a hopeful guess
    at its way and its gains. Only if that weighs best are its `real` candidates asked for."""

    deed: Deed
    way: Way
    gains: Features
    reason: str = ""
    real: "Iterable[Candidate] | None" = None  # for a sketch: a generator, which does nothing until it is asked

    def intent(self, actor: str) -> Intent:
        deed = self.deed
        return Intent(
            actor=actor,
            maneuver=deed.maneuver,
            target=deed.target,
            weapon=deed.weapon,
            at=deed.at,
            path=self.way.path,
            altitudes=self.way.altitudes,
            extra={**deed.extra, "jump": True} if self.way.jumps else dict(deed.extra),
            reason=self.reason,
        )


MOVE = Deed("move")
WAIT = Deed("wait")
