"""The shader editor, uniforms, monitors, and programs that are switched off."""

import hashlib
import re

from harness import GuiTest, Project

TINTED = "uniform vec4 tint;\nvoid main()\n{\n    gl_FragColor = tint;\n}\n"
GREEN = "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }\n"
SOURCE = "Fragment shader source"
BOX = {
    "root": {"type": "Group", "name": "World", "children": ["cube"]},
    "cube": {"type": "Transform", "name": "Cube", "children": ["shape"]},
    "shape": {"type": "Shape", "geometry": ["box"]},
    "box": {"type": "Box"},
}
SCENE = {
    **BOX,
    "shape": {"type": "Shape", "geometry": ["box"], "state": "set"},
    "set": {"type": "StateSet", "attributes": ["program", "tint"]},
    "program": {"type": "Program", "shaders": ["shader"]},
    "shader": {"type": "Shader", "stage": "fragment", "source": TINTED},
    "tint": {"type": "Uniform", "name": "tint", "value-type": "color", "value": [1, 0, 0, 1]},
}


class ShaderTest(GuiTest):
    def open(self, objects=SCENE):
        return self.start(Project.write(self.folder / "scene.diorama", objects))

    def edit(self, objects=SCENE):
        app = self.open(objects)
        app.key("alt+9")
        app.wait(lambda: app.find(SOURCE).has("focused"), "the source to take the focus")
        return app

    def wait_for_text(self, app, text):
        app.wait(lambda: app.find(SOURCE).text == text, f"the source to be {text!r}")

    def shows(self, app, colour):
        """Looks beside the gizmo, and allows for the selection's tint."""
        return all(abs(a - b) < 32 for a, b in zip(app.pixel("Viewport", at=(0.46, 0.42)), colour))


class Editor(ShaderTest):
    def test_a_template_opens_the_editor(self):
        app = self.open(BOX)
        self.assertFalse(app.find_all("Shaders"))
        app.select("Cube")
        app.command("Program: Plain Colour")
        self.assertIn("gl_FragColor = color", app.find(SOURCE).text)
        app.wait(lambda: self.shows(app, (255, 128, 0)), "the template's colour")

        app.command("Remove Shader")
        app.wait(lambda: app.find("Vertex shader source").has("focused"), "the other tab to come forward")
        app.command("Add Fragment Shader")
        self.assertIn("gl_Color", app.find(SOURCE).text)
        app.key("ctrl+z", "ctrl+z", "ctrl+z")
        app.wait_gone("Shaders")
        self.assertEqual(app.save().of_type("Program"), [])

    def test_the_wave_opens_where_it_is_written(self):
        app = self.open(BOX)
        app.select("Cube")
        app.command("Program: Wave")
        app.wait(lambda: app.find("Vertex shader source").has("focused"), "the vertex shader to open")

    def test_uniforms_follow_muting(self):
        source = "uniform float gain;\n" + TINTED.replace("= tint", "= tint * gain")
        objects = {
            **SCENE,
            "cube": {**BOX["cube"], "state": "outer"},
            "outer": {"type": "StateSet", "attributes": [{"use": "dim", "override": True}]},
            "dim": {"type": "Uniform", "name": "gain", "value": 0.6},
            "set": {"type": "StateSet", "attributes": ["program", "tint", "full"]},
            "full": {"type": "Uniform", "name": "gain", "value": 1},
            "shader": {**SCENE["shader"], "source": source},
        }
        app = self.edit(objects)
        app.select("Cube")
        app.click("State")

        def expect(text):
            app.wait(lambda: app.find("gain", role="spin button").get("Accessible", "Description") == text, f"a gain of {text}")

        expect("0.6")
        app.click("Mute Uniform gain on Cube")
        expect("1")
        app.click("Unmute All")
        expect("0.6")

    def test_break_and_mend(self):
        app = self.edit()
        app.wait(lambda: self.shows(app, (255, 0, 0)), "the program to draw")
        app.key("Down", "Down", "Down", "End", "Left")
        app.type(".bgr")
        app.find(re.compile("^Fragment, line 4: "), role="button")
        self.assertTrue(self.shows(app, (255, 0, 0)))

        app.key("ctrl+Home", "F6", "alt+8")
        app.click(re.compile("line 4"), within="Problem list")
        app.wait(lambda: app.find(SOURCE).has("focused"), "the problem to lead to the source")
        app.key("End", "Left")
        app.type("a")
        app.wait(lambda: self.shows(app, (0, 0, 255)), "the mended program")
        app.wait_gone(re.compile("^Fragment, line"))

    def test_keys_are_text_and_saving_loses_none(self):
        app = self.open()
        app.select("Cube")
        app.key("alt+9")
        app.wait(lambda: app.find(SOURCE).has("focused"), "the source to take the focus")
        app.type("//w f h")
        app.key("Return", "Delete")
        typed = "//w f h\n" + TINTED[1:]
        self.assertEqual(app.save().objects["shader"]["source"], typed)

        app.type("u")
        app.key("ctrl+a", "ctrl+c", "ctrl+End", "ctrl+v")
        self.wait_for_text(app, 2 * ("//w f h\n" + TINTED))
        app.wait(lambda: app.find(SOURCE).text == typed or app.key("ctrl+z"), "undo to reach the save")
        app.key("ctrl+z")
        app.wait(lambda: app.find(SOURCE).text != typed, "undo to pass the save")
        app.key("ctrl+shift+z")
        self.wait_for_text(app, typed)
        self.assertEqual(app.save().outline(), "World(Cube(Shape))")

    def test_closing_asks_about_what_was_just_typed(self):
        app = self.edit()
        app.key("space", "ctrl+w")
        app.click("Discard", role="button")
        app.wait(lambda: app.process.poll() is not None, "Diorama to end")

    def test_the_editor_follows_the_selection_into_a_proxy(self):
        Project.write(self.folder / "part.diorama", {**SCENE, "shader": {**SCENE["shader"], "source": GREEN}})
        proxy = {"type": "Proxy", "name": "Part", "file": "part.diorama"}
        app = self.edit({**SCENE, "root": {"type": "Group", "children": ["cube", "part"]}, "part": proxy})
        app.key("space")
        app.select("Part")
        self.wait_for_text(app, GREEN)
        app.find("This shader is in a proxy’s file, and cannot be edited here")
        self.assertEqual(app.save().objects["shader"]["source"], " " + TINTED)

        Project.write(self.folder / "part.diorama", SCENE)
        self.wait_for_text(app, TINTED)
        app.command("Reload from Disk")
        app.wait_gone(SOURCE)

    def test_a_needed_uniform_is_added_and_driven(self):
        source = "uniform float gain;\n" + TINTED.replace("= tint", "= tint * gain")
        app = self.edit({**SCENE, "shader": {**SCENE["shader"], "source": source}})
        app.find("float, not set")
        app.click("Add gain")
        app.fill("gain", "1", role="spin button")
        app.wait(lambda: self.shows(app, (255, 0, 0)), "the uniform to take effect")

        app.find("Key gain")
        app.click("gain", role="label", button=3)
        app.click("Drive With", role="menu item")
        app.click("Oscillator", role="menu item")
        project = app.save()
        [oscillator] = project.of_type("Oscillator")
        self.assertEqual(project.connections, {f"{project.named('gain')['id']}.value": f"{oscillator['id']}.value"})

    def test_a_file_reloads_and_changes_only_when_asked(self):
        file = self.folder / "own.frag"
        app = self.edit()
        app.command("Move Shader to File")
        app.choose_file(file)
        app.find("From “own.frag”. Typing does not change the file.")
        self.assertEqual(file.read_text(), TINTED)

        file.write_text(GREEN)
        self.wait_for_text(app, GREEN)
        app.wait(lambda: self.shows(app, (0, 255, 0)), "the file's new text to draw")

        app.key("alt+9", "ctrl+End")
        app.type("//a")
        self.assertEqual(app.save().objects["shader"]["source"], GREEN + "//a")
        self.assertEqual(file.read_text(), GREEN)
        app.click("Save to File", role="button")
        app.wait(lambda: file.read_text() == GREEN + "//a", "the file to be written")

        app.type("b")
        app.find("Save to File", role="button")
        file.write_text(TINTED)
        app.click("Save to File", role="button")
        app.find("Replace")
        self.assertEqual(file.read_text(), TINTED)


