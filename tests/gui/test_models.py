"""glTF and the formats that the helper process reads, in the window."""

import re
import shutil

from harness import ROOT, GuiTest, Project

GLTF = ROOT / "tests/fuzz/inputs/gltf/seed-binary"
OBJ = "mtllib hut.mtl\no Hut\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n"


class Models(GuiTest):
    def test_other_scenes_of_a_gltf_file(self):
        app = self.start(shutil.copy(GLTF, self.folder / "model.glb"))
        app.find("Body")
        app.command("Add Other Scenes")
        app.wait(lambda: "•" in app.title, "the other scene")

    def test_clip_of_a_proxy(self):
        proxy = {"type": "Proxy", "name": "Fish", "file": str(ROOT / "data/examples/pufferfish.diorama")}
        app = self.start(Project.write(self.folder / "tank.diorama", {"root": {"type": "Group", "children": ["p"]}, "p": proxy}))
        app.select("Fish")
        entry = app.find("Clip", role="text box")
        app.fill(entry, "Sleep")
        app.click(re.compile("^Problems"))
        app.find(re.compile("the file has Swim, Startle"))
        app.fill(entry, "Startle")
        app.wait_gone(re.compile("the file has Swim, Startle"))
        self.assertEqual(app.save().named("Fish")["clip"], "Startle")

    def test_obj_as_a_proxy_follows_its_materials(self):
        (self.folder / "hut.obj").write_text(OBJ)
        (self.folder / "hut.mtl").write_text("newmtl Paint\nKd 1 0 0\n")
        app = self.start()
        app.key("ctrl+i")
        app.choose_file(self.folder / "hut.obj")
        app.wait(lambda: app.title == "Add Models", "the dialog")
        app.find("Up Axis")
        app.key("Return")
        app.wait(lambda: "•" in app.title, "the model")

        def shows(channel):
            color = app.pixel("Viewport", at=(0.48, 0.55))
            return color[channel] > 2 * color[1 - channel]

        app.wait(lambda: shows(0), "a red model")
        (self.folder / "hut.mtl").write_text("newmtl Paint\nKd 0 1 0\n")
        app.wait(lambda: shows(1), "a green model")
