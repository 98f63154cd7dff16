"""What releases 1.0 and 1.1 left in PostgreSQL, as `pg_dump` wrote it. Never regenerate the files that this reads."""

import pytest

from tests.harness import Server
from tests.promises.evenings import assert_opens_whole_and_plays_on, put_store, recorded
from tests.promises.test_promises import RECORDED, assert_opens_whole

pytestmark = pytest.mark.parametrize("place", ["postgres"], indirect=True)


async def test_a_database_of_release_1_0_opens_whole_and_starts_its_charges_over(place):
    links = recorded("links-1.0.json.gz")
    async with Server(put_store(place, 1)) as server:
        for id, fight in RECORDED.items():
            await assert_opens_whole(server, links[id], fight)


async def test_a_database_of_release_1_1_keeps_its_pictures_and_campaign_and_finishes_its_charge(place):
    await assert_opens_whole_and_plays_on(put_store(place, 2), recorded("evening-1.1.json.gz"))