class Elsewhere(ShaderTest):
    def test_the_state_page_adds_named_entries(self):
        app = self.open()
        app.select("Cube")
        app.click("State")
        app.click("Set Uniform tint Here")
        app.click("Override Uniform tint on Cube")
        app.find("Lost to the override of “Cube”")
        app.click("Remove Uniform tint on Cube")
        for words in "Clip Plane", "Clip Plane", "Define":
            app.click("Add State…", role="button")
            app.find("Search the choices")
            app.type(words)
            app.key("Return")
        app.find("Define OPTION1")
        app.command("Show Fields")
        app.find("Edit Source", role="button")
        project = app.save()
        self.assertEqual(sorted(plane.get("number", 0) for plane in project.of_type("ClipPlane")), [0, 1])

    def test_a_monitor_shows_a_new_camera(self):
        app = self.open(BOX)
        app.select("Cube")
        app.command("Add Monitor")
        app.click("New Camera")
        app.find("Camera", within="Scene tree")
        project = app.save()
        self.assertEqual(project.of_type("Texture")[0]["camera"], project.of_type("Camera")[0]["id"])

        app.command("Add Mirror")
        app.find("New Camera")
        app.find("1 user")
        self.assertFalse(app.find_all(re.compile(".*Camera of Camera")))

    def test_programs_that_never_finished_reopen_off(self):
        marker = self.folder / ".local/state/diorama/programs-on-trial" / hashlib.sha256(TINTED.encode() + b"\0").hexdigest()
        marker.parent.mkdir(parents=True)
        marker.touch()
        app = self.open()
        app.find("Programs off")
        self.assertFalse(self.shows(app, (255, 0, 0)))
        app.click("Turn Programs On", role="button")
        app.wait(lambda: self.shows(app, (255, 0, 0)), "the program to draw")
        app.wait(lambda: not marker.exists(), "the trial to end")

        app.command("Run Programs")
        app.wait(lambda: not self.shows(app, (255, 0, 0)), "the fixed pipeline to draw")
        self.assertFalse(app.find_all("Turn Programs On"))
