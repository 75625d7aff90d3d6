"""Each module writes one kind of file. `types` is `diorama-tool types --json`, by name."""


def lineage(types, name):
    """The type's name, then its ancestors'."""
    return [name, *lineage(types, types[name].get("parent"))] if name else []


def own_fields(types, name):
    parent = types[name].get("parent")
    return types[name]["fields"][len(types[parent]["fields"]) if parent else 0 :]


def limits(field):
    """The least and the most allowed. Either is None where it only keeps numbers finite."""
    return [None if abs(field.get(end, 1e300)) >= 1e30 else field[end] for end in ("min", "max")]


def use_of(types, name, field):
    """The name of the type whose fields go with each reference in this field, or None."""
    holders = (types[ancestor] for ancestor in lineage(types, name))
    return next((item["use"] for item in holders if item.get("use_field") == field["name"]), None)
