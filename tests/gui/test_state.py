"""The State page."""

import re

from harness import GuiTest, Project

SCENE = {
    "root": {"type": "Group", "name": "World", "children": ["a", "b"]},
    "a": {"type": "Transform", "name": "Left", "translation": [-1, 0, 0], "children": ["shape"]},
    "b": {"type": "Transform", "name": "Right", "translation": [1, 0, 0], "children": ["shape"]},
    "shape": {"type": "Shape", "geometry": ["box"]},
    "box": {"type": "Box"},
}


class StatePage(GuiTest):
    def open(self, objects=SCENE):
        app = self.start(Project.write(self.folder / "scene.diorama", objects))
        app.click("State")
        return app

    def add(self, app, words):
        app.click("Add State…", role="button")
        app.find("Search the choices")
        app.type(words)
        app.key("Return")

    def test_override_protect_mute_and_remove(self):
        app = self.open()
        app.select("World")
        self.add(app, "lighting")
        app.click("Override Lighting on World")
        app.select("Left")
        self.add(app, "lighting")
        app.find("Lost to the override of “World”")
        app.click("Protect Lighting on Left")
        app.find("Protected from the override of “World”")
        modes = sorted(state["modes"]["lighting"] for state in app.save().of_type("StateSet"))
        self.assertEqual(modes, ["off|override", "on|protected"])

        app.click("Mute Lighting on Left")
        app.find("1 entry is muted")
        self.assertNotIn("•", app.title)
        app.click("Unmute All")
        app.wait_gone("1 entry is muted")

        app.click("Remove Lighting on Left")
        app.wait_gone("Remove Lighting on Left")
        app.click("Go to Lighting on World")
        self.expect_holder(app, "World")
        self.assertNotIn("state", app.save().named("Left"))

    def test_physical_material(self):
        app = self.open()
        app.select("Left")
        self.add(app, "physical")
        app.fill("Roughness", "0.2", role="spin button")
        self.assertEqual([m["roughness"] for m in app.save().of_type("PhysicalMaterial")], [0.2])

        app.click("Convert to Classic")
        app.find("Shininess", role="spin button")
        self.assertEqual(app.save().of_type("PhysicalMaterial"), [])
        app.command("Make Materials Physical")
        app.find("Convert to Classic")
        self.assertEqual(app.save().of_type("Material"), [])

    def expect_holder(self, app, name):
        picker = app.find("Where state is added")
        app.wait(lambda: picker.get("Accessible", "Description") == name, f"{name} to be selected")

    def test_edit_share_and_make_unique(self):
        app = self.open()
        app.select("Right")
        self.add(app, "fog")
        app.fill("Density", "0.25", role="spin button")
        app.select("Left")
        app.click("State", role="button")
        app.click("State Set of Right")
        app.find("Shared by 2 users")
        saved = app.save()
        self.assertEqual(saved.named("Left")["state"], saved.named("Right")["state"])

        app.click("Make Unique", role="button")
        app.wait_gone("Shared by 2 users")
        self.assertEqual([fog["density"] for fog in app.save().of_type("Fog")], [0.25, 0.25])

    def test_says_why_it_is_not_on_screen(self):
        switch = {"type": "Switch", "name": "World", "children": [{"use": "a", "on": False}, "b"]}
        app = self.open(dict(SCENE, root=switch))
        app.select("Right")
        app.find("Drawn in this view")
        app.select("Left")
        app.find(re.compile("switch “World” has “Left” off"))
        app.click("Go to the Cause")
        self.expect_holder(app, "World")

    def test_edits_apply_to_every_selected_node(self):
        app = self.open()
        app.select("Left")
        app.click("Right", hold="ctrl")
        self.expect_holder(app, "2 nodes")
        self.add(app, "line width")
        app.fill("Width", "3", role="spin button")
        self.assertEqual([line["width"] for line in app.save().of_type("LineWidth")], [3, 3])
