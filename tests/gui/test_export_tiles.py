"""Writing 3D Tiles from the window."""

import json
import re

from harness import GuiTest, Project


class ExportTiles(GuiTest):
    def test_levels_become_tiles_and_open_again(self):
        levels = [{"use": "shape", "range": [30, 1e9]}, {"use": "fine", "range": [0, 30]}]
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["town"]},
            "town": {"type": "LOD", "name": "Town", "children": levels},
            "fine": {"type": "Group", "children": ["shape", "beside"]},
            "beside": {"type": "Transform", "translation": [0, 3, 0], "children": ["shape"]},
            "shape": {"type": "Shape", "geometry": ["box"]},
            "box": {"type": "Box"},
        }
        app = self.start(Project.write(self.folder / "town.diorama", objects))
        path = self.folder / "web" / "tileset.json"
        path.parent.mkdir()
        app.key("ctrl+e")
        app.choose_file(path)
        app.find("Export “web”")
        app.click("Export", role="button")
        app.find(re.compile("the field “Name” is not kept"))
        app.key("Return")
        app.wait(path.exists, "the tileset")
        self.assertAlmostEqual(json.loads(path.read_text())["root"]["geometricError"], 3)
        app.find(re.compile("^Exported"))
        app.close()
        self.start(path).find("24 triangles")
