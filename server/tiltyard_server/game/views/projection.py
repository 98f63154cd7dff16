"""A game as one viewer knows it, in the protocol's words. Snapshots and patches both come from here."""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

import orjson
from attrs import asdict, evolve
from msgspec import Struct
from msgspec.structs import replace

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.api import card, describe, goals_known, sheet, tournament_shown
from tiltyard_rules.core import Combatant, Encounter
from tiltyard_rules.values import EDITION, Description, Field, Progress, Viewer

from ..marks import marks_of
from ..sealing import prompts_in
from ..state import Game
from .field import field_seen
from .fog import fog_seen
from .viewers import Viewers, misled

_NO_PROMPTS: Object = {"prompts": {}}
_NO_GOALS: Object = {"goals": [], "goals_met": [], "goals_failed": []}
_NO_TROOPS: Object = {"troops": {}}
_NOTHING: Object = {}
_BILLED = attrgetter("side", "player", "kind", "armor", "powers", "used")


class View(Struct, frozen=True):
    """A part that is as it was in an earlier view is the same object."""

    viewer: Viewer
    known: Encounter
    progress: Object
    fixtures: Object  # what few steps change, and takes a look at every sheet
    others: tuple[Object, ...]  # the prompts, the GM's controls, the troops and the fog

    def snapshot(self) -> Object:
        state = {**self.progress, **self.fixtures}
        for part in self.others:
            state |= part
        return {**state, "combatants": {id: self.sheet_of(one) for id, one in self.known.combatants.items()}}

    def sheet_of(self, one: Combatant) -> Object:
        shown = sheet(self.known, one)
        return shown.whole if self.viewer.knows(one) else shown.public


class Views:
    """Those of one state of a game. Each is made when it is first asked for."""

    def __init__(self, game: Game, viewers: Viewers | None = None) -> None:
        self.game = game
        self.viewers = viewers or Viewers(game.encounter)
        self._made: dict[Viewer, View] = {}

    def known_by(self, viewer: Viewer) -> Encounter:
        """Those who wait for the field to be opened are shown an empty one."""
        if not self.waits(viewer):
            return self.viewers.sight.seen_by(viewer)
        whole = self.game.encounter
        return Encounter(whole.ruleset, whole.book, Field(), combatants={}, order=None, progress=Progress())

    def of(self, viewer: Viewer) -> View:
        if viewer not in self._made:
            game = self.game
            known = self.known_by(viewer)
            if self.waits(viewer):
                game = replace(game, encounter=known, settings=evolve(game.settings, name="The next fight"))
            self._made[viewer] = self._view(viewer, game, known, _fixtures(game, known, viewer, None))
        return self._made[viewer]

    def following(self, earlier: View, known: Encounter, keeps_fixtures: bool) -> View:
        """The next view of one who does not wait, and now knows this encounter. See `listed` and `is_recast`."""
        viewer = earlier.viewer
        if viewer not in self._made:
            fixtures = earlier.fixtures if keeps_fixtures else _fixtures(self.game, known, viewer, earlier)
            self._made[viewer] = self._view(viewer, self.game, known, fixtures)
        return self._made[viewer]

    def waits(self, viewer: Viewer) -> bool:
        return self.game.campaign.waiting and not viewer.gm

    def _view(self, viewer: Viewer, game: Game, known: Encounter, fixtures: Object) -> View:
        others = (
            {"prompts": _prompts(game, known, viewer)} if game.flow.open else _NO_PROMPTS,
            _controls(game, self.viewers) if viewer.gm else _NOTHING,
            {"troops": _troops(known, viewer)} if known.troops else _NO_TROOPS,
            fog_seen(known, viewer) if known.field.foggy else _NOTHING,
        )
        return View(viewer, known, self._progress_of(game, known, viewer), fixtures, others)

    def _progress_of(self, game: Game, known: Encounter, viewer: Viewer) -> Object:
        """Shared by all who know the same encounter, unless the GM knows more of its goals or its turns."""
        gm_knows_more = game.encounter.goals or game.flow.untold
        for view in self._made.values():
            if view.known is known and (view.viewer.gm == viewer.gm or not gm_knows_more):
                return view.progress
        return {**_progress(game, known, viewer), **(self._goals(viewer) if game.encounter.goals else _NO_GOALS)}

    def _goals(self, viewer: Viewer) -> Object:
        goals = goals_known(self.viewers.sight, viewer)
        return {
            "goals": [{**asdict(one.goal), **({"name": one.name} if one.name else {})} for one in goals],
            "goals_met": [index for index, one in enumerate(goals) if one.met],
            "goals_failed": [index for index, one in enumerate(goals) if one.failed],
        }


