"""Hinging a flap and turning it with the gizmo, and editing the sets of a multi switch."""

import math

from harness import GuiTest, Project

RING = 0.88 * 90  # pixels


class Simulators(GuiTest):
    def test_a_hinge_stops_at_its_limit(self):
        """The flap is a strip along Y, so from the front its hinge is seen end on, in the middle."""
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["flap"]},
            "flap": {"type": "Shape", "name": "Flap", "geometry": ["box"]},
            "box": {"type": "Box", "size": [0.04, 6, 0.01]},
        }
        app = self.start(Project.write(self.folder / "flap.diorama", objects))
        app.select("Flap")
        app.command("Wrap in Hinge")
        app.click("Hinge", role="button")
        app.wait_gone("Through")
        joint = app.save().named("Flap Hinge")
        self.assertEqual((joint["origin"], joint["max-rotation"]), ([0.02, 0, 0], [0, 30, 0]))

        x, y = app.point("Viewport")
        app.click(app.point("Viewport", at=(0.1, 0.8)))
        app.key("1", "Home", "e")
        app.select("Hinge")
        side = RING / math.sqrt(2)
        app.drag((x + side, y - side), (x + side, y + side))
        self.assertEqual(app.save().named("Flap Hinge")["rotation"], [0, 30, 0])

    def test_sets(self):
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["states"]},
            "states": {"type": "MultiSwitch", "name": "States", "children": ["sun", "lamps"]},
            "sun": {"type": "Group", "name": "Sun"},
            "lamps": {"type": "LightPoints", "name": "Lamps", "positions": [[0, 0, 0], [2, 0, 0]]},
        }
        app = self.start(Project.write(self.folder / "sets.diorama", objects))
        app.select("States")
        app.click("Add Set", role="button")
        app.fill("Name of Set 1", "Night")
        app.find("Shown in “Night”")
        app.click("Sun", role="checkbox")
        states = app.save().named("States")
        self.assertEqual((states["sets"], states["active"]), (["", "Night"], 1))
        self.assertEqual(states["children"], [{"use": "sun", "on-in": [True, False]}, "lamps"])

        app.click("Remove Set 0", role="button")
        app.wait_gone("Name of Set 1")
        self.assertEqual(app.save().named("States")["children"][0]["on-in"], [False])
