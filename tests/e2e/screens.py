"""People at their own browsers. Each page is watched for errors, CSP violations and requests to other hosts."""

import re
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from playwright.async_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
LAN_NAME = "table.test"  # the browsers are told that it is 127.0.0.1, and still count it as not secure

expect.set_options(timeout=30_000)  # only bounds a failure

_CUT_OFF = re.compile("^WebSocket connection to|net::ERR_(CONNECTION_|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)")
_GLIMPSE = """([selector, text]) => {
    window.glimpsed = null;
    new MutationObserver((_, observer) => {
        const found = [...document.querySelectorAll(selector)].find((one) => one.textContent === text);
        if (!found) return;
        window.glimpsed = found.getBoundingClientRect().toJSON();
        observer.disconnect();
    }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


class Screen:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")
        self.prompt = page.get_by_role("alertdialog")
        self.refusal = page.locator(".refusal")
        self.panel = page.get_by_role("tabpanel")
        self.lost = page.get_by_text("Connection lost")
        self.map = page.get_by_role("application", name="Map")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def field(self, name):
        """An input or a select, by its label."""
        named = [self.page.get_by_role(role, name=name, exact=True) for role in ("textbox", "spinbutton", "combobox")]
        return named[0].or_(named[1]).or_(named[2])

    def token(self, id):
        return self.page.locator(f'[data-token="{id}"]')

    def token_named(self, name):
        """For one who was added in secret, whose id says nothing."""
        return self.page.locator("[data-token]", has_text=name)

    async def click(self, *names):
        for name in names:
            await self.button(name).click()

    async def enter(self, button):
        """By keyboard. Unlike a click, Playwright's key press does not wait for a button to be enabled."""
        await button.and_(self.page.locator(":enabled")).press("Enter")

    async def tab(self, name):
        await self.page.get_by_role("tab", name=name).click()

    async def unfold(self, name):
        """Unless it is open already."""
        summary = self.page.locator("summary", has_text=name).first
        if not await summary.evaluate("summary => summary.parentNode.open"):
            await summary.click()

    async def fill(self, name, value):
        await self.field(name).fill(str(value))
        await self.field(name).blur()

    async def pick(self, name, label):
        await self.field(name).select_option(label=label)

    async def sheet(self, name, *parts):
        """With these parts of it unfolded."""
        await self.tab("Sheet")
        await self.pick("Whose sheet", name)
        for part in parts:
            await self.unfold(part)

    async def tick(self, *names):
        for name in names:
            await self.page.get_by_role("checkbox", name=name, exact=True).click()

    async def maneuver(self, label):
        await self.button(label, self.region("Maneuvers")).click()

    async def suggestion(self, summary):
        """By its first words; its reason follows them."""
        await self.region("Suggestions").get_by_role("button", name=re.compile(f"^{re.escape(summary)}")).click()

    async def answer(self, choice):
        await self.prompt.get_by_role("button", name=re.compile(f"^{choice}")).click()

    async def roll(self, title, faces):
        await expect(self.prompt).to_contain_text(title)
        await self.field("Faces").fill(faces)
        await self.field("Faces").press("Enter")

    async def told(self, text):
        await expect(self.log).to_contain_text(text)

    async def answered(self):
        """Until the page has heard back about all that was done on it, and so would not ask before closing."""
        await self.page.wait_for_function("() => dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    async def glimpse(self, selector, text):
        """For what shows only for a moment: call it beforehand, and await its result for the box that this had."""
        await self.page.evaluate(_GLIMPSE, [selector, text])

        async def seen():
            return await (await self.page.wait_for_function("() => window.glimpsed")).json_value()

        return seen

    async def pixel(self, x, y, width=100):
        """Where a place is on the screen, on a field so many meters wide."""
        await self.map.wait_for()
        left, top, across = await self.page.locator(".ground").evaluate(
            """ground => {
                const map = ground.ownerSVGElement.getBoundingClientRect(), box = ground.getBBox();
                return [map.left + box.x, map.top + box.y, box.width];
            }"""
        )
        return left + x * across / width, top + y * across / width

    async def click_at(self, *places, width=100):
        for place in places:
            await self.page.mouse.click(*await self.pixel(*place, width))

    async def tap_at(self, place, width=100):
        await self.page.touchscreen.tap(*await self.pixel(*place, width))

    async def drag(self, start, end, width=100, drop=True):
        await self.page.mouse.move(*await self.pixel(*start, width))
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.pixel(*end, width), steps=5)
        if drop:
            await self.page.mouse.up()


@asynccontextmanager
async def screens(browser):
    """Yields a function that opens a link in a browser context of its own."""
    contexts, faults = [], []

    async def visit(link, device=DESKTOP, before=None):
        context = await browser.new_context(**device)
        contexts.append(context)
        page = await context.new_page()
        # Friends come over plain HTTP, which lacks these; loopback has them.
        await page.add_init_script("delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard")

        def requested(request):
            if urlsplit(request.url).netloc != urlsplit(link).netloc:
                faults.append(f"a request to {request.url}")

        def logged(message):
            # Chromium logs CSP violations as errors, and also whatever was under way when a test cut the link.
            if message.type == "error" and not _CUT_OFF.search(message.text):
                faults.append(message.text)

        page.on("request", requested)
        page.on("websocket", requested)
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message) if dialog.type == "alert" else dialog.accept())
        if before:
            await before(page)
        await page.goto(link)
        return Screen(page)

    try:
        yield visit
    finally:
        for context in contexts:
            await context.close()
        assert not faults, faults
