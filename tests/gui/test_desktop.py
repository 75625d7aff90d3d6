"""Diorama among other programs and from one run to the next."""

import re
import subprocess

from harness import BUILD, GuiTest, Project
from harness.app import GTK_SETTINGS

RED_BACKGROUND = {"root": {"type": "Group"}, "context": {"type": "Context", "background": [1, 0, 0, 1]}}
TRIANGLE = "Geode { Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 } VertexArray Vec3Array 3 { 0 0 0 1 0 0 0 0 1 } } }"


class Desktop(GuiTest):
    def quit(self, app):
        app.key("ctrl+q")
        app.wait(lambda: app.process.poll() == 0, "the program to end")

    def keep_history(self):
        path = self.folder / ".config/gtk-4.0/settings.ini"
        path.parent.mkdir(parents=True)
        path.write_text(GTK_SETTINGS.replace("gtk-recent-files-enabled=false", ""))
        (self.folder / ".local/share").mkdir(parents=True)

    def test_files_go_to_the_running_instance_and_open_once(self):
        project = Project.write(self.folder / "first.diorama", {"root": {"type": "Group"}})
        model = self.folder / "second.osg"
        model.write_text(TRIANGLE)
        app = self.start(project)
        for path in (model, project, model):
            subprocess.run([BUILD / "src/app/diorama", path.name], cwd=self.folder, env=self.desktop.env, check=True, timeout=60)
            app.wait(lambda: app.title.startswith(path.name), f"{path.name} to be in front")
        self.assertEqual(len(app.root.children), 2)

    def test_recent_files_have_pictures_and_can_be_cleared(self):
        self.keep_history()
        path = Project.write(self.folder / "a <b> & 100%.diorama", RED_BACKGROUND)
        path.write_text(path.read_text().replace('"root": "root"', '"root": "root", "context": "context"'))
        history = self.folder / ".local/share/recently-used.xbel"
        app = self.start(path)
        app.wait(lambda: history.exists() and ".diorama" in history.read_text(), "the desktop's list")
        self.quit(app)

        app = self.start(start_page=True)
        app.wait(lambda: app.pixel(app.point(path.name, role="button", at=(0.5, 0.3))) == (255, 0, 0), "the picture")
        app.click(path.name, role="button")
        app.wait(lambda: app.title.startswith(path.name), "the project")
        app.key("ctrl+comma")
        app.click("Clear", role="button")
        app.wait(lambda: ".diorama" not in history.read_text(), "the list to be cleared")
        self.assertEqual(list(self.folder.glob(".cache/diorama/previews/*")), [])

    def test_preferences_apply_at_once_and_last(self):
        def is_dark():
            return max(app.pixel((640, 8))) < 100

        app = self.start(start_page=True)
        self.assertFalse(is_dark())
        app.key("ctrl+comma")
        app.click("Dark", role="button")
        app.wait(is_dark, "the dark style")
        app.key("Escape")
        app.wait(lambda: app.title == "Diorama", "the window")
        self.quit(app)
        app = self.start(start_page=True)
        app.wait(is_dark, "the dark style")

    def test_shortcuts_include_the_pointer(self):
        app = self.start(start_page=True)
        app.key("ctrl+question")
        app.find("Duplicate")
        app.click("Mouse and Touchpad", role="tab")
        app.find(re.compile("^Middle drag"))

    def test_the_start_page_has_rows_of_examples_and_the_tutorial(self):
        viewer = self.folder / ".local/share/applications/viewer.desktop"
        viewer.parent.mkdir(parents=True)
        viewer.write_text(f"[Desktop Entry]\nType=Application\nName=Viewer\nExec=cp %f {self.folder}/seen\n")
        (viewer.parent / "mimeapps.list").write_text("[Default Applications]\ntext/markdown=viewer.desktop\n")
        app = self.start(start_page=True)
        self.assertEqual(app.box("City", role="button")[1], app.box("Colour Fade", role="button")[1])
        app.click("Tutorial", role="button")
        seen = self.folder / "seen"
        app.wait(lambda: seen.exists() and seen.read_bytes().startswith(b"# Tutorial"), "the page")
