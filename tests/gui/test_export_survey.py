"""Exporting paged scenes from the window."""

import json
import re

from harness import GuiTest, Project

BOX = {"shape": {"type": "Shape", "geometry": ["box"]}, "box": {"type": "Box"}}


class ExportSurvey(GuiTest):
    def open(self):
        """A town of one box, which at the finer level is three."""
        Project.write(self.folder / "fine.diorama", {"root": {"type": "Group", "children": ["shape"] * 3}} | BOX)
        levels = [{"use": "shape", "range": [30, 1e9]}, {"use": "fine", "range": [0, 30]}]
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["town"]},
            "town": {"type": "LOD", "name": "Town", "paged": True, "children": levels},
            "fine": {"type": "Proxy", "file": "fine.diorama"},
        }
        return self.start(Project.write(self.folder / "town.diorama", objects | BOX))

    def test_a_level_is_chosen_by_its_size(self):
        app = self.open()
        model = self.folder / "town.stl"
        app.key("ctrl+e")
        app.choose_file(model)
        app.click(re.compile("^1, the finest: about 1.8 kB, 36 triangles$"))
        app.find(re.compile("^0, the coarsest: about 0.6 kB, 12 triangles$"))
        app.key("Down", "Return")
        app.wait_gone(re.compile("^1, the finest"))
        app.click("Export", role="button")
        app.find("Only level 0 of the tiles is kept")
        self.assertFalse(model.exists())
        app.key("Return")
        app.find("Exported “town.stl”")
        self.assertEqual(model.stat().st_size, 84 + 12 * 50)

    def test_3d_tiles_go_into_a_folder(self):
        app = self.open()
        tileset = self.folder / "tiles" / "tileset.json"
        tileset.parent.mkdir()
        app.command("Export 3D Tiles")
        app.choose_file(tileset.parent)
        app.find(re.compile("^1, the finest"))
        app.click("Export", role="button")
        asks = re.compile("The export loses")
        app.wait(lambda: tileset.exists() or app.find_all(asks), "the tileset, or its losses")
        if not tileset.exists():
            app.key("Return")
        app.find("Exported “tiles”")
        self.assertEqual(json.loads(tileset.read_text())["asset"]["version"], "1.1")
