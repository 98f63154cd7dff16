"""A swamped server takes its requests a stage at a time. Each table's still come one after another."""

import asyncio

from tests.scenes import yard


async def test_each_step_is_decided_on_the_state_that_the_last_one_left(server, monkeypatch):
    monkeypatch.setattr("tiltyard_server.rooms.room._SWAMPED", 0)
    tables = [await server.create(yard()) for _ in range(3)]
    seats = [[await server.join(made) for _ in range(4)] for made in tables]

    async def invite_at_once(gms):
        await asyncio.gather(*(gm.command("invite", player=f"guest{place}") for place, gm in enumerate(gms)))

    await asyncio.gather(*map(invite_at_once, seats))
    for made, gms in zip(tables, seats, strict=True):
        fresh = await server.join(made)
        assert {"guest0", "guest1", "guest2", "guest3"} <= set(fresh.state["players"])
        for gm in gms:
            await gm.catch_up(fresh)
            assert gm.state == fresh.state
