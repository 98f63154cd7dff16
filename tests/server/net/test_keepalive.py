"""A silent client is pinged, and dropped only if it does not answer."""

import pytest

from tests.harness import eventually
from tests.scenes import yard
from tiltyard_server.net.connection import Socket


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("tiltyard_server.net.connection._ROUND_SECONDS", 0.1)
    monkeypatch.setattr("tiltyard_server.net.connection._SILENT_SECONDS", (0.02, 0.03))
    monkeypatch.setattr(Socket, "pong_seconds", 1)


async def test_only_the_client_that_answers_no_ping_is_dropped(server):
    made = await server.create(yard())
    gm = await server.join(made)
    ana = await server.join(made, "ana")
    await gm.until(lambda _: gm.presence and "ana" in gm.presence["players"])
    ana.socket.transport.pause_reading()
    await gm.until(lambda _: "ana" not in gm.presence["players"])
    await gm.command("say", text="Still here.")
    ana.socket.transport.abort()


async def test_a_ping_behind_a_large_message_is_waited_for_longer(server):
    made = await server.create(yard())
    slow = await server.join(made)
    [waited_for] = server.registry.connections
    waited_for.socket.allow_for(1_000_000)
    slow.socket.transport.pause_reading()
    gone = await server.join(made, "ana")
    gone.socket.transport.pause_reading()
    await eventually(lambda: len(server.registry.connections) == 1)
    assert server.registry.connections == {waited_for}
    slow.socket.transport.resume_reading()
    await slow.command("say", text="Still here.")
    gone.socket.transport.abort()
