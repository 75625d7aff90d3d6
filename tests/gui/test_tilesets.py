"""3D Tiles in the window."""

import base64
import json
import re
import struct

from harness import GuiTest


def write_triangles(path, count):
    corners = struct.pack("9f", 0, 0, 0, 1, 0, 0, 0, 0, -1)
    uri = "data:;base64," + base64.b64encode(corners).decode()
    model = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "translation": [i / 10, i / 10, 0]} for i in range(count)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": uri}],
    }
    path.write_text(json.dumps(model))


def tile(uri, error=0, **more):
    volume = {"sphere": [0.5, 0.5, 0, 2]}
    return {"boundingVolume": volume, "geometricError": error, "content": {"uri": uri}} | more


class Tilesets(GuiTest):
    def test_a_tileset_on_earth_refines_and_lists_what_is_remote(self):
        write_triangles(self.folder / "coarse.gltf", 1)
        write_triangles(self.folder / "fine.gltf", 7)
        children = [tile("fine.gltf"), tile("https://tiles.invalid/far.glb")]
        on_the_equator = [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 6378137, 0, 0, 1]
        root = tile("coarse.gltf", 10, transform=on_the_equator, children=children)
        path = self.folder / "tileset.json"
        path.write_text(json.dumps({"asset": {"version": "1.1"}, "root": root}))

        app = self.start(path)
        app.find("7 triangles")
        app.click(re.compile("^Problems"))
        app.find(re.compile("tiles.invalid are not on this computer"))
