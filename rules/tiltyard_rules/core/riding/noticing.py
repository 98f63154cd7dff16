"""[notice, noise, watch] Who may become alert during a turn, and where."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..basics.values import Point
from ..engine.combat import Combat, rule
from ..geometry.plane import SLACK, snapped
from ..sight.alarms import is_a_threat, now_alert
from ..sight.passages import Passage
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.dice import Figure, Roll
from ..state.encounter import Encounter
from ..state.sightings import Step
from .attack import Attack


class Notice(NamedTuple):
    by: str
    at: Point  # where the mover then is
    cause: Literal["sight", "noise", "attack"]
    rolls: bool  # whether the watcher rolls for it
    certain: bool  # whether the watcher is alert whatever it rolls
    unseen: bool = False  # by the mover's side, which is then not kept waiting for the roll
    in_burst: bool = False  # which wakes those whom it reaches itself, each as it is done with them


def noise_of(book: Book, pace: str) -> float:
    """How far a path at this pace is heard."""
    rules = book.sight
    usual = {"standing": 0, "walk": rules.step_noise, "trot": rules.trot_noise, "gallop": rules.gallop_noise}
    return usual.get(pace, rules.run_noise)


def is_loud(attack: Attack) -> bool:
    return attack.manner not in ("shot", "spell")


class Watch:
    """Those who are not alert, as a turn is planned. It is asked about each part of the turn in order."""

    def __init__(self, encounter: Encounter, mover: Combatant) -> None:
        self._encounter = encounter
        self._mover = mover
        self._rules = encounter.book.sight
        self._unwary = {one.id: one for one in encounter.combatants.values() if not one.alert and one.fighting}
        self._rolled: set[str] = set()

    def along(self, steps: Sequence[Step], noise: float) -> tuple[Notice, ...]:
        passage = Passage(self._encounter, self._mover, steps)
        found = [notice for one in self._enemies() if (notice := self._of_the_mover(one, passage, noise))]
        found += self._by_the_mover(passage)
        return self._noted([notice for _, notice in sorted(found)])

    def after(self, attack: Attack, at: Point) -> tuple[Notice, ...]:
        """A blow by the mover or on it, while the mover is `at` some place."""
        struck = [id for id in _wronged(self._encounter, attack, attack.targets) if id in self._unwary]
        found = [Notice(id, at, "attack", rolls=False, certain=True, in_burst=bool(attack.burst)) for id in struck]
        if is_loud(attack) and not attack.held:
            near = [one for one in self._enemies() if math.dist(one.at, at) <= self._rules.blow_noise + SLACK]
            found += [self._roll(one, at, "noise") for one in near if one.id not in (*self._rolled, *struck)]
        return self._noted(found)

    def _enemies(self) -> list[Combatant]:
        return [one for one in self._unwary.values() if one.side and one.opposes(self._mover) and not one.rider]

    def _noted(self, notices: Sequence[Notice]) -> tuple[Notice, ...]:
        for notice in notices:
            self._rolled.add(notice.by)
            if notice.certain:
                del self._unwary[notice.by]
        return tuple(notices)

    def _roll(self, watcher: Combatant, at: Point, cause: Literal["sight", "noise"]) -> Notice:
        unseen = not self._encounter.sees(self._mover, watcher)
        return Notice(watcher.id, snapped(at), cause, rolls=True, certain=False, unseen=unseen)

    def _of_the_mover(self, watcher: Combatant, passage: Passage, noise: float) -> tuple[int, Notice] | None:
        """With the step at which it comes."""
        steps = passage.steps
        never = len(steps)

        def first_seen(among: Iterable[int]) -> int:
            return never if self._mover.hidden else next(passage.seen_by(watcher, among), never)

        plain = first_seen(step for step in passage.within(watcher, self._rules.plain_sight) if step in passage.lit)
        if watcher.id not in self._rolled:
            heard = min(passage.within(watcher, noise), default=never) if noise else never
            seen = first_seen(range(min(heard, plain)))
            first = min(seen, heard)
            if first < plain:
                notice = self._roll(watcher, steps[first].at, "sight" if first == seen else "noise")
                return first, notice._replace(certain=plain < never)
        if plain < never:
            return plain, Notice(watcher.id, snapped(steps[plain].at), "sight", rolls=False, certain=True)
        return None

    def _by_the_mover(self, passage: Passage) -> Iterator[tuple[int, Notice]]:
        """A patrol that walks into plain sight of an enemy."""
        mover = self._mover
        if mover.id not in self._unwary:
            return
        farthest = self._rules.plain_sight
        threats = [one for one in self._encounter.combatants.values() if is_a_threat(mover, one)]
        sightings = [
            step
            for other in threats
            if (near := passage.within(other, farthest))
            for step in passage.seeing(other, mover)
            if step in near and passage.lights(other, step)
        ]
        if sightings:
            first = min(sightings)
            yield first, Notice(mover.id, snapped(passage.steps[first].at), "sight", rolls=False, certain=True)


def _wronged(scene: Encounter | Combat, attack: Attack, targets: Iterable[str]) -> list[str]:
    """Those of its targets to whom it is no kindness, with all who share their bodies."""
    attacker = scene[attack.by]
    wronged = [scene[id] for id in targets if attack.manner != "spell" or attacker.opposes(scene[id])]
    return list(dict.fromkeys(id for one in wronged for id in one.body.seats))


def rouse_the_wronged(fight: Combat, attack: Attack, targets: Iterable[str]) -> None:
    """[watch] Once a burst is done with these."""
    for id in _wronged(fight, attack, targets):
        if not fight[id].alert and fight[id].fighting:
            _rouse(fight, fight[id], "noticed")


@rule
def take_notice(fight: Combat, notice: Notice) -> None:
    watcher = fight[notice.by]
    if notice.in_burst or watcher.alert or not watcher.fighting:
        return
    if notice.rolls and _takes_its_roll(fight, watcher) and _succeeds(fight, watcher, notice.unseen):
        _rouse(fight, watcher, "noticed")
        comrades = fight.members(watcher.troop) if watcher.troop else []
        for comrade in comrades:
            if not comrade.alert and comrade.fighting:
                _rouse(fight, comrade, "alarmed")
    elif notice.certain:
        _rouse(fight, watcher, "noticed")


def _takes_its_roll(fight: Combat, watcher: Combatant) -> bool:
    """Each has one in a turn, however many ride in it, and a troop has one for all its members."""
    memo = f"notice by {watcher.troop or watcher.id}"
    if fight.recall(memo):
        return False
    fight.remember(memo, True)
    return True


def _rouse(fight: Combat, watcher: Combatant, how: str) -> None:
    fight.tally("alerted", watcher.id)
    fight.note("alert", now_alert(watcher), watcher)
    fight.change(watcher, watch="alert", roused=how)


def _succeeds(fight: Combat, watcher: Combatant, unseen: bool) -> bool:
    return fight.roll(replace(notice_roll(fight, watcher), unprompted=unseen)) > 0


def notice_roll(scene: Encounter | Combat, watcher: Combatant) -> Roll:
    rules = scene.book.sight
    usual = rules.sleeper_difficulty if watcher.watch == "asleep" else rules.notice_difficulty
    return scene.ruleset.notice_roll(scene.book, watcher, Figure.of(usual, watcher.watch, "notice"))
