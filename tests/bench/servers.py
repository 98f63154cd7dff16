"""The two processes that are measured: `python -m tests.bench.servers tiltyard|relay …`."""

import os
import sys
from collections import defaultdict
from random import Random


class Dice(Random):
    def randrange(self, *arguments):
        os.urandom(8)  # the call that the server's own dice would make
        return super().randrange(*arguments)


def tiltyard():
    """`tiltyard serve`, but that each encounter's dice are seeded with the number that ends its id."""
    from tiltyard_server import cli
    from tiltyard_server.rooms import registry

    class SeededRoom(registry.Room):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.dice = Dice(int(self.seats.id.rpartition("-")[2]))

    registry.Room = SeededRoom
    cli.main()


def relay():
    """The floor: parse each request, send a frame of the given size to everyone at its table, then an ack."""
    import orjson
    import uvloop
    from websockets.asyncio.server import broadcast, serve

    port, size = map(int, sys.argv[1:])
    tables, padding = defaultdict(list), "x" * (size - 36)

    async def attend(socket):
        await socket.recv()
        (table := tables[socket.request.path]).append(socket)
        await socket.send('{"type":"welcome"}')
        async for frame in socket:
            id = orjson.loads(frame)["id"]
            broadcast(table, orjson.dumps({"type": "diff", "seq": 10, "patch": padding}), text=True)
            broadcast([socket], orjson.dumps({"type": "ack", "id": id, "seq": 10}), text=True)

    async def main():
        def health(connection, request):
            return connection.respond(200, "OK") if request.path == "/health" else None

        async with serve(attend, "127.0.0.1", port, compression=None, process_request=health, backlog=1024) as server:
            await server.serve_forever()

    uvloop.run(main())


if __name__ == "__main__":
    {"tiltyard": tiltyard, "relay": relay}[sys.argv.pop(1)]()
