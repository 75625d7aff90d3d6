"""The Fields and History pages."""

import json
import re

from harness import BUILD, GuiTest, Project

BOXES = {
    "root": {"type": "Group", "name": "World", "children": ["a", "b", "lod"]},
    "a": {"type": "Transform", "name": "Left", "translation": [1, 2, 3], "children": ["shape-a"]},
    "b": {"type": "Transform", "name": "Right", "translation": [4, 5, 6], "children": ["shape-b"]},
    "shape-a": {"type": "Shape", "geometry": ["box"], "state": "state"},
    "shape-b": {"type": "Shape", "geometry": ["box"], "state": "state"},
    "box": {"type": "Box"},
    "state": {"type": "StateSet", "attributes": ["paint"]},
    "paint": {"type": "Material", "diffuse": [0, 0, 1, 1]},
    "lod": {
        "type": "LOD",
        "name": "Levels",
        "children": [{"use": "near", "range": [0, 20]}, {"use": "far", "range": [50, 100]}],
    },
    "near": {"type": "Shape", "name": "Near", "geometry": ["ball"]},
    "far": {"type": "Shape", "name": "Far", "geometry": ["ball"]},
    "ball": {"type": "Sphere"},
}


class Inspector(GuiTest):
    def open(self, objects=BOXES, **options):
        return self.start(Project.write(self.folder / "scene.diorama", objects, **options))

    def expect(self, app, name, text):
        widget = app.find(name)
        app.wait(lambda: widget.get("Accessible", "Description") == text, f"{name} to show {text}")

    def open_uniforms(self, count):
        uniforms = {f"u{i}": {"type": "Uniform", "name": f"u{i:02}"} for i in range(count)}
        app = self.open({**BOXES, **uniforms, "state": {"type": "StateSet", "attributes": list(uniforms)}})
        app.select("Left")
        app.click("Transform", role="label")
        return app

    def test_a_listed_uniform_shows_its_driver(self):
        app = self.open_uniforms(13)
        app.find("u12", role="spin button")
        self.assertFalse(app.find_all("Next Page"))
        app.click("u01", role="label", button=3)
        app.click("Drive With", role="menu item")
        app.click("Oscillator", role="menu item")
        app.wait(lambda: "Period" in [name for _, name in app.window().descendants()], "the oscillator's fields")

    def test_pages_of_uniforms_count_from_one(self):
        app = self.open_uniforms(40)
        app.wait(lambda: "1 to 32 of 40" in [name for _, name in app.window().descendants()], "the first page")

    def test_scrubbing_is_one_step_and_the_wheel_changes_nothing(self):
        app = self.open()
        app.select("Left")
        x, y = app.point("Translation X")
        app.drag((x, y), (x + 70, y))
        self.expect(app, "Translation X", "1.7 m")
        with app.dragging((x, y), (x - 70, y)):
            self.expect(app, "Translation X", "1 m")
            app.key("Escape")
        self.expect(app, "Translation X", "1.7 m")
        for wheel in (4, 4, 5):
            app.click((x, y), button=wheel)
        self.assertEqual(app.save().named("Left")["translation"], [1.7, 2, 3])

        app.key("ctrl+z")
        self.expect(app, "Translation X", "1 m")
        app.click("History")
        app.click("Set Translation · Left")
        app.click("Fields")
        self.expect(app, "Translation X", "1.7 m")

    def test_morph_weights_have_rows_whose_values_can_be_copied(self):
        objects = {
            "root": {"type": "Group", "children": ["face"]},
            "face": {"type": "RiggedShape", "name": "Face", "weights": ["smile", "frown"]},
            "smile": {"type": "MorphWeight", "name": "Smile"},
            "frown": {"type": "MorphWeight", "name": "Frown"},
        }
        app = self.start(Project.write(self.folder / "face.diorama", objects))
        app.select("Face")
        app.fill("Smile", "0.25", role="spin button")
        app.key("ctrl+alt+c", "ctrl+alt+r", "Tab", "ctrl+alt+v")
        app.wait(lambda: "0.25" in app.dump(app.find("Frown", role="spin button")), "the paste")
        project = app.save()
        self.assertEqual([project.objects[key].get("weight") for key in ("smile", "frown")], [None, 0.25])

    def test_a_map_is_made_from_a_file(self):
        objects = {
            "root": {"type": "Group", "name": "World", "state": "set"},
            "set": {"type": "StateSet", "attributes": ["paint"]},
            "paint": {"type": "PhysicalMaterial"},
        }
        image = self.folder / "bumps.ppm"
        image.write_bytes(b"P6 1 1 255 abc")
        app = self.start(Project.write(self.folder / "map.diorama", objects))
        app.select("World")
        app.click("Normal Map", role="button")
        app.click("From a File…", role="list item")
        app.choose_file(image)
        project = app.save()
        self.assertEqual(project.objects[project.objects["paint"]["normal-map"]]["file"], "bumps.ppm")

    def test_typing_on_many(self):
        app = self.open()
        app.select("Left")
        app.click("Right", hold="ctrl")
        self.expect(app, "Translation Y", "Mixed")
        app.fill("Translation Y", "+=50cm")
        app.click("Rotation X")
        app.type("90/4\t1,5\t1.5")
        app.key("Return")
        saved = app.save()
        self.assertEqual(saved.named("Left")["translation"], [1, 2.5, 3])
        self.assertEqual(saved.named("Right")["translation"], [4, 5.5, 6])
        self.assertEqual(saved.named("Right")["rotation"], [22.5, 1.5, 1.5])

        app.click("Reset Rotation")
        self.assertNotIn("rotation", app.save().named("Left"))

    def test_a_shared_material_is_counted_and_made_unique(self):
        app = self.open()
        app.select("Left")
        app.click("Box", role="button")
        app.find("Shared by 2 users")
        app.click("Make Unique", role="button")
        app.wait_gone("Shared by 2 users")
        app.click("Diffuse", role="button")
        app.find("White")
        app.type("#ffffff")
        app.key("Return")
        app.wait_gone("White")
        colours = sorted(material["diffuse"] for material in app.save().of_type("Material"))
        self.assertEqual(colours, [[0, 0, 1, 1], [1, 1, 1, 1]])

    def test_playback_leaves_typing_alone(self):
        keys = {"type": "Keyframes", "value-type": "double", "times": [0, 100], "values": [0, 100]}
        app = self.open(dict(BOXES, keys=keys), connections={"a.translation.z": "keys.value"})
        app.select("Left")
        app.key("space")
        app.click("Translation X")
        app.type("1")
        height = app.find("Translation Z")
        before = height.get("Accessible", "Description")
        app.wait(lambda: height.get("Accessible", "Description") != before, "the live value")
        app.type("2")
        app.key("Return")
        app.key("space")
        self.assertEqual(app.save().named("Left")["translation"], [12, 2, 3])

    def test_a_gap_between_ranges_is_flagged_and_closed(self):
        app = self.open()
        app.select("Levels")
        app.find("Gap: nothing shows from 20 m to 50 m")
        x, y, width, _ = app.box("Ranges")
        if app.root.is_new:  # Its positions leave out the section's padding.
            x, y = x + 10, y + 3

        def end(distance):
            return (x + 6 + (width - 12) * (distance / 120) ** 0.5, y + 14)

        app.drag(end(20), end(49))
        app.wait_gone(re.compile("^Gap"))
        self.assertEqual(app.save().named("Levels")["children"][0]["range"], [0, 50])

    def test_every_field_of_every_scene_type_has_a_row(self):
        listing = self.desktop.run(BUILD / "src/tool/diorama-tool", "types", "--json")
        types = {kind["name"]: kind for kind in json.loads(listing)}

        def family(name):
            return [name, *family(types[name].get("parent"))] if name else []

        def kinds_of(base):
            concrete = [name for name in types if not types[name]["abstract"] and "Opaque" not in name]
            return [name for name in concrete if base in family(name)]

        nodes, geometry, attributes = kinds_of("Node"), kinds_of("Geometry"), kinds_of("Attribute")
        objects = {name: {"type": name} for name in nodes + geometry + attributes}
        objects["Shape"].update(geometry=geometry, state="state")
        objects["state"] = {"type": "StateSet", "attributes": attributes}
        # Some fields show only with certain choices, so there is a node for each choice.
        variants = {
            f"{name}-{field['name']}-{choice}": {"type": name, field["name"]: choice}
            for name in nodes
            for field in types[name]["fields"]
            if field["kind"] == "enum"
            for choice in field["choices"][1:]
        }
        children = [*nodes, *variants]
        app = self.open(dict(objects, **variants, root={"type": "Group", "name": "World", "children": children}))
        app.select("World")
        app.command("Select Children")
        app.find(f"{len(children)} nodes")

        hidden = {field["label"] for field in types["Object"]["fields"]} - {"Name"}

        # Most are scrolled out of reach of the pointer.
        def press(wanted):
            for widget, name in app.window().descendants():
                # The emitter's Shape is a list of choices, and no section.
                is_wanted = wanted(name) and widget.get("Accessible", "Description") != "Mixed"
                if is_wanted and widget.role == "button" and not widget.has("expanded"):
                    widget.call("Action.DoAction", "(i)", 0)

        def missing():
            names = {name for _, name in app.window().descendants()}
            # They have a list of their own, in place of a row.
            names |= {"Sets"} if "Add Set" in names else set()
            fields = [field for name in nodes + geometry + attributes for field in types[name]["fields"]]
            return {field["label"] for field in fields} - hidden - names

        press(lambda name: name in ("Mesh", "Rigged Mesh", "Height Field", "Shape"))
        app.wait(lambda: "Positions" not in missing(), "the folded sections")
        press(re.compile(r"\d+ more field").match)
        app.wait(lambda: not missing(), f"rows for {missing()}")
