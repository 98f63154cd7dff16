"""What the host's key can ask: listing, creating and deleting encounters."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from itertools import count

from attrs import asdict

from tiltyard_protocol import requests
from tiltyard_protocol.codec import Envelope, read_host_request
from tiltyard_protocol.replies import Ack, HostWelcome, You
from tiltyard_protocol.values import PROTOCOL, Close, Json, Object, Refused
from tiltyard_rules.hosting import fit_id

from .. import scenarios
from ..game.describe import describe_stock
from ..rooms.registry import Registry
from ..rooms.workers import worked_out
from ..store.store import Seats, same_secret
from .connection import Connection


class HostSession:
    def __init__(self, registry: Registry, connection: Connection) -> None:
        self.registry, self.connection, self.store = registry, connection, registry.store
        self.largest_frame = registry.limits.gm_frame

    async def enter(self, hello: requests.Hello) -> None:
        if not same_secret(await self.store.host_key(), hello.token):
            raise Refused("unauthorized", "This is not the host's key. `tiltyard key` prints it.")
        self.connection.token = hello.token
        self.registry.hosts.add(self.connection)
        limits = {**asdict(self.registry.limits), "frame": self.largest_frame}
        self.connection.send(HostWelcome(PROTOCOL, You("host", None), time.time(), limits))

    def leave(self) -> None:
        self.registry.hosts.discard(self.connection)

    async def answer(self, envelope: Envelope) -> Ack:
        request = read_host_request(envelope)
        assert envelope.id
        if await self.store.host_key() != self.connection.token:
            self.connection.dismiss(Close.UNAUTHORIZED, "This key has been replaced.")
            raise Refused("unauthorized", "This key has been replaced.")
        result: Object | None = None
        match request:
            case requests.HostList():
                result = await self._listing()
            case requests.HostCreate():
                result = (await self._create(request, envelope)).links(self.registry.base)
            case requests.HostLinks():
                result = (await self.store.existing(request.encounter)).links(self.registry.base)
            case requests.HostRenew():
                renewed = await self.store.renew(request.encounter, request.seat)
                self.registry.notice(renewed.instance)
                result = renewed.links(self.registry.base)
            case requests.HostDelete():
                if seats := await self.store.seats(request.encounter):  # sent again, it finds nothing and is still done
                    await self.store.delete(seats)
                    self.registry.notice(seats.instance)
            case requests.HostDescribe():
                result = describe_stock(scenarios.ruleset_named(request.ruleset))
            case requests.HostActor():
                ruleset, imported = scenarios.import_actor(request.actor)
                result = {"ruleset": ruleset.name, **imported._asdict()}
        return Ack(envelope.id, 0, result)

    async def _listing(self) -> Object:
        bundled: list[Object] = []
        for name in sorted(scenarios.bundled(), key=lambda name: (name not in scenarios.FIRST_SCENARIOS, name)):
            tables = scenarios.bundled_scenario(name).tables
            assert isinstance(tables, Mapping)
            about = {"name": name, "ruleset": None, "edition": 1}
            bundled.append({"scenario": name, **{key: tables.get(key, usual) for key, usual in about.items()}})
        bundled.sort(key=lambda one: one["edition"] == 1)
        rulesets: list[Json] = [
            {"ruleset": name, "label": one.almanac.label} for name, one in scenarios.rulesets().items()
        ]
        return {"encounters": await self.store.listing(), "scenarios": bundled, "rulesets": rulesets}

    async def _create(self, request: requests.HostCreate, envelope: Envelope) -> Seats:
        scenario = await asyncio.to_thread(_scenario, request)
        limits = self.registry.limits
        game = await worked_out(lambda: scenario.game(limits), limits, leeway=True)
        stem = fit_id(game.settings.name, "encounter") if request.scenario is not None else scenario.id
        # The instance begins with the request's digest, so that one sent again finds the encounter that it made.
        mark = envelope.digest().hex()[:12]
        for number in count(1):
            id = request.encounter or (stem if number == 1 else f"{stem[:56]}-{number}")
            seats = await self.store.seats(id) or await self.store.create(
                id, game, instance=mark + secrets.token_hex(4)
            )
            if seats and seats.instance.startswith(mark):
                return seats
            if request.encounter:
                break
        raise Refused("conflict", f"There is already an encounter {id!r}.")


def _scenario(request: requests.HostCreate) -> scenarios.Scenario:
    match request.scenario, request.bundled, request.text:
        case dict(tables), None, None:
            return scenarios.Scenario(request.encounter or "Encounter", tables)
        case None, str(name), None:
            return scenarios.bundled_scenario(name)
        case None, None, str(text):
            return scenarios.parse_scenario(text, request.filename)
    raise Refused("malformed", "Give one of `scenario`, `bundled` and `text`.")
