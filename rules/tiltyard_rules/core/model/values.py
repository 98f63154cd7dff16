"""Plain values that every part of the rules shares."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias, Union

from attrs import frozen

Scalar: TypeAlias = bool | int | float | str | None
Json: TypeAlias = Union[Scalar, Sequence["Json"], Mapping[str, "Json"]]  # noqa: UP007 - `|` cannot join a quoted name
Point: TypeAlias = tuple[float, float]
Path: TypeAlias = tuple[Point, ...]


class Illegal(Exception):
    """The rules refuse. The message says what is missing, and ends with the rule's slug."""

    def __init__(self, text: str, rule: str | None = None) -> None:
        super().__init__(f"{text} [{rule}]" if rule else text)


class OverLimit(Illegal):
    """A request goes past one of the `Limits`."""


@frozen
class Limits:
    """How large an encounter and its parts may grow."""

    combatants: int = 500
    walls: int = 2000
    waypoints: int = 64
    dice: int = 100
    name: int = 100
