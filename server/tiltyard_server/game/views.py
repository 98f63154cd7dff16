"""The one projection: what each seat may know. Snapshots, diffs and audiences all come from here."""

import zlib
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import orjson

from tiltyard_protocol.diff import patch_between
from tiltyard_protocol.values import Json, Object
from tiltyard_rules.core import Book, Combatant, Encounter, Ruleset
from tiltyard_rules.hosting import PUBLIC_WORDS, sheet_of, threat_of

from .state import GM, Game

# All that is known of another side's combatant.
_PUBLIC = (*PUBLIC_WORDS, "rider", "radius", "wound_level")


class Viewer(NamedTuple):
    gm: bool
    sides: frozenset[str]

    def knows(self, combatant: Combatant) -> bool:
        return self.gm or combatant.side in self.sides

    def sees(self, combatant: Combatant) -> bool:
        return not combatant.hidden or self.knows(combatant)


_ALL_SEEING, _ONLOOKER = Viewer(True, frozenset()), Viewer(False, frozenset())


class Viewers:
    """Each seat's viewer. A player is on every side where they have a combatant."""

    def __init__(self, encounter: Encounter) -> None:
        sides: dict[str, set[str]] = {}
        for one in encounter.combatants.values():
            if one.player and one.side:
                sides.setdefault(one.player, set()).add(one.side)
        self._players = {player: Viewer(False, frozenset(own)) for player, own in sides.items()}

    def __getitem__(self, seat: str) -> Viewer:
        return _ALL_SEEING if seat == GM else self._players.get(seat, _ONLOOKER)

    def audience(self, secret_of: Collection[str | None]) -> list[str] | None:
        """The players who may see an event, besides the GM; None for everyone."""
        return (
            [name for name, viewer in self._players.items() if viewer.sides.issuperset(secret_of)]
            if secret_of
            else None
        )


def viewer_of(game: Game, seat: str) -> Viewer:
    return _ALL_SEEING if seat == GM else Viewers(game.encounter)[seat]


def project(game: Game, viewer: Viewer) -> Object:
    combatants = _sheets(game.encounter, game.encounter.combatants.values(), viewer)
    return {**_fixtures(game, viewer), **_flow(game, viewer), "combatants": combatants}


class Transition:
    """The patches from one state to the next. It projects only what changed, and each sheet once for all views."""

    def __init__(self, old: Game, new: Game, ids: list[str], viewers: Viewers) -> None:
        self.old, self.new, self.before = old, new, viewers
        was, now = old.encounter, new.encounter
        self._pairs = [(id, was.combatants.get(id), now.combatants.get(id)) for id in ids]
        regrouped = any(not a or not b or a.side != b.side or a.player != b.player for _, a, b in self._pairs)
        self.after = Viewers(now) if regrouped else viewers
        self._fixtures_changed = (
            was.order is not now.order
            or was.field is not now.field
            or was.book is not now.book
            or old.settings is not new.settings
            or old.players is not new.players
            or any(not a or not b or a.hidden != b.hidden or a.side != b.side for _, a, b in self._pairs)
        )
        self._sheet_patches: dict[str, tuple[list[Object], list[Object]]] = {}

    def patch(self, seat: str) -> list[Object]:
        old, new, viewer = self.old, self.new, self.after[seat]
        if viewer != self.before[seat] or old.encounter.book is not new.encounter.book:
            return patch_between(project(old, self.before[seat]), project(new, viewer))
        patch = patch_between(_flow(old, viewer), _flow(new, viewer))
        if self._fixtures_changed:
            patch += patch_between(_fixtures(old, viewer), _fixtures(new, viewer))
        for id, was, now in self._pairs:
            if was and now and was.side == now.side and was.hidden == now.hidden:
                if viewer.sees(now):
                    patch += (self._sheet_patches.get(id) or self._patch_sheet(was, now))[viewer.knows(now)]
            else:
                seen, sees = _sheets(old.encounter, [was], viewer), _sheets(new.encounter, [now], viewer)
                patch += patch_between(seen, sees, "/combatants")
        return patch

    def _patch_sheet(self, was: Combatant, now: Combatant) -> tuple[list[Object], list[Object]]:
        """For other sides, and for its own."""
        whole = patch_between(_sheet(self.old.encounter, was), _sheet(self.new.encounter, now), f"/combatants/{now.id}")
        told = _public_words(self.new.encounter.ruleset)
        public = [change for change in whole if str(change["path"]).split("/")[3] in told]
        self._sheet_patches[now.id] = public, whole
        return public, whole


def _sheets(encounter: Encounter, combatants: Iterable[Combatant | None], viewer: Viewer) -> Object:
    return {
        one.id: _sheet(encounter, one) if viewer.knows(one) else _public(encounter, one)
        for one in combatants
        if one and viewer.sees(one)
    }


def _sheet(encounter: Encounter, combatant: Combatant) -> Object:
    sheet = sheet_of(combatant)
    sheet["rider"] = combatant.rider
    sheet["radius"] = encounter.radius(combatant)
    sheet["wound_level"] = encounter.ruleset.wound_level(encounter.book, combatant)
    if encounter.book.has_riding:
        threat = threat_of(encounter, combatant)
        sheet["threat"] = threat and threat._asdict()
    return sheet


def _public(encounter: Encounter, combatant: Combatant) -> Object:
    told = _public_words(encounter.ruleset)
    return {name: value for name, value in _sheet(encounter, combatant).items() if name in told}


@cache
def _public_words(ruleset: Ruleset) -> frozenset[str]:
    own = ruleset.almanac.sheet
    return frozenset([*_PUBLIC, *(name for name in own if own[name].public), *{"threat"} - own.keys()])


def _fixtures(game: Game, viewer: Viewer) -> Object:
    encounter, field = game.encounter, game.encounter.field
    areas: list[Json] = [{"label": area.label, "points": area.points, "ground": area.ground} for area in field.areas]
    return {
        "name": game.settings.name,
        "ruleset": encounter.ruleset.name,
        "edition": encounter.book.edition,
        "dice": game.settings.dice,
        "prompt_seconds": game.settings.prompt_seconds,
        "field": {
            "width": field.width,
            "height": field.height,
            "walls": field.walls,
            "fences": field.fences,
            "areas": areas,
        },
        "order": None if encounter.order is None else [id for id in encounter.order if viewer.sees(encounter[id])],
        "players": game.players,
        "book": _fingerprint(encounter.book),
    }


def _flow(game: Game, viewer: Viewer) -> Object:
    flow, encounter = game.flow, game.encounter
    progress = encounter.progress
    up = progress.actor is not None and flow.stage == "playing" and viewer.sees(encounter.combatants[progress.actor])
    prompts: dict[str, Json] = {}
    if flow.open and viewer.sees(asked := encounter.combatants[flow.open.prompt.who]):
        prompt = flow.open.prompt
        details: Mapping[str, Json] = prompt.details if viewer.knows(asked) else {}
        prompts[prompt.id] = {"kind": prompt.kind, "for": prompt.who, "deadline": prompt.deadline, **details}
    view: dict[str, Json] = {
        "phase": flow.phase,
        "round": progress.round,
        "turn": {"number": flow.turn, "actor": progress.actor if up else None},
        "decided": progress.decided,
        "victor": progress.victor,
        "prompts": prompts,
    }
    if viewer.gm:
        view["undo"] = flow.undo.label if flow.undo else None
    return view


@lru_cache(maxsize=64)
def _fingerprint(book: Book) -> str:
    return f"{zlib.crc32(orjson.dumps([book.house_rules, book.catalog, book.own], option=orjson.OPT_SORT_KEYS)):08x}"
