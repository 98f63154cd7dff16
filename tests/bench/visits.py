"""`python -m tests.bench.visits` measures what a player on a slow link pays: to open the table, and for each diff."""

import asyncio
import logging
import shutil
import statistics
import tempfile
from pathlib import Path

import structlog
from playwright.async_api import async_playwright

from tests.bench.load import percentile
from tests.bench.scripts import recorded_fights
from tests.e2e.network import Network
from tests.e2e.screens import PHONE
from tests.harness import Process, Server
from tests.wire import sizes_on_the_wire

VISITS = 5
# The page's own clock, which starts with the navigation.
WHEN_PLAYABLE = """window.playable = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector('.reach polygon') && document.querySelector('.maneuvers button')) {
        resolve(performance.now() / 1000);
    }
}).observe(document, {subtree: true, childList: true}))"""


class CountingNetwork(Network):
    """The server takes one request a connection, so this counts the requests, the socket's among them."""

    requests = 0
    handshakes = False  # whether a new connection costs a round trip, as TCP's does

    async def _relay(self, from_page, to_page):
        if self.handshakes:
            await asyncio.sleep(self.round_trip)
        read = from_page.read

        async def counting(size):
            chunk = await read(size)
            if chunk.startswith(b"GET /"):
                self.requests += 1
            return chunk

        from_page.read = counting
        await super()._relay(from_page, to_page)


async def two_visits(browser, network, link):
    """(requests, seconds) of a first visit, and of a second in another tab."""
    context = await browser.new_context(**PHONE)
    await context.add_init_script(WHEN_PLAYABLE)
    figures = []
    for _ in range(2):
        page = await context.new_page()
        network.requests = 0
        await page.goto(link)
        seconds = await page.evaluate("playable")
        figures.append((network.requests, seconds))
        await page.close()
    await context.close()
    return figures


async def loading(folder, handshakes_too=True):
    with Process(folder) as server:
        made = server.create("causeway")
        gm = await server.join(made)
        await gm.command("start")
        actor = gm.state["turn"]["actor"]
        await gm.command("invite", player="visitor")
        await gm.command("edit", combatant=actor, set={"player": "visitor"})
        made = await gm.do("links")
        async with async_playwright() as playwright, CountingNetwork(server) as network:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            network.slow_down()
            for handshakes in (False, True) if handshakes_too else (False,):
                network.handshakes = handshakes
                runs = [await two_visits(browser, network, network.link(made, "visitor")) for _ in range(VISITS)]
                for name, visits in zip(("First", "Second"), zip(*runs, strict=True), strict=True):
                    requests = max(count for count, _ in visits)
                    times = [seconds for _, seconds in visits]
                    print(
                        f"{name} visit{', with handshakes' if handshakes else ''}: {requests} requests,",
                        f"playable in {statistics.median(times):.2f} s (slowest {max(times):.2f})",
                    )
            await browser.close()
            await asyncio.sleep(4 * network.round_trip)  # for what is still in the proxy


async def diffs(folder):
    plain, deflated = [], []
    async with Server(folder, rate=0) as server:
        for number, (game, seed, steps) in enumerate(recorded_fights()):
            seats = await server.store.create(f"fight-{number}", game)
            made = {"encounter": seats.id, "tokens": seats.grouped()}
            wires = {seat: await server.join(made, seat) for seat in seats.tokens}
            server.registry.dice.seed(seed)
            for wire in wires.values():
                await wire.do("history", limit=1)  # so that no message is on its way when the counting starts
            welcomed = {seat: len(wire.frames) for seat, wire in wires.items()}
            sizes = {seat: sizes_on_the_wire(wire) for seat, wire in wires.items()}
            for seat, request in steps:
                await wires[seat].do(**request)
                for wire in wires.values():
                    while wire.seq < wires[seat].seq:
                        await wire.receive()
            for seat, wire in wires.items():
                for frame, size in zip(wire.frames[welcomed[seat] :], sizes[seat], strict=False):
                    if frame.startswith('{"type":"diff"'):
                        plain.append(len(frame.encode()))
                        deflated.append(size)
                await wire.socket.close()
    for name, all_sizes in (("as text", plain), ("on the wire", deflated)):
        print(f"Bytes in a diff, {name}: mean {statistics.mean(all_sizes):.0f}, p99 {percentile(all_sizes, 0.99)}")


async def main():
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    for part in (diffs, loading):
        with tempfile.TemporaryDirectory() as folder:
            await part(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
