"""The enemies and friends whom one fighter reckons with, and how the two sides stand to each other."""

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache

from ..basics.budget import spend
from ..basics.values import Point
from ..geometry.plane import center_of
from ..riding.facing import in_front, is_ready
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .aims import Aims
from .foe import Foe, Friend
from .matchups import matchup
from .menaces import menaces, stakes
from .nearby import nearest
from .profiles import Profile, profile
from .sheets import game_of
from .style import Style

_KNOWN = 8  # the nearest so many of each side are reckoned with
_OF_A_TROOP = 4  # of which so many may be of one troop
PRIZED = 3  # what someone counts for on whom a goal turns
_IN_A_PRIZED_TROOP = 2
_PURSUED = 0.3  # what someone counts for who is running already
_OUTSHOOTS = 1.5  # times the other side's shots
_CLOSE_QUARTERS = 12  # meters
_HELPING = 15  # meters
_A_CROWD = 6  # friends
_FAR_OFF = 0.7  # how much less a menace is for each turn that it must move first
_BEHIND_THE_LINES = 1.3  # times the menace of an archer, who is apt to be left in peace
_DECISIVE = 4  # times the usual menace, which is more than anyone else's can be
_TOWARD = 60  # degrees


class Sides:
    def __init__(self, encounter: Encounter, actor: Combatant, style: Style, aims: Aims) -> None:
        self.encounter = encounter
        self.actor = actor
        self.style = style
        self.aims = aims
        self._game = game_of(encounter.ruleset, encounter.book)
        self.me = self.profile(actor)

        friends, enemies = self._reckoned_with()
        ours = [self.profile(one) for one in friends]
        theirs = [self.profile(one) for one in enemies]
        self.our_profiles = [self.me, *ours]
        self.own_worth, *worths = stakes(self.our_profiles, theirs)
        self.friends = list(map(Friend, friends, [one.at for one in friends], ours, worths))
        self.foes = list(map(self._foe, enemies, theirs, menaces(theirs, self.our_profiles)))  # the nearest first

    def profile(self, one: Combatant) -> Profile:
        spend(5 + len(one.modifiers))
        return profile(self._game, self.encounter, one)

    def _reckoned_with(self) -> tuple[list[Combatant], list[Combatant]]:
        """Its friends, and its enemies."""
        actor = self.actor
        friends = []
        enemies = []
        for one in self.encounter.combatants.values():
            if one.side == actor.side:
                if one is not actor and one.takes_turns:
                    friends.append(one)
            elif actor.opposes(one) and (one.takes_turns or (sleeps(one) and not actor.honorable)):  # [honor]
                enemies.append(one)
        known = _among_troops(actor, enemies) if self.encounter.troops else nearest(actor, enemies, _KNOWN)
        known += [one for one in enemies if one.id in self.aims.prized and one not in known]
        return nearest(actor, friends, _KNOWN), known

    def _foe(self, one: Combatant, their: Profile, menace: float) -> Foe:
        at = one.at
        distance = math.dist(self.actor.at, at)
        to_friends = [math.dist(friend.at, at) for friend in self.friends]
        apart = min([distance, *to_friends])
        hurried = self.style.hurried
        jousts = one.side in self.aims.jousting
        spared = self.actor.honorable and one.prone  # [honor]
        if one.id in self.aims.prized:  # who can decide the fight without a blow
            menace = _DECISIVE
        elif one.routed:  # whose prize allows for that already
            menace = 1
        elif one.troop in self.aims.prized:  # however harmless, it is what they have come for
            menace = max(menace, 1)
        elif their.is_archer:
            menace *= _BEHIND_THE_LINES
        elif apart > their.step:
            menace /= 1 + _FAR_OFF * (apart - their.step) / max(1, their.most)
        return Foe(
            one=one,
            at=at,
            profile=their,
            distance=distance,
            touching=self.me.radius + their.radius,
            to_friends=to_friends,
            apart=apart,
            ours={} if spared else matchup(self.me, their, self.actor.side in self.aims.jousting),
            theirs=matchup(their, self.me, jousts),
            jousts=jousts,
            prize=self._prize(one, their),
            menace=menace,
            is_set=is_ready(one),
            hurried=bool(hurried) and hurried.items() <= one.extra.items(),
        )

    def _prize(self, enemy: Combatant, their: Profile) -> float:
        """An escort minds those who are near its ward."""
        if enemy.id in self.aims.prized:
            return PRIZED
        if enemy.routed:
            return _PURSUED
        if enemy.troop in self.aims.prized:
            return _IN_A_PRIZED_TROOP
        for friend in self.friends if self.aims.prized else ():
            if friend.one.id in self.aims.prized:
                turns_off = math.dist(friend.at, enemy.at) / max(1, their.most)
                return 2 / (1 + turns_off / 2) ** 2
        return 1

    @cached_property
    def usual_might(self) -> float:
        """Among the enemy."""
        return sum([foe.profile.might for foe in self.foes]) / len(self.foes) or 1

    @cached_property
    def fire(self) -> int:
        """Whom waiting favors: 1 if our shots do much more than theirs, and -1 if theirs do."""
        ours = self.me.fire + sum([one.profile.fire for one in self.friends])
        theirs = sum([foe.profile.fire for foe in self.foes])
        if ours > _OUTSHOOTS * theirs:
            return 1
        return -1 if theirs > _OUTSHOOTS * ours else 0

    @cached_property
    def upper_hand(self) -> float:
        """Its side's strength, as a multiple of the enemy's. Strength is harm, times health."""
        theirs = _strength([foe.profile for foe in self.foes])
        return _strength(self.our_profiles) / theirs if theirs else math.inf

    @cached_property
    def heart(self) -> Point | None:
        """The middle of its friends."""
        return center_of([one.at for one in self.friends]) if self.friends else None

    @cached_property
    def apart(self) -> float:
        """The meters between the nearest two of the sides."""
        return min([foe.apart for foe in self.foes], default=math.inf)

    @property
    def is_joined(self) -> bool:
        """Whether any of the side is at close quarters."""
        return self.apart < _CLOSE_QUARTERS

    @cached_property
    def is_awaited(self) -> bool:
        """Whether an enemy is on its way here, so that there is no need to go to it."""
        return any(self._is_coming(foe) for foe in self.foes)

    def _is_coming(self, foe: Foe) -> bool:
        enemy = foe.one
        if foe.is_set or foe.profile.is_archer or not foe.theirs or enemy.routed or not enemy.alert:
            return False
        if enemy.rides:
            is_under_way = enemy.pace in ("trot", "gallop")
        else:
            is_under_way = foe.hurried if self.style.hurried else foe.distance > foe.profile.most
        return is_under_way and in_front(enemy, self.heart or self.actor.at, _TOWARD)

    def help_against(self, foe: Foe) -> float:
        """The friends who are near enough to fall on that enemy too, as a share of a crowd."""
        return len([distance for distance in foe.to_friends if distance < _HELPING]) / _A_CROWD

    def followers_on(self, foe: Foe) -> float:
        """About the chance that a friend attacks that enemy as well, before its next turn."""
        coming_up = _turns_after(self.actor.id, self.encounter.order or ())
        its_turn = coming_up.get(foe.one.troop or foe.one.id, math.inf)
        able = 0
        for friend, distance in zip(self.friends, foe.to_friends, strict=True):
            is_in_time = coming_up.get(friend.one.troop or friend.one.id, 0) < its_turn
            if is_in_time and (distance < _HELPING or friend.profile.is_archer):
                able += 1
        return able / (1 + able)


