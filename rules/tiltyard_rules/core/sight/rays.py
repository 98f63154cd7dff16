"""[explored] The cells that can be seen from a place, by casting rays all round it. No rule turns on them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..basics.values import Path, Point
from ..geometry.barriers import CRACK
from ..geometry.plane import Box, box_of
from ..state.catalog import Book
from ..state.field import Field
from .charts import ACROSS, cell_of
from .crests import Crests

_Floats: TypeAlias = NDArray[np.float64]
_Integers: TypeAlias = NDArray[np.int64]
_Mask: TypeAlias = NDArray[np.bool_]

_RAYS = 360
_ANGLES = (np.arange(_RAYS) + 0.5) * math.tau / _RAYS  # none runs along a wall that is drawn on the grid
_COS = np.cos(_ANGLES)
_SIN = np.sin(_ANGLES)
_DIRECTIONS = np.stack([_COS, _SIN], axis=1)
_FIRST_RING = 12.0  # meters. Walls are taken ring by ring, so that those behind others cost nothing.
_RING_GROWTH = 3
_ON_THE_WALL = 0.02  # meters within which a wall holds a light, and does not hide it
_BATCH = 16  # eyes
_BEYOND = 4  # cells that a ray is followed at once, past those that could stop it


class Eye(NamedTuple):
    at: Point
    is_aloft: bool
    range: float  # to which it sees what is unlit
    height: float  # above the ground
    heading: float = 0
    arc: float = 180


class View(NamedTuple):
    """Two sets of cells, and a box that no ray leaves."""

    in_line: int
    in_range: int
    box: Box


class _Fans(NamedTuple):
    """A row for each. One that is a hole takes back what the others of its eye cover."""

    eyes: _Integers
    depths: _Floats
    holes: _Mask


class Rays:
    """For one field and book."""

    def __init__(self, field: Field, book: Book) -> None:
        self._size = np.array([field.width, field.height], dtype=float)
        self._cell = cell_of(field)
        stretches = [(*wall.start, *wall.end) for wall in field.barriers if wall.kind != "fence"]
        ends = np.array(stretches, dtype=float).reshape(-1, 2, 2)
        along = ends[:, 1] - ends[:, 0]
        stub = along * (CRACK / np.maximum(np.hypot(*along.T), CRACK))[:, None]  # [crack] which this closes
        self._starts = ends[:, 0] - stub
        self._ends = ends[:, 1] + stub
        self._least = np.minimum(self._starts, self._ends).T.copy()
        self._most = np.maximum(self._starts, self._ends).T.copy()
        self._thickets = self._rasters(field, book.sight_through)
        self._crests = Crests(field, book.heights.eye_height, _COS, _SIN) if field.relief else None

    def view(self, eyes: Sequence[Eye], only_in_range: bool = False) -> View:
        """What any of these sees."""
        in_line = 0
        in_range = 0
        corners: list[Point] = []
        for first in range(0, len(eyes), _BATCH):
            batch = eyes[first : first + _BATCH]
            places = np.array([eye.at for eye in batch], dtype=float)
            ranges = np.array([[eye.range] for eye in batch], dtype=float)
            depths = self._depths(batch, places, ranges if only_in_range else np.full_like(ranges, math.inf))
            fans = self._fans(batch, depths)
            whole = self._cells_in(places, fans, fans.depths)
            in_line |= whole
            if (depths <= ranges).all():
                in_range |= whole
            else:
                in_range |= self._cells_in(places, fans, np.minimum(fans.depths, ranges[fans.eyes]))
            ends = places[:, None] + depths[:, :, None] * _DIRECTIONS
            corners += [tuple(ends.min(axis=(0, 1)).tolist()), tuple(ends.max(axis=(0, 1)).tolist())]
        return View(in_line, in_range, box_of([*corners, *(eye.at for eye in eyes)] or [(0, 0)]))

    def inside(self, corners: Path) -> int:
        """The cells of a polygon."""
        xs, ys = np.array([corners], dtype=float).transpose(2, 0, 1)
        return self._filled(xs, ys)

    def resized(self, cells: int, cell: float) -> int:
        """From a grid with another size of cell."""
        sources = ((np.arange(ACROSS) + 0.5) * self._cell / cell).astype(np.int64)
        sources = sources[sources < ACROSS]
        mask = np.zeros((ACROSS, ACROSS), dtype=bool)
        mask[: len(sources), : len(sources)] = _mask_of(cells)[np.ix_(sources, sources)]
        return _cells_of(mask)

    # How far each ray gets

    def _depths(self, eyes: Sequence[Eye], places: _Floats, limits: _Floats) -> _Floats:
        """A row for each eye, and a column for each ray."""
        to_side = (np.where(_COS > 0, self._size[0], 0) - places[:, :1]) / _COS
        to_end = (np.where(_SIN > 0, self._size[1], 0) - places[:, 1:]) / _SIN
        depths: _Floats = np.clip(np.minimum(to_side, to_end), 0, limits)
        for row, eye in zip(depths, eyes, strict=True):
            if eye.arc < 180:
                row[abs((np.degrees(_ANGLES) - eye.heading + 180) % 360 - 180) > eye.arc] = 0
        low = np.array([not eye.is_aloft for eye in eyes])
        if low.any():
            depths[low] = self._through_thickets(places[low], self._to_walls(places[low], depths[low]))
        return depths

    def _to_walls(self, places: _Floats, depths: _Floats) -> _Floats:
        waiting = np.ones(len(self._starts), dtype=bool)
        inner = 0.0
        outer = _FIRST_RING
        while len(waiting) and (depths > inner).any():
            eyes, rays = np.nonzero(depths > inner)
            ring = np.stack([np.full(len(eyes), inner), np.minimum(depths[eyes, rays], outer)])
            xs = places[eyes, 0] + ring * _COS[rays]
            ys = places[eyes, 1] + ring * _SIN[rays]
            near = waiting & (self._most[0] >= xs.min()) & (self._least[0] <= xs.max())
            near &= (self._most[1] >= ys.min()) & (self._least[1] <= ys.max())
            waiting &= ~near
            _cast(places, self._starts[near], self._ends[near], depths, inner)
            inner = outer
            outer *= _RING_GROWTH
        return depths

    def _through_thickets(self, places: _Floats, depths: _Floats) -> _Floats:
        for sight, raster in self._thickets:
            self._march(places, depths, sight, raster)
        return depths

    def _march(self, places: _Floats, depths: _Floats, sight: float, raster: _Mask) -> None:
        """A stage at a time, so that a ray costs nothing once it has been stopped."""
        most = min(2 * ACROSS, int(sight / self._cell))  # cells of it that a ray can cross
        stage = np.arange(most + _BEYOND)
        eyes, rays = np.nonzero(depths > 0)
        crossed = np.zeros(len(eyes), dtype=np.int16)
        first = 0
        while len(eyes):
            marks = first + stage + 0.5
            columns = (places[eyes, :1] / self._cell + np.outer(_COS[rays], marks)).astype(np.int32)
            rows = (places[eyes, 1:] / self._cell + np.outer(_SIN[rays], marks)).astype(np.int32)
            inside = raster.take(rows * ACROSS + columns, mode="clip")
            counts = crossed[:, None] + inside.cumsum(axis=1, dtype=np.int16)
            is_stopped = counts[:, -1] > most
            clear = first + (counts > most).argmax(axis=1)
            depths[eyes, rays] = np.minimum(depths[eyes, rays], np.where(is_stopped, clear * self._cell, math.inf))
            first += len(stage)
            going = depths[eyes, rays] > first * self._cell
            eyes = eyes[going]
            rays = rays[going]
            crossed = counts[going, -1]

    def _rasters(self, field: Field, sight_through: Mapping[str, float]) -> list[tuple[float, _Mask]]:
        cells: dict[str, int] = {}
        for area in field.areas:
            if area.ground and area.ground in sight_through:
                cells[area.ground] = cells.get(area.ground, 0) | self.inside(area.points)
        return [(sight_through[ground], _mask_of(own)) for ground, own in cells.items()]

    # From outlines to cells

    def _fans(self, eyes: Sequence[Eye], depths: _Floats) -> _Fans:
        """[crest] Dead ground is a hole as far as where sight comes back, filled in as far as where it was lost."""
        rows = [row[None] for row in depths]
        if crests := self._crests:
            rows = [
                np.vstack([crests.edges(eye.at, eye.height, row), row]) for eye, row in zip(eyes, depths, strict=True)
            ]
        counts = np.array([len(own) for own in rows])
        owners, places = _spans(np.zeros_like(counts), counts)
        return _Fans(owners, np.vstack(rows), holes=places % 2 == 1)

    def _cells_in(self, places: _Floats, fans: _Fans, depths: _Floats) -> int:
        xs = places[fans.eyes, :1] + depths * _COS
        ys = places[fans.eyes, 1:] + depths * _SIN
        xs[fans.holes] = xs[fans.holes, ::-1]
        ys[fans.holes] = ys[fans.holes, ::-1]
        return self._filled(xs, ys)

    def _filled(self, xs: _Floats, ys: _Floats) -> int:
        """The cells whose middles are in any of some polygons, which are a row each. Holes wind the other way."""
        xs = xs / self._cell - 0.5
        ys = ys / self._cell - 0.5
        from_x = xs.ravel()
        from_y = ys.ravel()
        to_x = np.roll(xs, -1, axis=1).ravel()
        to_y = np.roll(ys, -1, axis=1).ravel()
        first = np.clip(np.ceil(np.minimum(from_y, to_y)), 0, ACROSS).astype(np.int64)
        last = np.clip(np.ceil(np.maximum(from_y, to_y)), 0, ACROSS).astype(np.int64)
        sides, rows = _spans(first, last - first)
        if not len(rows):
            return 0
        rise = (to_y - from_y)[sides]
        crossings = from_x[sides] + (rows - from_y[sides]) * (to_x - from_x)[sides] / rise
        columns = np.clip(np.ceil(crossings), 0, ACROSS).astype(np.int64)
        top = int(rows.min())
        height = int(rows.max()) + 1 - top
        turns = np.zeros((height, ACROSS + 1), dtype=np.int16)
        np.add.at(turns.ravel(), (rows - top) * (ACROSS + 1) + columns, np.sign(rise).astype(np.int16))
        return _cells_of(turns[:, :ACROSS].cumsum(axis=1, dtype=np.int16) != 0) << (top * ACROSS)


def _cast(places: _Floats, starts: _Floats, ends: _Floats, depths: _Floats, beyond: float) -> None:
    """Shortens each ray to the first of these walls that it meets. Only those that get `beyond` so far still can."""
    start_x = (starts[:, 0] - places[:, :1]).ravel()
    start_y = (starts[:, 1] - places[:, 1:]).ravel()
    end_x = (ends[:, 0] - places[:, :1]).ravel()
    end_y = (ends[:, 1] - places[:, 1:]).ravel()
    area = start_x * end_y - start_y * end_x
    one = _ray_after(start_x, start_y)
    other = _ray_after(end_x, end_y)
    first = np.where(area > 0, one, other)
    walls, rays = _spans(first, (np.where(area > 0, other, one) - first) % _RAYS)
    rays %= _RAYS
    slots = walls // max(1, len(starts)) * _RAYS + rays
    flat = depths.ravel()
    going = flat[slots] > beyond
    walls = walls[going]
    rays = rays[going]
    with np.errstate(divide="ignore", invalid="ignore"):
        met = area[walls] / (_COS[rays] * (end_y - start_y)[walls] - _SIN[rays] * (end_x - start_x)[walls])
    np.minimum.at(flat, slots[going], np.where(met > _ON_THE_WALL, met, math.inf))


def _ray_after(xs: _Floats, ys: _Floats) -> _Integers:
    rays: _Integers = np.ceil(np.arctan2(ys, xs) * (_RAYS / math.tau) - 0.5).astype(np.int64)
    return rays


def _spans(firsts: _Integers, counts: _Integers) -> tuple[_Integers, _Integers]:
    """Every number of some runs, after the place of the run that it is in."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) + (firsts - counts.cumsum() + counts)[runs]


def _cells_of(mask: _Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _mask_of(cells: int) -> _Mask:
    data = np.frombuffer(cells.to_bytes(ACROSS * ACROSS // 8, "little"), dtype=np.uint8)
    return np.unpackbits(data, bitorder="little").reshape(ACROSS, ACROSS).astype(bool)
