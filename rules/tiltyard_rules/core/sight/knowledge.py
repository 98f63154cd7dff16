"""[hidden, unseen] The encounter as a viewer knows it: as it would be on a field without those whom it cannot see."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..state.combatant import Combatant
from ..state.encounter import Encounter, Progress
from ..state.goals import Claim, Goal
from ..state.sightings import Exposure, LastSeen, Sightings
from ..state.verdict import contenders, decision, goals_in_force, goals_met, sides_beaten
from .viewers import Viewer


def seen_by(encounter: Encounter, viewer: Viewer) -> Encounter:
    """The encounter itself, if nothing in it is kept from the viewer. Otherwise it shares every sheet that it can."""
    return Sight(encounter).seen_by(viewer)


class Sight:
    """`seen_by` for many viewers of one encounter. Those who miss the same combatants get the same object."""

    def __init__(self, encounter: Encounter, secrets: "_Secrets | None" = None) -> None:
        self._encounter = encounter
        self._secrets = secrets or _Secrets(encounter)
        self._known: dict[Viewer | frozenset[str], Encounter] = {}  # without fog, by who is missed
        field = encounter.field
        self.keeps_nothing = self._secrets.are_none and not field.foggy and field.disguised is field

    def after(self, encounter: Encounter, changed: Iterable[str]) -> "Sight":
        """For a later state, in which only these sheets differ. It need not then look at the others again."""
        return Sight(encounter, self._secrets if self._secrets.hold_for(encounter, changed) else None)

    @property
    def naming_others(self) -> Collection[str]:
        """The ids of the sheets that can look different while they stay the same, since they name someone."""
        return self._secrets.naming_others

    def seen_by(self, viewer: Viewer) -> Encounter:
        if self.keeps_nothing:
            return self._encounter
        outline = self._secrets.outline(viewer)
        in_fog = self._encounter.field.foggy and not (viewer.gm or viewer.through_fog)
        key = viewer if viewer.gm or in_fog else outline.unseen
        if key not in self._known:
            known = _cut_to(self._encounter, outline)
            if outline.unseen:
                known = _as_it_looks(known, outline.unseen)
            if in_fog:
                known = _through_fog(known, viewer)
            self._known[key] = known if viewer.gm else self._without_secrets(known)
        return self._known[key]

    def _without_secrets(self, known: Encounter) -> Encounter:
        if self.naming_others:
            known = known.with_(*_naming_no_strangers(known, self.naming_others))
        field = known.field.disguised
        return known if field is known.field else replace(known, field=field)


def within_sight(encounter: Encounter, actor: Combatant) -> Encounter:
    """[unseen] Without those whom fog keeps from the actor's side, whoever it is that plans its turn."""
    return _through_fog(encounter, Viewer.of(actor)) if actor.side in encounter.sightings.seen else encounter


def _through_fog(whole: Encounter, viewer: Viewer) -> Encounter:
    """Those out of sight still count toward who has won, for it is no secret that there is an enemy."""
    in_view = {side: whole.sightings.in_view.get(side, frozenset()) for side in viewer.sides | viewer.following}

    def is_seen(one: Combatant) -> bool:
        return viewer.shares_in([side for side, ids in in_view.items() if side == one.side or one.id in ids])

    unseen = frozenset([id for id, one in whole.combatants.items() if not is_seen(one)])
    known = _cut_to(whole, _outline_without(whole, unseen))
    if unseen:
        known = known.at(_progress_without(known, unseen))
    return known.having_seen(_sightings_known(known, viewer))


def _sightings_known(known: Encounter, viewer: Viewer) -> Sightings:
    """Nothing of what other sides see, which would tell where they are."""
    whole = known.sightings
    sides = sorted(filter(None, viewer.sides | viewer.following))
    present = known.combatants

    def remembered(side: str) -> Mapping[str, LastSeen]:
        return {
            id: last
            for id, last in whole.last_seen.get(side, {}).items()
            if id not in present and all(whole.last_seen.get(other, {}).get(id) == last for other in viewer.following)
        }

    return Sightings(
        seen={side: tuple([id for id in whole.seen.get(side, ()) if id in present]) for side in sides},
        exposed=tuple([one for one in whole.exposed if one.id in present and _is_party_to(viewer, one, present)]),
        last_seen={side: remembered(side) for side in sides},
        explored={side: whole.explored[side] for side in sides if side in whole.explored},
        trodden={side: whole.trodden[side] for side in sides if side in whole.trodden},
    )


def _is_party_to(viewer: Viewer, exposure: Exposure, present: Mapping[str, Combatant]) -> bool:
    return exposure.to in viewer.sides or viewer.knows(present[exposure.id])


class _Outline(Struct, frozen=True):
    """Whom a viewer misses, and what is left of the order and the goals without them."""

    unseen: frozenset[str]
    order: tuple[str, ...] | None
    goals: tuple[Goal, ...]


