"""Names and pictures that are given apart from any step: while a prompt is open, or from the home page.

They bear on no rule, so they need not wait. No undo takes them back, since they are no part of what it undoes.
"""

from collections.abc import Iterable

from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Json
from tiltyard_rules.api import edit
from tiltyard_rules.core import as_slug
from tiltyard_rules.values import Renaming, event
from tiltyard_rules.words import Reader

from .state import Decision, Game, Label, Moment
from .wording.edit_log import sheet_edited


def is_labeling(game: Game, request: requests.Edit) -> bool:
    """Whether an edit has nothing in it but a name or a picture."""
    words = {"name", "art"} - game.encounter.ruleset.almanac.sheet.keys() if request.combatant else {"name"}
    return bool(request.set) and all(as_slug(word) in words for word in request.set)


def retitle(game: Game, title: Json, moment: Moment) -> Decision:
    reader = Reader(moment.limits)
    name = reader.text("name", title)
    reader.finish()
    told = event("label", f"The fight is now called {name}.")
    return Decision(_given(game, [Label(moment.seq + 1, None, "name", name)]), [told])


def relabel(game: Game, id: str, request: requests.Edit, by: str, moment: Moment) -> Decision:
    before = game.encounter
    seq = moment.seq + 1
    reader = Reader(moment.limits, [before[id]])
    labels = []
    for word, value in request.set.items():
        if as_slug(word) == "art":
            art = None if value is None else reader.picture(f"combatants.{id}.art", value)
            labels.append(Label(seq, id, "art", art))
        else:
            renaming = Renaming(id, reader.text(f"combatants.{id}.name", value))
            after = edit(before, renaming, game.flow.stage, moment.limits).encounter
            changed = [one for one in after.combatants.values() if one is not before[one.id]]
            labels += [Label(seq, one.id, "name", one.name) for one in changed]
    reader.finish()
    game = _given(game, labels)
    return Decision(game, [replace(sheet_edited(before, game, id, by), kind="label")])


def with_labels_since(game: Game, seq: int) -> Game:
    """For a game that has gone back to its state at `seq`."""
    return _applied(game, [label for label in game.campaign.labels if label.seq > seq])


def _given(game: Game, labels: list[Label]) -> Game:
    latest = {(label.combatant, label.word): label for label in (*game.campaign.labels, *labels)}
    return _applied(replace(game, campaign=evolve(game.campaign, labels=tuple(latest.values()))), labels)


def _applied(game: Game, labels: Iterable[Label]) -> Game:
    settings = game.settings
    encounter = game.encounter
    for label in labels:
        if label.combatant is None:
            settings = evolve(settings, name=str(label.value))
        elif one := encounter.combatants.get(label.combatant):
            labeled = replace(one, art=label.value) if label.word == "art" else replace(one, name=str(label.value))
            encounter = encounter.with_(labeled)
    return replace(game, settings=settings, encounter=encounter)
