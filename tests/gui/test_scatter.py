"""Scattering from the window."""

from harness import GuiTest, Project


class Scattering(GuiTest):
    def open(self):
        objects = {
            "root": {"type": "Group", "name": "World", "children": ["crate", "field"]},
            "crate": {"type": "Transform", "name": "Crate", "translation": [3, 0, 4], "children": ["shape"]},
            "shape": {"type": "Shape", "geometry": ["box"]},
            "box": {"type": "Box"},
            "field": {"type": "Shape", "name": "Meadow", "geometry": ["plane"]},
            "plane": {"type": "Plane", "size": [40, 40]},
        }
        app = self.start(Project.write(self.folder / "field.diorama", objects))
        app.find("14 triangles")
        app.select("Crate")
        return app

    def test_the_dialog_shows_the_result(self):
        app = self.open()
        app.command("Scatter")
        app.find("1202 triangles")
        app.key("Escape")
        app.find("14 triangles")

        app.command("Scatter")
        dialog = app.find("Scatter", role="dialog")
        app.click("Surface", role="button", within=dialog)
        app.find("Meadow", within=dialog)
        app.key("Escape")
        app.wait_gone("Meadow", within=dialog)
        app.click("Surface", role="button", within=dialog)
        app.click("Meadow", within=dialog)
        app.click("Count", within=dialog)
        app.type("30")
        app.key("Tab")
        app.find("362 triangles")
        app.click("Scatter", role="button", within=dialog)
        app.wait_gone("Scatter", role="dialog")
        (scatter,) = app.save().of_type("Scatter")
        self.assertEqual((scatter["surface"], scatter["count"]), ("field", 30))

        app.command("Convert Scatter to Nodes")
        self.assertEqual(len(app.save().of_type("Transform")), 31)
