"""A combatant's sheet in a scenario's words, both ways."""

from collections.abc import Mapping

from attrs import asdict

from ..model.catalog import Book
from ..model.combatant import PERSON, UNARMED, Combatant, Dropped, Effect
from ..model.definition import Spec
from ..model.encounter import Ruleset
from ..model.text import as_id
from ..model.values import Json, Point, Scalar
from .validation import Reader

NOWHERE: Point = (-1e9, -1e9)  # the place of a sheet that gave none
WORDS = (
    *("name", "kind", "side", "player", "at", "heading", "rides", "traits", "feats", "weapons", "in_hand", "dropped"),
    *("shield", "armor", "hidden", "acts", "orders", "damage", "conditions", "modifiers"),
)
ORDERS = ("ask", "auto")
_SEATS = ("gm", "spectator")


def sheet_of(combatant: Combatant) -> dict[str, Json]:
    return {
        "name": combatant.name,
        "kind": combatant.kind,
        "side": combatant.side,
        "player": combatant.player,
        "at": combatant.at,
        "heading": combatant.heading,
        "rides": combatant.rides,
        "traits": combatant.traits,
        "feats": combatant.feats,
        "weapons": combatant.weapons,
        "in_hand": combatant.in_hand,
        "dropped": [{"weapon": dropped.weapon, "at": dropped.at} for dropped in combatant.dropped],
        "shield": combatant.shield,
        "armor": combatant.armor,
        "hidden": combatant.hidden,
        "acts": combatant.acts,
        "orders": combatant.orders,
        "damage": combatant.damage,
        "conditions": combatant.conditions,
        "modifiers": [asdict(effect) for effect in combatant.modifiers],
        **combatant.extra,
    }


def usual_traits(ruleset: Ruleset, book: Book, kind: str) -> dict[str, int]:
    """The ruleset's defaults, under those of a mount's catalog entry."""
    entry = book.catalog["mounts"].get(kind, {})
    traits = {name: entry.get(name, spec.default) for name, spec in ruleset.almanac.traits.items()}
    return {name: value for name, value in traits.items() if isinstance(value, int)}


def read_player(reader: Reader, place: str, raw: Json) -> str:
    player = reader.id(place, raw)
    if player in _SEATS:
        reader.fault(place, f"{player!r} names another seat; a combatant with no player is the GM's")
    return player


def read_sheet(reader: Reader, ruleset: Ruleset, book: Book, id: str, raw: Json, name: str) -> Combatant:
    """One sheet by itself. Whom it rides and where it stands are checked once the others are known."""
    almanac, place = ruleset.almanac, f"combatants.{id}"
    sheet = reader.table(place, raw, (*WORDS, *almanac.sheet))

    def at(word: str) -> tuple[str, Json]:
        return f"{place}.{word}", sheet.get(word)

    def numbers(word: str, specs: Mapping[str, Spec], noun: str) -> dict[str, int]:
        return {key: value for key, value in reader.values(*at(word), specs, noun).items() if isinstance(value, int)}

    kinds = [PERSON, *book.catalog["mounts"]]
    kind = (reader.choice(*at("kind"), kinds, "kind") or kinds[-1]) if "kind" in sheet else PERSON
    weapons = tuple(
        name for name in reader.choices(*at("weapons"), book.catalog["weapons"], "weapon") if name != UNARMED
    )
    in_hand = next(iter(weapons), None)
    if "in_hand" in sheet:
        in_hand = reader.choice(*at("in_hand"), (*weapons, UNARMED), "carried weapon")
    return Combatant(
        id=id,
        name=reader.text(*at("name")) if "name" in sheet else name,
        kind=kind,
        side=" ".join(reader.text(*at("side")).casefold().split()) if "side" in sheet else None,
        player=read_player(reader, *at("player")) if "player" in sheet else None,
        at=(reader.point(*at("at")) or NOWHERE) if "at" in sheet else NOWHERE,
        heading=reader.number(*at("heading"), -360, 360) % 360 if "heading" in sheet else 0,
        rides=as_id(reader.text(*at("rides"))) if "rides" in sheet else None,
        traits=usual_traits(ruleset, book, kind) | numbers("traits", almanac.traits, "trait"),
        feats=tuple(dict.fromkeys(reader.choices(*at("feats"), almanac.feats, "feat"))),
        weapons=weapons,
        in_hand=None if in_hand == UNARMED else in_hand,
        dropped=tuple(_read_dropped(reader, book, *item) for item in reader.items(*at("dropped"))),
        shield="shield" in sheet and reader.flag(*at("shield")),
        armor=reader.choice(*at("armor"), book.catalog["armors"], "armor") if "armor" in sheet else None,
        hidden="hidden" in sheet and reader.flag(*at("hidden")),
        acts="acts" in sheet and reader.flag(*at("acts")),
        orders=(reader.choice(*at("orders"), ORDERS, "orders") if "orders" in sheet else None) or "ask",
        damage=dict.fromkeys(almanac.damage, 0) | numbers("damage", almanac.damage, "kind of damage"),
        conditions=tuple(dict.fromkeys(reader.choices(*at("conditions"), almanac.conditions, "condition"))),
        modifiers=tuple(_read_effect(reader, ruleset, *item) for item in reader.items(*at("modifiers"))),
        extra=_read_extra(reader, almanac.sheet, place, sheet, "person" if kind == PERSON else "mount"),
    )


def _read_extra(
    reader: Reader, specs: Mapping[str, Spec], place: str, sheet: Mapping[str, Json], sort: str
) -> dict[str, Scalar]:
    extra: dict[str, Scalar] = {}
    for name, spec in specs.items():
        if spec.only in (None, sort):
            value = sheet.get(name, spec.default)
            extra[name] = None if value is None else reader.scalar(f"{place}.{name}", value, spec)
        elif name in sheet:
            reader.fault(f"{place}.{name}", f"is only for a {spec.only}")
    return extra


def _read_dropped(reader: Reader, book: Book, place: str, raw: Json) -> Dropped:
    fields = reader.table(place, raw, ("weapon", "at"))
    weapon = reader.choice(f"{place}.weapon", fields.get("weapon"), book.catalog["weapons"], "weapon")
    return Dropped(weapon or UNARMED, reader.point(f"{place}.at", fields.get("at")) or NOWHERE)


def _read_effect(reader: Reader, ruleset: Ruleset, place: str, raw: Json) -> Effect:
    fields = reader.table(place, raw, ("label", "rolls", "dice", "difficulty", "bonus", "speed", "rounds"))
    dice, difficulty, bonus = (
        reader.integer(f"{place}.{part}", fields.get(part, 0), -100, 100) for part in ("dice", "difficulty", "bonus")
    )
    if (dice or difficulty or bonus) and not fields.get("rolls"):
        reader.fault(f"{place}.rolls", f"must list the rolls that it changes, from {', '.join(ruleset.almanac.rolls)}")
    return Effect(
        reader.text(f"{place}.label", fields.get("label")),
        reader.choices(f"{place}.rolls", fields.get("rolls"), ruleset.almanac.rolls, "roll"),
        dice,
        difficulty,
        bonus,
        reader.number(f"{place}.speed", fields.get("speed", 0), -1000, 1000),
        reader.integer(f"{place}.rounds", fields["rounds"], 1, 10_000) if "rounds" in fields else None,
    )
