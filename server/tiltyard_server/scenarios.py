"""Finds rulesets, and scenarios in files or bundled with a ruleset."""

import io
import re
import tomllib
import traceback
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import entry_points
from importlib.resources.abc import Traversable
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import structlog

from tiltyard_protocol.values import Json, Object
from tiltyard_rules import api
from tiltyard_rules.core import Imported, Ruleset, as_slug
from tiltyard_rules.values import Library, Saved
from tiltyard_rules.words import Mistake, Mistakes, Reader, as_id, fit_id, library_name, shown

from .failures import Failure
from .game.names import with_names
from .game.state import Game, new_game
from .limits import Limits
from .maps import file_kinds
from .maps.carried import carried_pictures, size_without_pictures
from .maps.file_kinds import Kind, Wanted
from .maps.named import NamedFiles
from .maps.pictures import Picture
from .parsing import parse

FIRST_SCENARIOS = ("hedgerows", "ford")  # what a first `serve` makes; it leads with the first
Stocks: TypeAlias = Mapping[str, Library]  # by ruleset
_LARGEST_FILE = 8 * 1024 * 1024  # not counting the pictures that it carries
_TOO_LARGE = f"{{}} is larger than the limit of {_LARGEST_FILE >> 20} MiB."
_TOML_LINE = re.compile(r"^[ \t]*+[\w-]++[ \t]*+=", re.MULTILINE)


class Scenario(NamedTuple):
    stem: str
    tables: Json
    pictures: Mapping[str, Picture] = MappingProxyType({})  # that it carries or names, by their paths in `tables`
    mistakes: tuple[Mistake, ...] = ()  # in the files that it names
    notes: tuple[str, ...] = ()  # on how those were read

    @property
    def id(self) -> str:
        return fit_id(self.stem, "encounter")

    def game(self, limits: Limits, saved: Stocks | None = None) -> Game:
        """Raises `Mistakes`. A sheet may be like a starter, or like one that is `saved`."""

        def library(ruleset: Ruleset) -> Library:
            return {**starters(ruleset), **(saved or {}).get(ruleset.name, {})}

        name = self.stem.strip()[: limits.name] or "Encounter"
        try:
            game = new_game(*api.load(self.tables, rulesets(), limits, name, library))
        except Mistakes as found:
            raise Mistakes([*self.mistakes, *found.found]) if self.mistakes else found from None
        if self.mistakes:
            raise Mistakes(self.mistakes)
        stock = library(game.encounter.ruleset)
        liked = [stock[name].sheet for name in sorted(self.likes) if name in stock]
        return with_names(game, [*liked, *(sheet.get("mount") for sheet in self._sheets), *self._sheets, *self._troops])

    @property
    def likes(self) -> set[str]:
        return {library_name(like) for sheet in self._sheets if isinstance(like := sheet.get("like"), str)}

    @property
    def _troops(self) -> Iterable[Json]:
        reader = Reader(Limits())
        return reader.table("", reader.table("", self.tables).get("troops"), fit=as_id).values()

    @property
    def _sheets(self) -> list[Object]:
        reader = Reader(Limits())
        sheets = reader.table("", reader.table("", self.tables).get("combatants"), fit=as_id)
        return [reader.table("", sheet) for sheet in sheets.values()]


@cache
def rulesets() -> Mapping[str, Ruleset]:
    """Every installed ruleset. One that will not load is logged, and does not stop the others."""
    found = {}
    for entry in sorted(entry_points(group="tiltyard.rulesets")):
        try:
            ruleset: Ruleset = entry.load()()
            found[ruleset.name] = ruleset
        except Exception as error:
            raised = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{raised.filename}:{raised.lineno}"
            structlog.get_logger().warning("a ruleset would not load", ruleset=entry.name, cause=repr(error), at=place)
    return found


def ruleset_named(name: str) -> Ruleset:
    if (ruleset := rulesets().get(as_id(name))) is None:
        raise Failure(f"There is no ruleset {shown(name)}; there are {', '.join(rulesets())}.")
    return ruleset


@cache
def bundled() -> Mapping[str, Traversable]:
    files = (file for ruleset in rulesets().values() if ruleset.scenarios for file in ruleset.scenarios.iterdir())
    return {file.name.removesuffix(".toml"): file for file in sorted(files, key=str) if file.name.endswith(".toml")}


@cache
def bundled_in_order() -> tuple[str, ...]:
    """As the home page lists them: the first scenarios, the rest of their ruleset's, then each other ruleset's."""
    names = list(dict.fromkeys([*FIRST_SCENARIOS, *bundled()]))
    ruleset_of = {name: Reader(Limits()).table("", bundled_scenario(name).tables).get("ruleset") for name in names}
    in_turn = list(ruleset_of.values())
    return tuple(sorted(names, key=lambda name: in_turn.index(ruleset_of[name])))


