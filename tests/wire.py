"""The protocol, spoken by hand."""

import asyncio
import json
import uuid

import jsonpatch
from websockets.asyncio.client import connect


class Wire:
    """A bare client that hides nothing: it keeps every frame, and its state by applying each diff."""

    @classmethod
    async def open(cls, port, path, options=None, **hello):
        self = cls()
        self.socket = await connect(
            f"ws://127.0.0.1:{port}{path}", max_size=None, proxy=None, ping_interval=None, **(options or {})
        )
        self.sent, self.frames, self.events, self.presence, self.seq, self.state = [], [], [], None, None, None
        await self.send_raw(json.dumps({"type": "hello", "protocol": 1, **hello}))
        self.welcome = await self.receive()
        return self

    async def send_raw(self, frame):
        self.sent.append(frame)
        await self.socket.send(frame)

    async def receive(self):
        async with asyncio.timeout(30):
            frame = await self.socket.recv()
        assert isinstance(frame, str)
        self.frames.append(frame)
        message = json.loads(frame)
        if message["type"] == "diff":
            assert message["seq"] == self.seq + 1
            self.seq, self.state = message["seq"], jsonpatch.apply_patch(self.state, message["patch"])
        elif message["type"] == "welcome" and "state" in message:
            self.seq, self.state = message["seq"], message["state"]
        elif message["type"] == "presence":
            self.presence = message
        self.events += message.get("events", [])
        return message

    async def send(self, type, **fields):
        request = {"type": type, "id": uuid.uuid4().hex, **fields}
        await self.send_raw(json.dumps(request))
        return request["id"]

    async def reply(self, id):
        while True:
            message = await self.receive()
            if message["type"] in ("ack", "error") and message["id"] == id:
                return message

    async def ask(self, type, **fields):
        return await self.reply(await self.send(type, **fields))

    async def do(self, type, **fields):
        """The result of a request that must be accepted."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ack", f"{type} {fields}: {reply}"
        return reply.get("result")

    async def command(self, command, **fields):
        return await self.do("command", command=command, **fields)

    async def refusal(self, type, **fields):
        """The code of a request that must be refused."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error", f"{type} {fields} was accepted"
        self.why = reply["message"]
        return reply["code"]

    async def until(self, test):
        while not test(self):
            await self.receive()

    async def catch_up(self, other):
        await self.until(lambda _: self.seq >= other.seq)

    async def close_code(self):
        """Read to the end."""
        async with asyncio.timeout(30):
            while self.socket.close_code is None:
                try:
                    await self.receive()
                except Exception:
                    await self.socket.wait_closed()
        return self.socket.close_code

    @property
    def prompt(self):
        """The open prompt, with its id."""
        return next(({"id": id, **prompt} for id, prompt in self.state["prompts"].items()), None)

    def is_routed(self, id):
        if troop := self.state.get("troops", {}).get(id):
            return troop["nerve"] == "routed"
        return id is not None and "routed" in self.state["combatants"][id]["conditions"]

    async def next_request(self):
        """What a GM who plays everyone by the ruleset's advice would send. The routed are left to the server."""
        await self.until(lambda _: self.prompt or not self.is_routed(self.state["turn"]["actor"]))
        if prompt := self.prompt:
            choice = "roll" if prompt["kind"] == "roll" else prompt["advice"] or prompt["default"]
            return {"type": "answer", "prompt": prompt["id"], "choice": choice}
        return {"type": "intent", **(await self.do("options", actor=self.state["turn"]["actor"]))["suggestions"][0]}


def sizes_on_the_wire(wire):
    """A list that gains the size of each message as it arrives, with its header and before it is inflated."""
    (deflate,) = wire.socket.protocol.extensions
    inflate = deflate.decode
    sizes = []

    def counting(frame, **limits):
        size = len(frame.data)
        sizes.append(size + (2 if size < 126 else 4 if size < 65_536 else 10))
        return inflate(frame, **limits)

    deflate.decode = counting
    return sizes


async def replayed(wire):
    """Every frame of a seat's replay, as its `seq`, `state` and `events`."""
    page = await wire.do("replay")
    frames = [{name: page[name] for name in ("seq", "state", "events")}]
    while True:
        for frame in page["frames"]:
            state = jsonpatch.apply_patch(frames[-1]["state"], frame["patch"])
            frames.append({"seq": frame["seq"], "state": state, "events": frame["events"]})
        if page["next"] is None:
            return frames
        page = await wire.do("replay", seq=page["next"])
        assert page["state"] == frames[-1]["state"]
