"""The shape of the public Python names, in a form that JSON can keep."""

import importlib
import inspect


def parameters(function):
    """Each as (name, kind, default). The default is None where there is none, and "…" where it is no plain value."""

    def default(value):
        plain = isinstance(value, bool | int | float | str | tuple | None)
        return None if value is inspect.Parameter.empty else repr(value) if plain else "…"

    return [[one.name, one.kind.name, default(one.default)] for one in inspect.signature(function).parameters.values()]


def shape(value):
    if inspect.isfunction(value):
        return {"call": parameters(value)}
    if not inspect.isclass(value) or not value.__module__.startswith("tiltyard"):
        return {}
    own = [kind for kind in value.__mro__ if kind.__module__.startswith("tiltyard")]
    names = {name for kind in own for name in (*vars(kind), *vars(kind).get("__annotations__", ()))}
    maker = value.__new__ if issubclass(value, tuple) else value.__init__
    return {
        **(shape(maker) if not getattr(value, "_is_protocol", False) else {}),
        "members": {name: shape(getattr(value, name, None)) for name in sorted(names) if not name.startswith("_")},
        "abstract": sorted(getattr(value, "__abstractmethods__", ())),
        "tuple": list(getattr(value, "_fields", ())),
    }


def shapes(module):
    found = importlib.import_module(module)
    return {name: shape(getattr(found, name)) for name in found.__all__}