def _fixtures(game: Game, known: Encounter, viewer: Viewer, earlier: View | None) -> Object:
    """Whatever this reads, `listed` or `is_recast` must look at."""
    if earlier and earlier.known.field is known.field:
        field = earlier.fixtures["field"]
    else:
        field = field_seen(known.field, viewer.gm)
    return {**_settings(game), "field": field, "order": known.order, **_roster(game, known, viewer)}


def _settings(game: Game) -> Object:
    return {
        "name": game.settings.name,
        "ruleset": game.encounter.ruleset.name,
        "edition": EDITION,
        "dice": game.settings.dice,
        "prompt_seconds": game.settings.prompt_seconds,
        "autopilot_seconds": game.settings.autopilot_seconds,
        "alone": game.campaign.alone,
        "players_edit": game.settings.players_edit,
        "next": game.campaign.next,
        "waiting": game.campaign.waiting,
    }


def _roster(game: Game, known: Encounter, viewer: Viewer) -> Object:
    cast = known.combatants.values()
    sides = {one.side: game.names.sides.get(one.side, one.side) for one in cast if one.side}
    players = (*game.players, *(one.player for one in cast if one.player and viewer.knows(one)))
    return {
        "players": game.players,
        "names": {"sides": sides, "players": {id: game.names.players.get(id, id) for id in players}},
        "marks": {side: mark for side, mark in marks_of(game).items() if side in sides},
        "book": fingerprint(describe(known, viewer)),
    }


def is_recast(was: Combatant | None, now: Combatant | None) -> bool:
    """Whether the change to a sheet can bear on who and what is listed beside the sheets."""
    if was is None or now is None or _BILLED(was) != _BILLED(now):
        return True
    return (was.weapons, was.dropped) != (now.weapons, now.dropped) and _weapons_named(was) != _weapons_named(now)


def listed(game: Game, known: Encounter) -> tuple[object, ...]:
    """All but the sheets that the fixtures are made from."""
    return game.settings, game.players, game.names, game.campaign, known.order, known.book, known.field


def _weapons_named(one: Combatant) -> set[str]:
    return {*one.weapons, *(dropped.weapon for dropped in one.dropped)}


@lru_cache(maxsize=256)
def fingerprint(description: Description) -> str:
    """Changes whenever the answer to `describe` would."""
    return f"{zlib.crc32(orjson.dumps(description.figures(), option=orjson.OPT_SORT_KEYS)):08x}"


def _progress(game: Game, known: Encounter, viewer: Viewer) -> Object:
    playing = game.flow.stage == "playing"
    actor = known.progress.actor if playing else None
    return {
        "phase": game.flow.phase,
        "round": known.progress.round,
        "turn": {"number": game.flow.turn_for(viewer.gm), "actor": actor},
        "seems_up": _stand_in_for_the_unseen(game.encounter, known) if playing and actor is None else None,
        "decided": known.progress.decided,
        "victor": known.progress.victor,
        "tournament": tournament_shown(known.tournament) if known.tournament else None,
    }


def _stand_in_for_the_unseen(whole: Encounter, known: Encounter) -> str | None:
    """[hidden] A neighbor in the order whom the GM plays, so that the wait looks like a part of that one's turn."""
    order = whole.order or ()
    if whole.progress.actor not in order:
        return None
    place = order.index(whole.progress.actor)
    for ids in (order[place + 1 :], reversed(order[:place])):
        neighbors = (known[id] for id in ids if id in known)
        neighbor = next((one for one in neighbors if one.takes_turns), None)
        if neighbor and not neighbor.player:
            return neighbor.id
    return None


def _troops(known: Encounter, viewer: Viewer) -> Object:
    troops: dict[str, Json] = {}
    for id in known.troops:
        public, private = card(known, id)
        troops[id] = {**public, **private} if viewer.knows(known.members(id)[0]) else public
    return troops


def _prompts(game: Game, known: Encounter, viewer: Viewer) -> Object:
    shown: dict[str, Json] = {}
    for prompt in prompts_in(game.flow):
        if prompt.who in known:
            details: Mapping[str, Json] = prompt.details if viewer.knows(known[prompt.who]) else {}
            shown[prompt.id] = {"kind": prompt.kind, "for": prompt.who, "deadline": prompt.deadline, **details}
    return shown


def _controls(game: Game, viewers: Viewers) -> Object:
    flow = game.flow
    return {"undo": flow.undo.label if flow.undo else None, "held": flow.held, "misled": misled(game, viewers)}
