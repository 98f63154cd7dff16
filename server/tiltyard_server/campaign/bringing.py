"""The party goes on to its next fight: its sheets, its links and its open tables, in one transaction."""

from functools import partial

import orjson

from tiltyard_protocol.host_requests import HostBring
from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.core import Illegal
from tiltyard_rules.values import Journey, event
from tiltyard_rules.words import listed

from ..game.checks import check_idle
from ..game.names import player_name
from ..game.state import Game
from ..limits import Limits
from ..rooms.workers import worked_out
from ..store import seats as seating
from ..store.database import Database
from ..store.store import Amendment, Store
from ..store.stored import Fight, leading_to, load
from .arrival import Move, arrive
from .fights import as_it_stands, as_prepared
from .leaving import left_behind, sharing
from .spending import unspent

_HOST = "!host"  # which is no seat's name


async def bring(store: Store, asked: HostBring, limits: Limits, request: tuple[bytes, bytes] | None = None) -> Object:
    """A `request` (its id and digest) that is sent again does nothing."""
    while True:
        source = await load(store, asked.encounter)
        to = await load(store, asked.to)
        if request and (first := await store.committed(to.seats.instance, _HOST, request[0])):
            if first.digest != request[1]:
                raise Refused("conflict", "That id has been used for another request.")
            return dict(orjson.loads(first.result or b"{}"))
        _check(source, to)
        if result := await _attempt(store, await _move(store, asked, source, to), limits, request):
            return result


def _called(fight: Fight) -> str:
    return f"{fight.game.settings.name} ({fight.seats.id})"


def _check(source: Fight, to: Fight) -> None:
    here = _called(source)
    there = _called(to)
    rules = source.game.encounter.ruleset
    other = to.game.encounter.ruleset
    if source.seats.instance == to.seats.instance:
        raise Illegal(f"The party is already in {here}; bring it to another fight.")
    if rules.name != other.name:
        raise Illegal(f"{here} uses the ruleset {rules.almanac.label}, and {there} uses {other.almanac.label}.")
    if to.game.flow.stage != "setup":
        state = "is over" if to.game.flow.stage == "over" else "is already under way"
        raise Illegal(f"{there} {state}. A party can only join a fight that has not started.")
    check_idle(to.game)


async def journey_from(store: Store, source: Fight) -> Journey:
    ended = await as_it_stands(store, source)
    prepared = await as_prepared(store, source)
    return Journey(ended.encounter, prepared.encounter, await unspent(store, source, ended))


async def _move(store: Store, asked: HostBring, source: Fight, to: Fight) -> Move:
    journey = await journey_from(store, source)
    there = set(sharing(source, to))
    earlier = [one for one in to.game.campaign.arrivals if one.source == source.seats.id or there & set(one.players)]
    as_arrived = await store.game_at(to.seats.instance, earlier[-1].seq) if earlier else None
    return Move(asked, source, to, journey, earlier, as_arrived.encounter if as_arrived else None)


async def _attempt(store: Store, move: Move, limits: Limits, request: tuple[bytes, bytes] | None) -> Object | None:
    """None if another change got into one of the logs first."""
    source = move.source
    to = move.to
    decision, result = await worked_out(partial(arrive, move, limits), limits, leeway=True)
    await _check_namesakes(store, source, to, decision.game)
    arrival = to.amended(decision.game, decision.events)
    if request:
        record = arrival.record._replace(seat=_HOST, request=request[0], digest=request[1], result=orjson.dumps(result))
        arrival = arrival._replace(record=record)
    amendments = [arrival, _departure(source, to, decision.game)]
    if leaving := await left_behind(store, source, to):
        amendments.append(leaving.amendment())

    def reseat(db: Database) -> list[str]:
        if leaving:
            leaving.reseat(db)
        for sample in to.seats.names.keys() - set(decision.game.players):
            seating.unseat(db, to.seats, sample)
        return seating.share(db, source.seats, to.seats)

    return result if await store.amend(amendments, reseat) else None


def _departure(source: Fight, to: Fight, arrived: Game) -> Amendment:
    """While the field is not open, its name may be a part of the surprise."""
    where = "its next fight" if arrived.campaign.waiting else arrived.settings.name
    told = event("next", f"The party moves on to {where}.", next=to.seats.id)
    return source.amended(leading_to(source.game, to.seats.id), [told])


async def _check_namesakes(store: Store, source: Fight, to: Fight, arrived: Game) -> None:
    """Two seats of one name become one, so each link would open the other's fights and whispers.

    That is meant where the seat was only prepared for the party. It is not where someone came with it from another
    fight, or has been using it for a character who is not of this party.
    """
    party = arrived.campaign.arrivals[-1].ids.values()
    playing_others = {one.player for id, one in arrived.encounter.combatants.items() if id not in party}
    both = [name for name in source.seats.names if to.seats.tokens.get(name) not in (None, source.seats.tokens[name])]

    def is_someone_else(name: str) -> bool:
        if seating.opens_another(store.db, to.seats.tokens[name], to.seats.id):
            return True
        return name in playing_others and seating.has_acted(store.db, to.seats.instance, name)

    if clashing := await store.db.run(lambda: [name for name in both if is_someone_else(name)]):
        names = [player_name(source.game, name) for name in clashing]
        raise Illegal(
            f"{_called(to)} already has another party's {listed(names)}, and two players cannot share a name."
            f" Rename one: in {_called(source)}, type a name such as “{names[0]} 2” as the Player on their sheets."
            " Then, on the Players tab, revoke the old name and send them the new link.",
            details={"namesakes": clashing},
        )
