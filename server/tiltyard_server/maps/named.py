"""The files that a scenario names. Only the command line comes here: a socket's scenario reads no disk."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

from tiltyard_protocol.values import SQUARE, Json
from tiltyard_rules.core import as_slug
from tiltyard_rules.values import OverLimit
from tiltyard_rules.words import PICTURE, Reader, shown

from ..failures import Failure
from ..limits import Limits
from . import file_kinds
from .files import MapFile, check_size, read_map, sized
from .pictures import Picture


class NamedFiles:
    """Turns each file's name into what the file holds. A picture gets a path that stands in until it is stored."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self.folder = folder
        self.limits = limits
        self.reader = Reader(limits)
        self.pictures: dict[str, Picture] = {}
        self.notes: list[str] = []
        self._read: dict[tuple[str, float | None], MapFile] = {}

    def scenario(self, tables: Json, own_words: Collection[str]) -> Json:
        """`own_words` are the ruleset's sheet fields, which keep their names."""
        tables = _changed(tables, "field", self._field)
        return tables if "art" in own_words else _changed(tables, "combatants", self._sheets)

    def _sheets(self, raw: Json) -> Json:
        if not isinstance(raw, Mapping):
            return raw
        return {
            id: _changed(self._sheet(f"combatants.{id}", one), "mount", partial(self._sheet, f"combatants.{id}.mount"))
            for id, one in raw.items()
        }

    def _sheet(self, place: str, sheet: Json) -> Json:
        def art(name: Json) -> Json:
            if name is None or (isinstance(name, str) and PICTURE.fullmatch(name)):
                return name
            found = self._file(f"{place}.art", name, None)
            return found and self._path(found.picture)

        return _changed(sheet, "art", art)

    def _field(self, raw: Json) -> Json:
        table = Reader(self.limits).table("", raw)
        if "map" not in table:
            return raw
        square = self.reader.number("field.square", table.pop("square", SQUARE), 0.01, 1000)
        if not (found := self._file("field.map", table.pop("map"), square)):
            return {"width": 10_000, "height": 10_000, **table}  # so that no one is said to be off it
        field = dict(found.field)
        if "walls" in field:
            table = self._beside_a_drawn_map(table, field)
        elif found.picture:
            field = _to_the_size_given(found.picture, table) or field
        return {**field, "image": self._path(found.picture), "square": square, **table}

    def _beside_a_drawn_map(self, table: Mapping[str, Json], field: Mapping[str, Json]) -> dict[str, Json]:
        """The scenario may add walls, fences, doors and lights to the map's, but cannot give it another size."""
        table = dict(table)
        for side in ("width", "height"):
            if side in table and table.pop(side) != field[side]:
                self.reader.fault(f"field.{side}", f"is {field[side]} by the map; leave it out, or change `square`")
        for word in ("walls", "fences", "doors", "lights"):
            if isinstance(drawn := field.get(word), list) and isinstance(more := table.get(word), list):
                table[word] = [*drawn, *more]
        return table

    def _file(self, place: str, name: Json, square: float | None) -> MapFile | None:
        if not isinstance(name, str) or not name.strip() or "\0" in name:
            self.reader.fault(place, f"must be a file's name in quotes, not {shown(name)}")
            return None
        path = self.folder / name.strip().replace("\\", "/")
        key = (name, square)
        try:
            if key not in self._read:
                if not path.is_file():
                    raise Failure(f"there is no file {shown(name)} beside the scenario")
                check_size(path.name, path.stat().st_size, self.limits.upload)
                wanted = file_kinds.ART if square is None else file_kinds.MAP
                with path.open("rb") as file:
                    file_kinds.checked_kind(file, path.name, wanted, file_kinds.COMMANDS)
                    self._read[key] = read_map(file.read(), path.name, square, self.limits)
                self.notes += self._read[key].notes
        except (Failure, OverLimit) as why:
            self.reader.fault(place, str(why))
        except OSError as error:
            self.reader.fault(place, f"{shown(name)} cannot be read: {error.strerror}")
        return self._read.get(key)

    def _path(self, picture: Picture | None) -> str | None:
        if picture is None:
            return None
        self.pictures[path := stand_in_path(picture)] = picture
        return path


def _to_the_size_given(picture: Picture, table: Mapping[str, Json]) -> dict[str, Json] | None:
    """Where the scenario gives only the width or only the height, the other follows from the picture's shape."""
    if ("width" in table) == ("height" in table):
        return None
    size = table.get("width", table.get("height"))
    if not isinstance(size, int | float) or not 0 < size < 1e6:
        return None
    shape = picture.width / picture.height
    return dict(sized(picture, size if "width" in table else size * shape))


def stand_in_path(picture: Picture) -> str:
    return f"/pictures/{picture.digest[:32]}.{picture.suffix}"


def _changed(table: Json, word: str, change: Callable[[Json], Json]) -> Json:
    if not isinstance(table, Mapping):
        return table
    return {key: change(value) if as_slug(key) == word else value for key, value in table.items()}