@cache
def starters(ruleset: Ruleset) -> Library:
    """The sheets that a ruleset ships, beside its scenarios."""
    file = ruleset.scenarios and ruleset.scenarios / "starters" / "library.toml"
    sheets = tomllib.loads(file.read_text("utf-8")) if file and file.is_file() else {}
    return {library_name(name): Saved(sheet, {}) for name, sheet in sheets.items()}


def bundled_scenario(name: str) -> Scenario:
    if (file := bundled().get(as_id(name))) is None:
        raise Failure(f"There is no file or bundled scenario {name[:300]!r}; bundled are {', '.join(bundled())}.")
    return Scenario(PurePath(file.name).stem, parse(file.read_text("utf-8"), file.name, is_json=False))


def find_scenario(name: str, limits: Limits | None = None, wanted: Wanted = file_kinds.SCENARIO) -> Scenario:
    """For the command line: a file, with the files that it names; or else a bundled scenario."""
    path = Path(name)
    limits = limits or Limits()
    if not path.exists() or path.is_dir():
        return bundled_scenario(name)
    kind, data = read_file(path, wanted)
    if kind in (Kind.PICTURE, Kind.MAP):
        found = on_a_map(path.stem, {"map": path.name})
    else:
        found = parse_scenario(data, path.name, limits.pixels)
    ruleset = rulesets().get(as_slug(str(Reader(Limits()).table("", found.tables).get("ruleset"))))
    files = NamedFiles(path.parent, limits)
    tables = files.scenario(found.tables, ruleset.almanac.sheet if ruleset else ())
    pictures = {**found.pictures, **files.pictures}
    return Scenario(found.stem, tables, pictures, mistakes=tuple(files.reader.mistakes), notes=tuple(files.notes))


def read_file(path: Path, wanted: Wanted) -> tuple[Kind, bytes]:
    """For the command line. A map is left unread, since it has a limit of its own."""
    with path.open("rb") as opened:
        file = opened if opened.seekable() else io.BytesIO(opened.read())
        kind = file_kinds.checked_kind(file, str(path), wanted, file_kinds.COMMANDS)
        if kind in file_kinds.MAP.kinds:
            return kind, b""
        data = file.read() if kind in file_kinds.CARRIERS else file.read(_LARGEST_FILE + 1)
        if file.read(1):
            raise Failure(_TOO_LARGE.format(path))
        return kind, data


def on_a_map(stem: str, field: Object, ruleset: str | None = None) -> Scenario:
    """With no one on it yet. The ruleset defaults to that of the first scenario."""
    usual = Reader(Limits()).table("", bundled_scenario(FIRST_SCENARIOS[0]).tables)["ruleset"]
    return Scenario(stem, {"ruleset": ruleset or usual, "field": field})


def text_of(data: bytes, name: str) -> str:
    if len(data) > _LARGEST_FILE and size_without_pictures(data) > _LARGEST_FILE:
        raise Failure(_TOO_LARGE.format(name))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Failure(f"{name} is not UTF-8 text (see byte {error.start}). Save it again as UTF-8.") from None


def parse_scenario(data: bytes, filename: str, most_pixels: int) -> Scenario:
    """Also a library's file. Whether it is JSON or TOML goes by its name only where its text does not show."""
    name = PurePath(filename)
    text = text_of(data, filename)
    is_json = bool(re.match(r"\s*\{", text)) or (name.suffix.lower() == ".json" and not _TOML_LINE.search(text))
    return with_pictures(name.stem, parse(text, filename, is_json), filename, most_pixels)


def with_pictures(stem: str, tables: Json, filename: str, most_pixels: int) -> Scenario:
    """With those that its tables carry taken out of them."""
    if not isinstance(tables, Mapping):
        return Scenario(stem, tables, {})
    rest = dict(tables)
    pictures = carried_pictures(rest.pop("pictures", {}), filename, most_pixels)
    return Scenario(stem, rest, pictures)


def import_actor(actor: Json) -> tuple[Ruleset, Imported]:
    """A Foundry VTT actor, by whichever ruleset can read it."""
    if not (
        isinstance(actor, Mapping) and "name" in actor and isinstance(actor.get("system"), Mapping) and "items" in actor
    ):
        raise Failure(
            "This is not a Foundry VTT actor, which has `name`, `system` and `items`. Use an actor's Export Data."
        )
    for ruleset in rulesets().values():
        if imported := ruleset.import_actor(actor):
            return ruleset, imported
    raise Failure("This actor belongs to a game system that no installed ruleset reads. Fill in its sheet yourself.")
