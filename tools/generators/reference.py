"""The manual's page of types."""

import json
import re

from . import limits, lineage, own_fields, use_of

INTRODUCTION = """<!-- Written by ./dev generate, from the registry of types. -->

# Types

Every type, with the names that projects, connections and `diorama-tool` use. A type also has the
fields of the type that it extends. `[]` marks a list, and [Project format](project-format.md#values)
says how each kind is written. An *output* is computed, and an *input* is the time unless it is
connected; neither is saved.

`project.schema.json`, in [`data`](../data/project.schema.json) and installed in `share/diorama`, is the same
as a JSON Schema. It refuses unknown types and fields, which Diorama keeps, and does not follow ids or
connections, which `diorama-tool validate` does.
"""
# A type goes under the heading of its nearest ancestor here.
FAMILIES = {
    "Node": "Nodes",
    "Geometry": "Shapes and meshes",
    "Attribute": "State attributes",
    "Engine": "Engines",
    "Object": "Other objects",
    "Use": "Uses",
}


def link(name):
    return f"[{name}](#{name.lower()})"


def plain(text):
    return re.sub(r"([\\`*_<\[])", r"\\\1", text)


def quoted(names):
    return ", ".join(f"`{name}`" for name in names)


def default(field):
    if not field["saved"]:
        return "*output*" if field["output"] else "*input*"
    given = field.get("default")
    if field["kind"] == "matrix" and not field["multiple"] and given == [int(i % 5 == 0) for i in range(16)]:
        return "identity"
    return "" if given in (None, "", [], {}) else f"`{json.dumps(given, ensure_ascii=False)}`"


def describe(field, use=None):
    least, most = limits(field)
    extent = f"{least} to {most}" if None not in (least, most) else f"from {least}" if least is not None else f"up to {most}" if most is not None else ""
    measure = " ".join(filter(None, [extent, field.get("unit")]))
    sentences = [
        plain(field["tooltip"].rstrip(".")) + (f" ({measure})" if measure else ""),
        "keys" in field and f"Keys: {quoted(field['keys'])}",
        "choices" in field and f"One of {quoted(field['choices'])}",
        use and f"Each is a {link(use)}",
    ]
    return ". ".join(filter(None, sentences))


def section(types, name):
    item, fields = types[name], own_fields(types, name)
    use_field = item.get("use_field")
    sentences = [
        plain(item["description"].rstrip(".")),
        item["abstract"] and "Abstract",
        item.get("parent") and f"Extends {link(item['parent'])}",
        use_field and all(field["name"] != use_field for field in fields) and f"Each of its `{use_field}` is a {link(item['use'])}",
    ]
    lines = [f"### {name}", "", ". ".join(filter(None, sentences)) + ".", ""]
    if fields:
        lines += ["| Field | Kind | Default | Meaning |", "|---|---|---|---|"]
        for field in fields:
            kind = (link(field["target"]) if "target" in field else field["kind"]) + ("[]" if field["multiple"] else "")
            cells = [f"`{field['name']}`", kind, default(field), describe(field, use_of(types, name, field))]
            lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
        lines.append("")
    return lines


def write(types):
    members = {family: [] for family in FAMILIES}
    for name in sorted(types, key=lambda name: (name not in FAMILIES, name.lower())):
        members[next(ancestor for ancestor in lineage(types, name) if ancestor in FAMILIES)].append(name)

    lines = [INTRODUCTION, "| Family | Types |", "|---|---|"]
    lines += [f"| {FAMILIES[family]} | {', '.join(map(link, names))} |" for family, names in members.items()]
    lines.append("")
    for family, names in members.items():
        lines += [f"## {FAMILIES[family]}", ""]
        for name in names:
            lines += section(types, name)
    return "\n".join(lines)
