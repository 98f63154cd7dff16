"""Each seat's patch for one step: the difference of its two views, so it holds nothing that a snapshot would not."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec import Struct

from tiltyard_protocol.diff import patch_between
from tiltyard_protocol.values import Object
from tiltyard_rules.api import sheets_apart
from tiltyard_rules.core import Combatant, Encounter
from tiltyard_rules.values import Area, Viewer

from ..state import Game
from .projection import View, Views, is_recast, listed
from .viewers import Viewers


class Transition:
    """From one state to the next. Viewers who know the same encounter share the work on its sheets."""

    def __init__(self, before: Views, new: Game, changed: Collection[str]) -> None:
        """Given the ids of the sheets that were added, changed or removed."""
        self.before = before
        self.after = Views(new, Viewers(new.encounter, before.viewers, changed))
        self.keeps_viewers = self.after.viewers.are_those_of(before.viewers)
        self._ids = dict.fromkeys([*changed, *self.after.viewers.sight.naming_others])
        self._steps: list[_Step] = []
        self._anyone_waits = before.game.campaign.waiting or new.campaign.waiting
        self._sheets_look_afresh = _sheets_look_afresh(before.game.encounter, new.encounter)

    def patch(self, was: Viewer, now: Viewer) -> list[Object]:
        """For a seat that was the one viewer and is now the other."""
        old = self.before.of(was)
        if was != now or self._sheets_look_afresh or (self._anyone_waits and not now.gm):
            return patch_between(old.snapshot(), self.after.of(now).snapshot())
        step = self._step(old.known, self.after.viewers.sight.seen_by(now))
        new = self.after.following(old, step.new, step.keeps_fixtures)
        patch = [*step.progress_patch(old.progress, new.progress)]
        if old.fixtures is not new.fixtures:
            patch += patch_between(old.fixtures, new.fixtures)
        for before, after in zip(old.others, new.others, strict=True):
            if before is not after:
                patch += patch_between(before, after)
        return patch + step.sheets_patch(old, new)

    def _step(self, old: Encounter, new: Encounter) -> "_Step":
        for step in self._steps:
            if step.old is old and step.new is new:
                return step
        is_listed_alike = listed(self.before.game, old) == listed(self.after.game, new)
        self._steps.append(_Step(old, new, self._ids, is_listed_alike))
        return self._steps[-1]


def _sheets_look_afresh(old: Encounter, new: Encounter) -> bool:
    """Whether even a sheet that is the same may look otherwise."""
    return old.book is not new.book or (old.field is not new.field and _hills(old) != _hills(new))


class _SheetPatch(Struct, frozen=True):
    whole: list[Object]
    public: list[Object]


class _ProgressPatch(Struct, frozen=True):
    old: Object
    new: Object
    patch: list[Object]


class _Step:
    """How the sheets and the progress changed, for those who knew the one encounter and know the other."""

    def __init__(self, old: Encounter, new: Encounter, ids: Iterable[str], is_listed_alike: bool) -> None:
        self.old = old
        self.new = new
        if old.field.foggy or new.field.foggy:  # [unseen] Anyone may have come into view, or gone out of it.
            ids = {**new.combatants, **old.combatants}
        self._changed = [
            (id, was, now) for id in ids if (was := old.combatants.get(id)) is not (now := new.combatants.get(id))
        ]
        self.keeps_fixtures = is_listed_alike and not any(is_recast(was, now) for _, was, now in self._changed)
        self._patches: dict[str, _SheetPatch] = {}
        self._progress: _ProgressPatch | None = None  # the latest, which most viewers share

    def progress_patch(self, old: Object, new: Object) -> list[Object]:
        latest = self._progress
        if latest is None or latest.old is not old or latest.new is not new:
            latest = self._progress = _ProgressPatch(old, new, patch_between(old, new))
        return latest.patch

    def sheets_patch(self, old: View, new: View) -> list[Object]:
        patch: list[Object] = []
        for id, was, now in self._changed:
            if was is None or now is None or was.side != now.side:
                patch += patch_between(_alone(old, was), _alone(new, now), "/combatants")
                continue
            if id not in self._patches:
                self._patches[id] = self._sheet_patch(was, now)
            patch += self._patches[id].whole if new.viewer.knows(now) else self._patches[id].public
        return patch

    def _sheet_patch(self, was: Combatant, now: Combatant) -> _SheetPatch:
        before, after = sheets_apart(self.old, was, self.new, now)
        whole = patch_between(before.whole, after.whole, f"/combatants/{now.id}")
        return _SheetPatch(whole, [change for change in whole if _word_in(str(change["path"])) in after.public_words])


def _hills(encounter: Encounter) -> list[Area]:
    return [area for area in encounter.field.areas if area.height]


@lru_cache(maxsize=4096)
def _word_in(path: str) -> str:
    _root, _combatants, _id, word, *_ = path.split("/")
    return word


def _alone(view: View, one: Combatant | None) -> Object:
    return {one.id: view.sheet_of(one)} if one else {}
