"""The RFC 6902 patch between two trees. Parts that are the same object cost nothing; a changed list is replaced."""

from functools import lru_cache

from .values import Object

_ABSENT = object()


def patch_between(old: Object, new: Object, path: str = "") -> list[Object]:
    patch: list[Object] = []
    kept = len(new)
    for key, value in new.items():
        before = old.get(key, _ABSENT)
        if before is value or before == value:
            continue
        if before is _ABSENT:
            kept -= 1
            patch.append({"op": "add", "path": _pointer(path, key), "value": value})
        elif isinstance(before, dict) and isinstance(value, dict):
            patch += patch_between(before, value, _pointer(path, key))
        else:
            patch.append({"op": "replace", "path": _pointer(path, key), "value": value})
    if kept < len(old):
        patch += [{"op": "remove", "path": _pointer(path, key)} for key in old if key not in new]
    return patch


@lru_cache(maxsize=4096)
def _pointer(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
