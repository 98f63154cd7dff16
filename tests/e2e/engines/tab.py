"""A person at the table, in a browser that one of the `drivers` runs. Clicks are real, and wait for their target."""

import asyncio
import json

# The middle of the first match that can be clicked, once nothing else is over it.
_AIM = """(selector, text) => {
    const named = (one) => (one.getAttribute('aria-label') ?? one.textContent).trim().startsWith(text);
    const found = [...document.querySelectorAll(`${selector}:not(:disabled)`)].find(named);
    found?.scrollIntoView({block: 'nearest'});
    const box = found?.getBoundingClientRect();
    const at = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return at && found.contains(document.elementFromPoint(...at)) && at;
}"""
_WATCH = """() => {
    window.faults = [];
    for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])
        addEventListener(kind, (event) => faults.push(`${event.message ?? event.reason ?? event.violatedDirective}`));
}"""
_ENTER = "\ue007"


class Tab:
    def __init__(self, driver):
        self.driver = driver

    async def ask(self, function, *arguments):
        return json.loads(
            await self.driver.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)")
        )

    async def until(self, function, *arguments):
        """What the function returns, once that is true. The time only bounds a failure."""
        deadline = asyncio.get_running_loop().time() + 30
        while not (found := await self.ask(function, *arguments)):
            assert asyncio.get_running_loop().time() < deadline, await self.ask("() => document.body.innerText")
            await asyncio.sleep(0.05)
        return found

    async def sees(self, text):
        await self.until(r"(text) => document.body.innerText.replace(/\s+/g, ' ').includes(text)", text)

    async def open(self, link):
        await self.driver.visit(link.replace("127.0.0.1", self.driver.host))
        await self.ask(_WATCH)

    async def faults(self):
        return await self.ask("() => faults")

    async def click(self, text="", selector="button"):
        x, y = await self.until(_AIM, selector, text)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *press]
        await self.driver.perform({"type": "pointer", "id": "mouse", "actions": steps})

    async def enter(self, label, text):
        """Types into a field, and presses Enter."""
        await self.click(label, "input")
        await self.until("(label) => document.activeElement.getAttribute('aria-label') === label", label)
        await self._type(text)
        await self.until("(text) => document.activeElement.value === text", text)
        await self._type(_ENTER)

    async def _type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        await self.driver.perform({"type": "key", "id": "keyboard", "actions": steps})
