"""What the host does to one stored fight: copying, renaming and deleting it, and reading its log."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol.state import Names
from tiltyard_rules.api import edit
from tiltyard_rules.values import Reset
from tiltyard_rules.words import as_player, fit_id

from ..failures import Failure
from ..game.labels import retitle
from ..game.state import GM, SPECTATOR, Campaign, Flow, Game
from ..game.views.audiences import as_preparation, heard_by
from ..limits import Limits
from ..store.database import Database
from ..store.parts import stage_in
from ..store.records import Record, read_events
from ..store.seats import Seats, vacate
from ..store.store import Store
from ..store.stored import Fight, leading_to, load
from .spending import unspent

LONGEST_STEM = 56  # characters of an id, which leaves room for a number


async def as_it_stands(store: Store, fight: Fight) -> Game:
    """Without a maneuver that is still open."""
    flow = fight.game.flow
    earlier = await store.game_at(fight.seats.instance, flow.undo.seq) if flow.open and flow.undo else None
    return earlier or fight.game


async def as_prepared(store: Store, fight: Fight) -> Game:
    """As it was just before its start, under the name that it has now."""
    if fight.game.flow.stage == "setup":
        return await as_it_stands(store, fight)
    records = await store.records(fight.seats.instance, 0, fight.seq)

    def start() -> int:
        begun = fight.seq
        for record in reversed(records):
            if (stage := stage_in(record.change)) == "setup":
                break
            begun = record.seq if stage else begun
        return begun

    game = await store.game_at(fight.seats.instance, await asyncio.to_thread(start) - 1) or fight.game
    return replace(game, settings=evolve(game.settings, name=fight.game.settings.name))


async def afresh(store: Store, id: str, now: bool) -> Game:
    """A fight that has not begun, with all as it was prepared or as it stands."""
    fight = await load(store, id)
    game = await (as_it_stands if now else as_prepared)(store, fight)
    unrolled = game.encounter.with_(*(replace(one, initiative=None) for one in game.encounter.combatants.values()))
    encounter = (await asyncio.to_thread(edit, unrolled, Reset(), "setup", Limits())).encounter
    owed = await unspent(store, fight, game) if game.campaign.fresh else {}
    fresh = {id: one for id, one in owed.items() if id in game.campaign.fresh}
    players = tuple(player for player in fight.game.players if player in fight.seats.tokens)  # none who was revoked
    return replace(
        game,
        encounter=encounter,
        players=players,
        flow=Flow(),
        names=Names(game.names.sides, {**game.names.players, **fight.game.names.players}),
        campaign=Campaign(fresh=fresh, marks=game.campaign.marks),
    )


async def copy_of(store: Store, id: str, now: bool, name: str | None, limits: Limits) -> Game:
    game = await afresh(store, id, now)
    name = f"{game.settings.name[: limits.name - 8]} (again)" if name is None else name
    renamed = retitle(game, name, Fight(await store.existing(id), 0, game).moment(limits)).game
    return replace(game, settings=renamed.settings)


def ids_from(stem: str) -> Iterator[str]:
    """The stem itself, and then numbered ones without end."""
    yield stem
    for number in count(2):
        yield f"{stem[:LONGEST_STEM]}-{number}"


async def create_under_free_id(
    store: Store, stem: str, game: Game, log: Sequence[Record] = (), instance: str | None = None
) -> Seats:
    """An `instance` that begins like one already there finds that one, so that a request sent again makes no second."""
    for id in ids_from(fit_id(stem, "encounter")):
        if made := await store.create(id, game, log, instance):
            return made
        if instance and (seats := await store.seats(id)) and seats.instance[:-8] == instance[:-8]:
            return seats
    raise AssertionError


async def rename(store: Store, id: str, name: str, limits: Limits) -> None:
    while (fight := await load(store, id)).game.settings.name != name.strip():
        retitled = retitle(fight.game, name, fight.moment(limits))
        game = retitled.game
        told = as_preparation(game, retitled.events) if game.flow.stage == "setup" else retitled.events
        if await store.amend([fight.amended(game, told)]):
            return


async def delete(store: Store, seats: Seats) -> None:
    """Whichever fights led to it now lead to where it led."""

    def gone(db: Database) -> list[str]:
        vacate(db, seats)
        return [seats.instance]

    while True:
        nexts = {str(about["encounter"]): about["next"] for about in await store.listing()}
        after = nexts.get(seats.id)
        earlier = [await load(store, id) for id, next in nexts.items() if next == seats.id]
        rerouted = [one.amended(leading_to(one.game, str(after) if after else None)) for one in earlier]
        if await store.amend(rerouted, gone):
            return await store.pictures.sweep()


async def log_of(store: Store, id: str, name: str) -> list[str]:
    """Each line that one seat was told."""
    fight = await load(store, id)
    seat = as_player(name)
    if seat not in (GM, SPECTATOR, *fight.game.players):
        raise Failure(f"{id} has no seat {name[:100]!r}; it has {', '.join((GM, SPECTATOR, *fight.game.players))}.")
    records = await store.records(fight.seats.instance, fight.game.campaign.seated_at.get(seat, 0), fight.seq)
    return [str(one["text"]) for record in records for one in heard_by(seat, read_events(record.events))]
