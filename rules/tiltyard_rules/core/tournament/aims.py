"""[aim, score] What each aim does to the rolls of a pass, and what a pass does to its bout."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from attrs import frozen

from ..basics.text import counted
from ..engine.combat import Combat
from ..riding.attack import Attack
from ..state.catalog import Book
from ..state.combatant import Combatant, Effect
from ..state.tournament import Aim


@frozen(cache_hash=True)
class Blow:
    """One rider's half of a pass."""

    attack: Attack
    aiming: tuple[Effect, ...]  # on the roll to hit
    sitting: tuple[Effect, ...]  # on the target's roll to stay in the saddle


class PassResult(NamedTuple):
    """Of one pass. Each pair is in the order of the riders."""

    hits: tuple[bool, bool]
    falls: tuple[bool, bool]
    outs: tuple[bool, bool]

    def turned(self) -> "PassResult":
        """As the second rider has it."""
        return PassResult(self.hits[::-1], self.falls[::-1], self.outs[::-1])

    def decides(self, lead: int, is_last: bool) -> bool | None:
        """Whether the first rider has won the bout, given its `lead` after this pass. None: they ride again."""
        for first_lost, second_lost in (self.outs, self.falls):
            if first_lost != second_lost:
                return second_lost
        if lead and (is_last or all(self.outs)):
            return lead > 0
        return None


def blow_of(fight: Combat, attack: Attack, aim: Aim, other_aim: Aim) -> Blow:
    rules = fight.book.tournament
    tilting = fight.ruleset.tilting
    aiming = []
    sitting = []
    if aim == "helm":
        aiming.append(tilting.hindrance("aimed at the helm", "attack", rules.helm_attack))
        sitting.append(tilting.hindrance("struck on the helm", tilting.seat_roll, rules.helm_seat))
    if aim == "brace":
        aiming.append(tilting.hindrance("braced", "attack", rules.brace_attack))
    if other_aim == "brace":
        firmer = rules.brace_helm_seat if aim == "helm" else rules.brace_seat
        sitting.append(tilting.hindrance("braced", tilting.seat_roll, -firmer))
    return Blow(attack, tuple(aiming), tuple(sitting))


@contextmanager
def modified_by(fight: Combat, one: Combatant, effects: tuple[Effect, ...]) -> Iterator[None]:
    """Inside, it has these among the modifiers on its sheet."""
    own = one.modifiers
    fight.change(one, modifiers=(*own, *effects))
    yield
    fight.change(one, modifiers=own)


def points_for(book: Book, aim: Aim, hit: bool) -> int:
    rules = book.tournament
    if not hit:
        return 0
    return rules.helm_score if aim == "helm" else rules.hit_score


def gain(book: Book, aims: tuple[Aim, Aim], outcome: PassResult) -> int:
    """What a pass adds to the first rider's lead."""
    return points_for(book, aims[0], outcome.hits[0]) - points_for(book, aims[1], outcome.hits[1])


def about(book: Book, aim: Aim) -> str:
    what = {
        "shield": "The surest blow.",
        "helm": "Hard to land, and hard to sit.",
        "brace": "Less sure, from a firm seat.",
    }[aim]
    return f"{what} {counted(points_for(book, aim, hit=True), 'point', 'points')}."


def told(rider: Combatant, aim: Aim) -> str:
    return f"{rider.name} braces." if aim == "brace" else f"{rider.name} aims at the {aim}."
