import asyncio
import gc
import weakref

from tests.harness import eventually
from tiltyard_server.gc_tuning import collect_when_quiet


class Circle:
    def __init__(self):
        self.itself = self


async def test_a_quiet_server_frees_the_garbage_that_has_piled_up():
    gc.disable()
    collecting = asyncio.create_task(collect_when_quiet())
    try:
        first = weakref.ref(Circle())
        for _ in range(40_000):
            Circle()
        assert first() is not None
        await eventually(lambda: first() is None)
    finally:
        collecting.cancel()
        gc.enable()
