"""A tournament whose riders sit at two nodes of one PostgreSQL."""

import asyncio

from tests.harness import Server
from tests.rules.tourneys import lists
from tests.server.game.test_tournament import PLAYERS, aim, aims_in
from tiltyard_client import Client, play_seat

RIVALS = """
combatants.c.autopilot = true
combatants.d.autopilot = true
"""


async def test_aims_that_are_sealed_at_once_both_count_and_it_is_ridden_to_a_champion(cluster):
    url = cluster.new_database()
    scenario = lists("clash", "abcd", PLAYERS + RIVALS, entrants=["a", "c", "d", "b"]) | {"autopilot_seconds": 0}
    async with Server(url, seed=1) as one, Server(url, seed=2) as other:
        made = await one.create(scenario)
        await (await one.join(made)).command("start")
        ana = await one.join(made, "ana")
        ben = await other.join(made, "ben")

        await ana.do("intent", actor="a", maneuver="tilt")
        await ben.catch_up(ana)
        await asyncio.gather(aim(ana, "a", "helm"), aim(ben, "b", "brace"))
        for rider in (ana, ben):
            await rider.until(aims_in)
            assert aims_in(rider) == [["helm", "brace"]]

        async def ride_it_out(node, seat):
            async with Client(node.link(made, seat)) as client:
                await play_seat(client)
                return client.state.tournament

        seen = await asyncio.gather(ride_it_out(one, "gm"), ride_it_out(one, "ana"), ride_it_out(other, "ben"))
        assert seen[0] == seen[1] == seen[2]
        assert len(seen[0].bouts) == 3
        assert seen[0].champion == seen[0].bouts[-1].winner is not None
