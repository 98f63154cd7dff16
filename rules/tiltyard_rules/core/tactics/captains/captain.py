"""The fight as a troop's captain sees it on one turn. The encounter is already as its side knows it."""

import math
from functools import cached_property

from ...basics.values import Scalar
from ...state.combatant import Combatant
from ...state.encounter import Encounter
from ...state.troop import in_the_ranks
from ...troops.front import Pacesetter
from ..matchups import USELESS, Blow, Matchup, matchup
from ..nerves import Nerves
from ..outlook import Outlook
from ..posts import Post, post_of
from ..sides import sleeps
from ..style import Style
from .units import Unit, units_near

_KNOWN = 8  # the nearest so many units of each side are reckoned with
_RESTLESS = 10  # rounds that double its urgency
_LEAST_PRIZE = 0.5  # what one of the enemy counts for, against one of its own
_MOST_PRIZE = 2
_PRIZED = 1.5  # times that, if a goal turns on them
_PURSUED = 0.25  # and if they are running already


class Captain:
    def __init__(self, known: Encounter, banner: Combatant, setter: Pacesetter, style: Style) -> None:
        self.known = known
        self.banner = banner
        self.troop = known.troops[banner.id]
        self.setter = setter
        self.front = Outlook(setter.encounter, setter.mover.but(task=banner.task), style)  # as if it were one fighter
        self.ways = self.front.ways
        self.task = self.front.task
        self.nerves = Nerves(known)
        self.us = Unit(known, in_the_ranks(known.members(banner.id)))
        fighters = [one for one in known.combatants.values() if one.takes_turns and one.troop != banner.id]
        enemies = [one for one in fighters if banner.opposes(one) and banner.alert]
        if banner.alert and not banner.honorable:  # [honor]
            enemies += [one for one in known.combatants.values() if sleeps(one) and banner.opposes(one)]
        self.enemies = units_near(known, banner.at, enemies, _KNOWN)
        self._friends = [one for one in fighters if one.side == banner.side and not one.routed]

    @cached_property
    def post(self) -> Post | None:
        return post_of(self.known, self.banner, self.front.me, self.front.foes, self.front.aims)

    @cached_property
    def friends(self) -> list[Unit]:
        return units_near(self.known, self.banner.at, self._friends, _KNOWN)

    @cached_property
    def urgency(self) -> float:
        """What coming to blows is multiplied by. It grows, so that two careful troops do not wait for ever."""
        aims = self.front.aims
        usual = 1 if aims.to_hold is not None else 1 + (self.known.progress.round - 1) / _RESTLESS
        is_a_race = any(goal.kind in ("hold", "reach") for goal in aims.theirs)
        return max(usual, aims.urgency + aims.daring) if is_a_race else usual

    @cached_property
    def shoots(self) -> bool:
        """Whether it means to fight from afar."""
        return bool(self.us.profile.fire) and (self.us.profile.is_archer or self.task.kind == "harry")

    @cached_property
    def targets(self) -> list[Unit]:
        """[tasks] One that has been told whom to charge minds no other."""
        named = [one for one in self.enemies if self.task.who in (one.id, *(member.id for member in one.members))]
        return named or self.enemies

    @cached_property
    def deployed(self) -> dict[str, Scalar]:
        """The fields of an order that bring it out of a shape in which it cannot attack."""
        return {"formation": "line"} if self.troop.formation in ("ring", "column") else {}

    def ours(self, enemy: Unit) -> Matchup:
        """[honor] What one of ours can do to one of theirs."""
        if self.us.typical.honorable and all(one.prone for one in enemy.members):
            return {}
        ours = matchup(self.us.profile, enemy.profile, False)
        arm = self.us.profile.guard
        if "blow" in ours or arm is None:
            return ours
        forlorn = Blow(arm, at_mount=False, worth=USELESS, stops=0, backlash=0)  # which so many may yet land
        return {**ours, "blow": forlorn}

    def theirs(self, enemy: Unit) -> Matchup:
        if enemy.routed or not enemy.typical.takes_turns:
            return {}
        return matchup(enemy.profile, self.us.profile, False)

    def touching(self, enemy: Unit) -> float:
        """From center to center."""
        return self.us.profile.radius + enemy.profile.radius

    def prize(self, enemy: Unit) -> float:
        """What harm to one of them counts for. Strength is harm, times health."""
        ours = self.us.profile.might * self.us.profile.whole
        theirs = enemy.profile.might * enemy.profile.whole
        prize = min(_MOST_PRIZE, max(_LEAST_PRIZE, math.sqrt(theirs / (ours or 1))))
        if enemy.routed:
            return _PURSUED * prize
        return _PRIZED * prize if enemy.id in self.front.aims.prized else prize

    @cached_property
    def attention(self) -> dict[str, float]:
        """By enemy: about the chance that it goes for this troop, and not for a friend who is nearer."""

        def share(enemy: Unit) -> float:
            at = enemy.nearest_to(self.banner.at).at
            distance = self.us.distance(at)
            nearer = sum([one.count for one in self.friends if one.distance(at) < distance])
            return self.us.count / (self.us.count + nearer)

        return {enemy.id: share(enemy) for enemy in self.enemies}

    def fire_on(self, enemy: Unit) -> float:
        """The harm that its friends' shots could do to an enemy in a round."""
        archers = [one for one in self.friends if one.profile.is_archer]
        shots = [(one.count, matchup(one.profile, enemy.profile, False).get("shot")) for one in archers]
        return sum([count * shot.worth for count, shot in shots if shot])
