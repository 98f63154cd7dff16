"""What all messages share."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TypeAlias, Union

from attrs import frozen

PROTOCOL = 1
SQUARE = 1.5  # meters in one of a map's squares, unless told: five feet

Scalar: TypeAlias = bool | int | float | str | None
Json: TypeAlias = Union[Scalar, Sequence["Json"], Mapping[str, "Json"]]  # noqa: UP007 - `|` cannot join a quoted name
Object: TypeAlias = Mapping[str, Json]
Point: TypeAlias = tuple[float, float]
Waypoint: TypeAlias = Point | tuple[float, float, float]  # the third is a flier's altitude


class Close(IntEnum):
    """The close codes after which a client must not reconnect."""

    UNAUTHORIZED = 4401
    DELETED = 4404
    OTHER_PROTOCOL = 4426


@frozen
class Mistake:
    """One thing wrong with a scenario, edit or form. `place` is as in a file; the other two are for people."""

    place: str
    label: str
    problem: str


class Refused(Exception):
    """A request that got an `error`. `problem` is its message without the slug of the `rule` that ends it."""

    def __init__(
        self,
        code: str,
        message: str,
        rule: str | None = None,
        problem: str | None = None,
        mistakes: Sequence[Mistake] = (),
        details: Object | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.rule = rule
        self.problem = problem or message
        self.mistakes = tuple(mistakes)
        self.details = details or {}
