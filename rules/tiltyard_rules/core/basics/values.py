"""Plain values that every part of the rules shares."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias, Union

from attrs import frozen

Scalar: TypeAlias = bool | int | float | str | None
Json: TypeAlias = Union[Scalar, Sequence["Json"], Mapping[str, "Json"]]  # noqa: UP007 - `|` cannot join a quoted name
Point: TypeAlias = tuple[float, float]
Path: TypeAlias = tuple[Point, ...]


class Illegal(Exception):
    """The rules refuse. The message says what is missing, and ends with the rule's slug. `details` go to the client."""

    def __init__(self, text: str, rule: str | None = None, details: Mapping[str, Json] | None = None) -> None:
        super().__init__(f"{text} [{rule}]" if rule else text)
        self.problem, self.rule = (text, rule) if rule else uncited(text)
        self.details: Mapping[str, Json] = details or {}


def uncited(text: str) -> tuple[str, str | None]:
    """A sentence without the [slug] that ends it, and that slug."""
    sentence, _, last = text.rpartition(" ")
    cited = re.fullmatch(r"\[([a-z][a-z0-9_-]*)\]", last)
    return (sentence, cited[1]) if cited and sentence else (text, None)


class OverLimit(Illegal):
    """A request goes past one of the `Limits`."""


@frozen
class Limits:
    """How large an encounter and its parts may grow."""

    combatants: int = 500
    walls: int = 2000
    lights: int = 200
    waypoints: int = 64
    dice: int = 100
    name: int = 100
