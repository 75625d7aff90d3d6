"""Wiring on the canvas, in the list and from the inspector."""

import re

from harness import GuiTest, Project

WIDTH, TITLE, ROW = 184, 24, 18
SCENE = {
    "root": {"type": "Group", "children": ["mover", "sign"]},
    "mover": {"type": "Transform", "name": "Mover", "canvas": [400, 0], "children": ["shape"]},
    "shape": {"type": "Shape", "geometry": ["box"]},
    "box": {"type": "Box"},
    "sign": {"type": "Text", "name": "Sign", "text": "Hello"},
    "wave": {"type": "Oscillator", "name": "Wave", "canvas": [100, 0]},
}
# The rows of the two boxes. Together they span 484 by 136, which the canvas centres.
TRANSLATION, ROTATION, SCALE = range(3)
VALUE, FROM = range(2)


class Connections(GuiTest):
    def start_scene(self, connections=None):
        self.app = self.start(Project.write(self.folder / "wired.diorama", SCENE, connections=connections))
        self.app.select("Mover")
        self.canvas = self.app.box("Connections canvas")
        return self.app

    def at(self, x, row):
        left, top, width, height = self.canvas
        return (left + (width - 484) / 2 + x - 100, top + (height - 136) / 2 + TITLE + (row + 0.5) * ROW)

    def wires(self):
        return self.app.save().connections

    def test_wire_by_dragging(self):
        app = self.start_scene()
        halo = (self.at(400, SCALE)[0] - 7, self.at(400, SCALE)[1])
        unlit = app.pixel(halo)
        with app.dragging(self.at(100 + WIDTH, VALUE), self.at(440, TRANSLATION)):
            app.wait(lambda: app.pixel(halo) != unlit, "the ports that fit to light up")
        app.click("All Alike")
        self.assertEqual(self.wires(), {"mover.translation": "wave.value"})

        app.drag(self.at(400 + WIDTH, SCALE), self.at(200, VALUE))
        app.find(re.compile("cannot be driven"))
        app.drag(self.at(400, TRANSLATION), self.at(400, ROTATION))
        app.click(app.wait(lambda: app.find_all("Rotation Z", role="list item"))[0])
        self.assertEqual(self.wires(), {"mover.rotation.z": "wave.value"})
        app.drag(self.at(400, ROTATION + 1), self.at(340, 4))
        self.assertEqual(self.wires(), {})

    def test_a_cycle_is_refused(self):
        app = self.start_scene({"mover.translation": "wave.value"})
        app.click(self.at(480, TRANSLATION), count=2)
        app.drag(self.at(400 + WIDTH, 1), self.at(100, FROM))
        app.find(re.compile("cycle: Wave"))
        self.assertNotIn("•", app.title)

    def test_drop_on_space_move_and_delete(self):
        app = self.start_scene()
        app.drag(self.at(400, ROTATION), self.at(60, 0))
        app.click("Noise")
        project = app.save()
        self.assertEqual(project.connections, {"mover.rotation": project.named("Noise")["id"] + ".value"})
        self.assertEqual(project.named("Noise")["value-type"], "rotation")

        app.drag(self.at(150, -1), self.at(190, -1))
        self.assertEqual(app.save().named("Wave")["canvas"], [140, 0])
        app.drag(self.at(350, -2), self.at(-50, 1))
        app.key("Delete")
        self.assertEqual(sorted(app.save().objects.keys() & {"wave", "mover", project.named("Noise")["id"]}), ["mover"])

    def test_drag_in_from_the_tree(self):
        app = self.start_scene()
        app.drag("Sign", self.at(620, -1))
        app.find("Put Away")
        app.drag(self.at(100 + WIDTH, VALUE), self.at(660, 0.5))
        self.assertEqual(self.wires(), {"sign.text": "wave.value"})

    def test_drag_a_field_from_the_inspector(self):
        app = self.start_scene()
        app.drag(app.find("Size", role="label"), self.at(100 + WIDTH - 40, VALUE))
        app.click("Size Y", role="list item")
        self.assertEqual(self.wires(), {"box.size.y": "wave.value"})

    def test_the_list_by_keyboard(self):
        app = self.start_scene()
        app.click("Show as a List")
        app.command("Connect a Field")
        app.find("Mover › Translation")
        app.type("scale z")
        app.key("Return")
        app.find("Keyframes")
        app.type("wave value")
        app.key("Return")
        row = app.find("Mover › Scale Z is driven by Wave › Value")
        self.assertEqual(self.wires(), {"mover.scale.z": "wave.value"})
        app.click(row)
        app.key("Delete")
        self.assertEqual(self.wires(), {})

    def test_the_canvas_by_keyboard(self):
        app = self.start_scene({"mover.translation": "wave.value"})
        app.click(self.at(480, -1))
        app.key("Down", "Delete")
        self.assertEqual(self.wires(), {})
        app.key("Down", "Return")
        app.find("Keyframes")
        app.type("noise")
        app.key("Return")
        self.assertEqual(list(self.wires()), ["mover.rotation"])
        app.key("Escape", "Down", "shift+Right")
        self.assertEqual(app.save().named("Mover")["canvas"], [424, 0])
        app.key("shift+F10")
        app.find("Show More Fields")

    def test_a_live_clock_in_three_clicks(self):
        app = self.start_scene()
        app.select("Sign")
        app.click(self.row_of("Key Text"), button=3)
        app.click("Drive With")
        app.click("Date/Time")
        entry, shown = app.find("Text", role="text box"), set()
        app.wait(lambda: shown.add(entry.text) or len(shown - {"Hello"}) > 1, "the clock to tick")
        project = app.save()
        self.assertEqual(project.connections, {"sign.text": project.of_type("DateTime")[0]["id"] + ".value"})

        app.click("Source of Text")
        app.click("Disconnect")
        project = app.save()
        self.assertEqual((project.connections, project.named("Sign")["text"]), ({}, "Hello"))

    def row_of(self, key_button):
        x, y = self.app.point(key_button)
        return (x - 280, y)
