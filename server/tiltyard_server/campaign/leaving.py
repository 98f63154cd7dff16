"""A party leaves a fight that it should not have been brought to, and its links no longer open that one."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import evolve
from msgspec.structs import replace

from ..game.state import Game
from ..store import seats as seating
from ..store.database import Database
from ..store.store import Amendment, Store
from ..store.stored import Fight, leading_to, load


class Leaving(NamedTuple):
    fight: Fight
    players: Collection[str]

    def amendment(self) -> Amendment:
        return self.fight.amended(self._without_them())

    def reseat(self, db: Database) -> list[str]:
        for player in self.players:
            take_back = seating.unshare if self._had_a_seat(player) else seating.unseat
            take_back(db, self.fight.seats, player)
        return []

    def _had_a_seat(self, player: str) -> bool:
        arrival = next((one for one in self.fight.game.campaign.arrivals if player in one.players), None)
        return arrival is not None and player not in arrival.newly_seated

    def _without_them(self) -> Game:
        game = self.fight.game
        players = tuple(one for one in game.players if one not in self.players or self._had_a_seat(one))
        arrivals = tuple(one for one in game.campaign.arrivals if not one.undone)
        campaign = evolve(game.campaign, arrivals=arrivals, waiting=game.campaign.waiting and self._anyone_waits())
        return replace(game, players=players, campaign=campaign)

    def _anyone_waits(self) -> bool:
        came = {player for one in self.fight.game.campaign.arrivals for player in one.players}
        return any(player in self.fight.seats.tokens and player not in self.players for player in came)


async def send_back(store: Store, id: str) -> None:
    """Those whose arrival has been undone return to the fight that they came from. With none left, they stay."""
    while True:
        fight = await load(store, id)
        if not any(one.undone for one in fight.game.campaign.arrivals):
            return
        sources = await _sources_undone(store, fight)
        leaving = Leaving(fight, _going_back(fight, sources))
        returns = [one.amended(leading_to(one.game, None)) for one in sources if one.game.campaign.next == id]
        if await store.amend([leaving.amendment(), *returns], leaving.reseat):
            return


async def _sources_undone(store: Store, fight: Fight) -> list[Fight]:
    """The fights, of those that still exist, from which every arrival has been undone."""
    arrivals = fight.game.campaign.arrivals
    names = {one.source for one in arrivals} - {one.source for one in arrivals if not one.undone}
    return [await load(store, name) for name in sorted(names) if await store.seats(name)]


def _going_back(fight: Fight, sources: list[Fight]) -> list[str]:
    staying = {player for one in fight.game.campaign.arrivals if not one.undone for player in one.players}
    return sorted({player for source in sources for player in sharing(source, fight)} - staying)


async def left_behind(store: Store, source: Fight, to: Fight) -> Leaving | None:
    """A party is in one place. Brought on afresh, it leaves the fight that it was waiting to begin."""
    id = source.game.campaign.next
    if id is None or id == to.seats.id or not await store.seats(id):
        return None
    fight = await load(store, id)
    if fight.game.flow.stage != "setup" or fight.game.campaign.next:
        return None
    return Leaving(fight, sharing(source, fight))


def sharing(one: Fight, other: Fight) -> list[str]:
    """The players whose one link opens both."""
    return [player for player in one.seats.names if one.seats.tokens[player] == other.seats.tokens.get(player)]
