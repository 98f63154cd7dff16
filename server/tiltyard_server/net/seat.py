"""What a GM, player or spectator can ask of an encounter."""

import time
from collections.abc import Hashable

import orjson
import structlog
from attrs import asdict, evolve

from tiltyard_protocol import requests
from tiltyard_protocol.codec import Envelope, read_request, write
from tiltyard_protocol.replies import Ack, Pinged, Simulating, Welcome, You
from tiltyard_protocol.values import PROTOCOL, Object, Refused
from tiltyard_rules.api import describe, side_named
from tiltyard_rules.core import Encounter, Illegal
from tiltyard_rules.values import Preview, Viewer
from tiltyard_rules.words import as_player

from .. import metrics
from ..campaign.leaving import send_back
from ..failures import Unavailable
from ..game import previews, tasks
from ..game.checks import check_shown, check_takes_part, only_the_gm
from ..game.commands import Committing
from ..game.state import GM, SPECTATOR, Game
from ..game.views.projection import Views
from ..rooms import history
from ..rooms.registry import Registry
from ..rooms.room import Room
from ..rooms.workers import finished, through_sheets
from ..simulation.runs import Job, check_runs, fresh_seed
from ..store.pictures import named_in
from . import seat_pictures
from .connection import Connection
from .uploads import Upload

log = structlog.get_logger()
Query = (
    requests.Preview
    | requests.Options
    | requests.Journey
    | requests.Describe
    | requests.History
    | requests.Look
    | requests.Links
    | requests.Renew
    | requests.SeatCode
    | requests.Ping
    | requests.Party
)
_LATEST_EVENTS = 100


def _you(seat: str) -> You:
    if seat == GM:
        return You("gm", None)
    if seat == SPECTATOR:
        return You("spectator", None)
    return You("player", seat)


