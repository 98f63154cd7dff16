"""The catalog and house rules as one encounter has them."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeAlias, TypeVar

import cattrs
from attrs import frozen

from .values import Json

T = TypeVar("T")
Entry: TypeAlias = Mapping[str, Json]
Shelf: TypeAlias = Mapping[str, Entry]
_CONVERTER = cattrs.Converter()


@frozen
class FieldRules:
    person_radius: float
    mount_radius: float
    mounting_reach: float
    pickup_reach: float


@frozen(eq=False)
class Book:
    """An encounter keeps its figures whole, so that an upgrade cannot rewrite a fight."""

    house_rules: Entry
    catalog: Mapping[str, Shelf]
    own: Entry  # what the scenario itself said, for later edits

    def typed(self, kind: type[T]) -> T:
        """The book as a ruleset's own class, with any of `house_rules`, `weapons`, `armors` and `mounts`."""
        made = self._typed.get(kind)
        if not isinstance(made, kind):
            made = self._typed[kind] = _CONVERTER.structure({"house_rules": self.house_rules, **self.catalog}, kind)
        return made

    @cached_property
    def field_rules(self) -> FieldRules:
        return _CONVERTER.structure(self.house_rules, FieldRules)

    @cached_property
    def _typed(self) -> dict[type, object]:
        return {}
