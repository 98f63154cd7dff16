"""A scenario's `[tournament]`: reading it, printing it, and keeping it true as the GM changes the field."""

from collections.abc import Mapping, Sequence

from attrs import asdict, evolve
from msgspec.structs import replace

from ..basics.text import as_id, listed
from ..basics.values import Illegal, Json
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Field
from ..state.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS, Tournament
from ..tournament.bracket import seeded
from ..tournament.entrants import objection_to, why_forfeit
from ..tournament.lists import laid_out
from .reading.templates import with_groups_listed
from .reading.validation import Reader

_WORDS = ("entrants", "passes", "rest", "lots", "watch", "chances", "lance")
_USUAL = Tournament(entrants=(), lance="")
_MOST_PASSES = 9
_FOG = "A tournament is ridden in the open, so it cannot have fog."


def check_in_the_open(reader: Reader, field: Field, raw: Json) -> None:
    """[lists] To be asked before anyone looks round, since the entrants may have no places yet."""
    if raw is not None and field.foggy:
        reader.fault("tournament", _FOG)


def with_tournament(
    reader: Reader, encounter: Encounter, raw: Json, groups: Mapping[str, Sequence[str]] | None = None
) -> Encounter:
    """[bracket] Its champion decides the fight, so any goals are left out. `groups` are the ids that `count` made."""
    if raw is None:
        return replace(encounter, tournament=None) if encounter.tournament else encounter
    words = reader.table("tournament", raw, _WORDS)
    tournament = _settings(reader, encounter, words)
    if encounter.progress.round:
        tournament = _under_way(reader, encounter.tournament, tournament, words)
    elif not reader.mistakes:
        named = with_groups_listed(words.get("entrants"), groups or {})
        tournament = seeded(tournament, _entrants(reader, encounter, named, tournament.lance))
    if reader.mistakes:
        return encounter
    try:
        return laid_out(replace(encounter, goals=()), tournament)
    except Illegal as why:
        reader.fault("field", str(why))
        return encounter


def _settings(reader: Reader, encounter: Encounter, words: Mapping[str, Json]) -> Tournament:
    def flag(word: str) -> bool:
        return reader.flag(f"tournament.{word}", words.get(word, False))

    lance = encounter.ruleset.tilting.lance(encounter.book)
    if "lance" in words:
        lance = reader.choice("tournament.lance", words["lance"], encounter.book.arms, "weapon")
    elif lance not in encounter.book.arms:
        reader.fault("tournament.lance", "is missing, and this fight has no lance to hand out; name a weapon for it")
    return Tournament(
        entrants=(),
        lance=lance or "",
        passes=reader.integer("tournament.passes", words.get("passes", _USUAL.passes), 1, _MOST_PASSES),
        rest=flag("rest"),
        lots=flag("lots"),
        watch=flag("watch"),
        chances=flag("chances"),
    )


def _under_way(reader: Reader, was: Tournament | None, read: Tournament, words: Mapping[str, Json]) -> Tournament:
    if was is None:
        reader.fault("tournament", "cannot be made of a fight that has begun")
        return read
    if words.get("entrants") != list(was.entrants) or read.lots != was.lots:
        reader.fault("tournament.entrants", "cannot change once it has begun; overrule a bout instead")
    return evolve(read, entrants=was.entrants, mounts=was.mounts, bouts=was.bouts)


def _entrants(reader: Reader, encounter: Encounter, raw: Json, lance: str) -> list[str]:
    if raw is None:
        named = [("tournament.entrants", one.id) for one in encounter.combatants.values() if _is_a_rider(one)]
    else:
        items = reader.items("tournament.entrants", raw, MOST_ENTRANTS)
        chosen = [
            (place, reader.choice(place, item, encounter.combatants, "combatant", as_id)) for place, item in items
        ]
        named = [(place, id) for place, id in chosen if id]
    entrants: list[str] = []
    for place, id in named:
        if id in entrants:
            reader.fault(place, f"names {id} twice", f"names {encounter[id].name} twice")
        elif objection := objection_to(encounter, encounter[id], lance):
            reader.fault(place, objection)
        entrants.append(id)
    reader.fits("tournament.entrants", len(entrants), MOST_ENTRANTS, "riders")
    if len(entrants) < FEWEST_ENTRANTS and not reader.mistakes:
        reader.fault("tournament.entrants", f"needs at least two entrants, each on a mount, and has {len(entrants)}")
    return entrants


