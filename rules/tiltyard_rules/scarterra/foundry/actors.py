"""Reads an actor exported from Foundry VTT's `worldofdarkness` system into a sheet."""

import re
from collections.abc import Mapping, Sequence

from ...core import UNARMED, Almanac, Entry, Imported, Json, Limits, Spec, as_slug
from .ability_names import rank, trait_named

_ATTRIBUTES = ("strength", "dexterity", "stamina", "wits", "manipulation")
_ABILITY_ITEMS = re.compile(r"wod\.types\.\w*secondability")
_HAND_MADE = re.compile(r"(new(talent|skill|knowledge|ability))?")  # such an id outlasts every renaming
_NO_RIDE = "Ride: none was found. If this character is to ride, give it some, or it will fight badly from the saddle."
_SYSTEM_IDS = (("_stats", "systemId"), ("_stats", "exportSource", "systemId"), ("flags", "exportSource", "system"))
_SHAPE = ("use", "reach", "pole", "heft")
_USUAL_RANGE = 30  # meters
_MOST_WEAPONS = 100  # as many as a sheet can list


def import_actor(almanac: Almanac, actor: Json) -> Imported | None:
    """None for anything but a World of Darkness actor. Whatever is unreadable or has no place is in `left_out`."""
    system = _system(actor)
    if any(_text(actor, *keys) not in ("", "worldofdarkness") for keys in _SYSTEM_IDS):
        return None
    # Later editions have the same attributes, but skills in place of abilities.
    if "skills" in system or not {"strength", "wits"} <= _table(system, "attributes").keys():
        return None
    return _Actor(almanac, actor).imported()


def _at(raw: Json, *keys: str) -> Json:
    for key in keys:
        raw = raw.get(key) if isinstance(raw, Mapping) else None
    return raw


def _table(raw: Json, *keys: str) -> Entry:
    return found if isinstance(found := _at(raw, *keys), Mapping) else {}


def _text(raw: Json, *keys: str) -> str:
    text = found if isinstance(found := _at(raw, *keys), str) else ""
    return "".join(filter(str.isprintable, " ".join(text.split())))[: Limits().name].strip()


def _system(document: Json) -> Entry:
    """Before Foundry 10, a document kept its figures under `data`."""
    return _table(document, "system") or _table(document, "data")


def _whole(raw: Json) -> int | None:
    """Foundry's forms often save a number as a string."""
    if isinstance(raw, bool):
        return None
    text = f"{raw:g}" if isinstance(raw, float) or (isinstance(raw, int) and abs(raw) < 10**6) else raw
    return int(text) if isinstance(text, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,6}\s*", text, re.ASCII) else None


def _rated(raw: Json) -> Entry:
    """A trait is a table with a `value`. One that was edited by hand may be the value alone."""
    return raw if isinstance(raw, Mapping) else {"value": raw}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", as_slug(name)[:40])


def _entry_name(name: str, figures: Sequence[str]) -> str:
    """The figures are part of the name, so that it can stand for no stock entry and no one else's other weapon."""
    return as_slug(f"{' '.join(_words(name))} ({', '.join(figures)})".replace("-", " less "))


def _ability_name(item: Entry) -> str:
    id = _text(_system(item), "id")
    name = _text(item, "name")
    if not _HAND_MADE.fullmatch(id):
        return id
    label = _text(_system(item), "label")
    return label if trait_named(label) and not trait_named(name) else name


