"""A stored fight, read and amended from outside its room. A room that is open takes the change from the store."""

import time
from collections.abc import Sequence
from random import SystemRandom
from typing import NamedTuple

import orjson
from attrs import evolve
from msgspec.structs import replace

from tiltyard_rules.values import Event

from ..failures import Failure
from ..game.marks import with_marks
from ..game.state import Game, Moment
from ..game.views.audiences import told
from ..game.views.viewers import Viewers
from ..limits import Limits
from .parts import write_parts
from .records import Record, summary_of
from .seats import Seats
from .store import Amendment, Store


class Fight(NamedTuple):
    seats: Seats
    seq: int
    game: Game

    def moment(self, limits: Limits) -> Moment:
        return Moment(self.seq, round(time.time(), 3), SystemRandom(), limits, None)

    def amended(self, game: Game, events: Sequence[Event] = ()) -> Amendment:
        game = with_marks(self.game, game, changed=game.encounter.combatants)
        stored = told(events, self.seq + 1, round(time.time(), 3), self.game, game, Viewers(game.encounter))
        record = Record(self.seq + 1, write_parts(None, game, ()), orjson.dumps(stored) if stored else None)
        return Amendment(self.seats.instance, record, summary_of(game))


def leading_to(game: Game, next: str | None) -> Game:
    return replace(game, campaign=evolve(game.campaign, next=next))


async def load(store: Store, id: str) -> Fight:
    while True:
        seats = await store.existing(id)
        head = (await store.heads([seats.instance])).get(seats.instance)
        if head and (game := await store.game_at(seats.instance, head.seq)):
            return Fight(seats, head.seq, game)
        if head:
            raise Failure(f"The log of {id} is damaged.")