def _is_a_rider(one: Combatant) -> bool:
    return bool(one.rides) and not one.behind


def tournament_words(tournament: Tournament) -> dict[str, Json]:
    words = asdict(tournament, recurse=False)
    return {**{word: words[word] for word in _WORDS}, "entrants": list(tournament.entrants)}


def printed_tournament(encounter: Encounter) -> dict[str, Json]:
    """Only what differs from the defaults; and nothing, if it could not be ridden again."""
    tournament = begun_again(encounter).tournament
    if tournament is None:
        return {}
    usual = tournament_words(_USUAL) | {"lance": encounter.ruleset.tilting.lance(encounter.book)}
    return {word: value for word, value in tournament_words(tournament).items() if value != usual[word]}


def begun_again(encounter: Encounter) -> Encounter:
    """With nothing ridden, among those who still could."""
    tournament = encounter.tournament
    if tournament is None:
        return encounter
    able = [id for id in tournament.entrants if not why_forfeit(encounter, tournament, id)]
    if len(able) < FEWEST_ENTRANTS:
        return replace(encounter, tournament=None)
    return laid_out(encounter, seeded(tournament, able))


def kept_true(before: Encounter, after: Encounter) -> Encounter:
    """After any edit. Before the start, riders who come or go enter or leave. Raises `Illegal`."""
    tournament = after.tournament
    if tournament is None:
        return after
    if after.field.foggy:
        raise Illegal(_FOG, "lists")
    if after.goals:
        raise Illegal("A tournament has no goals: its champion decides it.", "bracket")
    if tournament.lance not in after.book.arms:
        raise Illegal("That weapon is the tournament's lance, and cannot be discarded.", "lists")
    present = [after[id] for id in tournament.entrants if id in after.combatants]
    if hidden := [one.name for one in present if one.hidden]:
        raise Illegal(f"A tournament is ridden in the open, so {listed(hidden)} cannot be hidden.", "lists")
    if not after.progress.round:
        tournament = seeded(tournament, _entrants_now(before, after, tournament, present))
    return laid_out(after, tournament)


def _entrants_now(
    before: Encounter, after: Encounter, tournament: Tournament, present: Sequence[Combatant]
) -> Sequence[str]:
    for one in present:
        why = why_forfeit(after, tournament, one.id)
        if why and not why_forfeit(before, tournament, one.id):
            raise Illegal(f"{why} Take {one.name} off the tournament's entrants first.", "bracket")
    newcomers = [one for id, one in after.combatants.items() if id not in before.combatants]
    able = [one for one in newcomers if not objection_to(after, one, tournament.lance)]
    entrants = list(dict.fromkeys(one.id for one in (*present, *able)))[:MOST_ENTRANTS]
    if len(entrants) < FEWEST_ENTRANTS:
        raise Illegal("That would leave the tournament with fewer than two entrants.", "bracket")
    return entrants


def with_party_entered(
    before: Encounter, after: Encounter, stand_ins: Mapping[str, Combatant], party: Sequence[str]
) -> tuple[Encounter, list[str]]:
    """Each who can ride takes the seed of its stand-in, or comes last. Also returns a note on each who cannot."""
    tournament = before.tournament
    if tournament is None:
        return after, []
    heirs = {there.id: id for id, there in stand_ins.items()}
    people = [after[id] for id in party if not after[id].is_mount]
    objections = {one.id: why for one in people if (why := objection_to(after, one, tournament.lance))}
    seeds = dict.fromkeys([*(heirs.get(id, id) for id in tournament.entrants), *(one.id for one in people)])
    entrants = [id for id in seeds if id in after.combatants and id not in objections]
    objections |= dict.fromkeys(entrants[MOST_ENTRANTS:], "The bracket is full.")
    if len(entrants) < FEWEST_ENTRANTS:
        raise Illegal(" ".join(["The tournament would have fewer than two entrants.", *objections.values()]), "bracket")
    notes = [f"{after[id].name} only watches the tournament. {why}" for id, why in objections.items()]
    return laid_out(after, seeded(tournament, entrants[:MOST_ENTRANTS])), notes
