"""A fight for one person to try, with everyone else on autopilot."""

from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.state import Names
from tiltyard_rules.core import Illegal
from tiltyard_rules.words import as_id, shown

from ..game.commands import decide
from ..game.state import GM, Campaign, Game
from ..limits import Limits
from ..store.store import Store
from ..store.stored import load

_PLAYER = "you"


def roles(game: Game) -> dict[str, str]:
    """Whom one could play, or which troop, with their names: the players' characters first."""
    people = [one for one in game.encounter.combatants.values() if one.takes_turns and not one.is_mount]
    people = [game.encounter[id] for id in dict.fromkeys(one.troop or one.id for one in people)]
    return {one.id: one.name for one in sorted(people, key=lambda one: not one.player) if one.side}


def played_alone(game: Game, role: str, limits: Limits) -> Game:
    if (id := as_id(role)) not in roles(game):
        raise Illegal(f"There is no one called {shown(role)} to play; there are: {', '.join(roles(game)) or 'none'}.")
    encounter = game.encounter
    own = [each for one in encounter.acting(id) for each in (one.id, one.rides)]
    cast = [
        replace(one, player=_PLAYER, autopilot=False, orders="ask")
        if one.id in own
        else replace(one, player=None, autopilot=one.acts or not one.is_mount)
        for one in encounter.combatants.values()
    ]
    name = f"{game.settings.name[: limits.name - 8]} (alone)"
    return replace(
        game,
        settings=evolve(game.settings, name=name, dice="server", prompt_seconds=0),
        encounter=encounter.with_(*cast),
        players=(_PLAYER,),
        campaign=Campaign(alone=True),
        names=Names(game.names.sides, {_PLAYER: "You"}),
    )


async def start(store: Store, id: str, limits: Limits) -> None:
    """Unless it has begun."""
    while (fight := await load(store, id)).game.flow.stage == "setup":
        decision = decide(fight.game, GM, requests.Start(), fight.moment(limits))
        await store.amend([fight.amended(decision.game, decision.events)])
