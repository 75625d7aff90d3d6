"""Cropping and measuring by clicks."""

import re

from harness import GuiTest, Project


def write_slab(path):
    """A green slab of 40 by 40 m. It glows."""
    return Project.write(
        path,
        {
            "root": {"type": "Group", "name": "World", "children": ["slab"]},
            "slab": {"type": "Shape", "name": "Slab", "geometry": ["box"], "state": "state"},
            "box": {"type": "Box", "size": [40, 40, 2]},
            "state": {"type": "StateSet", "attributes": ["paint"]},
            "paint": {"type": "Material", "emission": [0, 1, 0], "diffuse": [0, 0, 0], "ambient": [0, 0, 0]},
        },
    )


class Crop(GuiTest):
    def open(self):
        """From above."""
        self.app = app = self.start(write_slab(self.folder / "slab.diorama"))
        x, y, width, height = app.box("Viewport")
        self.middle = (x + width // 2, y + height // 2)
        app.click(self.at(-width // 2 + 10, 0))
        app.key("7", "Home")
        return app

    def at(self, right, up):
        return (self.middle[0] + right, self.middle[1] - up)

    def expect_slab(self, right, up, shows):
        self.app.wait(lambda: (self.app.pixel(self.at(right, up))[1] > 220) == shows, "the slab to come or go")

    def test_crops_by_a_polygon_and_a_box(self):
        app = self.open()
        self.expect_slab(50, 50, True)
        app.key("shift+c")
        app.find("Crop the scene: click its corners, then the first")
        for corner in ((-100, -100), (100, -100), (100, 0), (0, 0), (0, 100), (-100, 100), (-100, -100)):
            app.click(self.at(*corner))
        self.expect_slab(50, 50, False)
        self.expect_slab(-50, 50, True)
        app.drag(self.at(0, 0), self.at(90, 90))
        self.expect_slab(50, 50, True)
        project = app.save()
        self.assertEqual(project.outline(), "World(Crop(Slab))")
        self.assertEqual(len(project.named("Crop")["corners"]), 6)

        app.key("ctrl+z", "ctrl+z", "shift+b")
        app.drag(self.at(-80, -60), self.at(20, 60))
        self.expect_slab(50, 30, False)
        app.drag(self.at(20, 0), self.at(80, 0))
        self.expect_slab(50, 30, True)
        self.expect_slab(-70, 30, True)
        self.expect_slab(-90, 30, False)

    def test_measures_and_leaves_the_document_alone(self):
        app = self.open()

        def figure(name):
            """The number beside that label, or None."""
            texts = [label.name for label in app.find_all(re.compile("."), role="label", within=app.find("Measurement"))]
            return float(texts[texts.index(name) + 1].split()[0].replace(",", "")) if name in texts else None

        def expect(name, value):
            app.wait(lambda: figure(name) is not None and abs(figure(name) - value) < value / 100, f"{name} to be {value}")

        app.click("Measure")
        app.click(self.at(-100, -80))
        app.click(self.at(-20, -80))
        pixel = app.wait(lambda: figure("Distance"), "a distance") / 80
        app.click(self.at(-20, -20))
        expect("Area", 2400 * pixel**2)
        expect("Perimeter", 240 * pixel)
        app.drag(self.at(-20, -20), self.at(-20, 40))
        expect("Distance", 200 * pixel)
        app.key("BackSpace")
        expect("Distance", 80 * pixel)
        app.click("Copy", role="button")
        app.find("Copied the measurement")
        app.key("Escape", "Escape")
        app.wait_gone("Take Back")
        self.assertNotIn("•", app.title)
