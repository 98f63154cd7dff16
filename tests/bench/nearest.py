"""A sparring partner that attacks whoever is nearest, and a fight between any two ways of choosing turns."""

from contextlib import suppress

from tests.rules.clash.seeded import SeededTable
from tiltyard_rules.core import Illegal, Intent, foes
from tiltyard_rules.core.geometry.plane import ahead, bearing
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.routing.closing import Closing
from tiltyard_rules.core.routing.goals import HASTY, toward
from tiltyard_rules.core.routing.scout import scout_for
from tiltyard_rules.core.tactics.choosing import WEIGHTS, turns
from tiltyard_rules.core.tactics.outlook import Outlook
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.autoplay import ROUND_CAP
from tiltyard_rules.core.turns.options import brought_near
from tiltyard_rules.core.turns.perform import perform


def at_the_nearest(encounter, actor):
    """With its first weapon that can, charging if it can, by the way that the map would find; or else a move closer."""
    if actor.prone:
        yield Intent(actor.id, "stand")
    for enemy in foes(encounter, actor, 1):
        paces = dict(encounter.ruleset.paces(encounter, actor))
        near = encounter.gap(actor, enemy) < paces.get("walk", max(paces.values())) + 5
        for weapon in actor.weapons or [None]:
            for maneuver in ("shoot", "lance_charge", "charge", "strike") if near else ("shoot",):
                with suppress(Illegal):
                    intent = brought_near(encounter, Intent(actor.id, maneuver, enemy.id, weapon))
                    if intent.path or "charge" not in maneuver:  # or else the same search would fail again
                        yield intent
        if way := closer(encounter, actor, enemy):
            yield Intent(actor.id, "move", path=way.path, extra={"jump": bool(way.jumps)})


def closer(encounter, actor, enemy):
    """Right up to the enemy, round a held weapon if need be; or else this turn's share of the way."""
    scout = scout_for(encounter, actor)
    if encounter.gap(actor, enemy) < scout.most:
        for way in Closing(scout, enemy, 0.5).stops(HASTY):
            if way.path:
                return way
    span = 0.5 + scout.radius + encounter.radius(enemy)
    places = (ahead(enemy.at, bearing(enemy.at, actor.at) + turn, span) for turn in (0, 45, -45, 90, -90, 180))
    place = next(filter(scout.can_stop, places), actor.at)
    return scout.follow(toward(scout, place)) if place != actor.at else None


def by_weights(weights=WEIGHTS):
    return lambda encounter, actor: turns(Outlook(encounter, actor, encounter.ruleset.style), weights)


def first_legal(encounter, player):
    """The plan for whoever is up."""
    actor = encounter[encounter.progress.actor]
    for intent in player(encounter, actor):
        with suppress(Illegal):
            return plan(encounter, intent)
    return plan(encounter, Intent(actor.id, "wait"))


def rounds_of(encounter, players, seed, most_rounds=ROUND_CAP):
    """The encounter after each. `players` gives each side's way of choosing; no one may be hidden."""
    table = SeededTable(seed, advised=True)
    encounter = perform(encounter, Start(), table).encounter
    while not (now := encounter.progress).decided and now.round <= most_rounds:
        planned = first_legal(encounter, players[encounter[now.actor].side])
        encounter = perform(encounter, planned, table, kinds=()).encounter
        if encounter.progress.decided or encounter.progress.round != now.round:
            yield encounter


def fought(encounter, players, seed, most_rounds=ROUND_CAP):
    *_, end = rounds_of(encounter, players, seed, most_rounds)
    return end
