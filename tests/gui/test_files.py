"""Starting, opening, saving, exporting and closing."""

import fcntl
import re
import signal

from harness import ROOT, GuiTest, Project

SCENE = {"root": {"type": "Group", "name": "World", "children": ["a"]}, "a": {"type": "Group", "name": "Arm"}}


class Files(GuiTest):
    def start_modified(self, folder=None):
        path = Project.write((folder or self.folder) / "scene.diorama", SCENE)
        app = self.start(path)
        app.command("Add Group")
        app.wait(lambda: "•" in app.title, "the modified mark")
        return app, path

    def test_start_page_opens_an_example_untitled(self):
        examples = [Project(path) for path in sorted((ROOT / "data/examples").glob("*.diorama"))]
        app = self.start(start_page=True)
        app.find("New Project", role="button")
        app.find("Open…", role="button")
        for example in examples:
            app.find(example.root["name"], role="button")

        app.click(examples[0].root["name"], role="button")
        app.find(examples[0].root["name"], within="Scene tree")
        self.assertEqual(app.save().outline(), examples[0].outline())
        self.assertEqual(examples[0].path.read_text(), examples[0].text)

    def test_bad_file_leaves_the_document_alone(self):
        app, _ = self.start_modified()
        bad = self.folder / "bad <b>.diorama"
        bad.write_text('{\n  "format": "diorama",\n  "version": 1,\n  "objects": nonsense\n}\n')
        app.key("ctrl+o")
        app.choose_file(bad)
        app.find(re.compile(r"bad <b>\.diorama:4: \w"))
        app.click("Close", role="button")
        app.find("Scene tree")
        self.assertEqual(len(app.save().of_type("Group")), 3)

    def test_opening_can_be_cancelled(self):
        path = Project.write(self.folder / "scene.diorama", SCENE)
        # Another program's lease on a file holds up whoever opens it.
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        with open(path, "a") as held:
            fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            app = self.start(path, start_page=True)
            app.find("Opening “scene.diorama”…")
            app.click("Cancel", role="button")
            app.find("New Project", role="button")
        app.key("ctrl+n")
        app.path = None
        app.find("Scene tree")
        self.assertEqual(app.save().outline(), "World")

    def test_closing_asks_about_unsaved_work(self):
        app, path = self.start_modified()
        app.key("ctrl+w")
        app.click("Cancel", role="button")
        app.find("Scene tree")
        self.assertEqual(len(Project(path).of_type("Group")), 2)

        app.key("ctrl+w")
        app.click("Save", role="button")
        app.wait(lambda: app.process.poll() == 0, "the program to end")
        self.assertEqual(len(Project(path).of_type("Group")), 3)

    def test_file_changed_on_disk_is_not_overwritten_unasked(self):
        app, path = self.start_modified()
        theirs = path.read_text().replace("Arm", "Their arm")
        path.write_text(theirs)
        app.key("ctrl+s")
        overwrite = app.find("Overwrite", role="button")
        self.assertEqual(path.read_text(), theirs)

        app.click(overwrite)
        app.wait(lambda: path.read_text() != theirs, "the save")
        Project(path).named("Arm")

    def test_failed_save_says_why_and_offers_save_as(self):
        app = self.start()
        app.command("Add Group")
        (self.folder / "taken.diorama").mkdir()
        app.key("ctrl+s")
        app.choose_file(self.folder / "taken")
        app.click("Overwrite", role="button")
        app.find(re.compile("Could Not Save"))
        app.click("Save As…", role="button")
        app.choose_file(self.folder / "rescued")
        app.wait(lambda: app.title.startswith("rescued.diorama –"), "the save")
        self.assertEqual(len(Project(self.folder / "rescued.diorama").of_type("Group")), 2)

    def test_export_lists_losses_and_a_model_opens_untitled(self):
        app = self.start(Project.write(self.folder / "scene.diorama", SCENE))
        model = self.folder / "model.osg"
        app.key("ctrl+e")
        app.choose_file(model)
        app.find(re.compile("background"))
        self.assertFalse(model.exists())
        app.click("Export", role="button")
        app.find("Exported “model.osg”")
        app.close()

        exported = model.read_bytes()
        app = self.start(model)
        app.command("Add Group")
        app.save().named("Arm")
        self.assertEqual(model.read_bytes(), exported)
        app.close()

        app = self.start(model)
        app.key("ctrl+e")
        app.choose_file(self.folder / "again")
        app.wait((self.folder / "again.osg").exists, "an export in the model's own format")

    def test_a_problem_leads_to_its_object(self):
        objects = dict(SCENE, a={"type": "Proxy", "name": "Tower", "file": "gone.diorama"})
        app = self.start(Project.write(self.folder / "scene.diorama", objects))
        app.find("Has a problem", within="Scene tree")
        app.click("Problems (1)")
        app.click(re.compile("gone.diorama"), within="Problem list")
        app.wait(lambda: app.find("Tower", role="list item").has("selected"), "the proxy to be selected")

    def test_panes_are_remembered(self):
        app = self.start()
        x, y, width, height = app.box("Scene tree")
        app.drag((x + width, y + height // 2), (x + width + 70, y + height // 2))
        app.wait(lambda: app.box("Scene tree")[2] > width + 60, "the pane to grow")
        width = app.box("Scene tree")[2]
        app.key("shift+F9")
        app.wait_gone("History")
        app.key("ctrl+q")
        app.wait(lambda: app.process.poll() == 0, "the program to end")

        app = self.start()
        self.assertEqual(app.box("Scene tree")[2], width)
        self.assertEqual(app.find_all("History"), [])
