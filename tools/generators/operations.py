"""The manual's page of operations."""

from .reference import default, describe, plain

INTRODUCTION = """<!-- Written by ./dev generate, from the registry of operations. -->

# Operations

What [`diorama-tool do`](tool.md#changing-files) runs, and the editor's commands run on the selection.
Where one target has a special part, it is the last: the last that a query matches, or the last selected.
Values are written [as in a project](project-format.md#values): a colour is `color=[1,0,0]`.
"""


def section(item):
    takes, least = item["takes"], item["least"]
    what = {"Node": "nodes", "Object": "objects of any type"}.get(takes, f"objects of type [{takes}](types.md#{takes.lower()})")
    lines = [f"## {item['name']}", "", f"{plain(item['description'])}. Takes {f'{least} or more ' if least > 1 else ''}{what}.", ""]
    if item["parameters"]:
        lines += ["| Parameter | Kind | Default | Meaning |", "|---|---|---|---|"]
        for field in item["parameters"]:
            cells = [f"`{field['name']}`", field["kind"], "*required*" if field.get("required") else default(field), describe(field)]
            lines.append("| " + " | ".join(cells) + " |")
        lines.append("")
    return lines


def write(operations):
    return "\n".join([INTRODUCTION, *(line for item in operations for line in section(item))])
