"""The section plane, and what the viewport says about moving and covering."""

import math
import re

from harness import GuiTest, Project

GIZMO = 90  # pixels along an axis
RED, GREEN = 0, 1


def write_nut(path):
    """A green kernel inside a red shell, behind its middle. They glow, so their colours are exact."""
    objects = {"root": {"type": "Group", "name": "World", "children": ["Shell", "Kernel"]}}
    for name, center, size, colour in (("Shell", [0, 0, 0], [4, 4, 4], [1, 0, 0]), ("Kernel", [0, 1, 0], [3, 0.5, 3], [0, 1, 0])):
        objects[name] = {"type": "Shape", "name": name, "geometry": [name + "-box"], "state": name + "-state"}
        objects[name + "-box"] = {"type": "Box", "center": center, "size": size}
        objects[name + "-state"] = {"type": "StateSet", "attributes": [name + "-paint"]}
        objects[name + "-paint"] = {"type": "Material", "emission": colour, "diffuse": [0, 0, 0], "ambient": [0, 0, 0]}
    return Project.write(path, objects)


class Section(GuiTest):
    def open(self, path):
        """From the front."""
        self.app = app = self.start(path)
        x, y, width, height = app.box("Viewport")
        self.middle = (x + width / 2, y + height / 2)
        app.click(self.at(-width / 2 + 20, 0))
        app.key("1", "Home")
        return app

    def at(self, right, up):
        return (self.middle[0] + right, self.middle[1] - up)

    def expect(self, channel):
        """The colour beside the gizmo."""
        self.app.wait(lambda: [part > 200 for part in self.app.pixel(self.at(40, 40))] == [i == channel for i in range(3)], "the colour")

    def expect_selected(self, name):
        self.app.find(f"Select “{name}”")

    def test_cuts_picks_and_leaves_the_document_alone(self):
        app = self.open(write_nut(self.folder / "nut.diorama"))
        self.expect(RED)
        app.click("Section Plane")
        app.find("Cut by a section plane")
        self.expect(GREEN)
        app.click(self.at(40, 40))
        self.expect_selected("Kernel")

        app.key("shift+f")
        self.expect(RED)
        app.command("Section Across Y")
        self.expect(GREEN)
        self.assertNotIn("•", app.title)

        app.click("Cut by a section plane")
        self.expect(RED)
        app.wait(lambda: app.find("Move Tool").has("pressed") or app.find("Move Tool").has("checked"), "the tool to come back")

    def test_a_clip_node_wraps_the_selection_and_shows_its_plane(self):
        app = self.open(write_nut(self.folder / "nut.diorama"))
        app.select("Shell")
        app.command("Add Clip Node")
        self.expect(GREEN)
        self.assertEqual(app.save().outline(), "World(Clip Node(Shell) Kernel)")

        def is_marked():
            """Whether a pale blue line crosses the way from the middle to the left."""
            x, y = map(int, self.at(0, 20))
            left = int(app.box("Viewport")[0])
            return any(blue > 140 and blue > red + 40 and green > red + 15 for red, green, blue in app.pixels(left, y, x - left - GIZMO, 1))

        app.wait(is_marked, "the plane's rectangle")
        app.select("Kernel")
        app.wait(lambda: not is_marked(), "the rectangle to go")

    def test_the_gizmo_moves_a_clip_plane(self):
        app = self.open(write_nut(self.folder / "nut.diorama"))
        app.select("Shell")
        app.command("Add Clip Node")
        app.click("Select Tool")
        self.expect(GREEN)

        # Along the arrow, less is cut away.
        slant = 0.6 * GIZMO / math.sqrt(2)
        with app.dragging(self.at(-slant, -slant), self.at(-200, -200)):
            self.expect(RED)
            app.key("Escape")
        self.expect(GREEN)
        app.drag(self.at(-slant, -slant), self.at(-200, -200))
        self.expect(RED)
        [plane] = app.save().of_type("ClipPlane")
        self.assertEqual(plane["plane"][:3], [0, 1, 0])
        self.assertGreater(plane["plane"][3], 2)
        app.key("ctrl+z")
        self.expect(GREEN)

    def test_gizmo_and_keys(self):
        app = self.open(write_nut(self.folder / "nut.diorama"))
        app.key("shift+x")
        self.expect(GREEN)

        # Seen face on, the arrow points down and to the left. Against it, the cut goes deeper.
        slant = 0.6 * GIZMO / math.sqrt(2)
        with app.dragging(self.at(-slant, -slant), self.at(120, 120)):
            app.wait(lambda: app.pixel(self.at(-40, 40))[GREEN] < 200, "the kernel to be cut away")
            app.key("Escape")
        self.expect(GREEN)

        app.key(*["Page_Down"] * 13)
        self.expect(RED)
        app.key(*["less"] * 13)
        self.expect(GREEN)
        self.assertNotIn("•", app.title)

    def test_the_state_page_names_the_cover_and_the_cut(self):
        app = self.open(write_nut(self.folder / "nut.diorama"))
        app.select("Kernel")
        app.click("State")
        app.find("It is covered by “Shell”.")
        app.command("Section Across Y")
        app.find("It is partly cut away by the section plane.")
        app.find("Drawn in this view")

    def test_says_that_a_display_stays(self):
        objects = {
            "root": {"type": "Group", "children": ["display", "crate"]},
            "display": {"type": "NestedCamera", "children": ["badge"]},
            "badge": {"type": "Shape", "name": "Badge", "geometry": ["small"]},
            "small": {"type": "Box", "center": [4, 0, 0], "size": [1, 1, 1]},
            "crate": {"type": "Shape", "name": "Crate", "geometry": ["box"]},
            "box": {"type": "Box"},
        }
        app = self.open(Project.write(self.folder / "mixed.diorama", objects))
        app.select("Badge")
        self.expect_selected("Badge")
        app.click(self.at(-30, 30), hold="shift")
        self.expect_selected("Crate")
        app.key("Up")
        app.find(re.compile("on a display stay"))
