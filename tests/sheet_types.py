"""Writes the browser's types of a sheet from the schema: `uv run python -m tests.sheet_types`."""

from pathlib import Path

from tiltyard_protocol.schema import json_schema
from tiltyard_rules.hosting import WORDS

FILE = Path(__file__).parents[1] / "client-stub/tiltyard_client/web/shared/sheet.d.ts"
NAMES = {"Combatant": "Sheet", "Effect": "Modifier", "Dropped": "Dropped", "Threat": "Threat"}


def written(schema):
    match schema:
        case {"$ref": name}:
            return NAMES[name.rpartition("/")[2]]
        case {"enum": choices}:
            return " | ".join(map(repr, choices))
        case {"anyOf": kinds}:
            return " | ".join(map(written, kinds))
        case {"properties": fields, "required": required}:
            lines = (f"{name}{'' if name in required else '?'}: {written(kind)}" for name, kind in fields.items())
            return "{" + "".join(f"\n  {line};" for line in lines) + "\n}"
        case {"additionalProperties": kind}:
            return f"Record<string, {written(kind)}>"
        case {"items": kind}:
            return f"[{written(kind)}, {written(kind)}]" if "maxItems" in schema else f"{written(kind)}[]"
    return schema["type"].replace("integer", "number")


def declarations():
    schemas = json_schema(WORDS)["$defs"]
    types = "".join(f"export type {name} = {written(schemas[source])};\n" for source, name in NAMES.items())
    return f"// Written by tests/sheet_types.py from the rules' Combatant. Do not edit.\n{types}"


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