class _Actor:
    def __init__(self, almanac: Almanac, actor: Json) -> None:
        items = _at(actor, "items")
        self.almanac = almanac
        self.name = _text(actor, "name")
        self.system = _system(actor)
        self.items = [_table(item) for item in items] if isinstance(items, Sequence) else []
        self.left_out: list[str] = []

    def imported(self) -> Imported:
        sheet: dict[str, Json] = {"name": self.name} if self.name else {}
        sheet["traits"] = self.traits()
        weapons = self.weapons()
        armors = self.armor()
        feats = [as_slug(_text(item, "name")) for item in self.of_type("Feature")]
        optional: dict[str, Json] = {
            "feats": [feat for feat in self.almanac.feats if feat in feats],
            "weapons": list(weapons),
            "in_hand": UNARMED if weapons and all(one.get("use") == "natural" for one in weapons.values()) else None,
            "armor": next(iter(armors), None),
            "damage": self.damage(),
            "willpower": self.willpower(),
            "specialties": self.specialties(weapons),
        }
        sheet |= {word: value for word, value in optional.items() if value}
        self.list_the_rest()
        catalog = {shelf: entries for shelf, entries in (("weapons", weapons), ("armors", armors)) if entries}
        return Imported(sheet, catalog, self.left_out)

    def of_type(self, *types: str) -> list[Entry]:
        return [item for item in self.items if _text(item, "type") in types]

    def figure(self, what: str, raw: Json, spec: Spec) -> int:
        """A number that the sheet can hold: the default if there is none, or else the nearest."""
        assert isinstance(spec.default, int | float)
        given = _whole(raw)
        value = int(spec.default if given is None else max(spec.min, min(spec.max, given)))
        if raw not in (None, "") and value != given:
            self.left_out.append(f"{what}: {'unreadable' if given is None else given}, taken as {value}.")
        return value

    def abilities(self) -> dict[str, Json]:
        """Each ability's rating, from whichever layout has it. One hidden and left at 0 is not there."""
        listed = _table(self.system, "abilities")
        groups = [listed, *(_table(listed, group) for group in ("talent", "skill", "knowledge"))]
        found = [(name, _rated(ability)) for group in groups for name, ability in group.items()]
        found += [(_ability_name(item), _system(item)) for item in self.items if self.is_ability(item)]
        ratings: dict[str, Json] = {}
        for name, ability in found:
            hidden = False in (ability.get("isvisible"), _at(ability, "settings", "isvisible"))
            if "value" in ability and not (_whole(ability["value"]) == 0 and (hidden or as_slug(name) in ratings)):
                ratings[as_slug(name)] = ability["value"]
        return ratings

    def is_ability(self, item: Entry) -> bool:
        kind = _text(item, "type")
        return kind == "Ability" or (kind == "Trait" and bool(_ABILITY_ITEMS.fullmatch(_text(_system(item), "type"))))

    def traits(self) -> dict[str, int]:
        ratings = self.abilities()
        given: dict[str, Json] = {}
        for name in sorted(filter(trait_named, ratings), key=lambda name: (_whole(ratings[name]) == 0, rank(name))):
            given.setdefault(trait_named(name) or name, ratings[name])
        if "athletics" in given:
            given.setdefault("dodge", given["athletics"])  # these games dodge with Athletics where they have no Dodge
        if not _whole(given.get("ride")):
            self.left_out.append(_NO_RIDE)
        unused = [name for name, raw in ratings.items() if not trait_named(name) and _whole(raw)]
        if unused:
            self.left_out.append(f"Abilities that play no part here: {', '.join(map(_text, sorted(unused)))}.")
        given |= {name: _rated(_at(self.system, "attributes", name)).get("value") for name in _ATTRIBUTES}
        traits = {name: self.trait(name, given) for name in self.almanac.traits}
        return {name: value for name, value in traits.items() if value or name in _ATTRIBUTES}

    def trait(self, name: str, given: Entry) -> int:
        """Unlike other figures, one that is left blank is worth a word. Foundry saves a bad number as null."""
        value = self.figure(name.title(), given.get(name), self.almanac.traits[name])
        if name in given and given[name] in (None, ""):
            self.left_out.append(f"{name.title()}: no number is given, taken as {value}.")
        return value

    def damage(self) -> dict[str, int]:
        spec = self.almanac.damage["lethal"]
        bashing, lethal, aggravated = (
            self.figure(f"{harm.title()} damage", _at(self.system, "health", "damage", harm), spec)
            for harm in ("bashing", "lethal", "aggravated")
        )
        if aggravated:
            self.left_out.append(f"{aggravated} aggravated damage is taken as lethal.")
        if not bashing + lethal + aggravated:
            return {}
        self.left_out.append("Its health levels: the damage is marked on Scarterra's track of ten.")
        return {"bashing": bashing, "lethal": int(min(spec.max, lethal + aggravated))}

    def willpower(self) -> int:
        """The points that are left, from the actor's own table or from an item."""
        items = [
            _system(item) for item in self.of_type("Advantage") if as_slug(_text(_system(item), "id")) == "willpower"
        ]
        pool = items[0] if items else _table(self.system, "advantages", "willpower")
        return self.figure("Willpower", pool.get("temporary"), self.almanac.sheet["willpower"])

    def specialties(self, weapons: Mapping[str, Entry]) -> list[str]:
        """Those that name a roll, or a weapon that is carried. The rest are a GM's to judge."""
        tables = [*_table(self.system, "attributes").values(), *_table(self.system, "abilities").values()]
        tables += [_system(item) for item in self.items if self.is_ability(item)]
        tables += [
            one
            for group in ("talent", "skill", "knowledge")
            for one in _table(self.system, "abilities", group).values()
        ]
        found: list[str] = []
        unplaced: list[str] = []
        for text in filter(None, (_text(table, "speciality") for table in tables)):
            words = {form for word in _words(text) for form in (word, word.removesuffix("s"), word.removesuffix("ing"))}
            named = [name for name in self.almanac.rolls if name in words]
            named += [name for name in weapons if words & set(_words(name.partition("(")[0]))]
            found += named
            if not named:
                unplaced.append(text)
        if unplaced:
            self.left_out.append(f"Specialties that name no roll or weapon here: {', '.join(unplaced)}.")
        return list(dict.fromkeys(found))

    def weapons(self) -> dict[str, Entry]:
        """What is equipped comes first, and so is in hand. Teeth and claws come last."""
        items = self.of_type("Melee Weapon", "Ranged Weapon")
        items.sort(key=lambda item: _system(item).get("isequipped") is not True)
        if len(items) > _MOST_WEAPONS:
            self.left_out.append(f"Weapons past the first {_MOST_WEAPONS}.")
        weapons = [self.weapon(item) for item in items[:_MOST_WEAPONS]]
        return dict(sorted(weapons, key=lambda weapon: weapon[1].get("use") == "natural"))

    def weapon(self, item: Entry) -> tuple[str, Entry]:
        specs = self.almanac.entry_fields["weapons"]
        name = _text(item, "name") or "Weapon"
        system = _system(item)
        ranged = _text(item, "type") == "Ranged Weapon"
        ability = _text(system, "attack", "ability")
        ability = trait_named(ability) or ability
        attribute = _text(system, "damage", "attribute")
        harm = _text(system, "damage", "type")
        dice = self.figure(f"{name}, damage", _at(system, "damage", "bonus"), specs["damage"])
        difficulty = self.figure(f"{name}, difficulty", system.get("difficulty"), specs["difficulty"])
        entry: dict[str, Json] = {"damage": dice, "adds_strength": attribute == "strength", "difficulty": difficulty}
        figures = [f"str{dice:+}" if attribute == "strength" else f"{dice} dice"]
        if ranged:
            reach = self.figure(f"{name}, range", system.get("range"), specs["reach"])
            if reach <= 1:
                self.left_out.append(f"{name}: it gives no range, and is taken to carry {_USUAL_RANGE} m.")
                reach = _USUAL_RANGE
            entry |= {"use": "bow", "reach": reach}
            figures.append(f"{reach} m")
        elif ability == "brawl":
            entry["use"] = "natural"
            figures.append("brawl")
        elif stock := self.stock_weapon(name):
            entry |= {key: value for key, value in self.almanac.catalog["weapons"][stock].items() if key in _SHAPE}
        if harm == "bashing":
            entry["harm"] = harm
            figures.append(harm)
        if difficulty != specs["difficulty"].default:
            figures.append(f"diff {difficulty}")

        at_close_quarters = "brawl" if ability == "brawl" else "melee"
        skill = "archery" if ranged else at_close_quarters
        differences = {
            f"it is used with {skill.title()}, not {ability.title()}": ability not in ("", skill),
            "it is aimed with Dexterity": _text(system, "attack", "attribute") not in ("", "dexterity"),
            "its accuracy is dropped": _whole(_at(system, "attack", "accuracy")),
            f"{attribute.title()} adds no damage": attribute not in ("", "strength"),
            f"its {harm} damage is lethal": harm not in ("", "bashing", "lethal"),
        }
        if said := [text for text, holds in differences.items() if holds]:
            self.left_out.append(f"{name}: {'; '.join(said)}.")
        return _entry_name(name, figures), entry

    def stock_weapon(self, name: str) -> str | None:
        """Foundry records no reach, so a weapon called a spear, pike or lance takes that of the stock one."""
        words = f"_{'_'.join(_words(name))}_"
        stock = self.almanac.catalog["weapons"]
        named = [key for key, entry in stock.items() if f"_{key}_" in words and entry.get("use") in (None, "lance")]
        best = max(named, key=len, default=None)
        return best if best and "reach" in stock[best] else None

    def armor(self) -> dict[str, Entry]:
        """Everything worn, as one entry."""
        spec = self.almanac.entry_fields["armors"]["dice"]
        stock = self.almanac.catalog["armors"]
        names = []
        soak = {"lethal": 0, "bashing": 0}
        for item in self.of_type("Armor"):
            name = _text(item, "name") or "Armor"
            system = _system(item)
            if system.get("isequipped") is not True:
                self.left_out.append(f"{name}: it is not being worn.")
                continue
            names.append(name)
            for harm in soak:
                soak[harm] += self.figure(f"{name}, {harm} soak", _at(system, "soak", harm), spec)
            if _whole(system.get("dexpenalty")):
                self.left_out.append(f"{name}: its Dexterity penalty is dropped.")
        if not names:
            return {}
        lethal, bashing = (self.figure(f"Armor against {harm}", dice, spec) for harm, dice in soak.items())
        heavy = lethal >= (_whole(stock["medium"]["dice"]) or 0)
        figures = [f"soak {lethal}"]
        if bashing != lethal:
            figures.append(f"{bashing} bashing")
        entry = {"dice": lethal, "against_bashing": bashing - lethal, "medium_or_heavier": heavy}
        return {_entry_name(" and ".join(names), figures): entry}

    def list_the_rest(self) -> None:
        rest: dict[str, list[str]] = {}
        for item in self.items:
            kind = _text(item, "type")
            name = _text(item, "name")
            carried = kind in ("Melee Weapon", "Ranged Weapon", "Armor") or self.is_ability(item)
            if name and not carried and not (kind == "Feature" and as_slug(name) in self.almanac.feats):
                rest.setdefault(kind or "Other", []).append(name)
        self.left_out += [f"{kind} items: {', '.join(names)}." for kind, names in rest.items()]
