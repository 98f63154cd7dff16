"""Teaches cattrs the classes of msgspec, whose own reader would turn a stored 30 into 30.0."""

from collections.abc import Callable, Mapping
from inspect import get_annotations
from typing import TypeVar

import cattrs
from msgspec import Struct
from msgspec.structs import asdict

S = TypeVar("S", bound=Struct)


def store_structs(converter: cattrs.Converter) -> None:
    """What a Struct holds is left for the encoder to hand back."""
    converter.register_unstructure_hook(Struct, asdict)
    converter.register_structure_hook_factory(_is_a_struct, lambda kind: struct_reader(kind, converter))


def _is_a_struct(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def struct_reader(kind: type[S], converter: cattrs.Converter) -> Callable[[Mapping[str, object], object], S]:
    """A field that was not stored takes its default."""
    fields = [(name, hint, converter.get_structure_hook(hint)) for name, hint in get_annotations(kind).items()]

    def read(stored: Mapping[str, object], _: object) -> S:
        return kind(**{name: hook(stored[name], hint) for name, hint, hook in fields if name in stored})

    return read
