"""[explored] A set of the field's cells, as the bits of one number. The grid is never more than 256 cells a side."""

import base64
import math
import zlib
from functools import lru_cache

from ..basics.values import Json
from ..state.field import Field
from ..state.sightings import Explored

ACROSS = 256  # cells; the one in a column and a row is bit `row * ACROSS + column`
_TILE = 32  # cells a side
_LEAST_CELL = 0.5  # meters
_CELL_STEP = 0.25
_BYTES = ACROSS * ACROSS // 8


def cell_of(field: Field) -> float:
    return max(_LEAST_CELL, math.ceil(max(field.width, field.height) / ACROSS / _CELL_STEP) * _CELL_STEP)


def packed(cells: int, cell: float) -> Explored:
    return Explored(cell, base64.b64encode(zlib.compress(cells.to_bytes(_BYTES, "little"))).decode())


def unpacked(explored: Explored) -> int:
    return int.from_bytes(zlib.decompress(base64.b64decode(explored.packed)), "little")


@lru_cache(maxsize=64)
def chart(explored: Explored) -> Json:
    """In tiles, so that a patch carries only those that have changed. One with nothing explored is left out."""
    data = unpacked(explored).to_bytes(_BYTES, "little")
    row_bytes = ACROSS // 8
    tile_bytes = _TILE // 8
    tiles = {}
    for down in range(ACROSS // _TILE):
        for across in range(ACROSS // _TILE):
            first = down * _TILE * row_bytes + across * tile_bytes
            starts = range(first, first + _TILE * row_bytes, row_bytes)
            tile = b"".join([data[start : start + tile_bytes] for start in starts])
            if any(tile):
                tiles[f"{across},{down}"] = base64.b64encode(tile).decode()
    return {"cell": explored.cell, "tiles": tiles}