class _Secrets:
    """All that takes a look at every sheet. Most steps of a fight leave it as it is."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._words = encounter.ruleset.almanac.naming_words
        everyone = encounter.combatants.values()
        self._hidden = [one for one in everyone if one.hidden]
        self.naming_others = [one.id for word in self._words for one in everyone if one.extra.get(word)]
        self._outlines: dict[Viewer, _Outline] = {}
        goals_all_stand = not encounter.goals or goals_in_force(encounter) == encounter.goals
        self.are_none = goals_all_stand and not self._hidden and not self.naming_others

    def hold_for(self, later: Encounter, changed: Iterable[str]) -> bool:
        earlier = self._encounter
        if later.order is not earlier.order or later.goals is not earlier.goals:
            return False
        for id in changed:
            was = earlier.combatants.get(id)
            now = later.combatants.get(id)
            if was is None or now is None or (was.hidden, was.side, was.troop) != (now.hidden, now.side, now.troop):
                return False
            for word in self._words:
                if was.extra.get(word) != now.extra.get(word):
                    return False
        return True

    def outline(self, viewer: Viewer) -> _Outline:
        if viewer not in self._outlines:
            unseen = frozenset([one.id for one in self._hidden if viewer.misses(one)])
            self._outlines[viewer] = _outline_without(self._encounter, unseen)
        return self._outlines[viewer]


def _outline_without(whole: Encounter, unseen: frozenset[str]) -> _Outline:
    order = _but(whole.order, unseen) if whole.order and unseen else whole.order
    goals = goals_in_force(_cut_to(whole, _Outline(unseen, order, whole.goals))) if whole.goals else ()
    return _Outline(unseen, order, goals)


def with_unseen_names(whole: Encounter, known: Encounter, edited: Combatant) -> Combatant:
    """A sheet that was edited as someone knows it. It still names whoever it named without their knowing."""
    was = whole[edited.id]
    if known[edited.id] is was:
        return edited
    blank = [word for word in whole.ruleset.almanac.naming_words if known[edited.id].extra.get(word) is None]
    return edited.noting(**{word: was.extra[word] for word in blank if edited.extra.get(word, "") is None})


def _cut_to(encounter: Encounter, outline: _Outline) -> Encounter:
    if not outline.unseen and outline.goals == encounter.goals:
        return encounter
    combatants = dict(encounter.combatants)
    for id in outline.unseen:
        del combatants[id]
    return replace(encounter, combatants=combatants, order=outline.order, goals=outline.goals).without_empty_troops()


def _naming_no_strangers(known: Encounter, ids: Iterable[str]) -> Iterator[Combatant]:
    """Of these sheets, those that name someone who is not there, without the name. The removed are as the unseen."""
    for one in filter(None, map(known.combatants.get, ids)):
        named = {word: one.extra.get(word) for word in known.ruleset.almanac.naming_words}
        if strangers := [word for word, id in named.items() if id and id not in known.combatants]:
            yield one.noting(**dict.fromkeys(strangers))


def _as_it_looks(known: Encounter, unseen: Collection[str]) -> Encounter:
    """With the progress that the fight would have made without them."""
    truth = known.progress
    if (
        truth.actor in unseen
        or truth.actor in known.troops
        or truth.acted
        or truth.mounted
        or truth.claims
        or truth.failed
    ):
        known = known.at(_progress_without(known, unseen))
    return known if truth.plainly_undecided or known.tournament else _judged_as_it_looks(known)


def _progress_without(known: Encounter, unseen: Collection[str]) -> Progress:
    progress = known.progress
    standing = [one for one in progress.claims if one.goal in known.goals and one.stands(known.combatants)]
    actor = progress.actor
    if actor in unseen or (actor and actor in known.troops and not known[actor].takes_turns):  # [troop]
        actor = None
    return replace(
        progress,
        actor=actor,
        acted=progress.acted and _but(progress.acted, unseen),
        claims=tuple(Claim(one.goal, one.moment, by=_but(one.by, unseen)) for one in standing),
        mounted=_but(progress.mounted, unseen),
        failed=tuple(goal for goal in progress.failed if goal in known.goals),
    )


def _judged_as_it_looks(known: Encounter) -> Encounter:
    """A side that was in the open when last judged still counts, so that no maneuver is decided before it ends."""
    sides = {*(known.progress.sides or ()), *(one.side for one in contenders(known))}
    decided, victor = decision(sides - sides_beaten(known), goals_met(known))
    return known.at(replace(known.progress, decided=decided, victor=victor))


def _but(ids: tuple[str, ...], unseen: Collection[str]) -> tuple[str, ...]:
    return tuple([id for id in ids if id not in unseen])
