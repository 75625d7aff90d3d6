"""Paged files in the window."""

import re

from harness import GuiTest, Project


class Paging(GuiTest):
    def open(self):
        """A far town of one box, which from near is three."""
        boxes = {"shape": {"type": "Shape", "geometry": ["box"]}, "box": {"type": "Box"}}
        fine = {"root": {"type": "Group", "name": "Houses", "children": ["shape"] * 3}}
        Project.write(self.folder / "fine.diorama", fine | boxes)
        levels = [{"use": "shape", "range": [30, 1e9]}, {"use": "fine", "range": [0, 30]}]
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["town", "away"]},
            "town": {"type": "LOD", "name": "Town", "paged": True, "children": levels},
            "fine": {"type": "Proxy", "file": "fine.diorama"},
            "away": {"type": "Transform", "translation": [200, 0, 0], "children": ["shape"]},
        }
        app = self.start(Project.write(self.folder / "town.diorama", objects | boxes))
        app.find("24 triangles")
        return app

    def approach(self, app):
        app.select("Town")
        app.key("f")

    def test_a_level_comes_when_the_view_is_near(self):
        app = self.open()
        self.approach(app)
        app.find(re.compile("^(36|48) triangles$"))
        self.assertNotIn("•", app.title)

    def test_the_first_view_frames_what_has_come(self):
        """Framed by the Proxy's sphere, the town would be too far for its houses."""
        boxes = {"shape": {"type": "Shape", "geometry": ["box"]}, "box": {"type": "Box"}}
        levels = [{"use": "shape", "range": [30, 1e9]}, {"use": "houses", "range": [0, 30]}]
        town = {
            "root": {"type": "LOD", "children": levels},
            "houses": {"type": "Group", "children": ["shape"] * 3},
        }
        Project.write(self.folder / "town.diorama", town | boxes)
        objects = {
            "root": {"type": "Group", "children": ["town"]},
            "town": {"type": "Proxy", "file": "town.diorama", "radius": 100},
        }
        app = self.start(Project.write(self.folder / "world.diorama", objects))
        app.find("36 triangles")

    def test_a_missing_tile_is_a_problem_and_the_coarse_one_stays(self):
        app = self.open()
        (self.folder / "fine.diorama").unlink()
        self.approach(app)
        app.click(re.compile("^Problems"))
        app.find(re.compile("fine.diorama: No such file"))
        app.find(re.compile("^(12|24) triangles$"))
