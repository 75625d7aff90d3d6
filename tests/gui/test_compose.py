"""Composing a scene from many files."""

import re
import shutil
import subprocess
import sys

from harness import ROOT, GuiTest, Project

CITY = ROOT / "data/examples/city"
BALL = "Geode { ShapeDrawable { Sphere { Radius 1 } } }"
CRATE = "Geode { ShapeDrawable { Box { } } }"

# A stand-in for a file manager: a window from which the files named on its command line are dragged.
DRAG_SOURCE = """
import sys, gi
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk
uris = "".join(Gio.File.new_for_path(path).get_uri() + "\\r\\n" for path in sys.argv[1:])
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())))
window = Gtk.Window(title="Drag source", child=Gtk.Label(label="Files"), default_width=120, default_height=120)
window.get_child().add_controller(source)
window.present()
GLib.MainLoop().run()
"""


class Compose(GuiTest):
    def put(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def start_with_proxy(self, file):
        proxy = {"type": "Proxy", "name": "Inn", "file": file}
        (self.folder / "site").mkdir(exist_ok=True)
        return self.start(Project.write(self.folder / "site/town.diorama", {"root": {"type": "Group", "children": ["p"]}, "p": proxy}))

    def test_city_of_fifty_files(self):
        app = self.start()
        app.command("Folder of Models")
        app.choose_file(f"{shutil.copytree(CITY, self.folder / 'city')}/")
        app.wait(lambda: app.title == "Add Models", "the dialog")
        app.key("Return")
        app.wait(lambda: "•" in app.title, "the models")

        project = app.save()
        self.assertEqual(len(project.of_type("Proxy")), 50)
        self.assertEqual(len(project.of_type("LOD")), 20)
        self.assertEqual(len({tuple(place["translation"]) for place in project.of_type("Transform")}), 30)
        app.key("ctrl+z")
        self.assertEqual(app.save().of_type("Proxy"), [])

    def test_drop_with_unit_and_a_bad_file(self):
        files = [self.put("ball.osg", BALL), self.put("crate.osg", CRATE), self.put("notes <b>.osg", "no scene")]
        app = self.start()
        target = app.point("Scene tree", at=(0.5, 0.7))

        source = subprocess.Popen([sys.executable, "-c", DRAG_SOURCE, *files], env=self.desktop.env, stderr=subprocess.DEVNULL)
        self.addCleanup(source.wait)
        self.addCleanup(source.terminate)
        app.wait(lambda: app.title == "Drag source", "the other window")
        [(x, y, width, height)] = self.desktop.windows(source.pid).values()
        app.drag((x + width / 2, y + height * 0.7), target)

        app.wait(lambda: app.title == "Add Models", "the dialog")
        source.terminate()
        app.click("Unit of crate.osg")
        app.key("Down", "Return")
        app.click("Add as", role="combo box")
        app.key("Down", "Return")
        app.click("Add", role="button")
        app.find(re.compile(r"notes <b>\.osg:1: "))
        app.click("Close", role="button")

        app.find("Scene tree")
        project = app.save()
        self.assertEqual(project.named("crate")["scale"], [0.01, 0.01, 0.01])
        self.assertEqual((len(project.of_type("Sphere")), project.of_type("Proxy")), (1, []))

    def test_relink_collect_and_reload(self):
        self.put("library/models/inn.osg", CRATE)
        app = self.start_with_proxy("gone/inn.osg")
        app.click("Files")
        app.find("1 file · 1 missing")

        app.click("Find Missing Files", role="button")
        app.choose_file(f"{self.folder}/library/")
        app.find("1 file · 1 outside")
        app.click("Collect Files Beside Project", role="button")
        app.find("1 file")
        self.assertEqual(app.save().named("Inn")["file"], "town-files/inn.osg")

        app.find("12 triangles")
        self.put("site/town-files/inn.osg", CRATE * 2)
        app.find("24 triangles")
        self.assertNotIn("•", app.title)

    def test_missing_file_named_inside_a_model(self):
        self.put("library/sign.osg", CRATE)
        self.put("site/inn.osg", "ProxyNode { FileNameList 1 { gone/sign.osg } }")
        app = self.start_with_proxy("inn.osg")
        app.click("Files")
        app.click("Actions for sign.osg")
        app.click("Embed the Model That Names It")
        app.find("1 file · 1 missing")

        app.click("Find Missing Files", role="button")
        app.choose_file(f"{self.folder}/library/")
        app.find("12 triangles")

    def test_embed_generate_and_extract(self):
        self.put("site/inn.osg", BALL)
        app = self.start_with_proxy("inn.osg")
        app.select("Inn")
        app.command("Embed Proxies")
        app.command("Generate LOD Levels")
        app.click("Generate", role="button")
        app.find(re.compile(r"_lod2: \d+ triangles"))
        self.assertEqual(len(app.save().of_type("Sphere")), 3)

        app.command("Extract to File")
        app.choose_file(self.folder / "site/levels")
        self.assertEqual([proxy["file"] for proxy in app.save().of_type("Proxy")], ["levels.diorama"])

        app.command("Open Proxy")
        app.wait(lambda: app.title.startswith("levels.diorama"), "a window for the source")
