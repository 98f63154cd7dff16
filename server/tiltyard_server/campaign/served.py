"""The fight that `serve` opens for a scenario: one that was made of it, one brought up to date, or a new one."""

import hashlib
import json
import re
from typing import NamedTuple

import orjson
from msgspec.structs import replace

from tiltyard_protocol.state import Names
from tiltyard_protocol.values import Object

from ..game.state import Game, UndoPoint
from ..limits import Limits
from ..scenarios import Scenario
from ..store import seats as seating
from ..store.database import Database
from ..store.migrations import HeldBack
from ..store.parts import write_parts
from ..store.records import read_events
from ..store.sources import Source, note_source, source_of
from ..store.store import Store
from ..store.stored import Fight, load
from .fights import LONGEST_STEM, ids_from
from .library import stocks
from .pictured import holding, pictured


class Served(NamedTuple):
    id: str
    notes: list[str]


class _Namesake(NamedTuple):
    """A stored fight that may have been made from a scenario of this name."""

    fight: Fight
    source: Source | None
    rules_changed_at: int | None  # the seq of an upgrade's notice

    @property
    def made_at(self) -> int:
        return self.source.seq if self.source else 0

    @property
    def touched(self) -> bool:
        return any(seq != self.rules_changed_at for seq in range(self.made_at + 1, self.fight.seq + 1))


async def fight_for(store: Store, scenario: Scenario, limits: Limits) -> Served:
    """Raises `Mistakes`, unless this very scenario is stored. Nothing that was stored is lost."""
    digest = _digest(scenario)
    for one in await _namesakes(store, scenario.id):
        if one.source and one.source.digest == digest and not scenario.mistakes:
            return _resumed(one)
    game = scenario.game(limits, await stocks(store))
    async with holding(store, scenario.pictures) as paths:
        game, notes = await pictured(store, game, paths)
        while True:
            if served := await _attempt(store, game, Source(scenario.id, digest, 0)):
                return Served(served.id, [*notes, *served.notes])


def _digest(scenario: Scenario) -> str:
    """The tables hold a named map's walls, and name each picture by its content. Comments and layout do not count."""
    return hashlib.sha256(json.dumps([scenario.stem, scenario.tables], default=str).encode()).hexdigest()


async def _namesakes(store: Store, id: str) -> list[_Namesake]:
    """The fight with this id, and those that were made beside it; newest first."""
    numbered = re.compile(rf"{id[:LONGEST_STEM]}-\d+")
    found = []
    for about in await store.listing():
        other = str(about["encounter"])
        if other != id and not numbered.fullmatch(other):
            continue
        try:
            fight = await load(store, other)
        except HeldBack:  # which opening the store has reported
            continue
        source = await source_of(store, fight.seats.instance)
        made_for = source.id if source else other
        if made_for == id:
            found.append(_Namesake(fight, source, await _rules_changed_at(store, fight)))
    return found


async def _rules_changed_at(store: Store, fight: Fight) -> int | None:
    for seq, stored in await store.events(fight.seats.instance, 0, fight.seq, fight.seq):
        if any(event["kind"] == "rules" for _, event in read_events(stored)):
            return seq
    return None


async def _attempt(store: Store, game: Game, source: Source) -> Served | None:
    """None if another process has changed the store meanwhile."""
    namesakes = await _namesakes(store, source.id)
    for one in namesakes:
        instance = one.fight.seats.instance
        stored = await store.game_at(instance, one.made_at)
        if stored and _alike(stored, _unturned(game, stored) if one.rules_changed_at else game):
            await note_source(store, instance, source._replace(seq=one.made_at))
            return _resumed(one)
    for one in namesakes:
        # Undo cannot lead back to another ruleset.
        if not one.touched and one.fight.game.encounter.ruleset is game.encounter.ruleset:
            return await _updated(store, one.fight, game, source)
    seats = await store.create(await _free_id(store, source.id), game)
    if seats is None:
        return None
    await note_source(store, seats.instance, source)
    if seats.id == source.id:
        return Served(seats.id, [])
    kept = namesakes[0].fight.seats.id if namesakes else source.id
    note = f"This scenario differs from the stored fight {kept}, which is kept as it is. The new fight is {seats.id}."
    return Served(seats.id, [note])


def _unturned(game: Game, stored: Game) -> Game:
    """Under the old rules, whoever was given no heading had 0, and did not face the nearest enemy."""
    unturned = {one.id for one in stored.encounter.combatants.values() if one.heading == 0}
    cast = [one.placed(one.at, 0) for one in game.encounter.combatants.values() if one.id in unturned]
    return replace(game, encounter=game.encounter.with_(*cast))


def _alike(stored: Game, game: Game) -> bool:
    """For a fight that `new`, the home page or an earlier release made, and which so has no source."""
    if stored.names == Names():  # format 1 kept none
        game = replace(game, names=stored.names)
    return _as_written(stored) == _as_written(game)


def _as_written(game: Game) -> Object:
    """Without the ruleset's own figures, which change from release to release whatever the scenario says."""
    parts: Object = orjson.loads(write_parts(None, game, ()))
    book = game.encounter.book
    own = {name: table for name, table in book.own.items() if table}
    return {**parts, "book": own}


def _resumed(one: _Namesake) -> Served:
    id = one.fight.seats.id
    return Served(id, [f"Resuming {id}, which was made from this scenario."])


async def _updated(store: Store, fight: Fight, game: Game, source: Source) -> Served | None:
    """As a step in its log, since it may have been the only copy of something. Players who stay keep their links."""
    instance = fight.seats.instance

    def reseat(db: Database) -> list[str]:
        for player in game.players:
            seating.seat(db, instance, player, seating.new_token())
        for player in set(fight.game.players) - set(game.players):
            seating.replace(db, seating.token_at(db, instance, player), None)
        return []

    flow = replace(game.flow, undo=UndoPoint(fight.seq, "the scenario's new version"))
    if not await store.amend([fight.amended(replace(game, flow=flow))], reseat):
        return None
    await note_source(store, instance, source._replace(seq=fight.seq + 1))
    id = fight.seats.id
    return Served(id, [f"The stored fight {id} was untouched, so it now follows this scenario. Undo takes that back."])


async def _free_id(store: Store, id: str) -> str:
    taken = {about["encounter"] for about in await store.listing()}
    return next(other for other in ids_from(id) if other not in taken)
