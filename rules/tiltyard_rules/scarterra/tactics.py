"""What a sensible fighter would try, best first: remount, charge, shoot, strike or trample, line up again, close in."""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from ..core import UNARMED, Combatant, Encounter, Intent, Path, approach, foes, free_mounts, passes, retreats, route
from ..core.engine.advice import casting, on_the_wing
from ..core.movement.facing import is_ready
from ..core.movement.pathfinding import steered, step_in
from ..core.movement.ways.lining import charge_paths, dares, line_up, pulling_up, setting
from .blows import attack_roll, blow_at
from .catalog import Rules, rules_of
from .control import control_rating
from .health import level, soak_roll
from .maneuvers.lances import lance_fault
from .maneuvers.riding import paces
from .maneuvers.trampling import command_roll

_NET = 0.4  # successes for each die at difficulty 6, once the 1s have canceled theirs
_CROWDED = 8  # meters within which an archer would rather be elsewhere


def suggest(encounter: Encounter, actor: Combatant) -> Iterator[Intent]:
    rules, enemies = rules_of(encounter), foes(encounter, actor, 4)
    if enemies and _beaten(encounter, rules, actor):
        yield Intent(actor.id, "withdraw")
    if actor.prone:
        yield Intent(actor.id, "stand")
    elif enemies:
        fighter = _Fighter(encounter, rules, actor, enemies)
        yield from casting(encounter, actor, enemies)
        yield from fighter.riding_behind() if actor.behind else fighter.mounted() if actor.rides else fighter.afoot()


def _beaten(encounter: Encounter, rules: Rules, actor: Combatant) -> bool:
    """Too hurt to fight on, or hurt and outnumbered three to one."""
    hurt = level(rules, actor)
    if hurt in ("unhurt", "mauled", "crippled"):
        return hurt != "unhurt"
    sides = [one.side for one in encounter.combatants.values() if one.takes_turns and actor.sees(one)]
    return 4 * sides.count(actor.side) <= len(sides)


