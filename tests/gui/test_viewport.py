"""Selecting, navigating and the gizmos, with the real pointer."""

import math
import re
import shutil
import struct
import subprocess
import unittest

from harness import BUILD, Desktop, GuiTest, Project

GIZMO = 90  # pixels along an axis


def three_boxes(path):
    """Unit boxes at x = -3, 0 and 3, and one hidden behind the middle one."""
    objects = {"root": {"type": "Group", "name": "World", "children": []}, "cube": {"type": "Box", "size": [1, 1, 1]}}
    for name, place in {"Left": [-3, 0, 0], "Middle": [0, 0, 0], "Right": [3, 0, 0], "Behind": [0, 2, 0]}.items():
        objects["root"]["children"].append(name)
        objects[name] = {"type": "Transform", "name": name, "translation": place, "children": [name + "Shape"]}
        objects[name + "Shape"] = {"type": "Shape", "name": name + " shape", "geometry": ["cube"]}
    return Project.write(path, objects)


class ViewportTest(GuiTest):
    def open(self, scale=1):
        """From the front, without perspective, so that places on the screen are known."""
        self.app = app = self.start(three_boxes(self.folder / "boxes.diorama"), env={"GDK_SCALE": str(scale)})
        app.box("Viewport")
        # Accessibility counts in logical pixels, from inside the window's border.
        x, y, width, height = app.find("Viewport").extents
        border = (1280 - app.window().extents[2]) / 2
        x, y, width, height = (scale * n for n in (x + border, y + border, width, height))
        self.middle = (x + width / 2, y + height / 2)
        self.metre = 0.8 * width / 7  # the row of boxes, framed
        app.click(self.at(0, 1.5))
        app.key("1", "Home")
        return app

    def at(self, x, z, right=0, up=0):
        """The screen position of a point in the scene, moved by some pixels."""
        return (self.middle[0] + x * self.metre + right, self.middle[1] - z * self.metre - up)

    def expect_selected(self, name, others=0):
        crumbs = re.compile("^Select “")
        self.app.wait(lambda: [w.name for w in self.app.find_all(crumbs)][-1:] == [f"Select “{name}”"], name)
        if others:
            self.app.find(re.compile(f"^and {others} other"))


class Selecting(ViewportTest):
    def test_clicks(self):
        app = self.open()
        app.click(self.at(3, 0))
        self.expect_selected("Right")
        app.click(self.at(-3, 0), count=2)
        self.expect_selected("Left shape")
        app.click("Select “Left”")
        self.expect_selected("Left")
        app.click(self.at(0, 0), hold="shift")
        self.expect_selected("Middle", others=1)
        app.click(self.at(0, 0), hold="alt")
        self.expect_selected("Behind")
        app.click(self.at(0, -1.5))
        app.wait_gone(re.compile("^Select “"))

    def test_double_click_right_after_another_click(self):
        app = self.open()
        for name, x in [("Left", -3), ("Right", 3)] * 2:
            here, there = app.point(self.at(0, 0)), app.point(self.at(x, 0))
            app.desktop.xdotool("mousemove", *here, "click", 1, "mousemove", *there, "click", "--repeat", 2, "--delay", 30, 1)
            self.expect_selected(name + " shape")

    def test_box(self):
        app = self.open()
        app.drag(self.at(-4, 1.5), self.at(1, -1))
        self.expect_selected("Behind", others=2)
        app.click(self.at(-3, 0), button=3)
        app.click("Delete")
        self.assertEqual(app.save().outline(), "World(Right(Right shape))")

    def test_hidden_and_locked(self):
        app = self.open()
        app.click(self.at(0, 0))
        for flag in "hl":
            app.key(flag)
            app.click(self.at(0, 0))
            self.expect_selected("Behind")
            app.key("alt+" + flag)
            app.click(self.at(0, 0))
            self.expect_selected("Middle")
        self.assertNotIn("•", app.title)

    def test_same_click_at_each_display_scale(self):
        for scale in (1, 2):
            with Desktop((1280 * scale, 720 * scale)) as self.desktop, self.open(scale) as app:
                app.click(self.at(3.45, 0.45))
                self.expect_selected("Right")
                app.click(self.at(3.55, 0.45))
                app.wait_gone(re.compile("^Select “"))


