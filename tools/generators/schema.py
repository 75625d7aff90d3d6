"""The JSON Schema of a project."""

import json

from . import limits, lineage, own_fields, use_of

WHOLE = {"int": (-(2**31), 2**31 - 1), "mask": (0, 2**32 - 1), "index": (0, 2**32 - 1), "byte": (0, 255)}
LENGTHS = {"vec2": (2, 2), "vec3": (3, 3), "vec4": (4, 4), "color": (3, 4), "rotation": (3, 4), "matrix": (16, 16)}
LENGTHS.update({name + "f": LENGTHS[name] for name in ("vec2", "vec3", "vec4")})
TEXTS = ("string", "file")
PORT = r"^[^.]+\.[^.]+(\.[^.]+)?$"


def ref(*steps):
    return {"$ref": "/".join(["#/definitions", *steps])}


def closed(properties, *required):
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def element(kind, field):
    bounds = {key: end for key, end in zip(("minimum", "maximum"), limits(field)) if end is not None}
    if kind in WHOLE:
        return {"type": "integer", "minimum": WHOLE[kind][0], "maximum": WHOLE[kind][1], **bounds}
    if kind in LENGTHS:
        least, most = LENGTHS[kind]
        return {"type": "array", "minItems": least, "maxItems": most, "items": {"type": "number", **bounds}}
    if kind in TEXTS:
        return ref("text")
    if kind == "tree":
        return {"type": "object"}
    if kind == "enum":
        return {"enum": field["choices"]}
    if kind == "table":
        entry = {"enum": field["choices"]}
        return {"type": "object", "propertyNames": {"enum": field["keys"]}, "additionalProperties": entry}
    number = {"type": "number", **bounds}
    return {"bool": {"type": "boolean"}, "float": number, "double": number}[kind]


def value(kind, field):
    if not field["multiple"]:
        return element(kind, field)
    listed = {"type": "array", "items": element(kind, field)}
    return listed if kind in TEXTS else {"anyOf": [listed, ref("packed")]}


def describe(types, name, field):
    about = {"description": field["tooltip"]}
    if field["kind"] == "reference":
        link = {"anyOf": [ref("id"), ref(use_of(types, name, field) or "Use")]}
        return {**about, **({"type": "array", "items": link} if field["multiple"] else {"anyOf": [{"type": "null"}, *link["anyOf"]]})}
    if field["kind"] == "variant":
        return about
    return {**about, "default": field["default"], **value(field["kind"], field)}


def properties(types, name):
    """An inherited field points to the type that declares it, unless its uses differ here."""
    found = {}
    for owner in reversed(lineage(types, name)):
        for field in own_fields(types, owner):
            if not field["saved"]:
                continue
            inherited = owner != name and use_of(types, owner, field) == use_of(types, name, field)
            found[field["name"]] = ref(owner, "properties", field["name"]) if inherited else describe(types, name, field)
    return found


def variant_rules(fields):
    """A variant has the kind that `value-type` names."""
    variants = [field for field in fields if field["kind"] == "variant" and field["saved"]]
    if not variants:
        return {}
    [chooser] = [field for field in fields if field["name"] == "value-type"]
    rules = []
    for choice, kind in zip(chooser["choices"], chooser.get("kinds", chooser["choices"])):
        named = {} if choice == chooser["default"] else {"required": ["value-type"]}
        rules.append({
            "if": {"properties": {"value-type": {"const": choice}}, **named},
            "then": {"properties": {field["name"]: value(kind, field) for field in variants}},
        })
    return {"allOf": rules}


def define(types, name):
    item, fields = types[name], properties(types, name)
    if "Use" in lineage(types, name):
        shape = closed({"use": ref("id"), **fields}, "use")
    else:
        shape = closed({"type": {"const": name}, **fields}, "type")
    return {"description": item["description"], **shape, **variant_rules(item["fields"])}


def dump(data, indent=""):
    """What fits in a line stays on one, so that the file reads and compares well."""
    line = json.dumps(data, ensure_ascii=False)
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else []
    if len(line) <= 240 or not any(isinstance(part, (dict, list)) for part in parts):
        return line
    inner = indent + "  "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + dump(part, inner) for part in data) + f"\n{indent}]"
    return "{\n" + ",\n".join(f"{inner}{json.dumps(key)}: {dump(data[key], inner)}" for key in data) + f"\n{indent}}}"


def write(types):
    names = sorted(name for name in types if name != "Scene")
    concrete = [name for name in names if not types[name]["abstract"] and "Use" not in lineage(types, name)]
    base64, port = {"type": "string", "contentEncoding": "base64"}, {"type": "string", "pattern": PORT}
    top = {
        "format": {"const": "diorama"},
        "version": {"enum": [1, 2]},
        **properties(types, "Scene"),
        "objects": {"type": "object", "propertyNames": ref("id"), "additionalProperties": ref("object")},
        "connections": {"type": "object", "propertyNames": port, "additionalProperties": port},
        "arrays": {"type": "object", "additionalProperties": base64},
    }
    cases = [{"if": {"properties": {"type": {"const": name}}}, "then": ref(name)} for name in concrete]
    definitions = {
        "id": {"type": "string", "pattern": "^[^.]+$"},
        "text": {"anyOf": [{"type": "string"}, closed({"$bytes": {"type": "string"}}, "$bytes")]},
        "packed": {"anyOf": [closed({"base64": base64}, "base64"), closed({"array": {"type": "string"}}, "array")]},
        "object": {"type": "object", "required": ["type"], "properties": {"type": {"enum": concrete}}, "allOf": cases},
        **{name: define(types, name) for name in names},
    }
    return dump({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by ./dev generate, from the registry of types.",
        "title": "Diorama project",
        **closed(top, "format", "version", "root", "objects"),
        "definitions": definitions,
    }) + "\n"
