"""Adding particles, and editing their curves and forces."""

from harness import GuiTest, Project

DUST = {
    "root": {"type": "Group", "name": "World", "children": ["dust", "key"]},
    "dust": {"type": "Particles", "name": "Dust", "forces": ["fall"]},
    "fall": {"type": "Acceleration"},
    "key": {"type": "KeySensor", "name": "Fire Key"},
}


class Particles(GuiTest):
    def find_graph(self, app, name):
        """Its role has another name in each version of GTK."""
        return app.wait(lambda: [each for each in app.find_all(name) if each.role != "label"], name)[0]

    def expect(self, app, graph, text):
        app.wait(lambda: graph.get("Accessible", "Description") == text, text)

    def test_a_preset_and_its_curves(self):
        app = self.start()
        app.command("Add Smoke")
        app.click("Transform", role="label")
        app.click("Emission", role="button")
        app.click("Emitter", role="button")
        graph = self.find_graph(app, "Opacity over Life")
        middle = app.point(graph)
        app.click(middle, count=2)
        self.expect(app, graph, "Key 2 of 3: 0.5 at 0.5")

        above = (middle[0], middle[1] - 40)
        with app.dragging(middle, above):
            self.expect(app, graph, "Key 2 of 3: 1 at 0.5")
            app.key("Escape")
        self.expect(app, graph, "Key 2 of 3: 0.5 at 0.5")
        app.drag(middle, above)
        self.expect(app, graph, "Key 2 of 3: 1 at 0.5")
        app.key("ctrl+z")
        self.expect(app, graph, "Key 2 of 3: 0.5 at 0.5")

        app.key("Left", "Up", "Home", "Delete")
        self.expect(app, graph, "Key 1 of 2: 0.55 at 0.49")
        app.fill("Opacity over Life Place", "0.125")

        gradient = self.find_graph(app, "Colour over Life")
        app.click(app.point(gradient, at=(0.9, 0.5)))
        app.key("Return", "ctrl+a")
        app.type("#ff0000")
        app.key("Return")
        self.expect(app, gradient, "Key 2 of 2: #FF0000 at 1")
        (smoke,) = app.save().of_type("Particles")
        self.assertEqual(smoke["opacities"], [[0.125, 0.55], [1, 0]])
        self.assertEqual(smoke["colors"][1], [1, 1, 0, 0])

    def test_bursts_shapes_and_forces(self):
        app = self.start(Project.write(self.folder / "dust.diorama", DUST))
        app.select("Dust")
        app.click("Burst", role="label", button=3)
        app.click("Drive With", role="menu item")
        app.click("An Event…", role="menu item")
        app.type("Fire Key Press")
        app.key("Return")
        app.find("Source of Burst")

        app.click("Emission", role="button")
        self.assertFalse(app.find_all("Box Size X"))
        app.click("Shape", role="button")
        app.click("Box", role="list item")
        app.find("Box Size X")

        app.click("Emitter", role="button")
        app.click("Look", role="button")
        app.click("Add to Forces")
        app.click("New Drag and Wind", role="list item")
        app.fill("Wind X", "3")
        app.click("Key Quadratic Drag")
        app.click(app.find_all("Move Item Down")[0])
        project = app.save()
        drag, fall = project.children(project.named("Dust"), "forces")
        self.assertEqual((drag["wind"], fall["id"]), ([3, 0, 0], "fall"))
        self.assertEqual(len(project.of_type("Keyframes")), 1)
