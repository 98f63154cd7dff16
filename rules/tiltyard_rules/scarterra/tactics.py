"""What a sensible fighter would try, best first: remount, charge, strike, shoot, line up again, close in."""

from collections.abc import Iterator

from ..core import UNARMED, Combatant, Encounter, Intent, Path, approach, foes
from ..core.routes import free_mounts, passes, retreats, route
from .catalog import Rules, rules_of
from .health import level
from .riding import control_rating, paces


def suggest(encounter: Encounter, actor: Combatant) -> Iterator[Intent]:
    rules, enemies = rules_of(encounter), foes(encounter, actor)
    if level(rules, actor) == "crippled" and enemies:
        yield Intent(actor.id, "withdraw")
    if actor.prone:
        yield Intent(actor.id, "stand")
    elif enemies:
        fighter = _Fighter(encounter, rules, actor)
        yield from fighter.mounted(enemies) if actor.rides else fighter.afoot(enemies)


class _Fighter:
    def __init__(self, encounter: Encounter, rules: Rules, actor: Combatant) -> None:
        self.encounter, self.rules, self.actor = encounter, rules, actor
        self.pace = dict(paces(encounter, actor))
        arms = rules.mounts[actor.kind].attacks if actor.is_mount else (*actor.weapons, UNARMED)
        best_first = sorted(arms, key=lambda name: (-rules.weapons[name].damage, -rules.weapons[name].reach))
        by_use = {rules.weapons[name].use: name for name in reversed(best_first)}
        self.lance, self.bow = by_use.get("lance"), by_use.get("bow")
        self.hand = by_use.get("melee") or best_first[0]
        self.archer = self.bow is not None and (
            self.hand == UNARMED or actor.traits["archery"] >= actor.traits["melee"]
        )

    def attack(self, maneuver: str, target: Combatant, weapon: str | None, path: Path = ()) -> Intent:
        return Intent(self.actor.id, maneuver, target.id, weapon, path)

    def near(self, target: Combatant, weapon: str, limit: float) -> Path:
        return approach(self.encounter, self.actor, target, self.rules.weapons[weapon].reach * 0.9, limit)

    def mounted(self, enemies: list[Combatant]) -> Iterator[Intent]:
        encounter, actor, nearest = self.encounter, self.actor, enemies[0]
        if self.lance:
            yield from self.charges("lance_charge", self.lance, enemies)
        if self.archer:
            if encounter.gap(actor, nearest) < 10:
                for path in retreats(encounter, actor, nearest, self.pace["slow"]):
                    yield self.attack("shoot", nearest, self.bow, path)
            yield from (self.attack("shoot", enemy, self.bow) for enemy in enemies)
        if self.hand != UNARMED:
            if (
                self.lance
                and self.can_couch()
                and encounter.gap(actor, nearest) < self.pace["slow"]
                and not nearest.prone
            ):
                for path in retreats(encounter, actor, nearest, self.pace["slow"] * 1.5):
                    yield Intent(actor.id, "move", path=path)
            yield from self.charges("charge", self.hand, enemies[:1])
        for enemy in enemies:
            close = self.near(enemy, UNARMED, self.pace["gallop"])
            if enemy.prone or self.hand == UNARMED:
                yield self.attack("trample", enemy, None, close)
            if self.lance and self.hand == UNARMED:
                yield self.attack("lance_thrust", enemy, self.lance, self.near(enemy, self.lance, self.pace["slow"]))
            yield self.attack("strike", enemy, self.hand, close)
            yield self.attack("trample", enemy, None, close)
        yield from self.last_resorts(enemies, self.pace["gallop"], "dismount")

    def can_couch(self) -> bool:
        """Whether to wheel away for another run with the lance: not every round, or no one would close."""
        return (
            min(self.actor.traits["ride"], self.actor.traits["melee"]) >= 3 and self.encounter.progress.round % 3 == 0
        )

    def charges(self, maneuver: str, weapon: str, enemies: list[Combatant]) -> Iterator[Intent]:
        """Through and out the far side if there is room, so as to be lined up for the next pass."""
        reach = self.rules.weapons[weapon].reach
        for enemy in enemies:
            room = self.pace["gallop"] - self.encounter.gap(self.actor, enemy) - 3
            for beyond in (min(room, 20), min(room, 10)) if room > 3 else ():
                for path in passes(self.encounter, self.actor, enemy, reach, beyond):
                    yield self.attack(maneuver, enemy, weapon, path)
            yield self.attack(maneuver, enemy, weapon)

    def afoot(self, enemies: list[Combatant]) -> Iterator[Intent]:
        encounter, actor, step = self.encounter, self.actor, self.pace["walk"]
        mounts = [] if actor.is_mount else free_mounts(encounter, actor)[:2]
        mounts = [mount for mount in mounts if actor.traits["ride"] >= max(1, control_rating(self.rules, mount) - 1)]
        for dropped in actor.dropped:
            yield Intent(actor.id, "move", path=route(encounter, actor, dropped.at, self.pace["run"]))
        for mount in mounts:
            yield Intent(actor.id, "mount", mount.id, path=approach(encounter, actor, mount, 0.8, step))
        if self.archer and encounter.gap(actor, enemies[0]) > 1:
            yield from (self.attack("shoot", enemy, self.bow) for enemy in enemies)
        for enemy in enemies:
            path = self.near(enemy, self.hand, step)
            if enemy.rides and not self.rules.weapons[self.hand].pole and encounter.progress.round % 2:
                yield self.attack("strike", encounter[enemy.rides], self.hand, path)  # [height] the mount is in reach
            yield self.attack("strike", enemy, self.hand, path)
        if self.bow:
            yield self.attack("shoot", enemies[0], self.bow)
        for mount in mounts:
            if encounter.gap(actor, mount) < encounter.gap(actor, enemies[0]):
                yield Intent(actor.id, "move", path=approach(encounter, actor, mount, 0.8, self.pace["run"]))
        yield from self.last_resorts(enemies, self.pace["run"], "withdraw")

    def last_resorts(self, enemies: list[Combatant], limit: float, otherwise: str) -> Iterator[Intent]:
        """Close in. One who is next to the enemy and still has no attack gives up the saddle, or the fight."""
        for enemy in enemies:
            if self.encounter.gap(self.actor, enemy) <= 1 and not self.encounter.field.walled(self.actor.at, enemy.at):
                yield Intent(self.actor.id, otherwise)
                return
            yield Intent(self.actor.id, "move", path=self.near(enemy, UNARMED, limit))
