"""Riders and mounts under the GM's hand, by the same rules as in play."""

from ..engine.combat import after, bound
from ..riding.saddle import climb_on, come_down, get_down
from ..state.combatant import Combatant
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
