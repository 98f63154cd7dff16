"""Getting into a saddle and out of it, willingly or not."""

from collections.abc import Iterable

from ..basics.text import counted, meters
from ..basics.values import Point
from ..engine.combat import Combat
from ..geometry.plane import SLACK
from ..state.catalog import Book
from ..state.combatant import Combatant, Dropped
from ..state.encounter import Encounter
from .collision import free_spot, landing
from .outcomes import disarm, unready
from .reins import join_side, set_free


def seating_objections(encounter: Encounter, rider: Combatant, mount: Combatant, behind: bool) -> Iterable[str]:
    """[pillion, body] A passenger need not be able to ride, but on horseback the ruleset may mind its weight."""
    ruleset = encounter.ruleset
    book = encounter.book
    if rider.own_radius and rider.own_radius > book.radius(mount):
        return [f"{rider.name} is too large to sit on {mount.name}. [body]"]
    if not behind:
        return ruleset.objections(book, rider, mount)
    if mount.rider and not book.is_carriage(mount):
        return ruleset.passenger_objections(book, rider, mount, encounter[mount.rider])
    return ()


def why_no_seat(book: Book, mount: Combatant, behind: bool) -> str | None:
    """[pillion, body] For one more. The rider's seat is kept for a rider."""
    seats = book.mounts[mount.kind].seats
    if not seats:
        return "cannot be ridden"
    if not behind or len(mount.passengers) < seats - 1:
        return None
    if seats == 2:
        return "carries a passenger already, and has no room for a third"
    return f"has {counted(seats, 'seat', 'seats')} with the rider's, and no room for another passenger"


def climb_on(fight: Combat, rider: Combatant, mount: Combatant, behind: bool) -> None:
    """[saddle-link, pillion] The mount joins the side of the first aboard, and they stay hidden only if all were."""
    if not mount.aboard or not behind:
        join_side(fight, mount, rider)
        set_free(fight, mount)
    driverless = behind and not mount.rider
    others = [id for id in mount.aboard if id != rider.id]
    seats = (mount.id, *others, rider.id) if behind else (mount.id, rider.id, *others)
    fight.seat(seats, seats=seats, at=mount.at, heading=mount.heading, altitude=mount.altitude, pace=mount.pace)
    fight.seat(seats, footprint=mount.body.footprint, driverless=driverless)
    hidden = rider.hidden and mount.hidden
    for one in fight.crew(mount):
        fight.change(one, hidden=hidden)


def get_down(fight: Combat, rider: Combatant) -> None:
    """[saddle-link, pillion] The rider lands on the nearest free spot. A passenger takes the saddle if it can."""
    mount = fight.mount_of(rider)
    if mount is None:
        return
    is_carriage = fight.book.is_carriage(mount)
    if not (rider.behind or is_carriage):
        _hand_over_the_saddle(fight, mount)
    staying = tuple([id for id in mount.body.seats if id != rider.id])
    if is_carriage:  # [carriage] The others stay where they sit.
        fight.seat(staying, driverless=len(staying) > 1 and mount.rider in (None, rider.id))
        fight.seat([rider.id], driverless=False)
    if rider.body.footprint != rider.own_radius:
        fight.seat([rider.id], footprint=rider.own_radius)
    fight.seat(staying, seats=staying)
    fight.seat([rider.id], seats=(rider.id,), altitude=0, pace="standing")
    unready(fight, rider)
    if not mount.rider:
        fight.move(mount, pace="standing")
        fight.ruleset.riderless(fight, mount)
        come_down(fight, mount, past=rider)

    def beside_the_mount() -> Point:
        now = fight.encounter
        return landing(now, now[rider.id], now[mount.id])

    fight.work_out([rider.id], "at", beside_the_mount)


def _hand_over_the_saddle(fight: Combat, mount: Combatant) -> None:
    """Passengers get down, until the first of them is one who can ride."""
    for heir in [fight[id] for id in mount.passengers]:
        if not mount.prone and not any(fight.ruleset.objections(fight.book, heir, mount)):
            return
        get_down(fight, heir)


def unhorse(fight: Combat, rider: Combatant, text: str, *, prone: bool, drop: bool) -> None:
    """[dropped] Forces a rider from the saddle. A weapon that it drops lies where it lands."""
    fight.tally("down", rider.id)
    get_down(fight, rider)
    if drop and (weapon := rider.in_hand):
        disarm(fight, rider)
        fight.work_out([rider.id], "dropped", lambda: (*rider.dropped, Dropped(weapon, rider.at)))
    fight.note("unhorsed", text, rider)
    if prone:
        fight.give(rider, "prone")


def throw_off(fight: Combat, rider: Combatant, text: str, *, drop: bool) -> list[Combatant]:
    """[pillion] A rider who is thrown takes any passengers along, as a driver does not. Returns those who fall."""
    fallers = [rider]
    mount = fight.mount_of(rider)
    swept = mount.passengers if mount and not (rider.behind or fight.book.is_carriage(mount)) else ()
    for passenger in [fight[id] for id in swept]:
        unhorse(fight, passenger, f"{passenger.name} is swept off from behind the saddle!", prone=True, drop=drop)
        fallers.append(passenger)
    unhorse(fight, rider, text, prone=True, drop=drop)
    return fallers


def come_down(fight: Combat, flier: Combatant, past: Combatant | None = None) -> None:
    """[high-fall] A flier lands on the nearest free spot. One who has just left its back is not in the way."""
    if not flier.altitude:
        return

    def below() -> Point:
        now = fight.encounter
        if past:
            now = now.with_(now[past.id].having("withdrawn"))
        return free_spot(now, now[flier.id])

    fight.move(flier, altitude=0)
    fight.work_out(flier.body.seats, "at", below)


def plunge(fight: Combat, flier: Combatant, altitude: float) -> None:
    """[high-fall] Of a mount that went down at this altitude, once its riders are off."""
    come_down(fight, flier)
    fight.note("down", f"{flier.name} falls from {meters(altitude)}!", flier)


def dice_for_height(book: Book, altitude: float) -> int:
    """[high-fall] What a fall from there adds."""
    return min(book.riding.most_fall_dice, int(altitude / book.riding.fall_step + SLACK))
