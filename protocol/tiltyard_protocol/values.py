"""What all messages share."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TypeAlias, Union

PROTOCOL = 1

Scalar: TypeAlias = bool | int | float | str | None
Json: TypeAlias = Union[Scalar, Sequence["Json"], Mapping[str, "Json"]]  # noqa: UP007 - `|` cannot join a quoted name
Object: TypeAlias = Mapping[str, Json]
Point: TypeAlias = tuple[float, float]


class Close(IntEnum):
    """The close codes after which a client must not reconnect."""

    UNAUTHORIZED = 4401
    DELETED = 4404
    OTHER_PROTOCOL = 4426


class Refused(Exception):
    """A request that got an `error`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
