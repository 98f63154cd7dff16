"""One user's Foundry tab, worked with the mouse and read as its user would read it."""

from playwright.async_api import expect

from tests.e2e.foundry.scenes import PADDING, id_of

SPACE = 30  # pixels on the screen


class Tab:
    def __init__(self, page, user):
        self.page, self.user = page, user
        self.notifications = page.locator("#notifications")
        self.chat = page.locator("#chat")
        for name in ("server", "encounter", "sheet", "panel", "planner", "prompt", "wounds"):
            setattr(self, name, page.locator(f".tiltyard-{name}"))

    async def press(self, name, window=None):
        await (window or self.page).get_by_role("button", name=name, exact=True).click()

    async def confirm(self):
        await self.planner.get_by_role("button", name="Confirm").click()

    def field(self, name):
        return self.planner.get_by_role("combobox", name=name)

    async def enter_server(self, address, key=""):
        await self.server.get_by_label("Address").fill(address)
        await self.server.get_by_label("Key").fill(key)
        await self.press("Connect")

    def row(self, name):
        return self.encounter.get_by_role("row", name=name, exact=True)

    async def make_encounter(self):
        await self.press("Make the encounter")
        await self.says("The GM is setting up.")

    async def end(self):
        """Ends the fight, and waits until its tokens are let go."""
        await self.press("End")
        await self.says("The fight is over.")
        await self.page.wait_for_function("JSON.parse(canvas.scene.flags.tiltyard.written).over", polling=50)

    async def view(self, scene):
        await self.page.evaluate("id => game.scenes.get(id).view()", scene)

    async def is_told(self, text):
        await expect(self.notifications).to_contain_text(text)

    async def says(self, text):
        await expect(self.panel).to_contain_text(text)

    async def _point_at(self, name):
        """A point where the pointer is on this token, and not on one that lies over it."""
        point = await self.page.evaluate(
            """id => {
                const {x, y, width, height} = document.getElementById(id).getBoundingClientRect();
                const points = [0.25, 0.75].flatMap((a) => [0.25, 0.75].map((b) => [x + a * width, y + b * height]));
                return points.find((point) => document.elementFromPoint(...point).id === id);
            }""",
            id_of(name),
        )
        assert point, f"{name} cannot be clicked"
        return point

    async def drag(self, name, columns, rows=0):
        x, y = await self._point_at(name)
        await self.page.mouse.move(x, y)
        await self.page.mouse.down()
        await self.page.mouse.move(x + columns * SPACE, y + rows * SPACE)
        await self.page.mouse.up()

    async def hud(self, name, button):
        await self.page.mouse.click(*await self._point_at(name), button="right")
        await self.press(button)

    async def on_token(self, name, script):
        return await self.page.evaluate(f"id => ({script})(canvas.scene.tokens.get(id))", id_of(name))

    async def place(self, name):
        """The column and row of a token's top left corner."""
        return tuple((pixels - PADDING) / 100 for pixels in await self.on_token(name, "({x, y}) => [x, y]"))

    async def until(self, name, test):
        await self.page.wait_for_function(f"id => ({test})(canvas.scene.tokens.get(id))", arg=id_of(name), polling=50)

    async def sees(self, name, column, row):
        await self.until(name, f"({{x, y}}) => x === {PADDING + column * 100} && y === {PADDING + row * 100}")

    async def roll(self, what, faces):
        dialog = self.prompt.filter(has_text=f"rolls {what.lower()}: {len(faces.split())}d")
        await dialog.get_by_label("Faces").fill(faces)
        await self.press("Enter the dice", dialog)

    async def tracker(self):
        """The tracker's names in order, its round, and whose turn it shows."""
        script = (
            "game.combats.contents.map((c) => [c.turns.map((t) => t.name), c.round, c.turns[c.turn]?.name ?? null])"
        )
        return await self.page.evaluate(script)

    async def tracks(self, round, name):
        script = (
            "([round, name]) => game.combats.contents.some((c) => c.round === round && c.turns[c.turn]?.name == name)"
        )
        await self.page.wait_for_function(script, arg=[round, name], polling=50)
