"""The one projection: what each seat may know. Snapshots, diffs and audiences all come from here."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from attrs import asdict

from tiltyard_protocol.diff import patch_between
from tiltyard_protocol.values import Json, Object
from tiltyard_rules.core import Combatant, Encounter, Ruleset
from tiltyard_rules.hosting import (
    PUBLIC_WORDS,
    WORDS,
    Progress,
    contenders,
    goals_met,
    goals_seen,
    sheet_of,
    threat_of,
    unseen_entries,
    verdict,
    words_changed,
)

from .describe import Unknown, fingerprint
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
    parts = (_fixtures, _book, _progress, _prompts, _controls)
    return {**{key: value for part in parts for key, value in part(game, viewer).items()}, "combatants": combatants}


class Transition:
    """The patches from one state to the next. It projects only what changed, and once where the views are alike."""

    def __init__(self, old: Game, new: Game, ids: list[str], viewers: Viewers) -> None:
        self.old, self.new, self.before = old, new, viewers
        was, now = old.encounter, new.encounter
        pairs = {id: (was.combatants.get(id), now.combatants.get(id)) for id in ids}
        regrouped = rearmed = False
        for a, b in pairs.values():
            regrouped = regrouped or not a or not b or a.side != b.side or a.player != b.player or a.hidden != b.hidden
            rearmed = rearmed or not a or not b or _rearmed(a, b)
        if regrouped or was.book is not now.book:  # either can change how a sheet that is itself the same is seen
            for id, one in now.combatants.items():
                if id not in pairs and (was.book is not now.book or _named_by(now.ruleset, one)):
                    pairs[id] = was.combatants[id], one
        self._sheets = [(a, b, self._shared_patches(a, b) if a and b else None) for a, b in pairs.values()]
        self.after = Viewers(now) if regrouped else viewers
        refitted = (
            regrouped
            or was.order is not now.order
            or was.field is not now.field
            or was.book is not now.book
            or was.goals is not now.goals
            or old.settings is not new.settings
            or old.players is not new.players
            or old.names is not new.names
            or old.campaign is not new.campaign
        )
        alike = _all_see_progress(was) and _all_see_progress(now)
        self._common = patch_between(_progress(old, _ONLOOKER), _progress(new, _ONLOOKER)) if alike else []
        self._parts: list[Callable[[Game, Viewer], Object]] = [
            *[_progress] * (not alike),
            *[_prompts] * bool(old.flow.open or new.flow.open),
            *[_fixtures] * refitted,
            *[_book] * (refitted or rearmed),
        ]

    def patch(self, before: Viewer, viewer: Viewer) -> list[Object]:
        """For a seat that was the one viewer and is now the other."""
        old, new = self.old, self.new
        if viewer != before:
            return patch_between(project(old, before), project(new, viewer))
        patch = [*self._common]
        for part in (*self._parts, _controls) if viewer.gm else self._parts:
            patch += patch_between(part(old, viewer), part(new, viewer))
        for was, now, shared in self._sheets:
            if not (now and shared):
                seen, sees = _sheets(old.encounter, [was], viewer), _sheets(new.encounter, [now], viewer)
                patch += patch_between(seen, sees, "/combatants")
            elif (knows := viewer.knows(now)) or not now.hidden:
                patch += shared[knows]
        return patch

    def _shared_patches(self, was: Combatant, now: Combatant) -> tuple[list[Object], list[Object]] | None:
        """A sheet's, for other sides and for its own. None where more than that may differ from view to view."""
        old, new = self.old.encounter, self.new.encounter
        if was.side != now.side or was.hidden != now.hidden or _names_a_secret(old, was) or _names_a_secret(new, now):
            return None
        words = words_changed(was, now)
        whole = patch_between(_sheet(old, was, words), _sheet(new, now, words), f"/combatants/{now.id}")
        told = _public_words(new.ruleset)
        return [change for change in whole if str(change["path"]).split("/")[3] in told], whole


def _rearmed(was: Combatant, now: Combatant) -> bool:
    """Whether it may name other entries of the catalog. A weapon that is dropped or picked up is still named."""
    if (was.kind, was.armor, was.powers, was.used) != (now.kind, now.armor, now.powers, now.used):
        return True
    return (was.weapons, was.dropped) != (now.weapons, now.dropped) and _weapons(was) != _weapons(now)


def _weapons(combatant: Combatant) -> set[str]:
    return {*combatant.weapons, *(one.weapon for one in combatant.dropped)}


def _sheets(encounter: Encounter, combatants: Iterable[Combatant | None], viewer: Viewer) -> Object:
    return {one.id: _sheet_seen(encounter, one, viewer) for one in combatants if one and viewer.sees(one)}


def _sheet_seen(encounter: Encounter, combatant: Combatant, viewer: Viewer) -> Object:
    sheet, told = _sheet(encounter, combatant), _public_words(encounter.ruleset)
    for word, id in _named_by(encounter.ruleset, combatant):
        other = encounter.combatants.get(id)
        sheet[word] = id if viewer.gm or (other and viewer.sees(other)) else None
    return sheet if viewer.knows(combatant) else {word: value for word, value in sheet.items() if word in told}


def _named_by(ruleset: Ruleset, combatant: Combatant) -> list[tuple[str, str]]:
    """The ruleset's own fields in which this sheet names someone, each with that id."""
    return [(word, id) for word in _naming_words(ruleset) if isinstance(id := combatant.extra.get(word), str)]


