"""What release 2.0 stored and said, in store and export format 3. Never regenerate the files that this reads.

`camp` is a battle of troops at night, with a hill, a wagon, tasks and pictures, and was stored in mid-charge. `lists`
is a tournament, stored with one aim sealed. The party of `week-1` has been brought to `week-2`, and waits there.
"""

import pytest

from tests.maps import send
from tests.promises.evenings import (
    Replaying,
    assert_opens_whole_and_plays_on,
    assert_pictures_are_served,
    assert_seats_are_whole,
    put_store,
    recorded,
    unpacked,
)
from tests.wire import replayed

EVENING = recorded("evening-2.0.json.gz")


async def test_the_recorded_evening_plays_the_same(tmp_path):
    async with Replaying(tmp_path) as server:
        await server.play(EVENING["before"])
        await server.play(EVENING["after"])


async def test_a_store_of_format_3_opens_whole_and_plays_on_to_the_same_end(place):
    await assert_opens_whole_and_plays_on(put_store(place, 3), EVENING)


@pytest.mark.parametrize("id", ["camp", "lists"])
async def test_an_export_of_format_3_opens_whole_and_plays_on_to_the_same_end(place, id):
    async with Replaying(place) as server:
        host = await server.host()
        await send(host, unpacked(f"export-3-{id}.json.gz"), f"{id}.json")
        made = await host.do("create", upload=True, encounter=id)
        await assert_seats_are_whole(server, {id: made}, [one for one in EVENING["seats"] if one["encounter"] == id])
        if id == "camp":
            await assert_pictures_are_served(server, EVENING["pictures"])
        await server.play([step for step in EVENING["after"] if step["encounter"] == id])


async def test_the_stored_camp_replays_to_each_seat_as_it_knew_it(tmp_path):
    async with Replaying(put_store(tmp_path / "data", 3)) as server:
        for then in EVENING["seats"]:
            if then["encounter"] == "camp":
                wire = await server.join(EVENING["made"]["camp"], then["seat"])
                frames = await replayed(wire)
                told = [event for frame in frames for event in frame["events"]]
                assert frames[-1]["state"] == wire.state
                assert told
                assert all(event in then["history"] for event in told)


async def test_the_stored_aim_is_still_sealed(tmp_path):
    async with Replaying(put_store(tmp_path / "data", 3)) as server:
        ben = await server.join(EVENING["made"]["lists"], "ben")
        assert [prompt["for"] for prompt in ben.state["prompts"].values()] == ["blue"]
        await ben.do("answer", prompt=ben.prompt["id"], choice="shield")
        assert [event["aims"] for event in ben.events if event["kind"] == "aims"][-1] == ["helm", "shield"]