class Gizmos(ViewportTest):
    def test_move_rotate_scale(self):
        app = self.open()
        app.click(self.at(0, 0))
        app.drag(self.at(0, 0, up=60), self.at(0, 1, right=30, up=60), hold="ctrl")
        self.assertEqual(app.save().named("Middle")["translation"], [0, 0, 1])

        app.key("r")
        app.drag(self.at(0, 1, right=60), self.at(0, 1, right=120), hold="ctrl")
        app.key("e")
        ring = 0.88 * GIZMO / math.sqrt(2)
        app.drag(self.at(0, 1, ring, ring), self.at(0, 1, ring, -ring), hold="ctrl")
        moved = app.save().named("Middle")
        self.assertEqual((moved["scale"], moved["rotation"]), ([2, 1, 1], [0, 90, 0]))

        app.key("ctrl+z", "ctrl+z", "ctrl+z")
        self.assertEqual(app.save().named("Middle").keys() & {"translation", "rotation", "scale"}, set())

    def test_arrow_keys(self):
        app = self.open()
        app.click(self.at(0, 0))
        app.key("Left", "Left", "Up", "shift+Page_Up", "r", "Right", "e", "Right", "Right")
        app.click(self.at(3, 0))
        app.key("Left", "ctrl+z")
        project = app.save()
        moved = project.named("Middle")
        self.assertEqual(moved["translation"], [-0.2, -0.01, 0.1])
        self.assertEqual((moved["scale"], moved["rotation"]), ([1.1, 1, 1], [0, 0, 30]))
        self.assertNotIn("rotation", project.named("Right"))
        app.key("ctrl+z", "ctrl+z", "ctrl+z")
        self.assertEqual(app.save().named("Middle").keys() & {"translation", "scale", "rotation"}, set())

        # Half a turn with Ctrl, and then with no gizmo, shows the row from behind.
        app.key(*["ctrl+Left"] * 6, "q", *["Left"] * 6)
        app.click(self.at(3, 0))
        self.expect_selected("Left")
        self.assertNotIn("•", app.title)

    def test_pivot_and_escape(self):
        app = self.open()
        app.click(self.at(3, 0))
        with app.dragging(self.at(3, 0, up=60), self.at(3, 1, up=60)):
            app.key("Escape")
        app.key("p")
        app.drag(self.at(3, 0, 40, 40), self.at(2, 1, 40, 40), hold="ctrl")
        right = app.save().named("Right")
        self.assertEqual((right["translation"], right["pivot"]), ([2, 0, 1], [-1, 0, 1]))

    def test_repeat(self):
        app = self.open()
        app.click(self.at(3, 0))
        app.command("Repeat")
        app.fill("Spacing along X", "1,5", at=(0.2, 0.5))
        app.wait_gone("Spacing along X")
        places = [item["translation"][0] for item in app.save().of_type("Transform") if "Right" in item["name"]]
        self.assertEqual(sorted(places), [3, 4.5, 6])

    def test_repeat_dialog_waits_for_readable_text(self):
        app = self.open()
        app.click(self.at(3, 0))
        app.command("Repeat")
        app.find("Count along X")
        app.key("Escape")
        app.wait_gone("Count along X")
        app.command("Repeat")
        app.find("Count along X")
        app.type("many")
        app.key("Return")
        app.key("ctrl+a")
        app.type("2")
        app.click("Share the contents, so that editing one changes all", role="label")
        app.click("Spacing along Y")
        app.type("7")
        app.click("Count along Y")
        app.type("2")
        app.click("Repeat", role="button")
        app.wait_gone("Count along X")
        saved = app.save()
        places = [item["translation"] for item in saved.of_type("Transform") if "Right" in item["name"]]
        self.assertEqual(sorted(places), [[3, 0, 0], [3, 7, 0], [4.3, 0, 0], [4.3, 7, 0]])
        self.assertEqual(len(saved.of_type("Shape")), 7)


