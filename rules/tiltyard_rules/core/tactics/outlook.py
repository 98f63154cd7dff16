"""The fight as one fighter sees it on one turn. The encounter is already as its side knows it."""

from copy import copy
from functools import cached_property

from ..basics.budget import spend
from ..basics.values import Point
from ..riding.climbing import Incline
from ..riding.facing import Arc
from ..riding.wind import spurred
from ..sight.lookout import Lookout
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.tasks import Task
from .aims import Aims
from .foe import Foe
from .matchups import Blow, edge_on_the_hurried
from .nerves import Nerves
from .posts import Post, post_of
from .profiles import edge
from .shelters import shelters
from .sides import Sides
from .stealth import Stealth
from .style import Style
from .temper import Temper
from .threats import Threats
from .trials import Setting
from .ways import Ways

_NEAR = 1.5  # turns of an enemy's movement
_FEEBLE = 0.1  # the worth of an attack
_LYING_LOW = 8  # rounds
_ATTACK = Task()


class Outlook:
    def __init__(self, encounter: Encounter, actor: Combatant, style: Style) -> None:
        spend(40 + len(encounter.combatants))
        self.encounter = encounter
        self.actor = actor
        self.style = style
        self.task = actor.task or _ATTACK
        self.aims = Aims(encounter, actor)
        self.sides = Sides(encounter, actor, style, self.aims)
        self.me = self.sides.me
        self.friends = self.sides.friends
        self.foes = self.sides.foes  # the nearest first
        temper = Temper(self.sides)
        self.stake = temper.stake()
        self.urgency = temper.urgency()
        self.is_careful = temper.is_careful()
        self.is_out_of_patience = temper.is_out_of_patience
        self.ways = Ways(encounter, actor, self.me)
        self.post: Post | None = post_of(encounter, actor, self.me, self.foes, self.aims)

    def spurred(self) -> "Outlook":
        """[spur] The same turn, on a mount that goes farther."""
        faster = copy(self)
        faster.encounter = spurred(self.encounter, self.actor)
        faster.me = self.me.spurred
        faster.ways = Ways(faster.encounter, self.actor, faster.me)
        return faster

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
        lies_low = is_early and not self.shoots and any(one.profile.is_archer for one in self.friends)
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
    def keenness(self) -> float:
        """What its own blows are multiplied by. One who can do little harm would otherwise only keep safe."""
        best = max([blow.worth for foe in self.foes for blow in foe.ours.values()], default=_FEEBLE)
        return max(1, _FEEBLE / best)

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
        if self.shoots or self.sides.fire >= 0 or not self.threats.shots_at(self.actor.at).whole:
            return False
        in_melee = (attacker.foe for attacker in self.threats.melee)
        return not any(foe.distance < _NEAR * foe.profile.most for foe in in_melee)

    @cached_property
    def shelters(self) -> list[Point]:
        """The nearest first."""
        archers = self.threats.archers
        places = shelters(self.encounter, self.actor, archers[0].foe.one) if archers else []
        return [place for place in places if not (self.post and self.post.beyond(place))]

    @cached_property
    def is_in_cover(self) -> bool:
        at = self.actor.at
        return self.threats.shots_at(at, looks_for_cover=True).whole < self.threats.shots_at(at).whole

    @cached_property
    def seeks_shelter(self) -> bool:
        """Those who are coming to blows do not stop for it."""
        return not self.actor.rides and (self.shoots or (self.stands_fast and self.is_outshot))

    @cached_property
    def breaks_out(self) -> bool:
        """[tasks] With no shelter, it goes for the archers after all. From a post, only if it can catch one."""
        if not (self.stands_fast and self.is_outshot) or self.task.kind == "guard":
            return False
        if not self.actor.rides and (self.shelters or self.is_in_cover):
            return False
        return self.post is None or any(archer.foe.profile.most <= self.me.most for archer in self.threats.archers)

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
        worth = blow.worth * edge(self.me.unhurt, blow.arm, setting)
        if foe.hurried:
            worth *= edge_on_the_hurried(self.me.unhurt, blow.arm, foe.profile.unhurt)
        return foe.prize * min(max(1, blow.worth), worth)

    def mark(self, foe: Foe, blow: Blow) -> Combatant:
        """Whom a blow is aimed at."""
        return self.encounter[foe.one.rides] if blow.at_mount and foe.one.rides else foe.one
