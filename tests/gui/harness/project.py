"""Project files as tests write and read them."""

import json
import pathlib


class Project:
    """`objects` is by id, each with its "id" added; fields at their default are absent."""

    def __init__(self, path):
        self.path = pathlib.Path(path)
        self.text = self.path.read_text(encoding="utf-8")
        data = json.loads(self.text)
        self.objects = {key: dict(value, id=key) for key, value in data["objects"].items()}
        self.connections = data.get("connections", {})
        self.root = self.objects[data["root"]]

    @staticmethod
    def write(path, objects, root="root", connections=None):
        """Writes a project with the given table of objects, and returns its path."""
        data = {"format": "diorama", "version": 1, "root": root, "objects": objects}
        pathlib.Path(path).write_text(json.dumps(dict(data, connections=connections or {})))
        return path

    def of_type(self, name):
        return [item for item in self.objects.values() if item["type"] == name]

    def named(self, name):
        """The one object with that name."""
        [item] = [item for item in self.objects.values() if item.get("name") == name]
        return item

    def children(self, item, field="children"):
        uses = item.get(field, [])
        return [self.objects[use["use"] if isinstance(use, dict) else use] for use in uses]

    def outline(self, item=None):
        """The tree as text, such as "World(Arm(Hand) Light)"."""
        item = item or self.root
        inside = " ".join(self.outline(child) for child in self.children(item))
        return item.get("name", item["type"]) + (f"({inside})" if inside else "")
