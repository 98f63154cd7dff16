"""What maneuvers ask of their actors, targets and weapons. Each raises `Illegal`."""

from ..basics.text import spoken
from ..basics.values import Illegal
from ..riding.attack import named
from ..riding.gaits import FAST_PACES, Gaits
from ..state.combatant import Combatant
from ..state.encounter import Encounter


def anyone_else(encounter: Encounter, actor: Combatant, target: Combatant) -> None:
    """The usual `aim` of an attack."""
    if target.id in (actor.id, actor.rides):
        raise Illegal(f"{actor.name} cannot attack {'their own mount' if target.rider else 'themselves'}.", "common")
    if target.dead:
        raise Illegal(f"{target.name} is already dead.", "out")


def in_the_saddle(encounter: Encounter, actor: Combatant) -> None:
    """The `ready` of a maneuver for riders."""
    if not actor.rides:
        raise Illegal(f"{actor.name} is not in the saddle.", "common")


def slowest_pace(encounter: Encounter, actor: Combatant) -> str:
    """[stopping, flight, pillion] That it could keep on this turn."""
    gaits = Gaits(encounter, actor)
    return gaits.pace(gaits.least)


def check_can_slow(encounter: Encounter, actor: Combatant, deed: str, rule: str) -> None:
    """For the `ready` of a maneuver that is done standing or slow."""
    if actor.pace not in FAST_PACES and not actor.altitude:
        return
    pace = slowest_pace(encounter, actor)
    if pace in FAST_PACES:
        raise Illegal(f"{deed} standing or slow, and {actor.name} can do no less than a {pace} on this turn.", rule)


def no_bow(encounter: Encounter, actor: Combatant, weapon: str) -> None:
    """The `arm` of a melee attack."""
    if encounter.book.arms[weapon].use == "bow":
        raise Illegal(f"The {spoken(weapon)} is for shooting; name a melee weapon.", "attack")


def a_bow(encounter: Encounter, actor: Combatant, weapon: str) -> None:
    if encounter.book.arms[weapon].use != "bow":
        raise Illegal(f"{actor.name} needs a bow to shoot, not {named(weapon)}.", "attack")
    check_shots(actor)


def check_shots(archer: Combatant) -> None:
    if archer.out_of_shots:
        raise Illegal(f"{archer.name} has no shots left.", "shots")


def no_one() -> Illegal:
    """One answer for the unknown and the hidden. It does not repeat the id, which may be a guess at a secret."""
    return Illegal("There is no such combatant on the field.", "hidden")
