"""What the terminal folds."""

import pytest

from tiltyard_protocol import Event
from tiltyard_server.cli import narrator
from tiltyard_server.cli.narrator import Narrator


def event(seq, kind, text="", **more):
    return Event(id="", seq=seq, time=0, kind=kind, text=text, **more)


CHARGE = [
    event(1, "troop", "The lances: charging The levy."),
    event(1, "move", "Lancer 1 gallops.", part_of="lances"),
    event(1, "nerve", "The levy: shaken in the face of the charge."),
    *[event(1, kind, "A part.", part_of="lances") for kind in ("attack", "roll", "hit", "wound", "out", "attack")],
    event(1, "round", "Round 2"),
]


@pytest.fixture
def told(monkeypatch):
    def tell(events, in_full=False):
        lines = []
        monkeypatch.setattr(narrator, "say", lambda text="", style=None: lines.append(text.strip()))
        teller = Narrator(in_full=in_full)
        for one in events:
            teller.hear(one)
        teller.finish()
        return [line for line in lines if line]

    return tell


def test_a_troops_turn_is_its_heading_its_toll_and_what_became_of_anyones_nerve(told):
    assert told(CHARGE) == [
        "The lances: charging The levy.",
        "2 attacks, 1 hit, 1 wound, 1 out.",
        "The levy: shaken in the face of the charge.",
        "Round 2",
    ]


def test_in_full_nothing_is_folded(told):
    assert told(CHARGE, in_full=True) == [one.text for one in CHARGE]


def test_a_run_of_quiet_turns_is_one_line_and_a_single_one_is_told(told):
    quiet = [event(seq, "move", "Hob walks.", quiet=True) for seq in (1, 2, 3, 5)]
    rounds = [event(1, "round", "Round 2"), event(3, "round", "Round 3")]
    events = [quiet[0], rounds[0], quiet[1], quiet[2], rounds[1], event(4, "attack", "Kay strikes."), quiet[3]]
    assert told(events) == ["3 quiet turns go by.", "Round 3", "Kay strikes.", "Hob walks."]


def test_the_round_that_begins_as_the_fight_is_won_is_not_told(told):
    events = [event(1, "round", "Round 8."), event(2, "victory", "Victory."), event(2, "round", "Round 9.")]
    assert told(events) == ["Round 8.", "Victory."]
