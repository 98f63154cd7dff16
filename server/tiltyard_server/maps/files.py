"""A map's file, of either kind, and the field that it makes."""

from pathlib import PurePath
from typing import NamedTuple

from tiltyard_protocol.values import SQUARE, Object
from tiltyard_rules.values import Field, OverLimit

from ..failures import Failure
from ..limits import Limits
from .file_kinds import UNIVERSAL_SUFFIXES
from .pictures import Picture, read_picture, suffix_of
from .squares import has_shape, squares_across


class MapFile(NamedTuple):
    picture: Picture | None
    field: Object  # its size and `square`; and from Universal VTT, `walls`, `fences`, `doors` and `lights`
    measured: bool  # whether the size is known, and not just the usual width
    notes: tuple[str, ...] = ()  # what the GM should know of how it was read


def check_size(name: str, size: int, most: int) -> None:
    if size > most:
        raise OverLimit(f"{name} has {mebibytes(size)}; the limit is {mebibytes(most)}.")


def mebibytes(size: int) -> str:
    return f"{size / 2**20:.4g} MiB" if size > 10_000 else f"{size} bytes"


def read_map(data: bytes, name: str, square: float | None, limits: Limits) -> MapFile:
    """Goes by what is in the file. With no `square` it must be a picture. Raises `Failure` or `OverLimit`."""
    if square is None or suffix_of(data):
        return _of_picture(read_picture(data, name, limits.pixels), name, square or SQUARE)
    if b"{" not in data[:64] and PurePath(name).suffix.lower() not in UNIVERSAL_SUFFIXES:
        raise Failure(f"{name} is not a PNG, JPEG or WebP picture, nor a Universal VTT map.")
    return _of_universal(data, name, square, limits)


def _of_picture(picture: Picture, name: str, square: float) -> MapFile:
    across = squares_across(name, picture)
    width = across * square if across else Field().width
    return MapFile(picture, {**sized(picture, width), "square": square}, measured=across is not None)


def _of_universal(data: bytes, name: str, square: float, limits: Limits) -> MapFile:
    from .universal import read_universal  # here, since shapely takes a while to load

    field, lights, image = read_universal(data, name, square, limits)
    picture = read_picture(image, f"The picture in {name}", limits.pixels) if image else None
    notes = []
    if picture is None:
        notes.append(f"{name} holds no picture. If it came with one, use that as the map too: it goes under the walls.")
    elif not has_shape(picture, field.width, field.height):
        notes.append(
            f"The picture in {name} has {picture.width} × {picture.height} pixels, which is not the shape of its"
            f" {field.width:g} by {field.height:g} m field. It is stretched to fit, and may not match the walls."
        )
    if field.fences:
        windows = (
            "a window, which is now a fence" if len(field.fences) == 1 else f"{len(field.fences)} windows, now fences"
        )
        notes.append(f"{name} has {windows}. On the Field tab, any that is really a way through can be made a door.")
    return MapFile(picture, {**field._asdict(), "lights": lights.kept}, measured=True, notes=(*notes, *lights.notes))


def sized(picture: Picture, width: float) -> Object:
    return {"width": round(width, 2), "height": max(1, round(width * picture.height / picture.width, 2))}
