"""The night is painted alike in Firefox and WebKit."""

import pytest

from tests.e2e.camp import camp
from tests.e2e.engines.drivers import Firefox, WebKit
from tests.e2e.engines.tab import Tab

pytestmark = pytest.mark.asyncio(loop_scope="session")

_OPACITIES = """(places) => {
    const [canvas, ground] = ['.fog > canvas', '.ground'].map((selector) => document.querySelector(selector));
    if (!canvas) return null;
    const [box, field] = [canvas, ground].map((one) => one.getBoundingClientRect());
    const meter = field.width / 60, scale = canvas.width / box.width;
    return places.map(([x, y]) => {
        const pixel = [field.left + x * meter - box.left, field.top + y * meter - box.top].map((at) => at * scale);
        return canvas.getContext('2d').getImageData(...pixel, 1, 1).data[3];
    });
}"""


@pytest.mark.parametrize("engine", [Firefox, WebKit])
async def test_firelight_is_clearer_than_the_dark_and_a_tent_is_covered(engine, server, tmp_path):
    made = server.create(camp())
    await (await server.join(made)).command("start")
    async with engine.launched(tmp_path) as driver:
        tab = Tab(driver)
        await tab.open(server.link(made, "ana"))
        by_the_fire, in_the_dark, in_a_tent = await tab.until(_OPACITIES, [[39, 21], [13, 22], [35, 30.5]])
        assert by_the_fire < in_the_dark < in_a_tent == 255
        assert await tab.faults() == []