class SeatSession:
    room: Room

    def __init__(self, registry: Registry, connection: Connection, id: str) -> None:
        self.registry = registry
        self.connection = connection
        self.id = id
        self.largest_frame = registry.limits.player_frame
        self.upload = Upload()
        self._log = log.bind()  # or each line would look the logger up again

    async def enter(self, hello: requests.Hello) -> None:
        store = self.registry.store
        connection = self.connection
        unauthorized = Refused("unauthorized", "This link is wrong, or has been revoked.")
        seats = await store.seats(self.id)
        seat = seats and (seats.holder(hello.token) or await store.redeem(seats.instance, hello.token))
        if not seat and (onward := await store.forwarded(self.id, hello.token)):
            seats, token = onward
            seat = seats.holder(token)
            self.id = seats.id
            hello = evolve(hello, since=None)
        if not seats or not seat or seat not in seats.tokens or (room := await self.registry.room(seats)) is None:
            raise unauthorized
        connection.seat = seat
        connection.token = seats.tokens[seat]
        connection.writer_since = time.time() if hello.writer and seat == GM else None
        self.largest_frame = self.registry.limits.gm_frame if seat == GM else self.largest_frame
        async with room.queue:
            await room.catch_up()
            if room.closed:
                raise Unavailable("The encounter must be loaded again.")
            if room.seats.tokens.get(seat) != connection.token:
                raise unauthorized
            if not room.presence.make_room_for(seat):
                raise Refused("limit", f"This encounter has its limit of {room.limits.connections} connections.")
            connection.send_snapshot(await self._welcome(room, hello))
            self.room = room
            room.presence.admit(connection)
            room.alarm.set()
        self.registry.presence_changed.set()
        self._log.debug("joined", encounter=self.id, seat=seat)

    async def _welcome(self, room: Room, hello: requests.Hello) -> Welcome:
        seat = self.connection.seat
        if hello.since is not None and 0 <= hello.since <= room.seq:
            events, more = await self._page(room, history.LONGEST_PAGE, first=hello.since + 1)
        else:
            events, more = await self._page(room, _LATEST_EVENTS, first=0)
        return Welcome(
            protocol=PROTOCOL,
            you=_you(seat),
            now=time.time(),
            limits={**asdict(room.limits), "frame": self.largest_frame},
            instance=room.seats.instance,
            connection=self.connection.id,
            seq=room.seq,
            state=await through_sheets(lambda: room.views.of(room.views.viewers[seat]).snapshot(), room.game.encounter),
            events=events,
            more=more,
            token=None if hello.token == self.connection.token else self.connection.token,
            encounter=self.id,
        )

    async def _page(self, room: Room, limit: int, first: int, before: str | None = None) -> tuple[list[Object], bool]:
        """No one is told what happened before they had a seat."""
        seat = self.connection.seat
        first = max(first, room.game.campaign.seated_at.get(seat, 0))
        return await history.page(room.store, room.seats.instance, seat, limit, first, room.seq, before)

    def leave(self) -> None:
        if hasattr(self, "room"):
            self.room.presence.release(self.connection)
            self.room.alarm.set()
            self.registry.presence_changed.set()

    async def answer(self, envelope: Envelope) -> Ack:
        request = read_request(envelope)
        room = self.room
        assert envelope.id
        if isinstance(request, (requests.Upload, requests.Picture)):
            result = await seat_pictures.answer(room, self.connection.seat, self.upload, request)
            return Ack(envelope.id, room.seq, result)
        if isinstance(request, requests.Simulate):
            result = await self._simulate(envelope.id, request)
            return Ack(envelope.id, room.seq, result)
        if isinstance(request, requests.Chances):
            result = await self._chances()
            return Ack(envelope.id, room.seq, result)
        if isinstance(request, requests.Replay):
            result, size = await room.replayer.answer(self.connection.seat, request, room.game, room.seq)
            self.connection.allow_unsent(size)
            return Ack(envelope.id, room.seq, result)
        if not isinstance(request, Query):
            return await self._commit(envelope, request)
        asked_at = room.seq
        try:
            result = await self._query(request)
        except (Refused, Illegal):
            if room.store.db.shared:
                async with room.queue:  # another node may know better
                    await room.catch_up()
            if not room.store.db.shared or room.seq == asked_at:
                raise
            result = await self._query(request)
        metrics.QUERIES.labels(envelope.fields["type"]).inc()
        return Ack(envelope.id, room.seq, result)

    async def _commit(self, envelope: Envelope, request: Committing) -> Ack:
        assert envelope.id
        digest = envelope.digest()
        if isinstance(request, (requests.Edit, requests.Add, requests.Batch, requests.Map)):
            named = named_in(orjson.dumps(envelope.fields))
            if len(await self.room.store.pictures.find(named)) < len(named):
                raise Illegal("This server has no such picture. Upload it again.")
        ack = await self.room.submit(self.connection, envelope.id, digest, request)
        if any(arrival.undone for arrival in self.room.game.campaign.arrivals):
            await send_back(self.room.store, self.id)
        self._log.debug("committed", encounter=self.id, request=envelope.id, seat=self.connection.seat, seq=ack.seq)
        return ack

    async def _query(self, request: Query) -> Object:
        room = self.room
        seat = self.connection.seat
        match request:
            case requests.Preview():
                return await self._preview(request)
            case requests.Options():
                if request.reach:  # it is drawn on a map, where a tap will ask for odds
                    self.registry.forecaster.warm_up()
                return await room.consult(seat, lambda game: previews.options(game, seat, request, room.limits))
            case requests.Journey():
                return await room.consult(seat, lambda game: tasks.journey(game, seat, request, room.limits))
            case requests.Describe():
                viewer = room.views.viewers[seat]
                return describe(room.views.known_by(viewer), viewer).whole()
            case requests.History():
                if request.limit < 1:
                    raise Refused("malformed", "`limit` must be at least 1.")
                limit = min(request.limit, history.LONGEST_PAGE)
                events, more = await self._page(room, limit, 0, request.before)
                return {"events": events, "more": more}
            case requests.Ping():
                await self._ping(request)
                return {}
            case requests.Party():
                return {"encounter": await room.store.current_fight(self.connection.token) or self.id}
            case _ if seat != GM:
                raise only_the_gm()
            case requests.Look():
                views = room.views
                side = Viewer(gm=False, sides=frozenset([side_named(views.game.encounter, request.side)]))
                return {
                    "state": await through_sheets(lambda: Views(views.game).of(side).snapshot(), views.game.encounter)
                }
            case requests.Links():
                return (await room.store.existing(self.id)).links(self.registry.base)
            case requests.Renew():
                return (await room.renew(self.connection, request.seat)).links(self.registry.base)
        player = as_player(request.player)
        if player in (GM, SPECTATOR) or (code := await room.store.make_code(room.seats.instance, player)) is None:
            raise Illegal("That player has no seat; invite them first.")
        return code

    async def _ping(self, request: requests.Ping) -> None:
        seat = self.connection.seat
        check_takes_part(seat)
        check_shown(self.room.game, seat)
        if not self.room.game.encounter.field.holds(request.at):
            raise Illegal("That place is off the field.")
        await self.registry.ping(self.room, write(Pinged(request.at, None if seat == GM else seat)))

    async def _simulate(self, id: str, request: requests.Simulate) -> Object:
        room = self.room
        simulator = self.registry.simulator
        if self.connection.seat != GM:
            raise only_the_gm()
        if not request.stop:
            check_runs(request.runs, room.limits)
        if request.within is not None and not 0 < request.within < 1:
            raise Refused("malformed", "`within` is a share: above 0 and below 1.")
        position = await room.position(GM)  # a stop too, so that it cannot overtake what it is meant to stop
        if request.stop:
            await simulator.stop(room.seats.instance)
            return {}
        seed = fresh_seed() if request.seed is None else request.seed
        job = Job(position, request.runs, seed, room.limits, request.within)
        return await simulator.simulate(room.seats.instance, job, lambda now: self.connection.send(Simulating(id, now)))

    async def _chances(self) -> Object:
        room = self.room
        seat = self.connection.seat
        check_shown(room.game, seat)
        between_passes = (await room.position(seat)).encounter
        return await room.chances.answer(between_passes, seat == GM, self.registry.simulator, room.limits)

    async def _preview(self, request: requests.Preview) -> Object:
        room = self.room
        seat = self.connection.seat

        def plan(game: Game) -> tuple[Encounter, Hashable, Preview]:
            moment = room.seats.instance, room.seq, room.views.viewers[seat]
            return room.views.viewers.known_to(seat), moment, previews.preview(game, seat, request, room.limits)

        async with room.previews[seat]:
            known, moment, preview = await room.consult(seat, plan)
            if not request.odds:
                return {**preview.outline, "odds": None, "reason": "They were not asked for."}
            async with room.forecasts:
                odds = await finished(self.registry.forecaster.odds(moment, preview.planned))
        if known.combatants.keys() - room.views.viewers.known_to(seat).combatants.keys():
            return await self._preview(request)  # someone in it has gone out of sight meanwhile
        if odds is None:
            return {
                **preview.outline,
                "odds": None,
                "reason": "Working them out would take more than this server allows.",
            }
        return {**preview.outline, "odds": odds._asdict(), "reason": None}
