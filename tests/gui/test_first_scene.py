"""From an empty project to a saved animation, with pointer and keys alone."""

import json

from harness import BUILD, GuiTest


class FirstScene(GuiTest):
    def effective(self, path, field, time):
        tool = BUILD / "src/tool/diorama-tool"
        return json.loads(self.desktop.run(tool, "get", path, field, "--time", time))

    def test_add_colour_animate_save_and_reopen(self):
        app = self.start(start_page=True)
        app.click("New Project", role="button")
        app.click("Add", role="button")
        app.click("Sphere", role="list item")
        app.find("Sphere", within="Scene tree")

        app.click("Colour", role="button")
        app.click("Red")
        app.key("Escape")
        # Beside the gizmo, on the sphere.
        x, y = app.point("Viewport")
        spot = (x - 22, y - 18)

        def is_red():
            red, green, blue = app.pixel(spot)
            return red > 2 * max(green, blue)

        app.wait(is_red, "a red sphere")

        app.click("Translation", button=3)
        app.click("Drive With", role="menu item")
        app.click("Keyframes", role="menu item")
        app.fill("Current time", "2")
        app.fill("Translation X", "30")
        app.click("Stop", role="button")
        app.wait(is_red, "the sphere to be back at its first key")

        app.click("Play", role="button")
        app.wait(lambda: not is_red(), "the sphere to move away")
        app.click("Stop", role="button")
        whole = app.save()
        [keyframes] = whole.of_type("Keyframes")
        self.assertEqual(whole.connections, {whole.named("Sphere")["id"] + ".translation": keyframes["id"] + ".value"})

        undo, redo = app.find("Undo", role="button"), app.find("Redo", role="button")
        for _ in range(4):
            app.key("ctrl+z")
        app.wait(lambda: not undo.has("sensitive"), "the start of the history")
        self.assertEqual(app.save().outline(), "World")
        for _ in range(4):
            app.key("ctrl+shift+z")
        app.wait(lambda: not redo.has("sensitive"), "the end of the history")
        self.assertEqual(app.save().text, whole.text)

        app.key("ctrl+w")
        app.wait(lambda: app.process.poll() == 0, "the program to end")
        app = self.start(start_page=True)
        app.click("Open…", role="button")
        app.choose_file(whole.path)
        app.find("Sphere", within="Scene tree")
        x, y = app.point("Viewport")
        spot = (x - 22, y - 18)
        app.wait(is_red, "the same sphere")
        app.path = whole.path
        self.assertEqual(app.save().text, whole.text)
        self.assertEqual(self.effective(whole.path, "Sphere.translation", 1), [15, 0, 0])
