"""What a party's arrival makes of the fight that it is brought to."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import asdict, evolve
from msgspec.structs import replace

from tiltyard_protocol.host_requests import HostBring
from tiltyard_protocol.state import Names
from tiltyard_protocol.values import Json, Object
from tiltyard_rules.api import bring, edit_table
from tiltyard_rules.core import Combatant, Encounter, Illegal
from tiltyard_rules.values import Journey, OverLimit, Welcome, event
from tiltyard_rules.words import listed

from ..game.changes import changed
from ..game.marks import marks_of
from ..game.names import with_names
from ..game.state import Arrival, Campaign, Decision, Game, UndoPoint
from ..limits import Limits
from ..store.stored import Fight
from .leaving import sharing
from .samples import samples_in


class Move(NamedTuple):
    asked: HostBring
    source: Fight
    to: Fight
    journey: Journey
    earlier: list[Arrival]  # of the same party, at the same fight
    as_arrived: Encounter | None  # the field just after the last of those


def arrive(move: Move, limits: Limits) -> tuple[Decision, Object]:
    """The fight with the party in it, and what the host is told."""
    asked = move.asked
    source = move.source
    to = move.to
    game = _with_table_of(source.game, to.game, limits) if asked.settings else to.game
    welcome = _welcome(move)
    encounter, ids, replaced, fresh, notes = bring(
        move.journey, game.encounter, welcome, asked.rest, asked.keep, limits
    )
    if not asked.replace:
        _check_edits(move, replaced)
    players = _players(move, encounter, [one for one in replaced if one.id in welcome.samples], limits)
    names = Names({**source.game.names.sides, **game.names.sides}, {**game.names.players, **source.game.names.players})
    game = replace(game, encounter=encounter, players=players, names=names, campaign=_campaign(move, ids, fresh))
    game = replace(with_names(game, []), encounter=to.game.encounter)
    people = [encounter[id] for id in ids.values() if not encounter[id].rider]
    how = "arrives, rested" if asked.rest else "arrives"
    told = event("add", f"The party {how}: {listed([one.name for one in people])}.", people)
    decision = changed(game, encounter, [told], UndoPoint(to.seq, "the party's arrival"))
    notes += [one.text for one in decision.events if one.kind == "edit"]  # of any goal that was dropped
    return decision, {"encounter": to.seats.id, "party": [one.name for one in people], "notes": notes}


def _with_table_of(source: Game, to: Game, limits: Limits) -> Game:
    """With the table's settings and house rules, and with those of the GM's own entries that it has none of."""
    patch: dict[str, Json] = {word: value for word, value in asdict(source.settings).items() if word != "name"}
    for table, theirs in source.encounter.book.own.items():
        here = to.encounter.book.own.get(table)
        kept = here if isinstance(here, Mapping) and table != "house_rules" else {}
        if isinstance(theirs, Mapping):
            patch[table] = {name: value for name, value in theirs.items() if name not in kept}
    settings, encounter = edit_table(to.settings, to.encounter, patch, limits)
    return replace(to, settings=settings, encounter=encounter)


def _welcome(move: Move) -> Welcome:
    arrivals = move.to.game.campaign.arrivals
    came = {id for one in arrivals for id in one.ids.values()}
    guests = {id for one in arrivals if one not in move.earlier for id in one.ids.values()}
    samples = [id for id in samples_in(move.to.game.encounter) if id not in came]
    return Welcome(samples, guests, move.earlier[-1].ids if move.earlier else {})


def _check_edits(move: Move, replaced: list[Combatant]) -> None:
    """Bringing a party again starts from its sheets in the last fight. Where each stands is kept."""
    if move.as_arrived is None:
        return
    came = move.earlier[-1].ids.values()
    then = move.as_arrived
    edited = [one for one in replaced if one.id in came and _sheet(one) != _sheet(then[one.id])]
    if edited:
        names = listed([one.name for one in edited])
        text = (
            f"The party is already in {move.to.game.settings.name}, and these sheets have been changed there: {names}."
        )
        raise Illegal(
            f"{text} Bringing it again would lose those changes.", details={"edited": [one.id for one in edited]}
        )


def _sheet(one: Combatant) -> Combatant:
    return replace(one, hidden=False).placed((0, 0), 0)


def _players(move: Move, encounter: Encounter, samples: list[Combatant], limits: Limits) -> tuple[str, ...]:
    """A sample's player goes with the sample."""
    gone = {one.player for one in samples} - {one.player for one in encounter.combatants.values()}
    staying = [player for player in move.to.game.players if player not in gone]
    players = tuple(dict.fromkeys([*staying, *move.source.seats.names]))
    if len(players) > limits.combatants:
        raise OverLimit(f"That would make {len(players)} seats; the limit is {limits.combatants}.")
    return players


def _campaign(move: Move, ids: dict[str, str], fresh: Mapping[str, Combatant]) -> Campaign:
    was = move.to.game.campaign
    seq = move.to.seq + 1
    party = tuple(move.source.seats.names)
    already_there = sharing(move.source, move.to)
    newly_seated = tuple(player for player in party if player not in move.to.seats.tokens)
    arrival = Arrival(seq=seq, source=move.source.seats.id, ids=ids, players=party, newly_seated=newly_seated)
    return evolve(
        was,
        next=None,
        alone=False,
        fresh={**{id: one for id, one in was.fresh.items() if id not in ids.values()}, **fresh},
        waiting=was.waiting or move.asked.wait,
        seated_at={**was.seated_at, **{player: seq for player in party if player not in already_there}},
        arrivals=(*was.arrivals, arrival),
        marks=marks_of(move.to.game) or _party_marks(move),
    )


def _party_marks(move: Move) -> dict[str, int]:
    """On an empty field, the party keeps its colors."""
    sides = {one.side for one in move.journey.ended.combatants.values() if one.player}
    return {side: mark for side, mark in marks_of(move.source.game).items() if side in sides}
