"""What the tactics that all rulesets share need to know of Scarterra."""

from collections.abc import Iterator
from types import MappingProxyType

from ..core import UNARMED, Arm, Book, Combatant, Encounter, Style
from .catalog import Rules, rules_of
from .control import control_rating
from .maneuvers.lances import lance_fault


class ScarterraStyle(Style):
    passing = MappingProxyType({"willpower": 0, "will_spent": False, "defenses": 1})
    hurried = MappingProxyType({"defenses": 0})
    for_mounts = ("spooked",)

    def arms(self, encounter: Encounter, one: Combatant) -> Iterator[Arm]:
        rules = rules_of(encounter)
        weapons = rules.weapons
        carried = rules.mounts[one.kind].attacks if one.is_mount else (*one.weapons, UNARMED)
        best_first = sorted(dict.fromkeys(carried), key=lambda name: (-weapons[name].damage, -weapons[name].reach))
        hands = [name for name in best_first if weapons[name].use in ("melee", "natural")]
        handy = [name for name in hands if weapons[name].pole or name == one.in_hand]
        for name in dict.fromkeys(hands[:1] + handy[:2]):
            yield Arm("strike", name, weapons[name].reach, "blow", holds=name != UNARMED)
        if bow := next((name for name in best_first if weapons[name].use == "bow"), None):
            yield Arm("shoot", bow, 2 * weapons[bow].reach, "shot", holds=True)
        if one.rides and not one.behind:
            yield from _from_the_saddle(rules, one, encounter[one.rides], best_first, hands[0])

    def is_for_sport(self, book: Book, weapon: str) -> bool:
        figures = book.typed(Rules).weapons[weapon]
        return figures.use == "lance" and figures.harm == "bashing"

    def can_ride(self, encounter: Encounter, one: Combatant, mount: Combatant) -> bool:
        """[split] Any other would have to share out its dice between the mount and the weapon."""
        return one.traits["ride"] >= max(1, control_rating(rules_of(encounter), mount))


def _from_the_saddle(rules: Rules, one: Combatant, mount: Combatant, carried: list[str], hand: str) -> Iterator[Arm]:
    weapons = rules.weapons
    if lance := next((name for name in carried if not lance_fault(rules, one, name)), None):
        yield Arm("lance_charge", lance, weapons[lance].reach, "charge")
        if hand == UNARMED and weapons[lance].heft != "heavy":
            yield Arm("lance_thrust", lance, weapons[lance].reach, "blow", slowly=True)
    elif hand != UNARMED:
        yield Arm("charge", hand, weapons[hand].reach, "charge")
    hooves = max(rules.mounts[mount.kind].attacks, key=lambda name: weapons[name].damage)
    yield Arm("trample", hooves, weapons[hooves].reach, "blow")
