"""What a sensible fighter would try, best first: remount, charge, wheel for another pass, strike, shoot, close in."""

import math
from collections.abc import Iterator

from ..core import (
    UNARMED,
    Combatant,
    Encounter,
    Intent,
    Path,
    Scalar,
    approach,
    crossings,
    foes,
    free_mounts,
    passes,
    retreats,
    route,
)
from ..core.engine.advice import casting, on_the_wing
from ..core.movement.pathfinding import steered, step_in
from ..core.movement.ways.lining import charge_paths, dares, line_up, pulling_up, setting
from .blows import shot_bonus, weapon_bonus
from .catalog import Rules, rules_of
from .d20 import on_foot
from .defenses import defense_bonus, means
from .lanes import charge_lines, run_up
from .maneuvers.riding import can_be_trampled, faces
from .movement import objections, paces

_SPENT = 0.85  # the share of life lost at which one who is down yields
_BESTED = 0.6  # the same, in a tournament
_PATIENCE = 7  # rounds
_POOR_ROLL = 5
_THREAT = 12  # meters within which an enemy on foot might go for the horse


def suggest(encounter: Encounter, actor: Combatant) -> Iterator[Intent]:
    rules, enemies = rules_of(encounter), foes(encounter, actor)
    if actor.prone:
        if enemies and actor.damage["wounds"] >= (_BESTED if _jousts(rules, actor) else _SPENT) * actor.traits["life"]:
            yield Intent(actor.id, "withdraw")
        yield Intent(actor.id, "stand")
    elif enemies:
        fighter = _Fighter(encounter, rules, actor, enemies)
        yield from casting(encounter, actor, enemies)
        yield from fighter.riding_behind() if actor.behind else fighter.mounted() if actor.rides else fighter.afoot()


def _jousts(rules: Rules, actor: Combatant) -> bool:
    weapon = rules.held_by(actor)
    return weapon is not None and weapon.use == "lance" and weapon.blunt


