"""Reading a whole log for the recap holds no other table up."""

import threading

from tests.scenes import yard
from tiltyard_server.rooms import history
from tiltyard_server.store.records import read_events


async def test_the_log_is_parsed_off_the_event_loop(server, monkeypatch):
    gm = await server.join(await server.create(yard()))
    await gm.command("start")
    threads = set()

    def noting_the_thread(stored):
        threads.add(threading.current_thread())
        return read_events(stored)

    monkeypatch.setattr(history, "read_events", noting_the_thread)
    await gm.command("end")
    assert threads and threading.current_thread() not in threads
