"""The process that works out the odds."""

from tests.harness import Process, eventually, workers_of
from tests.scenes import yard


async def test_it_starts_when_a_map_asks_for_its_shading_so_that_the_first_tap_does_not_wait(tmp_path):
    with Process(tmp_path) as server:
        gm = await server.join(server.create(yard()))
        await gm.do("options", actor="pike")
        assert not workers_of(server.process.pid, bool)
        await gm.do("options", actor="pike", reach=True)
        await eventually(lambda: workers_of(server.process.pid, bool))
