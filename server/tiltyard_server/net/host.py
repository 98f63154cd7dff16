"""What the host's key can ask: all that reaches across encounters, and the library."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import IO

import orjson
from attrs import asdict

from tiltyard_protocol import host_requests as asks
from tiltyard_protocol import requests
from tiltyard_protocol.codec import Envelope, read_host_request
from tiltyard_protocol.replies import Ack, HostWelcome, You
from tiltyard_protocol.values import PROTOCOL, Close, Json, Object, Refused
from tiltyard_rules.core import Illegal
from tiltyard_rules.values import Description

from .. import scenarios
from ..campaign import alone, fights, library, library_file, tournaments
from ..campaign.bringing import bring
from ..campaign.pictured import holding, pictured
from ..game.state import Game
from ..maps import file_kinds
from ..maps.file_kinds import Kind
from ..maps.named import stand_in_path
from ..ready_made.cards import cards, titles
from ..rooms.registry import Registry
from ..rooms.workers import worked_out
from ..store import archive
from ..store.records import Record
from ..store.seats import Seats, same_secret
from ..store.stored import load
from .connection import Answer, Connection
from .downloads import CHUNK
from .host_files import HostFiles, read_aside
from .uploads import map_in

_AboutFiles = (
    asks.HostScenario
    | asks.HostExport
    | asks.HostDownload
    | asks.HostLibrary
    | asks.HostSave
    | asks.HostForget
    | asks.HostDescribe
    | asks.HostActor
)


class HostSession:
    def __init__(self, registry: Registry, connection: Connection) -> None:
        self.registry = registry
        self.connection = connection
        self.store = registry.store
        self.largest_frame = registry.limits.gm_frame
        self.files = HostFiles(registry.store, registry.limits)
        self.upload = self.files.upload

    async def enter(self, hello: requests.Hello) -> None:
        if not same_secret(await self.store.host_key(), hello.token):
            raise Refused("unauthorized", "This is not the host's key. `tiltyard key` prints it.")
        self.connection.token = hello.token
        self.registry.hosts.add(self.connection)
        limits = {**asdict(self.registry.limits), "frame": self.largest_frame}
        self.connection.send(HostWelcome(PROTOCOL, You("host", None), time.time(), limits))

    def leave(self) -> None:
        self.registry.hosts.discard(self.connection)
        self.files.drop_download()

    async def answer(self, envelope: Envelope) -> Answer:
        request = read_host_request(envelope)
        assert envelope.id
        if await self.store.host_key() != self.connection.token:
            self.connection.dismiss(Close.UNAUTHORIZED, "This key has been replaced.")
            raise Refused("unauthorized", "This key has been replaced.")
        if isinstance(request, asks.HostScenario | asks.HostExport) and not request.download:
            return await self.files.whole(request, envelope.id)
        return Ack(envelope.id, 0, await self._result(request, envelope))

    async def _result(self, request: asks.HostRequest, envelope: Envelope) -> Object | None:
        store = self.store
        limits = self.registry.limits
        base = self.registry.base
        match request:
            case asks.HostList():
                return await self._listing()
            case asks.HostCards():
                return {"cards": await asyncio.to_thread(cards)}
            case asks.HostCreate():
                return await self._create(request, envelope)
            case requests.Upload():
                return await self.upload.add(request, limits.upload)
            case asks.HostCopy():
                game = await fights.copy_of(store, request.encounter, request.now, request.name, limits)
                return (await self._stored(None, request.name or request.encounter, game, (), envelope)).links(base)
            case asks.HostTournament():
                return await self._tournament(request, envelope)
            case asks.HostRoles():
                scenario = await asyncio.to_thread(scenarios.bundled_scenario, request.bundled)
                game = await worked_out(lambda: scenario.game(limits), limits, leeway=True)
                return {"roles": list(alone.roles(game).items())}
            case asks.HostLinks():
                return (await store.existing(request.encounter)).links(base)
            case asks.HostRenew():
                return (await store.renew(request.encounter, request.seat)).links(base)
            case asks.HostRename():
                await fights.rename(store, request.encounter, request.name, limits)
            case asks.HostDelete():
                if seats := await store.seats(request.encounter):  # sent again, it finds nothing and is still done
                    await fights.delete(store, seats)
            case asks.HostBring():
                sent = (envelope.id or "").encode(), envelope.digest()
                return await bring(store, request, limits, sent)
            case _:
                return await self._result_about_files(request)
        return None

    async def _result_about_files(self, request: _AboutFiles) -> Object | None:
        store = self.store
        match request:
            case asks.HostScenario() | asks.HostExport() | asks.HostLibrary(download=True):
                return await self.files.offer(request)
            case asks.HostDownload():
                self.connection.allow_unsent(2 * CHUNK)
                return self.files.chunk(request)
            case asks.HostLibrary():
                document = library_file.document(await library.everything(store, request.ruleset))
                self.connection.allow_unsent(len(orjson.dumps(document)))
                return document
            case asks.HostSave():
                return await self._save(request)
            case asks.HostForget():
                await library.forget(store, request.name, request.ruleset)
            case asks.HostDescribe():
                return Description.stock(scenarios.ruleset_named(request.ruleset)).whole()
            case asks.HostActor():
                ruleset, imported = scenarios.import_actor(request.actor)
                return {"ruleset": ruleset.name, **imported._asdict()}
        return None

    async def _save(self, request: asks.HostSave) -> Object:
        store = self.store
        limits = self.registry.limits
        match request.encounter, request.combatant, request.text, request.upload:
            case str(id), str(combatant), None, False:
                sheet = library.sheet_from((await load(store, id)).game, combatant, request.name)
                return await library.save(store, [sheet], replace=request.replace)
            case (None, None, str(), False) | (None, None, None, True):
                with self.files.given(request) as (name, file):
                    file_kinds.checked_kind(file, name, file_kinds.SHEETS, file_kinds.BOXES)
                    found = await self._scenario_in(name, file)
                own = await library.stocks(store)
                sheets = await worked_out(lambda: library_file.sheets_in(found, own, limits), limits, leeway=True)
                async with holding(store, found.pictures) as paths:
                    return await library.save(store, sheets, paths, request.replace)
        raise Refused("malformed", "Give `encounter` and `combatant`, or `text`, or `upload`.")

    async def _scenario_in(self, name: str, file: IO[bytes]) -> scenarios.Scenario:
        read = partial(scenarios.parse_scenario, filename=name, most_pixels=self.registry.limits.pixels)
        return await read_aside(read, file)

    async def _listing(self) -> Object:
        bundled = await asyncio.to_thread(titles)
        rulesets: list[Json] = [
            {"ruleset": name, "label": one.almanac.label} for name, one in scenarios.rulesets().items()
        ]
        return {"encounters": await self.store.listing(), "scenarios": bundled, "rulesets": rulesets}

    async def _create(self, request: asks.HostCreate, envelope: Envelope) -> Object:
        match request.scenario, request.bundled, request.text, request.upload:
            case dict(tables), None, None, False:
                stem = request.encounter or "Encounter"
                pixels = self.registry.limits.pixels
                scenario = await asyncio.to_thread(scenarios.with_pictures, stem, tables, "the scenario", pixels)
            case None, str(name), None, False:
                scenario = await asyncio.to_thread(scenarios.bundled_scenario, name)
            case (None, None, str(), False) | (None, None, None, True):
                with self.files.given(request) as (name, file):
                    return await self._create_from(request, name, file, envelope)
            case _:
                raise Refused("malformed", "Give one of `scenario`, `bundled`, `text` and `upload`.")
        return await self._create_scenario(request, scenario, envelope)

    async def _tournament(self, request: asks.HostTournament, envelope: Envelope) -> Object:
        store = self.store
        limits = self.registry.limits
        scenario = await tournaments.made_to_order(store, request, limits)
        made = await self._create_scenario(asks.HostCreate(), scenario, envelope)
        if request.party is None:
            return made
        id = str(made["encounter"])
        sent = (envelope.id or "").encode(), envelope.digest()
        try:
            arrived = await bring(store, tournaments.arrival_in(id, request), limits, sent)
        except (Illegal, Refused):
            await fights.delete(store, await store.existing(id))
            raise
        return {**(await store.existing(id)).links(self.registry.base), "notes": arrived["notes"]}

    async def _create_from(self, request: asks.HostCreate, name: str, file: IO[bytes], envelope: Envelope) -> Object:
        kind = file_kinds.checked_kind(file, name, file_kinds.FIGHT, file_kinds.BOXES)
        if kind is Kind.EXPORT:
            return await self._import(request, name, file, envelope)
        if kind in file_kinds.MAP.kinds:
            return await self._create_on_map(request, name, file, envelope)
        return await self._create_scenario(request, await self._scenario_in(name, file), envelope)

    async def _create_on_map(self, request: asks.HostCreate, name: str, file: IO[bytes], envelope: Envelope) -> Object:
        if not request.upload:
            raise Refused("malformed", "A map is sent by `upload`, not as `text`.")
        found = await map_in(name, file, request.square, self.registry.limits)
        pictures = {stand_in_path(found.picture): found.picture} if found.picture else {}
        field = {**found.field, "image": next(iter(pictures), None)}
        if field.get("walls"):
            field["fog"] = True
        bare = scenarios.on_a_map(PurePath(name).stem, field, request.ruleset)
        made = await self._create_scenario(request, bare._replace(pictures=pictures, notes=found.notes), envelope)
        return {**made, "measured": found.measured}

    async def _import(self, request: asks.HostCreate, name: str, file: IO[bytes], envelope: Envelope) -> Object:
        if request.alone is not None:
            raise Refused("malformed", "`alone` goes with a scenario, not an export.")
        read = partial(archive.read_export, filename=name, most_pixels=self.registry.limits.pixels)
        exported = await read_aside(read, file)
        game, log = await asyncio.to_thread(archive.resumed, exported, name)
        async with holding(self.store, exported.pictures, same_paths=True):
            return (await self._stored(request.encounter, exported.id, game, log, envelope)).links(self.registry.base)

    async def _create_scenario(
        self, request: asks.HostCreate, scenario: scenarios.Scenario, envelope: Envelope
    ) -> Object:
        saved = await library.stocks(self.store)
        limits = self.registry.limits
        game = await worked_out(lambda: scenario.game(limits, saved), limits, leeway=True)
        stem = game.settings.name if request.scenario is not None else scenario.id
        if request.alone is not None:
            game = alone.played_alone(game, request.alone, limits)
            stem = f"{stem[:50]}-alone"
        async with holding(self.store, scenario.pictures) as paths:
            game, missing = await pictured(self.store, game, paths)
            seats = await self._stored(request.encounter, stem, game, (), envelope)
        if request.alone is not None:
            await alone.start(self.store, seats.id, limits)
        links = seats.links(self.registry.base)
        notes = [*scenario.notes, *missing]
        return {**links, "notes": notes} if notes else links

    async def _stored(self, id: str | None, stem: str, game: Game, log: Sequence[Record], envelope: Envelope) -> Seats:
        # The instance begins with the request's digest, so that one sent again finds the encounter that it made.
        mark = envelope.digest().hex()[:12]
        if not id:
            return await fights.create_under_free_id(self.store, stem, game, log, mark + secrets.token_hex(4))
        seats = await self.store.create(id, game, log, mark + secrets.token_hex(4)) or await self.store.seats(id)
        if seats and seats.instance.startswith(mark):
            return seats
        raise Refused("conflict", f"There is already an encounter {id!r}.")