class Navigating(ViewportTest):
    def camera(self):
        """Where a camera that is set from the view stands."""
        self.app.key("ctrl+alt+0")
        saved = self.app.save()
        return saved.children(saved.root)[-1]

    def test_pan_zoom_and_orbit(self):
        app = self.open()
        app.drag(self.at(0, 1.5), self.at(3, 1.5), button=2, hold="shift")
        app.click(self.at(0, 0), button=4, count=8)
        app.click(self.at(0, 1))
        self.expect_selected("Left")

        before = self.camera()["translation"]
        app.drag(self.at(-3, 0), self.at(-3, -1), hold="alt")
        self.assertGreater(self.camera()["translation"][2], before[2] + 0.1)

    def test_axes_camera_and_isolation(self):
        app = self.open()
        app.click("Axes", at=(0.86, 0.5))
        app.click(self.at(-1, 0))
        self.expect_selected("Right")

        app.key("ctrl+alt+0", "1", "0")
        app.find("Through “Camera”")
        app.click(self.at(1, 0))
        self.expect_selected("Behind")

        app.key("slash", "1")
        app.click(self.at(0, 0))
        self.expect_selected("Behind shape")
        app.click("Only “Behind”")
        app.wait_gone("Only “Behind”")

    def test_fly(self):
        app = self.open()
        app.click("Rotate Tool")
        before = self.camera()["translation"]
        with app.dragging(self.at(0, 1.5), self.at(0, 1.5), button=3), app.holding("w"):
            app.wait(lambda: app.pixel(self.at(3, 0.25)) == app.pixel(self.at(3, 1.5)), "the boxes to pass")
        self.assertGreater(self.camera()["translation"][1], before[1])
        self.assertTrue(app.find("Rotate Tool").has("pressed"))

    def test_the_keyboard_can_leave(self):
        app = self.open()
        outside, tool = app.find("Filter nodes"), app.find("Rotate Tool")
        for widget in (tool, outside):
            app.wait(lambda: widget.has("focused") or app.key("shift+Tab"), "the focus to arrive")
        self.assertFalse(tool.has("focused"))

    def test_without_opengl(self):
        path = three_boxes(self.folder / "boxes.diorama")
        app = self.start(path, env={"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"})
        app.find("The Scene Cannot Be Drawn")
        app.select("Left")
        app.key("Delete")
        self.assertNotIn("Left", app.save().text)


class Exporting(ViewportTest):
    def export(self, name, seconds=None, video=False):
        app = self.app
        app.key("ctrl+F12" if seconds else "F12")
        fields = {"Width in pixels": "65", "Height in pixels": "48", "End in seconds": seconds}
        for field, text in fields.items():
            if text:
                app.click(field, at=(0.2, 0.5))
                app.key("ctrl+a")
                app.type(text + "\t")
        if video:
            app.click("Format")
            app.key("Down", "Return")
        app.click("Export…")
        app.choose_file(self.folder / name)

    def test_picture_and_frames(self):
        app = self.open()
        self.export("shot")
        app.find("Exported “shot.png”")
        self.assertEqual(struct.unpack(">II", (self.folder / "shot.png").read_bytes()[16:24]), (65, 48))

        self.export("50%d.png", seconds="0,1")
        app.wait_gone("Export…")
        frames = sorted(self.folder.glob("50*"))
        self.assertEqual([path.name for path in frames], [f"50%d000{i}.png" for i in range(4)])
        self.assertEqual(frames[3].read_bytes(), (self.folder / "shot.png").read_bytes())

    def test_a_picture_is_as_smooth_as_the_tools(self):
        objects = {
            "root": {"type": "Group", "children": ["view", "shape"]},
            "view": {"type": "Transform", "translation": [0.2, 0, 3], "rotation": [0, 0, 20], "children": ["c"]},
            "c": {"type": "Camera"},
            "shape": {"type": "Shape", "geometry": ["box"]},
            "box": {"type": "Box"},
        }
        path = Project.write(self.folder / "box.diorama", objects)
        self.app = self.start(path)
        self.app.find("Viewport")
        self.app.command("Look Through Camera")
        self.export("shot")
        self.app.find("Exported “shot.png”")
        for samples, same in (("4", True), ("1", False)):
            options = ["--camera", "c", "--size", "65x48", "--samples", samples]
            subprocess.run([BUILD / "src/tool/diorama-tool", "render", path, "-o", self.folder / "tool.png", *options], check=True)
            self.assertEqual((self.folder / "tool.png").read_bytes() == (self.folder / "shot.png").read_bytes(), same)

    def test_frames_start_with_the_camera_and_ask_for_ffmpeg(self):
        objects = {"root": {"type": "Group", "children": ["c"]}, "c": {"type": "Camera", "name": "Crane"}}
        app = self.start(Project.write(self.folder / "set.diorama", objects), env={"PATH": str(self.folder)})
        app.find("Viewport")
        app.key("ctrl+F12")
        app.find(re.compile("install ffmpeg"))
        app.find("Crane", within=app.find("Camera", role="combo box"))

    @unittest.skipUnless(shutil.which("ffprobe"), "needs ffmpeg")
    def test_video_and_cancel(self):
        app = self.open()
        self.export("-a: b.mp4", seconds="0.1", video=True)
        app.find(re.compile("^Exported"))
        entries = ["-show_entries", "stream=width,height,nb_frames", "-of", "csv=p=0"]
        found = subprocess.check_output(["ffprobe", "-v", "error", *entries, self.folder / "-a: b.mp4"], text=True)
        self.assertEqual(found.strip(), "66,48,4")

        self.export("long.mp4", seconds="30000", video=True)
        app.wait(lambda: list(self.folder.glob("long*")), "the video to be begun")
        app.click("Cancel", role="button")
        app.wait(lambda: not list(self.folder.glob("long*")), "the unfinished video to go")
