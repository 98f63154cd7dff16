"""The fight as one fighter sees it on one turn. The encounter is already as its side knows it."""

import math
from functools import cached_property

from ..basics.budget import spend
from ..basics.values import Point
from ..riding.climbing import Incline
from ..riding.facing import Arc, is_ready
from ..sight.lookout import Lookout
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.tasks import Task
from .aims import Aims
from .foe import Foe
from .matchups import Blow, danger, matchup
from .nearby import nearest
from .nerves import Nerves
from .posts import Post, post_of
from .profiles import Profile, edge, edge_on_the_hurried, profile
from .sheets import game_of
from .shelters import shelters
from .stealth import Stealth
from .style import Style
from .threats import Threats
from .trials import Setting
from .ways import Ways

_KNOWN = 6  # the nearest so many of each side are reckoned with
_OF_A_TROOP = 4  # of which so many may be of one troop
_PRIZED = 3  # what someone counts for on whom a goal turns
_IN_A_PRIZED_TROOP = 2
_PURSUED = 0.3  # what someone counts for who is running already
_OUTSHOOTS = 1.5  # times the other side's shots
_NEAR = 1.5  # turns of an enemy's movement
_CLOSE_QUARTERS = 12  # meters
_HELPING = 15  # meters
_FEEBLE = 0.1  # the worth of an attack
_WORST_ODDS = 3  # to one, that are reckoned with
_BIDING = 4  # times the stake, for one who can choose its moment
_GOOD_WHILE = 45  # rounds
_LYING_LOW = 8  # rounds
_WARY = 3  # the power of the odds against it by which its urgency is divided
_FAR_OFF = 0.2  # how much less a menace is for each turn that it must move first
_ATTACK = Task()


def sleeps(one: Combatant) -> bool:
    return one.watch == "asleep" and one.fighting and (one.is_beast or not one.is_mount)


def _reckoned_with(actor: Combatant, enemies: list[Combatant]) -> list[Combatant]:
    """The nearest, but so that no troop hides the others from it. The routed count only if there is room."""
    by_nearness = sorted(nearest(actor, enemies, len(enemies)), key=lambda one: one.routed)
    units: dict[str, list[Combatant]] = {}
    for one in by_nearness:
        units.setdefault(one.troop or one.id, []).append(one)
    firsts = [members[0] for members in units.values()][:_KNOWN]
    others = [one for members in units.values() for one in members[1:_OF_A_TROOP] if not one.routed]
    chosen = firsts + nearest(actor, others, _OF_A_TROOP - 1)
    return nearest(actor, chosen, len(chosen))


