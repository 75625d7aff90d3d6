"""Exporting models from the window."""

import json
import re
import struct

from harness import GuiTest, Project

SCENE = {
    "root": {"type": "Group", "name": "Yard", "children": ["crate", "ball"], "state": "mist"},
    "mist": {"type": "StateSet", "attributes": ["fog"]},
    "fog": {"type": "Fog"},
    "crate": {"type": "Shape", "name": "Crate", "geometry": ["box"]},
    "ball": {"type": "Shape", "name": "Ball", "geometry": ["sphere"]},
    "box": {"type": "Box"},
    "sphere": {"type": "Sphere"},
}


def read_names(path):
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    return [node.get("name") for node in json.loads(data[20 : 20 + length])["nodes"]]


class Export(GuiTest):
    def test_a_project_from_openscenegraph_goes_back_there(self):
        app = self.start(Project.write(self.folder / "yard.diorama", SCENE))
        app.key("ctrl+e")
        app.choose_file(self.folder / "first.osgt")
        app.find(re.compile("The export loses"))
        app.key("Return")
        app.wait((self.folder / "first.osgt").exists, "the model")
        app.close()

        app = self.start(self.folder / "first.osgt")
        app.save()
        app.key("ctrl+e")
        app.choose_file(self.folder / "second")
        app.wait((self.folder / "second.osgt").exists, "an export in the same format")

    def test_export_again_and_the_selection(self):
        app = self.start(Project.write(self.folder / "yard.diorama", SCENE))
        model = self.folder / "yard.glb"
        app.key("ctrl+e")
        app.choose_file(self.folder / "yard")
        app.find(re.compile("no “Fog”"))
        self.assertFalse(model.exists())
        app.key("Return")
        app.find("Exported “yard.glb”")
        self.assertEqual(read_names(model), ["Crate", "Ball"])

        app.select("Ball")
        app.key("Delete", "ctrl+shift+e")
        app.wait(lambda: read_names(model) == ["Crate"], "the second export, with no question")

        app.key("ctrl+z")
        app.select("Crate")
        app.command("Export Selection")
        app.choose_file(self.folder / "crate.stl")
        app.click("Export", role="button")
        app.wait((self.folder / "crate.stl").exists, "the selection's file")
        self.assertEqual((self.folder / "crate.stl").stat().st_size, 84 + 12 * 50)

        model.write_bytes(b"changed elsewhere")
        app.key("ctrl+shift+e")
        app.find("File Changed on Disk")
        app.key("Escape")
        self.assertEqual(model.read_bytes(), b"changed elsewhere")
        app.close()

        app = self.start(self.folder / "crate.stl")
        app.save()
        app.find(re.compile("Saved as a project"))

    def test_a_lossy_export_warns_before_replacing_the_model(self):
        model = self.folder / "damaged.osg"
        model.write_text("Group { } }")
        app = self.start(model)
        app.key("ctrl+e")
        app.choose_file(self.folder / "damaged")
        app.find("Overwrite the File?")
        app.click("Overwrite", role="button")
        app.find(re.compile("This is the file that you opened"))
        self.assertEqual(model.read_text(), "Group { } }")
        app.click("Overwrite", role="button")
        app.find("Exported “damaged.osg”")
        self.assertNotEqual(model.read_text(), "Group { } }")

    def test_a_long_export_can_be_cancelled(self):
        # Sampling an hour of this takes far longer than a click.
        movers = {f"t{i}": {"type": "Transform"} for i in range(40)}
        engines = {f"e{i}": {"type": "Remap"} for i in range(3000)} | {"wave": {"type": "Oscillator", "period": 3600}}
        wires = {f"e{i}.input": f"e{i - 1}.value" if i else "wave.value" for i in range(3000)}
        wires |= {f"{name}.translation.x": "e2999.value" for name in movers}
        objects = {"root": {"type": "Group", "name": "World", "children": list(movers)}, **movers, **engines}
        app = self.start(Project.write(self.folder / "slow.diorama", objects, connections=wires))
        app.key("ctrl+e")
        app.choose_file(self.folder / "slow.glb")
        app.find("Exporting “slow.glb”…")
        app.command("Add Group")
        app.wait(lambda: "•" in app.title, "an edit during the export")
        app.click("Cancel", role="button")
        app.wait_gone("Exporting “slow.glb”…")
        app.save()
        self.assertFalse((self.folder / "slow.glb").exists())
