"""Work survives crashes, other programs, logging out and a lack of OpenGL."""

import fcntl
import re
import signal

from gi.repository import Gio, GLib
from harness import GuiTest, Project

SCENE = {"root": {"type": "Group", "name": "World", "children": ["a"]}, "a": {"type": "Group", "name": "Arm"}}


class Safety(GuiTest):
    def setUp(self):
        super().setUp()
        self.path = Project.write(self.folder / "scene.diorama", SCENE)

    def edit_and_crash(self, *arguments):
        app = self.start(*arguments)
        app.command("Add Switch")
        app.wait(lambda: list(app.drafts.glob("*.diorama")), "a draft")
        app.crash()

    def test_an_edit_is_recovered_after_a_kill(self):
        self.edit_and_crash(self.path)
        self.assertEqual(Project(self.path).of_type("Switch"), [])
        app = self.start(start_page=True)
        app.click("Later", role="button")
        app.find("New Project", role="button")
        app.crash()

        app = self.start(self.path, start_page=True)
        app.find(re.compile("scene.diorama, "))
        app.click("Recover", role="button")
        app.find("Switch", within="Scene tree")
        self.assertIn("scene.diorama •", app.title)
        self.assertEqual(len(app.root.children), 1)
        self.assertEqual(app.save().outline(), "World(Arm Switch)")
        app.wait(lambda: not list(app.drafts.iterdir()), "the draft to go")

    def test_untitled_work_is_recovered_until_it_is_discarded(self):
        self.edit_and_crash()
        app = self.start(start_page=True)
        app.click("Recover", role="button")
        app.find("Switch", within="Scene tree")
        app.key("ctrl+w")
        app.click("Discard", role="button")
        app.wait(lambda: app.process.poll() == 0, "the program to end")
        self.assertEqual(list(app.drafts.glob("*.lock")), [])

    def test_closing_asks_when_the_file_is_gone(self):
        app = self.start(self.path)
        app.find("Arm", within="Scene tree")
        self.path.unlink()
        app.key("ctrl+w")
        app.find("The file “scene.diorama” has been deleted or moved.")
        app.click("Save", role="button")
        app.wait(lambda: app.process.poll() == 0, "the program to end")
        self.assertEqual(Project(self.path).outline(), "World(Arm)")

    def test_what_an_import_left_out_is_listed_until_dismissed(self):
        model = self.folder / "cut.osg"
        model.write_text("Group { } }")
        app = self.start(model)
        project = app.save().path
        app.close()

        app = self.start(project)
        line = re.compile("^Not imported from cut.osg:1: ")
        app.key("ctrl+e")
        app.choose_file(self.folder / "out.glb")
        app.find(line)
        app.key("Escape")
        app.click(re.compile("^Problems"))
        app.find(line)
        app.click("Dismiss", role="button")
        app.find("No Problems")
        self.assertNotIn("left-out", app.save().text)

    def test_a_change_on_disk_is_offered_for_reloading(self):
        app = self.start(self.path)
        app.command("Add Switch")
        app.save()
        self.assertEqual(app.find_all("Reload"), [])
        self.path.write_text(self.path.read_text().replace("Arm", "Their arm"))
        app.click("Reload", role="button")
        app.find("Their arm", within="Scene tree")
        app.wait_gone("Reload")

    def press_at_once(self, app, *keys):
        """The later keys are already waiting when the first starts a save."""
        app.process.send_signal(signal.SIGSTOP)
        self.desktop.xdotool("key", *keys)
        app.process.send_signal(signal.SIGCONT)

    def test_closing_waits_for_a_save_and_asks_about_later_edits(self):
        app = self.start(self.path)
        app.command("Add Switch")
        self.press_at_once(app, "ctrl+s", "ctrl+d", "ctrl+w")
        app.find("Save Changes?")
        self.assertEqual(Project(self.path).outline(), "World(Arm Switch)")

        app.click("Cancel", role="button")
        app.find("Scene tree")
        self.press_at_once(app, "ctrl+s", "ctrl+w")
        app.wait(lambda: app.process.poll() == 0, "the program to end")
        self.assertEqual(len(Project(self.path).of_type("Switch")), 2)

    def test_a_project_read_in_part_is_saved_under_a_new_name(self):
        Project.write(self.path, dict(SCENE, damaged=[1, 2]))
        original = self.path.read_bytes()
        app = self.start(self.path)
        app.find(re.compile("opened with 1 problem"))
        app.key("ctrl+s")
        app.click("Save As…", role="button")
        app.choose_file(self.folder / "mended.diorama")
        app.wait((self.folder / "mended.diorama").exists, "the save")
        self.assertEqual(self.path.read_bytes(), original)

    def test_recovering_can_be_cancelled_and_keeps_the_draft(self):
        drafts = self.folder / ".local/state/diorama/drafts"
        drafts.mkdir(parents=True)
        (drafts / "old.lock").touch()
        draft = Project.write(drafts / "old.diorama", {"root": {"type": "Group", "name": "Rescued"}})
        # Another program's lease on a file holds up whoever opens it.
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        with open(draft, "a") as held:
            fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            app = self.start(start_page=True)
            app.click("Recover", role="button")
            app.find("Recovering “Untitled”…")
            app.click("Cancel", role="button")
            app.find("The unsaved work will be offered again at the next start")
        app.crash()

        app = self.start(start_page=True)
        app.click("Recover", role="button")
        app.find("Rescued", role="list item")

    def test_saving_needs_no_opengl(self):
        app = self.start(self.path, env={"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"})
        app.find(re.compile("needs OpenGL"))
        app.command("Add Box")
        self.assertEqual(len(app.save().of_type("Box")), 1)

    def test_logging_out_is_inhibited_while_work_is_unsaved(self):
        bus, calls = self.desktop.bus.session, []

        def session_manager(connection, message, incoming):
            if not incoming or message.get_member() not in ("Inhibit", "Uninhibit"):
                return message
            calls.append(message.get_member())
            reply = message.new_method_reply()
            reply.set_body(GLib.Variant("(u)", (7,)))
            connection.send_message(reply, Gio.DBusSendMessageFlags.NONE)
            return None

        self.addCleanup(bus.remove_filter, bus.add_filter(session_manager))
        owner = Gio.bus_own_name_on_connection(bus, "org.gnome.SessionManager", 0, None, None)
        self.addCleanup(Gio.bus_unown_name, owner)
        app = self.start(self.path)
        if app.root.is_new:
            self.skipTest("newer GTK asks the portal instead")
        self.assertEqual(calls, [])
        app.command("Add Switch")
        app.wait(lambda: calls == ["Inhibit"], "the inhibition")
        app.save()
        app.wait(lambda: calls == ["Inhibit", "Uninhibit"], "its end")
