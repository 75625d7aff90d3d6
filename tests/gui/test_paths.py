"""Drawing a path, its handles, and following it, with the real pointer."""

from harness import GuiTest, Project


def write_plane(path):
    objects = {
        "root": {"type": "Group", "name": "World", "children": ["plane"]},
        "plane": {"type": "Transform", "name": "Plane", "children": ["body"]},
        "body": {"type": "Shape", "geometry": ["box"]},
        "box": {"type": "Box", "size": [4, 3, 0.5]},
    }
    return Project.write(path, objects)


class Paths(GuiTest):
    def at(self, right, up):
        return (self.middle[0] + right, self.middle[1] - up)

    def test_draw_edit_follow_and_chase(self):
        app = self.start(write_plane(self.folder / "field.diorama"))
        x, y, width, height = app.box("Viewport")
        self.middle = (x + width / 2, y + height / 2)
        app.click(self.at(-width / 2 + 20, 0))
        app.key("7", *["minus"] * 8)

        app.command("Draw Path")
        app.find("Click to add points, or the first to close")
        app.click(self.at(-180, -80))
        app.click(self.at(180, -80))
        app.fill("Height", "5", role="spin button")
        app.click(self.at(180, 100))
        app.click(self.at(-180, 100))
        app.click(self.at(-180, -80))
        app.find("Drag a point, or click it for more")
        (path,) = app.save().of_type("Path")
        self.assertTrue(path["closed"])
        self.assertEqual([point[2] for point in path["points"]], [0, 0, 5, 5])

        app.drag(self.at(180, 100), self.at(90, 100))
        app.find("Drag the point or its arrows")
        moved = app.save().of_type("Path")[0]["points"][2]
        self.assertAlmostEqual(moved[0] / path["points"][2][0], 0.5, delta=0.03)
        self.assertEqual(moved[2], 5)
        app.key("Delete")
        self.assertEqual(len(app.save().of_type("Path")[0]["points"]), 3)
        app.key("ctrl+z", "ctrl+z")
        self.assertEqual(app.save().of_type("Path")[0]["points"], path["points"])

        app.select("Plane")
        app.find("Select “Plane”")
        app.click(self.at(180, -80))
        app.find("Select “Path”")
        app.select("Plane")
        app.command("Follow Path")
        app.click("Follow Path", role="button")
        app.wait_gone("Cancel")
        app.command("Add Chase Camera")
        app.find("Select “Chase Camera”")
        project = app.save()
        self.assertEqual([len(project.of_type(name)) for name in ("FollowPath", "Chase", "Camera")], [1, 1, 1])

    def test_a_path_without_points_goes_again(self):
        app = self.start(write_plane(self.folder / "field.diorama"))
        app.command("Add Path")
        app.find("Click to add points, or the first to close")
        app.key("Escape")
        app.wait_gone("Click to add points, or the first to close")
        self.assertNotIn("•", app.title)