class _Fighter:
    def __init__(self, encounter: Encounter, rules: Rules, actor: Combatant, enemies: list[Combatant]) -> None:
        self.encounter, self.rules, self.actor, self.enemies = encounter, rules, actor, enemies
        self.pace, self.steered = dict(paces(encounter, actor)), steered(encounter)
        arms = rules.mounts[actor.kind].attacks if actor.is_mount else (*actor.weapons, UNARMED)
        best_first = sorted(dict.fromkeys(arms), key=lambda name: -rules.weapons[name].damage)
        self.hands = [name for name in best_first if rules.weapons[name].use in ("melee", "natural")][:3]
        self.bow = next((name for name in best_first if rules.weapons[name].use == "bow"), None)
        self.lance = next((name for name in best_first if not lance_fault(rules, actor, name)), None)
        self.archer = self.bow and (self.hands == [UNARMED] or actor.traits["archery"] >= actor.traits["melee"])

    def worth(self, attacker: Combatant, target: Combatant, weapon: str) -> float:
        """Roughly the damage to expect. The exact odds would cost a hundred times as much."""
        blow = blow_at(self.encounter, attacker, target, weapon)
        guard = _NET * max((blow.guard.roll(self.rules, option).count for option in blow.guard.options), default=0)
        edge = blow.damage.total - soak_roll(self.rules, target, blow.weapon.harm).count
        return sum(
            chance * min(1, (successes + 1) / (2 * guard + 1)) * (0.3 + _NET * max(0, edge + successes - guard))
            for successes, chance in attack_roll(blow, weapon).chances().items()
            if successes > 0
        )

    def attack(self, maneuver: str, target: Combatant, weapon: str | None, path: Path = ()) -> Intent:
        return Intent(self.actor.id, maneuver, target.id, weapon, path)

    def near(self, target: Combatant, weapon: str, limit: float) -> Path:
        reach = self.rules.weapons[weapon].reach
        return step_in(self.encounter, self.actor, target, reach, limit)

    def shots(self, path: Path = ()) -> Iterator[Intent]:
        if bow := self.bow:
            for enemy in sorted(self.enemies, key=lambda enemy: -self.worth(self.actor, enemy, bow)):
                yield self.attack("shoot", enemy, bow, path)

    def blows(self, limit: float) -> Iterator[Intent]:
        """Every blow within reach of this turn's path, the most promising first. A long way round counts against it."""
        encounter, actor, mount = self.encounter, self.actor, self.encounter.mount_of(self.actor)
        ideas: list[tuple[float, str, Combatant, str]] = []
        for enemy in self.enemies:
            gap = encounter.gap(actor, enemy)
            keen = 1 / (1 + gap / 20)
            for weapon in (name for name in self.hands if gap <= limit + self.rules.weapons[name].reach):
                ideas.append((keen * self.worth(actor, enemy, weapon), "strike", enemy, weapon))
                if horse := encounter.mount_of(enemy):  # [height, horse-struck] a way to bring the rider down
                    ideas.append((keen * self.worth(actor, horse, weapon) / 2, "strike", horse, weapon))
            if mount and not enemy.rides and not enemy.is_mount:
                obeys = command_roll(self.rules, actor).chances().get(1, 0)
                for weapon in self.rules.mounts[mount.kind].attacks[:4]:
                    ideas.append((keen * obeys * self.worth(mount, enemy, weapon), "trample", enemy, weapon))
        for _, maneuver, target, weapon in sorted(ideas, key=lambda idea: -idea[0])[: 3 if self.steered else None]:
            yield self.attack(maneuver, target, weapon, self.near(target, weapon, limit))

    def charges(self, maneuver: str, weapon: str, lead: Path = ()) -> Iterator[Intent]:
        """After any `lead`, through and out the far side if there is room, so as to be lined up for the next pass."""
        if self.steered:
            yield from self.curving_charges(maneuver, weapon)
            return
        rider = evolve(self.actor, at=lead[-1]) if lead else self.actor
        limit, reach = self.pace["gallop"] - (self.run_up if lead else 0), self.rules.weapons[weapon].reach
        for enemy in sorted(self.enemies, key=lambda enemy: -self.worth(self.actor, enemy, weapon)):
            room = limit - self.encounter.gap(rider, enemy) - 3
            for beyond in (min(room, 18), min(room, 6)) if room > 3 else ():
                for path in passes(self.encounter, rider, enemy, reach, beyond):
                    yield self.attack(maneuver, enemy, weapon, (*lead, *path))
            if not lead:
                yield self.attack(maneuver, enemy, weapon)

    def curving_charges(self, maneuver: str, weapon: str) -> Iterator[Intent]:
        """One that rides on past, before one that stops. Onto a set weapon only in every third round."""
        encounter, reach, stopping = self.encounter, self.rules.weapons[weapon].reach, []
        marks = sorted(
            self.enemies[:3], key=lambda one: (is_ready(encounter.book, one), -self.worth(self.actor, one, weapon))
        )
        for enemy in marks[:2]:
            for held, path in charge_paths(encounter, self.actor, enemy, reach, curved=True):
                if not held and encounter.gap(self.actor, enemy, path[-1]) > reach + 1:
                    yield self.attack(maneuver, enemy, weapon, path)
                    return
                if held <= dares(encounter):
                    stopping.append(self.attack(maneuver, enemy, weapon, path))
        yield from stopping[:1]

    @property
    def run_up(self) -> float:
        return self.rules.house_rules.run_up + 2

    def lining_up(self, enemy: Combatant) -> Iterator[Intent]:
        """Not in every fourth round, when a lancer who has found no opening closes with whatever else there is."""
        far = self.pace["gallop"]
        if self.encounter.gap(self.actor, enemy) < 1.2 * far and self.encounter.progress.round % 4:
            yield Intent(
                self.actor.id, "move", path=line_up(self.encounter, self.actor, enemy, far * 0.5, far * 0.7, False)
            )

    def riding_behind(self) -> Iterator[Intent]:
        yield from self.shots()
        for enemy, weapon in product(self.enemies, self.hands[:1]):
            yield self.attack("strike", enemy, weapon)

    def swoops(self, enemy: Combatant) -> Iterator[Intent]:
        """A flier's: in passing if it can, or else with the mount's claws, if they are the better weapon."""
        if self.archer:
            return
        mount = self.encounter.pair(self.actor)[1]
        if self.lance or self.hands[0] != UNARMED:
            yield self.attack("lance_charge" if self.lance else "charge", enemy, self.lance or self.hands[0])
        for weapon in self.rules.mounts[mount.kind].attacks:
            if self.rules.weapons[weapon].rakes and self.worth(mount, enemy, weapon) > self.worth(
                self.actor, enemy, self.hands[0]
            ):
                yield self.attack("trample", enemy, weapon)

    def mounted(self) -> Iterator[Intent]:
        encounter, actor, nearest = self.encounter, self.actor, self.enemies[0]
        gap = encounter.gap(actor, nearest)
        if self.archer and actor.altitude:
            yield from self.shots(pulling_up(encounter, actor))
        yield from on_the_wing(encounter, actor, self.enemies, self.swoops)
        if any(enemy.prone and encounter.gap(actor, enemy) < self.pace["slow"] for enemy in self.enemies):
            yield from (blow for blow in self.blows(self.pace["slow"]) if blow.maneuver == "trample")
        if self.lance:
            yield from self.charges("lance_charge", self.lance)
            if self.steered:
                yield from self.lining_up(nearest)
            for lead in (
                retreats(encounter, actor, nearest, self.run_up) if gap < 2 * self.run_up and not self.steered else ()
            ):
                yield from self.charges("lance_charge", self.lance, lead)
        if self.archer:
            for path in retreats(encounter, actor, nearest, self.pace["slow"]) if gap < _CROWDED else ():
                yield from self.shots(path)
            yield from self.shots(pulling_up(encounter, actor))
        if self.hands and self.hands[0] != UNARMED and gap > self.pace["slow"]:
            yield from self.charges("charge", self.hands[0])
        yield from self.blows(self.pace["gallop"])
        if self.lance:
            yield self.attack("lance_thrust", nearest, self.lance, self.near(nearest, self.lance, self.pace["slow"]))
        yield from self.shots(pulling_up(encounter, actor))
        if gap > self.pace["gallop"] * 0.75:  # halt a charge's length away, not under their noses with the turn spent
            path = approach(encounter, actor, nearest, self.pace["gallop"] / 2, self.pace["gallop"])
            yield Intent(actor.id, "move", path=path)
        yield from self.last_resorts(self.pace["gallop"], "dismount")

    def afoot(self) -> Iterator[Intent]:
        encounter, actor, step = self.encounter, self.actor, self.pace["walk"]
        mounts = [] if actor.is_mount else free_mounts(encounter, actor)[:2]
        mounts = [mount for mount in mounts if actor.traits["ride"] >= max(1, control_rating(self.rules, mount) - 1)]
        for dropped in actor.dropped:
            yield Intent(actor.id, "move", path=route(encounter, actor, dropped.at, self.pace["run"]))
        for mount in mounts:
            yield Intent(actor.id, "mount", mount.id, path=approach(encounter, actor, mount, 0.8, step))
        if self.archer and encounter.gap(actor, self.enemies[0]) > 1:
            yield from self.shots()
        yield from self.blows(step)
        if pole := next((name for name in self.hands if self.rules.weapons[name].pole), None):
            yield from setting(encounter, actor, self.enemies, pole)
        yield from self.shots()
        for mount in mounts:
            if encounter.gap(actor, mount) < encounter.gap(actor, self.enemies[0]):
                yield Intent(actor.id, "move", path=approach(encounter, actor, mount, 0.8, self.pace["run"]))
        if all(enemy.rides for enemy in self.enemies) and level(self.rules, actor) not in ("unhurt", "bruised"):
            yield Intent(actor.id, "withdraw")  # no one hurt runs down a horse
        yield from self.last_resorts(self.pace["run"], "withdraw")

    def last_resorts(self, limit: float, otherwise: str) -> Iterator[Intent]:
        """Close in. One who is next to the enemy and still has no attack gives up the saddle, or the fight."""
        encounter, actor = self.encounter, self.actor
        for enemy in self.enemies[: 2 if self.steered else None]:
            if encounter.gap(actor, enemy) <= 0.5 and not encounter.field.walled(actor.at, enemy.at):
                yield Intent(actor.id, otherwise)
                return
            yield Intent(actor.id, "move", path=approach(encounter, actor, enemy, 0.5, limit))
        if actor.rides:  # the mount cannot get there, or cannot be managed at all
            yield Intent(actor.id, otherwise)
