"""[tasks] What someone has been told to do."""

from typing import Literal, get_args

from attrs import frozen

from ..basics.values import Path, Point

Kind = Literal["attack", "hold", "guard", "harry", "patrol", "flee", "go", "line_up"]
KINDS: tuple[Kind, ...] = get_args(Kind)
JOURNEYS: tuple[Kind, ...] = ("go", "line_up")


@frozen
class Task:
    kind: Kind = "attack"
    who: str | None = None  # to guard, or to line up a charge at
    to: Point | None = None  # a post to hold, or a place to go to
    points: Path = ()  # of a patrol, beginning with the next
    route: tuple[Path, ...] = ()  # of a journey: the path of each turn that is left, from where that turn begins

    @property
    def is_journey(self) -> bool:
        return self.kind in JOURNEYS
