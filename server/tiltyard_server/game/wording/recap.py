"""What a fight came to, as each seat knows it: who fell, left or was unhorsed, and the best charge."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tiltyard_protocol.values import Object
from tiltyard_rules.api import fate_of, last_seen, tournament_recap, verdict
from tiltyard_rules.core import Encounter
from tiltyard_rules.values import Event, event
from tiltyard_rules.words import listed, mid_sentence

from ..names import side_name
from ..state import Game, Told, seq_of
from ..views.audiences import heard_since_seated, versions
from ..views.viewers import Viewers


def of_a_charge(events: Iterable[Event], riders: Sequence[str]) -> list[Event]:
    """A charge's attacks and wounds are marked with who rode it: a troop's with the troop, which names no member."""
    marked = []
    for one in events:
        if one.kind == "wound" or (one.kind == "attack" and one.fields.get("actor") in riders):
            marked.append(replace(one, fields={**one.fields, "charge": one.fields.get("part_of", riders[0])}))
        else:
            marked.append(one)
    return marked


def is_retold(one: Object) -> bool:
    return one["kind"] == "unhorsed" or "charge" in one or "undone" in one


def ending(game: Game, story: Sequence[Told]) -> list[Event]:
    viewers = Viewers(game.encounter)

    def as_told_to(seat: str) -> Event:
        known = viewers.known_to(seat)
        if known.tournament:
            lines = tournament_recap(known)
        else:
            recap = {**_result(game, known), **_fates(known, _standing(heard_since_seated(game, seat, story)))}
            lines = [{"label": label, "text": text} for label, text in recap.items() if text]
        told = " ".join(f"{line['label']}: {line['text']}." for line in lines)
        ended = "The encounter is over" if game.campaign.alone else "The GM ends the encounter"
        return event("phase", f"{ended}. {told}", phase="over", recap=lines)

    return versions(game, as_told_to)


def _result(game: Game, known: Encounter) -> dict[str, str]:
    standing = verdict(known)
    if not standing.victor:
        return {"A draw": standing.how}
    return {"Victors": side_name(game, standing.victor), "Goal": standing.how}


def _fates(known: Encounter, events: Sequence[Object]) -> dict[str, str]:
    names = _names(known)
    fates = {id: fate_of(one) for id, one in known.combatants.items() if one.out or not one.rider}  # a rider's is told
    fates |= {id: last.fate for id, last in last_seen(known).items()}
    dead = {id for id, fate in fates.items() if fate == "dead"}

    def those(*met: str) -> str:
        return _roll_call(known, [id for id, fate in fates.items() if fate in met], dead)

    thrown = dict.fromkeys(_subject(one) for one in events if one["kind"] == "unhorsed")
    charge = best_charge(events, known)
    return {
        "Fallen": those("dead", "incapacitated") or "no one",
        "Routed": listed([known[id].name for id in known.troops if known[id].routed]),
        "Yielded": those("yielded"),
        "Escaped": those("escaped"),
        "Unhorsed": _roll_call(known, [id for id in thrown if id in names]) or "no one",
        "Best charge": charge.text if charge else "",
    }


def _roll_call(known: Encounter, ids: Sequence[str], dead: Collection[str] = ()) -> str:
    """A troop's members are counted, and not named."""
    names = _names(known)
    groups: dict[str, list[str]] = {}
    for id in ids:
        troop = known[id].troop if id in known else None
        groups.setdefault(troop or id, []).append(id)

    def told(id: str, members: Sequence[str]) -> str:
        deaths = len([one for one in members if one in dead])
        if id not in known.troops:
            return f"{names[id]} (dead)" if deaths else names[id]
        counted = f"{len(members)} of {mid_sentence(names[id])}"
        return f"{counted} ({deaths} dead)" if deaths else counted

    return listed([told(id, members) for id, members in groups.items()])


def _names(known: Encounter) -> dict[str, str]:
    """[glimpse] Of those who are in view, or remembered."""
    remembered = {id: last.name for id, last in last_seen(known).items()}
    return remembered | {id: known[id].name for id in (*known.combatants, *known.troops)}


def _standing(events: Iterable[Object]) -> list[Object]:
    """Without those that were taken back."""
    kept: list[Object] = []
    for one in events:
        if isinstance(undone := one.get("undone"), list):
            first, last = (int(str(id).partition("-")[0]) for id in undone)
            kept = [other for other in kept if not first <= seq_of(other) <= last]
        else:
            kept.append(one)
    return kept


def _subject(one: Object) -> str:
    about = one.get("about")
    return str(about[0]) if isinstance(about, list) and about else ""


class Charge(NamedTuple):
    seq: int  # of the record in which it did its harm
    text: str


def best_charge(events: Sequence[Object], known: Encounter) -> Charge | None:
    """The one that did the most harm, of those between two who are in view."""
    names = _names(known)
    wounds: dict[tuple[str, str], int] = {}  # of each rider's latest charge at each target
    most = 0
    best = None
    for one in events:
        rider = str(one.get("charge"))
        target = str(one.get("target") or _subject(one))
        pair = rider, target
        if one["kind"] == "attack" and rider in names and target in names:
            wounds = {key: so_far for key, so_far in wounds.items() if key[0] != rider} | {pair: 0}
        elif pair in wounds and isinstance(amount := one.get("amount"), int):
            wounds[pair] += amount
            if wounds[pair] > most:
                most = wounds[pair]
                best = Charge(seq_of(one), f"{names[rider]} against {names[target]}, for {most} damage")
    return best
