"""Combatants as a rule has them: each field is looked up in the fight at the moment that it is read."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from msgspec.structs import astuple, force_setattr, replace

from ..basics.values import Scalar
from ..state.body import Body
from ..state.combatant import Combatant

# Given an id, a field of that sheet, of its body or of its ruleset's own, and its value at first: its value now.
Read: TypeAlias = Callable[[str, str, object], object]

BODY_FIELDS = Body.__struct_fields__
_FIXED = ("id", "name", "kind", "body", "extra")
SHEET_FIELDS = frozenset(Combatant.__struct_fields__).difference(_FIXED)


class _LiveBody:
    """It has the fields of a `Body`."""

    def __init__(self, read: Read, began: Combatant) -> None:
        self.read = read
        self.id = began.id
        self.began = began.body

    def __eq__(self, other: object) -> bool:
        return _as_it_is(self) == other

    def __hash__(self) -> int:
        return hash(_as_it_is(self))


def _as_it_is(body: Body | _LiveBody) -> Body:
    return Body(*(getattr(body, name) for name in BODY_FIELDS))


class _LiveExtra(Mapping[str, Scalar]):
    def __init__(self, read: Read, began: Combatant) -> None:
        self._read = read
        self._began = began

    def __getitem__(self, name: str) -> Scalar:
        value = self._read(self._began.id, name, self._began.extra[name])
        assert isinstance(value, Scalar)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._began.extra)

    def __len__(self) -> int:
        return len(self._began.extra)


class Live(Combatant, frozen=True, kw_only=True, eq=False):
    """A fight has one for each id, so it is equal only to itself."""

    read: Read
    began: Combatant

    __hash__ = object.__hash__

    @staticmethod
    def of(read: Read, began: Combatant) -> "Live":
        return Live(
            read=read,
            began=began,
            id=began.id,
            name=began.name,
            kind=began.kind,
            body=_LiveBody(read, began),  # type: ignore[arg-type]  # it reads as a Body does
            extra=_LiveExtra(read, began),
        )

    def but(self, **changes: object) -> Combatant:
        """A copy is a plain sheet, and no longer follows the fight."""
        sheet = {name: getattr(self, name) for name in SHEET_FIELDS}
        return self.began.but(**sheet, body=_as_it_is(self.body), extra=dict(self.extra)).but(**changes)


def _looked_up(name: str) -> property:
    return property(lambda live: live.read(live.id, name, getattr(live.began, name)))


for _name in SHEET_FIELDS:
    setattr(Live, _name, _looked_up(_name))
for _name in BODY_FIELDS:
    setattr(_LiveBody, _name, _looked_up(_name))


class Current(Combatant, frozen=True, eq=False):
    """What a driver that never goes back has in place of `Live`: a copy of the sheet, which it writes over."""

    __hash__ = object.__hash__

    @staticmethod
    def of(began: Combatant) -> "Current":
        copy = Current(*astuple(began))
        force_setattr(copy, "body", replace(began.body))
        force_setattr(copy, "extra", dict(began.extra))
        return copy

    def write(self, name: str, value: object) -> None:
        if name in SHEET_FIELDS:
            force_setattr(self, name, value)
        elif name in BODY_FIELDS:
            force_setattr(self.body, name, value)
        else:
            assert isinstance(self.extra, dict)
            self.extra[name] = value

    def but(self, **changes: object) -> Combatant:
        """A copy is a plain sheet, and no longer follows the fight."""
        return Combatant(*astuple(self)).but(body=replace(self.body), extra=dict(self.extra)).but(**changes)


def rewritten(one: Combatant, cells: dict[str, object]) -> Combatant:
    """A sheet with what a fight has written to its cells. It is the same object if nothing differs."""
    changes: dict[str, object] = {}
    of_the_body = {}
    extra = {}
    for name, value in cells.items():
        if name in SHEET_FIELDS:
            if value != getattr(one, name):
                changes[name] = value
        elif name in BODY_FIELDS:
            if value != getattr(one.body, name):
                of_the_body[name] = value
        elif value != one.extra.get(name, value):
            extra[name] = value
    if of_the_body:
        changes["body"] = replace(one.body, **of_the_body)
    if extra:
        changes["extra"] = {**one.extra, **extra}
    return one.but(**changes) if changes else one


def can_become(one: Combatant, other: Combatant) -> bool:
    """Whether two sheets differ only in what a fight can write."""
    return (one.id, one.name, one.kind, one.extra.keys()) == (other.id, other.name, other.kind, other.extra.keys())


def cells_to_become(one: Combatant, other: Combatant) -> Iterator[tuple[str, object]]:
    """What must be written to a sheet that can become another."""
    for names, was, now in ((SHEET_FIELDS, one, other), (BODY_FIELDS, one.body, other.body)):
        for name in names:
            if getattr(now, name) != getattr(was, name):
                yield name, getattr(now, name)
    for name, value in other.extra.items():
        if value != one.extra[name]:
            yield name, value
