"""The stand-in's server: one world, shared between pages, with a journal of everything that was written to it."""

import asyncio
import json

from playwright.async_api import Error

from tests.e2e.foundry.scenes import GM, who
from tests.e2e.foundry.tab import Tab


class World:
    def __init__(self, browser, origin, server, documents, generation=13, system="worldofdarkness"):
        self.browser, self.origin, self.server = browser, origin, server
        self.software = {"generation": generation, "system": system}
        self.journal = [{"action": "create", "kind": kind, "data": data} for kind, data in documents]
        self.messages = []  # those sent over Foundry's socket
        self.faults = []
        self._browsers = {}
        self._listening = {}  # each loaded page's user
        self._in_order = asyncio.Lock()

    async def browser_of(self, user):
        """A user's tabs share their storage, and no one else's."""
        if user not in self._browsers:
            context = self._browsers[user] = await self.browser.new_context(viewport={"width": 1400, "height": 1440})
            context.set_default_timeout(30_000)
            context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
            await context.expose_function("login", lambda: {"user": user, **self.software, "journal": self.journal})
            await context.expose_binding("loaded", lambda source, known: self._loaded(source["page"], user, known))
            await context.expose_binding("hub", lambda source, note: self._heard(source["page"], user, note))
        return self._browsers[user]

    async def join(self, user, origin=None):
        page = await (await self.browser_of(user)).new_page()
        await self._heard(None, user, {"action": "update", "kind": "User", "data": {"_id": user, "active": True}})
        await page.goto(origin or self.origin)
        await page.wait_for_selector("body[data-ready]", state="attached")
        return Tab(page, user)

    async def preparing(self, *selected):
        """The GM's tab, once it has the server's address and key and shows the new encounter's window."""
        gm = await self.join(GM)
        for name in selected:
            await gm.on_token(name, "(document) => canvas.tokens.controlled.push({document})")
        await gm.press("Tiltyard")
        await gm.enter_server(self.server.url, await self.server.store.host_key())
        await gm.encounter.wait_for()
        return gm

    async def links(self):
        host = await self.server.host()
        (listed,) = (await host.do("list"))["encounters"]
        return await host.do("links", encounter=listed["encounter"])

    async def table(self, seat="gm"):
        """A connection from outside Foundry, as the browser table's is, welcomed with the state as it is now."""
        return await self.server.join(await self.links(), seat)

    async def fighting(self, *order):
        """The GM's tab and a `table`, with the fight made by Foundry's one button and begun in this order."""
        gm = await self.preparing()
        await gm.make_encounter()
        table = await self.table()
        await table.command("edit", set={"order": [who(name) for name in order]})
        await gm.press("Start the fight")
        await gm.tracks(1, order[0])
        return gm, table

    async def write(self, note):
        """A change to the world's documents, from outside any tab."""
        await self._heard(None, GM, note)

    async def leave(self, tab):
        self._listening.pop(tab.page)
        await tab.page.close()
        data = {"_id": tab.user, "active": tab.user in self._listening.values()}
        await self._heard(None, tab.user, {"action": "update", "kind": "User", "data": data})

    async def close(self):
        self._listening.clear()
        for context in self._browsers.values():
            await context.close()

    def written(self, since=0):
        """All that a player could have read, as text."""
        return json.dumps([self.journal[since:], self.messages], ensure_ascii=False)

    async def _loaded(self, page, user, known):
        async with self._in_order:
            await self._tell(page, self.journal[known:])
            self._listening[page] = user

    async def _heard(self, source, user, note):
        async with self._in_order:
            pages = list(self._listening)
            if "channel" in note:
                self.messages.append(note := {**note, "sender": user})
                pages = [page for page in pages if page is not source and self._listening[page] in note["recipients"]]
            else:
                self.journal.append(note)
            await asyncio.gather(*(self._tell(page, [note]) for page in pages))

    async def _tell(self, page, notes):
        try:
            await page.evaluate("notes => JSON.parse(notes).forEach(hear)", json.dumps(notes))
        except Error as error:
            if page in self._listening:
                self.faults.append(str(error))
