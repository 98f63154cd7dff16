"""What the home page is told of the bundled fights."""

import pytest

from tests.harness import Server
from tiltyard_server.ready_made.measures import measures_of
from tiltyard_server.scenarios import bundled, ruleset_named


@pytest.fixture
async def host(tmp_path):
    async with Server(tmp_path) as server:
        yield await server.host()


@pytest.fixture
async def cards(host):
    return {card["scenario"]: card for card in (await host.do("cards"))["cards"]}


async def test_every_bundled_fight_has_a_lesson_and_figures(cards):
    assert set(cards) == set(bundled())
    assert [name for name, card in cards.items() if not (card["teaches"] and card["measured"])] == []


async def test_a_card_gives_each_side_by_its_name_with_its_measured_share(cards):
    measure = measures_of(ruleset_named("scarterra"))["chase"]
    measured = cards["chase"]["measured"]
    assert measured["rounds"] == measure.rounds
    assert measured["sides"] == [
        {"name": "Couriers", "mark": 0, "share": measure.wins["couriers"] / measure.runs},
        {"name": "Outlaws", "mark": 1, "share": measure.wins["outlaws"] / measure.runs},
    ]


async def test_a_picture_has_one_figure_for_horse_and_rider_and_none_for_the_hidden(cards, host):
    assert [(one["mark"], one["mounted"]) for one in cards["joust"]["figures"]] == [(0, True), (1, True)]
    everyone = len(cards["ford"]["roles"])
    assert len(cards["ford"]["figures"]) == everyone - 1  # Fletch, in the willows


async def test_the_first_fight_is_for_a_lancer_and_each_game_has_a_battle_to_follow_it(cards):
    first = next(iter(cards.values()))
    assert (first["scenario"], first["roles"][0]) == ("hedgerows", ["aldric", "Sir Aldric"])
    assert [name for name, card in cards.items() if card["troops"]] == ["barrow", "stubble"]


async def test_the_list_tells_which_fights_are_being_tried_alone(host):
    await host.do("create", bundled="joust")
    await host.do("create", bundled="joust", alone="roland")
    listed = (await host.do("list"))["encounters"]
    assert {one["encounter"]: one.get("alone") for one in listed} == {"joust": None, "joust-alone": True}