def _names_a_secret(encounter: Encounter, combatant: Combatant) -> bool:
    for word in _naming_words(encounter.ruleset):
        id = combatant.extra.get(word)
        if isinstance(id, str) and (id not in encounter.combatants or encounter[id].hidden):
            return True
    return False


@cache
def _naming_words(ruleset: Ruleset) -> list[str]:
    return [name for name, spec in ruleset.almanac.sheet.items() if spec.kind == "combatant"]


def _sheet(encounter: Encounter, combatant: Combatant, words: Iterable[str] = WORDS) -> dict[str, Json]:
    sheet = sheet_of(combatant, words)
    sheet["rider"] = combatant.rider
    sheet["radius"] = encounter.radius(combatant)
    sheet["wound_level"] = encounter.ruleset.wound_level(encounter.book, combatant)
    if encounter.book.has_riding:
        threat = threat_of(encounter, combatant)
        sheet["threat"] = threat and threat._asdict()
    return sheet


@cache
def _public_words(ruleset: Ruleset) -> frozenset[str]:
    own = ruleset.almanac.sheet
    return frozenset([*{*_PUBLIC, "threat"} - own.keys(), *(name for name in own if own[name].public)])


def _fixtures(game: Game, viewer: Viewer) -> Object:
    encounter, field = game.encounter, game.encounter.field
    areas: list[Json] = [{"label": area.label, "points": area.points, "ground": area.ground} for area in field.areas]
    return {
        "name": game.settings.name,
        "ruleset": encounter.ruleset.name,
        "edition": encounter.book.edition,
        "dice": game.settings.dice,
        "prompt_seconds": game.settings.prompt_seconds,
        "autopilot_seconds": game.settings.autopilot_seconds,
        "alone": game.campaign.alone,
        "players_edit": game.settings.players_edit,
        "next": game.campaign.next,
        "field": {
            "width": field.width,
            "height": field.height,
            "walls": field.walls,
            "fences": field.fences,
            "areas": areas,
            "doors": [asdict(door) for door in field.doors],
            "image": field.image,
        },
        "order": None if encounter.order is None else [id for id in encounter.order if viewer.sees(encounter[id])],
        "goals": [asdict(goal) for goal in goals_seen(encounter, viewer.sees)],
        "players": game.players,
        "names": _names(game, viewer),
    }


def _book(game: Game, viewer: Viewer) -> Object:
    return {"book": fingerprint(game.encounter.book, unknown_entries(game.encounter, viewer))}


def _names(game: Game, viewer: Viewer) -> Object:
    seen = [one for one in game.encounter.combatants.values() if viewer.sees(one)]
    players = (*game.players, *(one.player for one in seen if one.player and viewer.knows(one)))
    return {
        "sides": {one.side: game.names.sides.get(one.side, one.side) for one in seen if one.side},
        "players": {id: game.names.players.get(id, id) for id in players},
    }


def unknown_entries(encounter: Encounter, viewer: Viewer) -> Unknown:
    return None if viewer.gm else unseen_entries(encounter, viewer.sees)


def _plainly_undecided(progress: Progress) -> bool:
    return (progress.sides is None or len(progress.sides) > 1) and not progress.decided and not progress.claims


def verdict_seen(encounter: Encounter, viewer: Viewer) -> tuple[bool, str | None]:
    """Whether the fight is decided, and for whom, as it would be without those whom the viewer cannot see."""
    progress = encounter.progress
    if viewer.gm or _plainly_undecided(progress):
        return progress.decided, progress.victor
    sides = {*(progress.sides or ()), *(one.side for one in contenders(encounter) if viewer.sees(one))}
    return verdict(sides, goals_met(encounter, viewer.sees))


def _all_see_progress(encounter: Encounter) -> bool:
    """Whether `_progress` is the same for every viewer."""
    progress = encounter.progress
    return _plainly_undecided(progress) and not (progress.actor and encounter.combatants[progress.actor].hidden)


def _progress(game: Game, viewer: Viewer) -> Object:
    flow, encounter = game.flow, game.encounter
    progress = encounter.progress
    up = progress.actor is not None and flow.stage == "playing" and viewer.sees(encounter.combatants[progress.actor])
    decided, victor = verdict_seen(encounter, viewer)
    met = goals_met(encounter, viewer.sees)
    return {
        "phase": flow.phase,
        "round": progress.round,
        "turn": {"number": flow.turn, "actor": progress.actor if up else None},
        "decided": decided,
        "victor": victor,
        "goals_met": [goals_seen(encounter, viewer.sees).index(goal) for goal in met] if met else [],
    }


def _prompts(game: Game, viewer: Viewer) -> Object:
    open = game.flow.open
    if not open or not viewer.sees(asked := game.encounter.combatants[open.prompt.who]):
        return {"prompts": {}}
    prompt = open.prompt
    details: Mapping[str, Json] = prompt.details if viewer.knows(asked) else {}
    return {"prompts": {prompt.id: {"kind": prompt.kind, "for": prompt.who, "deadline": prompt.deadline, **details}}}


def _controls(game: Game, viewer: Viewer) -> Object:
    flow = game.flow
    return {"undo": flow.undo.label if flow.undo else None, "held": flow.held} if viewer.gm else {}
