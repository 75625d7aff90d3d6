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

    def test_a_plus_is_drawn_once_it_applies(self):
        fogged = {"a": {**SCENE["a"], "children": ["own"], "state": "set"}, "own": {**SCENE["shape"], "name": "Own"}}
        app = self.open({**SCENE, **fogged, "set": {"type": "StateSet", "attributes": ["fog"]}, "fog": {"type": "Fog"}})
        app.select("Left")
        app.find("Remove Fog on Left")
        app.box("Add State…", role="button")
        app.select("Own")
        self.expect_holder(app, "Own")
        app.wait(lambda: max(app.pixel("Set Fog Here")) < 160, "the plus to be drawn")

    def test_the_search_takes_the_nearest_name(self):
        app = self.open()
        app.select("Left")
        self.add(app, "points")
        app.find("Remove Point on Left")
        self.add(app, "point spr")
        app.find("Remove Point Sprite on Left")
        self.add(app, "blend")
        app.find(re.compile("^Remove Blend.* on Left"))

    def test_a_stencil_window_is_two_additions(self):
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["wall", "pane"]},
            "wall": {"type": "Shape", "name": "Wall", "geometry": ["wide"], "state": "set"},
            "wide": {"type": "Box", "size": [8, 1, 8]},
            "set": {"type": "StateSet", "attributes": ["red"]},
            "red": {"type": "Material", "emission": [1, 0, 0], "diffuse": [0, 0, 0], "ambient": [0, 0, 0]},
            "pane": {"type": "Shape", "name": "Pane", "geometry": ["narrow"]},
            "narrow": {"type": "Box", "center": [-2, -1, 0], "size": [4, 0.1, 8]},
        }
        app = self.open(objects)
        app.command("Front View")

        def expect(red):
            app.wait(lambda: [app.pixel("Viewport", at=(x, 0.4))[0] > 230 for x in (0.42, 0.58)] == red, "the wall")

        expect([False, True])
        app.select("Pane")
        self.add(app, "stencil: mark")
        expect([True, True])
        app.select("Wall")
        self.add(app, "only where")
        expect([True, False])
        app.key("ctrl+z", "ctrl+z")
        expect([False, True])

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

    def test_a_closed_popover_takes_no_click(self):
        app = self.open()
        for tab, shown in [("Fields", "Name"), ("State", "Add State…")] * 3:
            app.move(tab)
            app.command("Select All")
            app.select("Left")
            app.click_in_place()
            app.find(shown)
