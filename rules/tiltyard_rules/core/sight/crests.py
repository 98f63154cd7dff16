"""[crest, explored] The parts of each ray on which someone on foot would stand behind a crest, to a cell."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..basics.values import Point
from ..geometry.hills import Hill
from ..geometry.plane import sides_of
from ..state.field import Area, Field
from .charts import ACROSS, cell_of

_Floats: TypeAlias = NDArray[np.float64]
_Heights: TypeAlias = NDArray[np.float32]

_MARKS = np.arange(1, 3 * ACROSS // 2)  # cells along a ray, as far as across a field's diagonal
_HAIR = 1e-5  # of a gradient, which is only rounding


class Crests:
    """For one field with hills, and rays in these directions. Whoever is looked for is so `tall`."""

    def __init__(self, field: Field, tall: float, cos: _Floats, sin: _Floats) -> None:
        self._field = field
        self._tall = tall
        self._cell = cell_of(field)
        self._heights = _heights(tuple([area for area in field.areas if area.height]), self._cell)
        self._columns = np.outer(cos, _MARKS).astype(np.float32)
        self._rows = np.outer(sin, _MARKS).astype(np.float32)

    def edges(self, at: Point, height: float, depths: _Floats) -> _Floats:
        """Rows of distances, with a column for each ray: where it goes out of sight, where it comes back, and so on.

        They are even in number. A ray that has fewer, or is still hidden at its end, has its depth for the rest.
        """
        count = min(len(_MARKS), int(depths.max() / self._cell) + 1)
        distances = (_MARKS[:count] * self._cell).astype(np.float32)
        columns = (self._columns[:, :count] + at[0] / self._cell).astype(np.int32).clip(0, ACROSS - 1)
        rows = (self._rows[:, :count] + at[1] / self._cell).astype(np.int32).clip(0, ACROSS - 1)
        level = self._field.elevation(at) + height
        gradients = (self._heights.take(rows * ACROSS + columns) - level) / distances
        is_hidden = np.maximum.accumulate(gradients, axis=1) > gradients + (self._tall / distances + _HAIR)
        rays, marks = np.nonzero(is_hidden[:, 1:] != is_hidden[:, :-1])
        if not len(rays):
            return np.empty((0, len(depths)))
        places = np.arange(len(rays)) - np.searchsorted(rays, rays)
        pairs = places.max() // 2 + 1
        edges = np.tile(depths, (2 * pairs, 1))
        edges[places, rays] = np.minimum(distances[marks] + self._cell / 2, depths[rays])
        return edges


@lru_cache(maxsize=16)
def _heights(hills: tuple[Area, ...], cell: float) -> _Heights:
    """At the middle of each cell. A door that swings makes a new field, with the same hills."""
    heights = np.zeros((ACROSS, ACROSS), dtype=np.float32)
    for area in hills:
        _raise(heights, area.hill, cell)
    return heights


def _raise(heights: _Heights, hill: Hill, cell: float) -> None:
    left, top, right, bottom = (int(np.clip(side / cell, 0, ACROSS - 1)) for side in hill.box)
    xs = (np.arange(left, right + 1) + 0.5) * cell
    ys = (np.arange(top, bottom + 1)[:, None] + 0.5) * cell
    squared = np.full((len(ys), len(xs)), np.inf)  # distances from its edge
    is_on_top = np.zeros(squared.shape, dtype=bool)
    for (x, y), (far_x, far_y) in sides_of(hill.corners):
        across = far_x - x
        down = far_y - y
        share = (((xs - x) * across + (ys - y) * down) / (across**2 + down**2)).clip(0, 1)
        squared = np.minimum(squared, (xs - x - share * across) ** 2 + (ys - y - share * down) ** 2)
        if down:
            is_on_top ^= ((y > ys) != (far_y > ys)) & (xs < x + (ys - y) * across / down)
    own = hill.height - hill.grade * np.where(is_on_top, 0, np.sqrt(squared))
    part = heights[top : bottom + 1, left : right + 1]
    part[:] = np.maximum(part, own)
