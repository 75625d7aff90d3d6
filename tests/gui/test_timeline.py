"""Keying fields, playing, and editing keys and curves with the pointer."""

import re

from harness import GuiTest, Project

NAMES, RULER, ROW, HANDLE = 200, 20, 20, 36
KEYED = {
    "root": {"type": "Group", "children": ["mover"]},
    "mover": {"type": "Transform", "name": "Mover", "children": ["shape"]},
    "shape": {"type": "Shape", "geometry": ["box"]},
    "box": {"type": "Box"},
    "keys": {"type": "Keyframes", "value-type": "vec3", "times": [0, 2, 4], "values": [[0, 0, 0], [4, 0, 0], [10, 0, 0]]},
}


class Timeline(GuiTest):
    def start_keyed(self):
        path = Project.write(self.folder / "keyed.diorama", KEYED, connections={"mover.translation": "keys.value"})
        self.app = self.start(path)
        self.app.select("Mover")
        self.app.key("alt+7")
        self.sheet = self.app.box("Keys")
        return self.app

    def at(self, time, value=None):
        """Where the fitted view, of 5 seconds and of values from 0 to 10, has that."""
        x, y, width, height = self.sheet
        down = ROW / 2 if value is None else (11.5 - value) / 13 * (height - RULER)
        return (x + NAMES + (time + 0.15) / 5.3 * (width - NAMES), y + RULER + down)

    def saved(self, field):
        return self.app.save().objects["keys"].get(field)

    def shown(self, name):
        return "".join(text for _, text in self.app.find(name).descendants())

    def test_key_a_field_and_play(self):
        app = self.app = self.start()
        app.command("Add Box")
        app.click("Key Translation")
        app.fill("Current time", "2")
        app.fill("Translation X", "6")
        app.fill("Current time", "0.5")
        app.wait(lambda: "1.5" in self.shown("Translation X"), "the value between the keys")

        project = app.save()
        [keys] = project.of_type("Keyframes")
        self.assertEqual((keys["times"], keys["values"]), ([0, 2], [[0, 0, 0], [6, 0, 0]]))
        self.assertEqual(list(project.connections.values()), [keys["id"] + ".value"])

        # Playing neither marks the document nor takes the focus from what is being typed.
        app.key("space")
        app.wait(lambda: "1.5" not in self.shown("Translation X"), "playback")
        self.assertNotIn("•", app.title)
        app.fill("Scale Y", "1 + 2.25")
        self.assertTrue(app.find("Play or Pause").has("pressed"))
        self.assertEqual(app.save().named("Box")["scale"], [1, 3.25, 1])

    def test_the_sheet_by_keyboard(self):
        app = self.start_keyed()
        app.click(self.at(4.6))
        app.key("ctrl+Right", "ctrl+shift+Right")
        app.find("2 keys")
        app.key("shift+Right", "shift+Right", "shift+Right", "Left", "Left", "Left")
        self.assertEqual([round(time, 6) for time in self.saved("times")], [0, 1.9, 4])
        app.key("Escape", "Left", "Left", "Left", "i")
        self.assertEqual([round(time, 6) for time in self.saved("times")], [0, 1.9, 3.9, 4])

    def test_auto_key(self):
        app = self.start_keyed()
        app.click("Auto-Key")
        app.click((self.at(3)[0], self.sheet[1] + RULER / 2))
        app.fill("Rotation Z", "360")
        [turn] = [keys for keys in app.save().of_type("Keyframes") if keys["value-type"] == "rotation"]
        self.assertEqual((turn["times"], turn["values"]), ([0, 3], [[0, 0, 0], [0, 0, 360]]))

    def test_move_scale_copy_and_delete_keys(self):
        app = self.start_keyed()
        app.drag(self.at(2), self.at(3))
        self.assertEqual(self.saved("times"), [0, 3, 4])
        app.key("ctrl+z")
        self.assertEqual(self.saved("times"), [0, 2, 4])

        app.drag(self.at(4.6), self.at(-0.1))
        app.find("3 keys")
        app.drag((self.at(4)[0] + 12, self.at(4)[1]), (self.at(2)[0] + 12, self.at(2)[1]))
        self.assertEqual(self.saved("times"), [0, 1, 2])

        app.click(self.at(1))
        app.key("ctrl+c", "Delete")
        app.click((self.at(4)[0], self.sheet[1] + RULER / 2))
        app.key("ctrl+v")
        self.assertEqual(self.saved("times"), [0, 2, 4])
        self.assertEqual(self.saved("values"), [[0, 0, 0], [10, 0, 0], [4, 0, 0]])

    def test_edit_a_curve(self):
        app = self.start_keyed()
        app.click("Curves")
        app.drag(self.at(2, 4), self.at(2, 7))
        self.assertEqual(self.saved("times"), [0, 2, 4])
        self.assertAlmostEqual(self.saved("values")[1][0], 7, delta=0.15)

        app.fill("Key value", "10")
        x, y = self.at(2, 10)
        app.drag((x + HANDLE, y), (x + HANDLE, y + 30))
        keys = app.save().objects["keys"]
        self.assertEqual(keys["easings"], ["cubic", "cubic", "default"])
        self.assertLess(keys["out-tangents"][3], -1)
        self.assertEqual(keys["in-tangents"], keys["out-tangents"])

        app.click("Easing")
        app.click("Bounce")
        self.assertEqual(self.saved("easings"), ["cubic", "bounce", "default"])

    def test_clips(self):
        app = self.start_keyed()
        app.click(re.compile("^Clip"))
        app.click("New Clip")
        app.wait_gone("Source of Translation")
        app.click(re.compile("^Clip"))
        app.click("Rename Clip…")
        app.fill("Clip name", "Rest")
        self.assertEqual(app.save().connections, {})

        app.click(re.compile("^Clip"))
        app.click("Clip 1")
        project = app.save()
        self.assertEqual(project.connections, {"mover.translation": "keys.value"})
        self.assertNotIn("active", project.named("Rest"))