class Outlook:
    def __init__(self, encounter: Encounter, actor: Combatant, style: Style) -> None:
        spend(40 + len(encounter.combatants))
        self.encounter = encounter
        self.actor = actor
        self.style = style
        self.task = actor.task or _ATTACK
        self.aims = Aims(encounter, actor)
        self._game = game_of(encounter.ruleset, encounter.book)
        self.me = self.profile(actor)

        everyone = encounter.combatants.values()
        fighters = [one for one in everyone if one.takes_turns and one is not actor]
        enemies = [one for one in fighters if actor.opposes(one)]
        if not actor.honorable:  # [honor]
            enemies += [one for one in everyone if sleeps(one) and actor.opposes(one)]
        self.friends = nearest(actor, [one for one in fighters if one.side == actor.side], _KNOWN)
        known = _reckoned_with(actor, enemies) if encounter.troops else nearest(actor, enemies, _KNOWN)
        known += [one for one in enemies if one.id in self.aims.prized and one not in known]
        self.foes = [self._foe(one) for one in known]  # the nearest first
        self._outnumbered = self._odds()
        self._bides = self._can_bide()
        self.stake = self._stake()
        self.urgency = self._urgency()
        self.ways = Ways(encounter, actor, self.me)
        self.post: Post | None = post_of(encounter, actor, self.me, self.foes, self.aims)

    def profile(self, one: Combatant) -> Profile:
        spend(5 + len(one.modifiers))
        return profile(self._game, self.encounter, one)

    def _odds(self) -> float:
        """Against it, as a reason to hang back. Under arrows there is none."""
        if any(foe.profile.is_archer for foe in self.foes):
            return 1
        return min(_WORST_ODDS, max(1, len(self.foes) / (1 + len(self.friends))))

    def _can_bide(self) -> bool:
        """A lone rider among foot can, since no one suffers while it waits for a better moment."""
        if not self.actor.rides or self.friends:
            return False
        is_pressed = len(self.foes) > 1 or self.me.left < self.me.whole
        return is_pressed and not any(foe.one.rides or foe.profile.fire for foe in self.foes)

    @cached_property
    def is_careful(self) -> bool:
        """Most do better to be bold, since a blow that they dodge falls on a friend. Foot among riders do not."""
        if self._bides or self.actor.id in self.aims.prized:
            return True
        return not self.actor.rides and all(foe.one.rides and not foe.profile.is_archer for foe in self.foes)

    def _stake(self) -> float:
        """What harm to the actor counts for. One against three cannot afford to trade blow for blow."""
        if self.actor.id in self.aims.prized:
            return _PRIZED
        return _BIDING * self._outnumbered if self._bides else self._outnumbered

    def _urgency(self) -> float:
        """What coming to blows is multiplied by. For a good while, it leaves the daring to the greater number."""
        if self.aims.theirs or self.encounter.progress.round > _GOOD_WHILE:
            return self.aims.urgency
        return 1 + (self.aims.urgency - 1) / self._outnumbered**_WARY

    def _foe(self, one: Combatant) -> Foe:
        their = self.profile(one)
        hurried = self.style.hurried
        spared = self.actor.honorable and one.prone  # [honor]
        return Foe(
            one=one,
            profile=their,
            distance=math.dist(self.actor.at, one.at),
            touching=self.me.radius + their.radius,
            ours={} if spared else matchup(self.me, their, self.actor.side in self.aims.jousting),
            theirs=matchup(their, self.me, one.side in self.aims.jousting),
            prize=self._prize(one, their),
            is_set=is_ready(one),
            hurried=bool(hurried) and hurried.items() <= one.extra.items(),
        )

    def _prize(self, enemy: Combatant, their: Profile) -> float:
        """An escort minds those who are near its ward."""
        if enemy.id in self.aims.prized:
            return _PRIZED
        if enemy.routed:
            return _PURSUED
        if enemy.troop in self.aims.prized:
            return _IN_A_PRIZED_TROOP
        for friend in self.friends if self.aims.prized else ():
            if friend.id in self.aims.prized:
                turns_off = math.dist(friend.at, enemy.at) / max(1, their.most)
                return 2 / (1 + turns_off / 2) ** 2
        return 1

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.encounter, self.actor, self.me, self.foes, self.friends)

    @cached_property
    def nerves(self) -> Nerves:
        return Nerves(self.encounter)

    @cached_property
    def is_undiscovered(self) -> bool:
        """[watch] Whether the enemy seems to suspect nothing, to go by those in sight, be they fallen."""
        enemies = [one for one in self.encounter.combatants.values() if not one.alert and self.actor.opposes(one)]
        return bool(enemies) and not any(foe.one.alert for foe in self.foes)

    @cached_property
    def stealth(self) -> Stealth | None:
        """None unless there is someone to creep up on, and it is free to."""
        mark = next((foe for foe in self.foes if foe.ours), None)
        if mark is None or mark.one.alert or not self.is_undiscovered:
            return None
        if self.stands_fast or not self.me.most or (self.task.kind == "harry" and not self.shoots):
            return None
        return Stealth(self.encounter, self.actor, self.me, self.ways, mark, self.shoots)

    @cached_property
    def notice_put_up_with(self) -> float:
        """The chance of being noticed that it must run to get on. At first, it leaves the work to its archers."""
        is_early = self.encounter.progress.round < _LYING_LOW
        lies_low = is_early and not self.shoots and any(self.profile(one).is_archer for one in self.friends)
        return 0 if self.stealth is None or lies_low else self.stealth.unavoidable

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout(self.encounter)

    @cached_property
    def _is_unseen(self) -> bool:
        """[surprise] Where it stands, by all the enemies whom it sees."""
        if not self.encounter.field.foggy:
            return False
        exposes = self.encounter.sightings.exposes
        return not any(
            exposes(self.actor.id, foe.one.side) or self._lookout.sees(foe.one, self.actor) for foe in self.foes
        )

    def _is_unlit(self, one: Combatant) -> bool:
        return self.encounter.field.light == "night" and not self._lookout.is_lit(one.at, one.altitude)

    @cached_property
    def shoots(self) -> bool:
        """Whether it means to fight from afar."""
        can_shoot = any("shot" in foe.ours for foe in self.foes)
        return can_shoot and (self.me.is_archer or self.task.kind == "harry")

    @cached_property
    def usual_might(self) -> float:
        """Among the enemy."""
        return sum([foe.profile.might for foe in self.foes]) / len(self.foes) or 1

    @cached_property
    def _dangers(self) -> dict[str, float]:
        """What each enemy could do to this side as it is, where the usual enemy is 1."""
        ours = [self.me, *map(self.profile, self.friends)]
        dangers = {foe.one.id: sum([danger(foe.profile, one) for one in ours]) for foe in self.foes}
        usual = sum(dangers.values()) / len(dangers)
        return {id: amount / usual if usual else 1 for id, amount in dangers.items()}

    def menace(self, foe: Foe) -> float:
        """By how much it is more dangerous than the usual enemy, from -1 to 1. One who is far off is less so."""
        if foe.one.id in self.aims.prized:  # who can decide the fight without a blow
            return 1
        their = foe.profile
        turns_off = 0 if their.is_archer else max(0, foe.distance - their.step) / max(1, their.most)
        return min(2, self._dangers[foe.one.id] / (1 + _FAR_OFF * turns_off)) - 1

    @cached_property
    def fire(self) -> int:
        """Whom waiting favors: 1 if our shots do much more than theirs, and -1 if theirs do."""
        ours = self.me.fire + sum([self.profile(one).fire for one in self.friends])
        theirs = sum([foe.profile.fire for foe in self.foes])
        if ours > _OUTSHOOTS * theirs:
            return 1
        return -1 if theirs > _OUTSHOOTS * ours else 0

    @cached_property
    def keenness(self) -> float:
        """What its own blows are multiplied by. One who can do little harm would otherwise only keep safe."""
        best = max([blow.worth for foe in self.foes for blow in foe.ours.values()], default=_FEEBLE)
        return max(1, _FEEBLE / best)

    @cached_property
    def heart(self) -> Point | None:
        """The middle of its friends."""
        if not self.friends:
            return None
        xs, ys = zip(*[one.body.at for one in self.friends], strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    @cached_property
    def is_joined(self) -> bool:
        """Whether any of the side is at close quarters."""
        ours = [one.body.at for one in (self.actor, *self.friends)]
        return any(math.dist(at, foe.one.body.at) < _CLOSE_QUARTERS for foe in self.foes for at in ours)

    def help_against(self, foe: Foe) -> float:
        """The share of its friends who are near enough to fall on that enemy too."""
        at = foe.one.body.at
        return len([one for one in self.friends if math.dist(one.body.at, at) < _HELPING]) / _KNOWN

    @cached_property
    def stands_fast(self) -> bool:
        """Whether it has no call to go to the enemy. On foot, it does better to wait for a runner than to chase one."""
        if self.post or self.actor.rides:
            return self.post is not None
        outrun = any(
            self.aims.is_bound(foe.one) and foe.profile.most > self.me.most for foe in self.foes if foe.one.rides
        )
        return outrun or self.aims.to_hold is not None

    @cached_property
    def is_outshot(self) -> bool:
        """Whether it is shot at, its side has no answer, and no enemy is near enough to be a worse worry."""
        if self.shoots or not self.threats.shots_at(self.actor.at):
            return False
        in_melee = (threats[0].foe for threats in self.threats.melee)
        return not any(foe.distance < _NEAR * foe.profile.most for foe in in_melee) and self.fire < 0

    @cached_property
    def shelters(self) -> list[Point]:
        """The nearest first."""
        places = shelters(self.encounter, self.actor, self.threats.shots[0].foe.one) if self.threats.shots else []
        return [place for place in places if not (self.post and self.post.beyond(place))]

    @cached_property
    def seeks_shelter(self) -> bool:
        """Those who are coming to blows do not stop for it."""
        return not self.actor.rides and (self.shoots or (self.stands_fast and self.is_outshot))

    @cached_property
    def breaks_out(self) -> bool:
        """[tasks] With no shelter, it goes for the archers after all. From a post, only if it can catch one."""
        if not (self.stands_fast and self.is_outshot) or self.task.kind == "guard":
            return False
        at = self.actor.at
        if not self.actor.rides and (
            self.shelters or self.threats.shots_at(at, False, True) < self.threats.shots_at(at)
        ):
            return False
        return self.post is None or any(threat.foe.profile.most <= self.me.most for threat in self.threats.shots)

    def worth(
        self,
        foe: Foe,
        blow: Blow,
        arc: Arc = "front",
        pace: str | None = None,
        far: bool = False,
        sheltered: bool = False,
        from_above: bool = False,
        incline: Incline = "level",
    ) -> float:
        """Of an attack on this turn. No attack does more than put its target out."""
        is_a_shot = blow.arm.sort == "shot"
        setting = Setting(
            pace,
            arc,
            far,
            sheltered,
            prone=foe.one.prone,
            from_above=from_above,
            incline=incline,
            surprised=not foe.one.alert or (is_a_shot and self._is_unseen),
            unlit=is_a_shot and self._is_unlit(foe.one),
        )
        worth = blow.worth * edge(self.me, blow.arm, setting)
        if foe.hurried:
            worth *= edge_on_the_hurried(self.me, blow.arm, foe.profile)
        return foe.prize * min(max(1, blow.worth), worth)

    def mark(self, foe: Foe, blow: Blow) -> Combatant:
        """Whom a blow is aimed at."""
        return self.encounter[foe.one.rides] if blow.at_mount and foe.one.rides else foe.one