@lru_cache(maxsize=1024)
def _turns_after(actor: str, order: tuple[str, ...]) -> Mapping[str, int]:
    """[turn-order] How many turns after the actor's each one's is."""
    now = order.index(actor) if actor in order else 0
    return {id: (place - now) % len(order) for place, id in enumerate(order)}


def sleeps(one: Combatant) -> bool:
    return one.watch == "asleep" and one.fighting and (one.is_beast or not one.is_mount)


def _among_troops(actor: Combatant, enemies: list[Combatant]) -> list[Combatant]:
    """The nearest, but so that no troop hides the others from it. The routed count only if there is room."""
    by_nearness = sorted(nearest(actor, enemies, len(enemies)), key=lambda one: one.routed)
    units: dict[str, list[Combatant]] = {}
    for one in by_nearness:
        units.setdefault(one.troop or one.id, []).append(one)
    firsts = [members[0] for members in units.values()][:_KNOWN]
    others = [one for members in units.values() for one in members[1:_OF_A_TROOP] if not one.routed]
    chosen = firsts + nearest(actor, others, _OF_A_TROOP - 1)
    return nearest(actor, chosen, len(chosen))


def _strength(side: list[Profile]) -> float:
    return sum([one.might * one.whole for one in side]) * sum([one.left for one in side])
