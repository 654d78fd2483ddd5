"""Flat JSON schemas, without references or alternatives, which some models cannot follow."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from blockwright.core.steps.fields import Fields
from blockwright.core.steps.step import Step

Schema = dict[str, Any]
_KEPT = {
    "type": "type",
    "enum": "enum",
    "required": "required",
    "minimum": "minimum",
    "maximum": "maximum",
    "ge": "minimum",
    "le": "maximum",
}


def _flat(schema: Schema, definitions: Schema) -> Schema:
    if "$ref" in schema:
        return _flat(definitions[schema["$ref"].rsplit("/", 1)[1]], definitions)
    if "anyOf" in schema:
        return _flat(
            next(option for option in schema["anyOf"] if option.get("type") != "null"), definitions
        )
    flat = {_KEPT[key]: value for key, value in schema.items() if key in _KEPT}
    if "items" in schema:
        flat["items"] = _flat(schema["items"], definitions)
    if "properties" in schema:
        flat["properties"] = {
            name: _flat(part, definitions) for name, part in schema["properties"].items()
        }
    return flat


@cache
def schema_of(fields: type[Fields]) -> Schema:
    schema = fields.model_json_schema()
    return _flat(schema, schema.get("$defs", {}))


def _merged(first: Schema, second: Schema) -> Schema:
    """What admits both. Each skill's own limits are enforced when its step is parsed."""
    merged = {key: value for key, value in first.items() if second.get(key) == value}
    if "enum" in first and "enum" in second:
        merged["enum"] = list(dict.fromkeys((*first["enum"], *second["enum"])))
    return merged


def steps_schema(steps: Iterable[type[Step]]) -> Schema:
    """One object with the fields of every skill."""
    names, properties = [], dict[str, Schema]()
    for step in steps:
        names.append(step.skill)
        for name, schema in schema_of(step)["properties"].items():
            properties[name] = _merged(properties.get(name, schema), schema)
    properties = {"skill": {"type": "string", "enum": names}} | properties
    return {
        "type": "array",
        "items": {"type": "object", "properties": properties, "required": ["skill"]},
    }


def signature(step: type[Step]) -> str:
    fields = [
        (field.alias or name) + "?" * (not field.is_required())
        for name, field in step.model_fields.items()
        if name not in Step.model_fields
    ]
    return f"{step.skill}({','.join(fields)})"