class _Fighter:
    def __init__(self, encounter: Encounter, rules: Rules, actor: Combatant, enemies: list[Combatant]) -> None:
        self.encounter, self.rules, self.actor, self.enemies = encounter, rules, actor, enemies
        *_, (_, self.short), (_, self.far) = paces(encounter, actor)
        self.steered = steered(encounter)
        worst_first = sorted((UNARMED, *actor.weapons), key=lambda name: self.bite(name, None))
        best = {rules.weapons[name].use: name for name in worst_first}
        self.lance, self.bow, self.hand = best.get("lance"), best.get("bow"), best.get("melee", UNARMED)
        self.archer = self.bow is not None and self.bite(self.bow, None) >= self.bite(self.lance or self.hand, None)

    def bite(self, name: str, target: Combatant | None) -> int:
        """The wounds of its best roll against a poor defense."""
        rules, weapon = self.rules, self.rules.weapons[name]
        bonus = (
            shot_bonus(rules, self.actor, name, False) if weapon.use == "bow" else weapon_bonus(rules, self.actor, name)
        )
        wounds = 20 + bonus.total + weapon.penetration
        if target is None:
            return wounds
        guards = means(rules, target, missile=weapon.use == "bow")
        poor = _POOR_ROLL + max(defense_bonus(rules, target, option).total for option in guards)
        return wounds - max(poor, rules.house_rules.no_defense) - rules.armor_of(target).ac

    def marks(self, name: str) -> list[Combatant]:
        """Whom this weapon can hurt: an enemy, or the mount of one too well armored to be worth the trouble."""
        marks = []
        for enemy in self.enemies:
            mount, bite = self.encounter.mount_of(enemy), self.bite(name, enemy)
            marks.append(mount if mount and self.bite(name, mount) > 2 * max(0, bite) else enemy)
        return [mark for mark in marks if self.bite(name, mark) > 0]

    def intent(self, maneuver: str, path: Path, target: Combatant | None = None, weapon: str | None = None) -> Intent:
        """With a trample if anyone is in the way, and cover for whoever needs it."""
        extra: dict[str, Scalar] = {}
        if self.actor.rides and path and self.trampled(path):
            extra["trample"] = True
        if ward := self.ward(path):
            extra["cover"] = ward
        return Intent(self.actor.id, maneuver, target.id if target else None, weapon, path, extra)

    def trampled(self, path: Path) -> list[Combatant]:
        footmen = [one for one in self.encounter.combatants.values() if can_be_trampled(self.actor, one)]
        return [one for _, one in crossings(self.encounter, self.actor, self.actor.at, path, footmen) if one]

    def ward(self, path: Path) -> str | None:
        actor, end = self.actor, (self.actor.at, *path)[-1]
        if actor.rides:
            threats = (one for one in self.enemies if on_foot(one) and not one.prone)
            threatened = any(math.dist(end, one.at) < _THREAT for one in threats)
            return actor.rides if threatened and "mounted_combat" in actor.feats else None
        for ally in self.encounter.combatants.values() if actor.shield else ():
            weapon = self.rules.held_by(ally)
            helpless = ally.side == actor.side and ally.fighting and not ally.shield and weapon and weapon.use == "bow"
            if helpless and self.encounter.gap(actor, ally, end) <= self.rules.house_rules.cover_reach:
                return ally.id
        return None

    def riding_behind(self) -> Iterator[Intent]:
        for maneuver, weapon in (("strike", self.hand), ("shoot", self.bow)):
            yield from (
                Intent(self.actor.id, maneuver, mark.id, weapon) for mark in (self.marks(weapon) if weapon else ())
            )

    def mounted(self) -> Iterator[Intent]:
        encounter, actor, nearest = self.encounter, self.actor, self.enemies[0]
        if self.archer and self.bow:
            for mark in self.marks(self.bow):
                if encounter.gap(actor, nearest) < _THREAT and "mounted_archery" in actor.feats:
                    for path in retreats(encounter, actor, nearest, self.short):
                        yield self.intent("shoot", path, mark, self.bow)
                yield self.intent("shoot", pulling_up(encounter, actor), mark, self.bow)
        if _jousts(self.rules, actor) and all(map(self.remounting, self.enemies)):
            yield Intent(actor.id, "wait")  # a tournament's courtesy
        weapon = self.lance or self.hand
        swoops = {"charge": weapon, "strike": self.hand}.items()
        yield from on_the_wing(
            encounter, actor, self.enemies, lambda foe: (Intent(actor.id, how, foe.id, arm) for how, arm in swoops)
        )
        reach = self.rules.weapons[weapon].reach
        # No one rides onto a pike while there is softer game.
        quarry = sorted(self.enemies, key=lambda one: self.outreaches(one, weapon))
        at_speed = "at_speed" in encounter.pair(actor)[1].conditions
        if at_speed and self.steered:
            for enemy in quarry:
                for held, path in charge_paths(encounter, actor, enemy, reach, curved=False):
                    if held <= dares(encounter):
                        yield self.intent("charge", path, enemy, weapon)
        elif at_speed:
            for enemy in quarry:
                for path in charge_lines(encounter, actor, enemy, reach, self.far):
                    if not path or faces(self.rules, actor, path[0]):
                        yield self.intent("charge", path, enemy, weapon)
        # With an enemy at hand only a lancer wheels, and not every round, or two could circle for ever.
        close = encounter.gap(actor, nearest) < self.short
        patient = self.lance is not None and encounter.progress.round % _PATIENCE > 0
        wheels = self.hand == UNARMED or not close or patient
        if not wheels:
            yield from self.strikes(self.far)
        runs = (self.run_at(enemy, reach) for enemy in quarry)
        if run := next(filter(None, runs), ()):
            yield self.intent("move", run)
        elif patient:  # there may be room for a run on the enemy's far side, or in the open
            beyond = self.far - math.dist(actor.at, nearest.at) - 0.02
            for path in (
                *passes(encounter, actor, nearest, reach, beyond),
                *retreats(encounter, actor, nearest, self.short),
            ):
                yield self.intent("move", path)
        if wheels:
            yield from self.strikes(self.far)
        if not run:
            yield from self.last_resorts(not close)

    def run_at(self, enemy: Combatant, reach: float) -> Path:
        """The ride that gathers speed for a charge, or that heads for where one could."""
        encounter, actor = self.encounter, self.actor
        if not self.steered:
            return run_up(encounter, actor, enemy, reach, self.short, self.far)
        if encounter.gap(actor, enemy) > 1.5 * self.far:
            return route(encounter, actor, enemy.at, self.far)
        return line_up(encounter, actor, enemy, reach + encounter.book.riding.stretch + 3, self.far * 0.85, True)

    def remounting(self, enemy: Combatant) -> bool:
        mounts = free_mounts(self.encounter, enemy)[:1] if on_foot(enemy) else []
        return any(self.actor.sees(mount) and self.encounter.gap(enemy, mount) < 1 for mount in mounts)

    def outreaches(self, enemy: Combatant, name: str) -> bool:
        own, other = self.rules.weapons[name], self.rules.held_by(enemy)
        ready = other is not None and other.use == "melee" and not enemy.prone
        return ready and other is not None and (other.first_strike, other.reach) > (own.first_strike, own.reach)

    def strikes(self, limit: float) -> Iterator[Intent]:
        reach = self.rules.weapons[self.hand].reach
        for mark in self.marks(self.hand):
            if (gap := self.encounter.gap(self.actor, mark)) <= reach:
                yield self.intent("strike", (), mark, self.hand)
            if gap <= limit + reach and (path := step_in(self.encounter, self.actor, mark, reach * 0.95, limit)):
                yield self.intent("strike", path, mark, self.hand)

    def near(self, target: Combatant, limit: float) -> Path:
        return approach(self.encounter, self.actor, target, self.rules.weapons[self.hand].reach * 0.95, limit)

    def afoot(self) -> Iterator[Intent]:
        encounter, actor = self.encounter, self.actor
        mounts = [] if actor.is_mount else free_mounts(encounter, actor)[:2]
        mounts = [mount for mount in mounts if not any(objections(self.rules, actor, mount))]
        for mount in mounts:
            yield Intent(actor.id, "mount", mount.id, path=approach(encounter, actor, mount, 0.8, self.short))
        shots = [self.intent("shoot", (), mark, self.bow) for mark in self.marks(self.bow)] if self.bow else []
        if self.archer:
            yield from shots
        yield from self.strikes(self.short)
        if self.rules.weapons[self.hand].first_strike:
            yield from setting(encounter, actor, self.enemies, self.hand)
        yield from shots
        for mount in mounts:
            if self.lance or encounter.gap(actor, mount) < encounter.gap(actor, self.enemies[0]):
                yield self.intent("move", approach(encounter, actor, mount, 0.8, self.far))
        yield from self.last_resorts(False)

    def last_resorts(self, hopeful: bool) -> Iterator[Intent]:
        """Close in. One who could hurt no one even then, and has no charge to hope for, leaves the field."""
        marks = self.marks(self.hand) or (self.marks(self.bow) if self.bow else []) or self.enemies * hopeful
        for mark in marks:
            yield self.intent("move", self.near(mark, self.far))
        if not marks:
            yield Intent(self.actor.id, "withdraw")
