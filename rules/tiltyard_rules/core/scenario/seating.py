"""Seating riders on their mounts: as a scenario says, and under the GM's hand by the same rules as in play."""

from collections.abc import Iterator, Mapping, Sequence

from ..engine.combat import after, bound
from ..riding.saddle import climb_on, come_down, get_down
from ..state.body import Body
from ..state.combatant import NOWHERE, Combatant
from ..state.encounter import Encounter
from .checks import check_saddle
from .reading.sheets import Seat
from .reading.validation import Reader


def unseated(encounter: Encounter, id: str) -> Encounter:
    return after(encounter, bound(get_down, encounter[id]))


def grounded(encounter: Encounter, id: str) -> Encounter:
    return after(encounter, bound(come_down, encounter[id]))


def seated(reader: Reader, encounter: Encounter, rider: Combatant, seat: Seat) -> Encounter:
    """[saddle-link] The GM's seating gives no one away: if either was hidden, all are."""
    mount = check_saddle(reader, encounter.with_(rider), rider, seat)
    if mount is None:
        return encounter.with_(rider.alone())
    encounter = encounter.with_(rider.alone().but(side=rider.side or mount.side))
    encounter = after(encounter, bound(climb_on, rider, mount, seat.behind))
    side = encounter[mount.id].side
    crew = [one.but(hidden=rider.hidden or mount.hidden, side=side) for one in encounter.crew(encounter[rider.id])]
    if rider.withdrawn or mount.withdrawn:
        crew = [one.having("withdrawn") for one in crew]
    return encounter.with_(*crew)


def with_crew_following(encounter: Encounter, old: Combatant | None, new: Combatant) -> Encounter:
    """[saddle-link] Those who share a body move, hide, withdraw and change sides together."""
    encounter = encounter.with_(new)
    for partner in encounter.crew(new)[1:]:
        side = new.side or partner.side
        is_theirs = old is not None and partner.is_mount and partner.player == old.player and not new.behind
        player = new.player if is_theirs else partner.player
        partner = partner.but(body=new.body, hidden=new.hidden, yielded=new.yielded, side=side, player=player)
        partner = partner.having("withdrawn") if new.withdrawn else partner.lacking("withdrawn")
        encounter = encounter.with_(new.but(side=side), partner)
    return encounter


def kept_seat(encounter: Encounter, id: str) -> Encounter:
    """No one stays in the saddle while rider or mount lies on the ground, and no one who is prone stays aloft."""
    one = encounter[id]
    if one.rides and any(member.prone for member in encounter.pair(one)):
        return unseated(encounter, id)
    return grounded(encounter, id) if one.prone and one.altitude else encounter


def seat_everyone(
    reader: Reader, encounter: Encounter, combatants: dict[str, Combatant], seats: Mapping[str, Seat]
) -> set[str]:
    """In the encounter's own `combatants`, riders before passengers. Returns those who cannot sit where they say."""
    unseated = set()
    for id in sorted(seats, key=lambda id: seats[id].behind):
        rider = combatants[id]
        if mount := check_saddle(reader, encounter, rider, seats[id]):
            combatants |= {one.id: one for one in _aboard(reader, rider, encounter.crew(mount), seats[id].behind)}
        else:
            combatants[id] = rider.raised(0)
            unseated.add(id)
    return unseated


def _aboard(reader: Reader, rider: Combatant, crew: Sequence[Combatant], behind: bool) -> Iterator[Combatant]:
    """A rider and its mount share a body, a side and their hiding; either sheet may give them."""
    mount = crew[0]
    _check_agreement(reader, rider, mount)
    body = Body(
        seats=(*mount.body.seats, rider.id),
        at=rider.at if mount.at == NOWHERE else mount.at,
        heading=mount.heading or rider.heading,
        altitude=mount.altitude or rider.altitude,
        pace=mount.pace,
        footprint=mount.body.footprint,
        driverless=behind and not mount.rider,
    )
    for one in (rider, *crew):
        one = one.but(body=body, side=rider.side or mount.side, hidden=rider.hidden or mount.hidden)
        if one.is_mount and not mount.rider:
            one = one.but(player=one.player or rider.player)
        yield one.having("withdrawn") if rider.withdrawn or mount.withdrawn else one


def _check_agreement(reader: Reader, rider: Combatant, mount: Combatant) -> None:
    place = f"combatants.{rider.id}"
    if NOWHERE not in (rider.at, mount.at) and rider.at != mount.at:
        text = f"{rider.id} rides {mount.id}, which stands elsewhere; leave one `at` out"
        reader.fault(f"{place}.at", text, f"rides {mount.name}, which stands elsewhere")
    if rider.side and mount.side and rider.side != mount.side:
        why = "which is on another side"
        reader.fault(f"{place}.side", f"{rider.id} rides {mount.id}, {why}", f"rides {mount.name}, {why}")
