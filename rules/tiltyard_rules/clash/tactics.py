"""What the tactics that all rulesets share need to know of Clash; and whom to cover."""

import math
from collections.abc import Iterator
from types import MappingProxyType

from attrs import evolve

from ..core import UNARMED, Arm, Book, Combatant, Encounter, Intent, Point, Style
from .catalog import Rules, rules_of
from .riding import can_be_trampled

_STEADY = 5  # riding
_THREAT = 12  # meters within which an enemy on foot might go for the horse


class ClashStyle(Style):
    run_up = ("at_speed",)
    passing = MappingProxyType({"covering": None, "countered": False, "seat_tested": False})
    overrunning = MappingProxyType({"trample": True})

    def arms(self, encounter: Encounter, one: Combatant) -> Iterator[Arm]:
        weapons = rules_of(encounter).weapons
        worst_first = sorted((UNARMED, *one.weapons), key=lambda name: weapons[name].attack + weapons[name].penetration)
        best = {weapons[name].use: name for name in worst_first}
        for name in dict.fromkeys([best["melee"], one.in_hand or best["melee"]]):
            if weapons[name].use == "melee":
                yield Arm("strike", name, weapons[name].reach, "blow", holds=name != UNARMED)
        if bow := best.get("bow"):
            yield Arm("shoot", bow, weapons[bow].reach, "shot", holds=True)
        if one.rides and not one.behind:
            name = best.get("lance", best["melee"])
            yield Arm("charge", name, weapons[name].reach, "charge")
            yield Arm("move", UNARMED, 0, "overrun")

    def can_ride(self, encounter: Encounter, one: Combatant, mount: Combatant) -> bool:
        """[untrained] The others would fall off in every second round."""
        sways = "mounted_combat" not in one.feats and one.traits.get("riding", 0) < _STEADY
        return not sways and super().can_ride(encounter, one, mount)

    def charge_arc(self, book: Book) -> float:
        return book.typed(Rules).house_rules.charge_arc

    def is_for_sport(self, book: Book, weapon: str) -> bool:
        figures = book.typed(Rules).weapons[weapon]
        return figures.use == "lance" and figures.blunt

    def dressed(self, encounter: Encounter, intent: Intent) -> Intent:
        actor = encounter[intent.actor]
        ward = None if intent.maneuver == "withdraw" else _ward(encounter, actor, (actor.at, *intent.path)[-1])
        return evolve(intent, extra={**intent.extra, "cover": ward}) if ward else intent


def _ward(encounter: Encounter, actor: Combatant, end: Point) -> str | None:
    """[cover] A mount that has been hurt, with footmen about; or an archer beside a shield.

    To cover costs the rider's own attack and defense, so it waits until someone has gone for the mount.
    """
    rules = rules_of(encounter)
    everyone = encounter.combatants.values()
    if actor.rides and "mounted_combat" in actor.feats and any(encounter[actor.rides].damage.values()):
        near = (one for one in everyone if math.dist(end, one.at) < _THREAT)
        return actor.rides if any(can_be_trampled(actor, one) and not one.prone for one in near) else None
    if actor.rides or not actor.shield:
        return None
    for ally in everyone:
        weapon = rules.held_by(ally)
        helpless = ally.side == actor.side and ally.fighting and not ally.shield and weapon and weapon.use == "bow"
        if helpless and encounter.gap(actor, ally, end) <= rules.house_rules.cover_reach:
            return ally.id
    return None
