"""Ideas that are the same in every ruleset: what to do with a power, and with wings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from ..actions.planning import plan, turn_of
from ..actions.powers import powers_left
from ..model.catalog import Power
from ..model.combatant import Combatant
from ..model.encounter import Encounter, Intent
from ..model.geometry import ahead, bearing
from ..model.values import Illegal, Path
from ..movement.facing import is_ready
from ..movement.gaits import Gaits
from ..movement.pathfinding import retreats
from ..movement.ways.flying import air_scout, flown
from ..movement.ways.goals import toward
from ..movement.ways.lining import dares, line_up, pulling_up
from .odds import opening
from .options import brought_near

_NEAR = 14  # meters within which a caster would rather be elsewhere


def casting(encounter: Encounter, actor: Combatant, enemies: Sequence[Combatant]) -> Iterator[Intent]:
    """Mend a friend who is badly hurt; then bolts; then whatever helps a friend or hinders an enemy that lacks it."""
    if not (names := powers_left(encounter, actor)):
        return
    levels, away = encounter.ruleset.almanac.wound_levels, backing_off(encounter, actor, enemies[0])
    near = sorted(encounter.combatants.values(), key=lambda one: (encounter.gap(actor, one), one.id))
    friends = [one for one in near if one.side == actor.side and not (one.is_mount or one.withdrawn)][:6]
    hurt = [
        one for one in friends if 1 < levels.index(encounter.ruleset.wound_level(encounter.book, one)) < len(levels) - 1
    ]
    ideas: list[tuple[int, str, Combatant]] = []
    for name in names:
        power = encounter.book.powers[name]
        if power.damage is not None:
            ideas += [(1, name, enemy) for enemy in enemies[:2]]
        elif power.heal:
            ideas += [(0, name, one) for one in hurt[:2]]
        else:
            marks = (
                [one for one in friends if one.fighting and one is not actor]
                if _helps(power)
                else _hinders(encounter, power, enemies)
            )
            ideas += [(2, name, one) for one in marks if not _has(one, power)][:2]
    for _, name, target in sorted(ideas, key=lambda idea: idea[0]):
        for path in dict.fromkeys([away, pulling_up(encounter, actor)]):
            yield Intent(actor.id, "use", target.id, path=path, extra={"power": name})
    if away and any(encounter.book.powers[name].damage is not None for name in names):
        yield Intent(actor.id, "move", path=away)


def backing_off(encounter: Encounter, actor: Combatant, enemy: Combatant) -> Path:
    """As far as goes with another maneuver at no great cost: a free step, or a slow ride."""
    paces = dict(Gaits(encounter, actor).paces)
    step = paces.get("walk") or paces.get("slow")
    return next(retreats(encounter, actor, enemy, step), ()) if step and encounter.gap(actor, enemy) < _NEAR else ()


def _helps(power: Power) -> bool:
    effect = power.modifier
    gain = effect.dice + effect.bonus + effect.speed - effect.difficulty if effect else 0
    return bool(effect and not power.condition and (gain < 0 if effect.against else gain > 0))


def _hinders(encounter: Encounter, power: Power, enemies: Sequence[Combatant]) -> list[Combatant]:
    """What spooks or slows is for their mounts."""
    for_mounts = power.condition == "spooked" or bool(power.modifier and power.modifier.speed)
    return [encounter[one.rides] for one in enemies if one.rides] if for_mounts else list(enemies)


def _has(one: Combatant, power: Power) -> bool:
    labels = [effect.label for effect in one.modifiers]
    return power.condition in one.conditions or bool(power.modifier and power.modifier.label in labels)


def on_the_wing(
    encounter: Encounter,
    actor: Combatant,
    enemies: Sequence[Combatant],
    attacks: Callable[[Combatant], Iterable[Intent]],
) -> Iterator[Intent]:
    """For a flier: these attacks as the map would fly them, or else a flight that lines up for one.

    It goes for someone who is not set against it, and onto a set weapon only in every third round.
    """
    air = air_scout(encounter, actor, Gaits(encounter, actor).most) if encounter.book.riding.routes else None
    if air is None:
        return
    enemy = min(enemies, key=lambda one: is_ready(encounter.book, one))
    for attack in attacks(enemy):
        with suppress(Illegal):
            turn_of(encounter, attack)
            flight = brought_near(encounter, attack)
            ride = opening(plan(encounter, flight).run)[1]
            held = ride and any(mark.kind == "held" for mark in ride.marks)
            if flight.path and (not held or dares(encounter)):
                yield flight
    far, stretch = air.most, encounter.book.riding.stretch
    if encounter.gap(actor, enemy) > far:
        path = toward(air, ahead(enemy.at, bearing(enemy.at, actor.at), far / 2))
    else:
        path = line_up(
            encounter.with_(air.mover), air.mover, enemy, 1.5 * stretch, far * 0.6, at_gallop=False, most=far
        )
    if path and (way := air.follow(path)):
        for climb in flown(air, way, actor.altitude, air.mover.altitude):
            yield Intent(actor.id, "move", path=climb.path, altitudes=climb.altitudes)
