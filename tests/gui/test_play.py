"""Play mode in the editor, the player, and turning sync on."""

import pathlib
import re
import socket
import struct
import subprocess
import time

from harness import BUILD, GuiTest, Project

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
FRAME = "The player draws a frame"


def block(name, x, colour, *children):
    """A glowing metre cube."""
    paint = {"type": "Material", "diffuse": [0, 0, 0, 1], "ambient": [0, 0, 0, 1], "emission": [*colour, 1]}
    return {
        name: {"type": "Transform", "name": name.title(), "translation": [x, 0, 0], "children": [f"{name}-shape", *children]},
        f"{name}-shape": {"type": "Shape", "geometry": ["box"], "state": f"{name}-state"},
        f"{name}-state": {"type": "StateSet", "attributes": [f"{name}-paint"]},
        f"{name}-paint": paint,
    }


# Seen from the front, four metres high. A click or the G key turns the button green.
PANEL = {
    "root": {"type": "Group", "children": ["view", "button", "slider", "key"]},
    "view": {"type": "Transform", "translation": [0, -9, 0], "rotation": [90, 0, 0], "children": ["camera"]},
    "camera": {"type": "Camera", "projection": "orthographic", "height": 4},
    "box": {"type": "Box"},
    **block("button", -2, [1, 0, 0], "touch"),
    **block("slider", 0, [0, 0, 1], "slide"),
    "touch": {"type": "TouchSensor"},
    "key": {"type": "KeySensor", "key": "g"},
    "slide": {"type": "PlaneSensor", "axes": "x"},
    "toggle": {"type": "Toggle"},
    "colour": {"type": "Select", "value-type": "color", "a": [1, 0, 0, 1], "b": [0, 1, 0, 1]},
}
WIRES = {
    "toggle.trigger": "touch.click-time",
    "toggle.turn-on": "key.press-time",
    "colour.index": "toggle.value",
    "button-paint.emission": "colour.value",
    "slider.translation": "slide.translation",
}


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def send(port, number):
    with socket.socket(type=socket.SOCK_DGRAM) as link:
        link.sendto(b"/value\0\0,f\0\0" + struct.pack(">f", number), ("127.0.0.1", port))


class Play(GuiTest):
    def write(self, objects=None, wires=None):
        return Project.write(self.folder / "panel.diorama", {**PANEL, **(objects or {})}, connections={**WIRES, **(wires or {})})

    def write_synced(self):
        self.port = free_port()
        return self.write({"feed": {"type": "Sync", "port": self.port}}, {"colour.index": "feed.value"})

    def edit(self, path):
        self.app = self.start(path)
        self.box = self.app.box("Viewport")
        self.app.key("0")
        self.see(-2, RED)
        return self.app

    def play(self, path, *options):
        self.app = self.start("--play", path, *options, start_page=True, env={"G_MESSAGES_DEBUG": "Diorama"})
        self.box = self.app.box("Scene")
        self.see(-2, RED)
        return self.app

    def at(self, metres):
        """A little above the middle, clear of markers."""
        x, y, width, height = self.box
        scale = min(height, width * 9 / 16) / 4
        return (x + width / 2 + metres * scale, y + height / 2 - 0.35 * scale)

    def see(self, metres, colour):
        self.app.wait(lambda: self.app.pixel(self.at(metres)) == colour, f"{colour} at {metres}")

    def udp_addresses(self):
        """Where the program's UDP sockets are bound, in the kernel's hexadecimal."""
        process = pathlib.Path("/proc", str(self.app.process.pid))
        own = {path.readlink().name for path in (process / "fd").iterdir() if path.is_symlink()}
        rows = [line.split() for name in ("udp", "udp6") if (process / "net" / name).exists() for line in (process / "net" / name).read_text().splitlines()]
        return [row[1] for row in rows if f"socket:[{row[9]}]" in own]

    def test_a_toast_leaves_the_plate_clear(self):
        app = self.edit(self.write())
        app.select("Slider")
        app.key("Delete")
        toast = app.box(re.compile("^Deleted"))[1]
        app.click("Viewport", at=(0.5, 0.25))
        app.key("space")
        _, top, _, height = app.box(re.compile("^Play mode"))
        self.assertLess(top + height + 16, toast)

    def test_an_export_has_what_a_click_did(self):
        app = self.edit(self.write())
        app.click("Viewport", at=(0.5, 0.25))
        app.key("space")
        app.find(re.compile("^Play mode"))
        app.click(self.at(-2))
        self.see(-2, GREEN)
        app.key("ctrl+e")
        app.choose_file(self.folder / "panel.obj")
        app.click("Export", role="button")
        app.find("Exported “panel.obj”")
        self.assertIn("Ke 0 1 0", (self.folder / "panel.mtl").read_text())

    def test_a_sound_offers_sound_files(self):
        app = self.edit(self.write({"key": {"type": "Sound", "name": "Bell"}}, {"toggle.turn-on": "touch.click-time"}))
        app.select("Bell")
        app.click("Choose…")
        app.wait(app.file_chooser, "the file chooser")
        app.find("Sounds")
        app.key("Escape")

    def test_click_and_drag_in_the_editor(self):
        app = self.edit(self.write())
        app.key("space")
        app.find(re.compile("^Play mode"))
        app.click(self.at(-2))
        self.see(-2, GREEN)
        app.drag(self.at(0), self.at(2))
        self.see(2, BLUE)

        app.key("Escape")
        app.wait_gone(re.compile("^Play mode"))
        self.see(-2, RED)
        self.see(0, BLUE)
        self.assertNotIn("•", app.title)

        app.key("F5")
        app.wait(lambda: app.title == "panel.diorama", "the player")
        app.key("ctrl+w")
        app.wait(lambda: "Diorama" in app.title, "the editor")

    def test_add_a_sensor(self):
        app = self.edit(self.write())
        app.select("Button")
        app.command("Add Plane Sensor")
        app.command("Play")
        app.find(re.compile("^Play mode"))
        app.drag(self.at(-2), self.at(-3))
        app.key("Delete", "Escape")

        project = app.save()
        sensor = project.named("Button Plane Sensor")
        self.assertIn(sensor, project.children(project.objects["button"]))
        self.assertEqual(project.connections["button.translation"], f"{sensor['id']}.translation")
        self.assertEqual(project.objects["button"]["translation"], [-2, 0, 0])

    def test_the_player(self):
        app = self.play(self.write())
        app.key("g")
        self.see(-2, GREEN)
        app.click(self.at(-2))
        self.see(-2, RED)
        app.drag(self.at(0), self.at(2))
        self.see(2, BLUE)

        app.key("F11")
        app.wait(lambda: app.box("Scene")[2:] == self.desktop.size, "the full screen")
        app.key("Escape")
        app.wait(lambda: app.box("Scene")[2:] != self.desktop.size, "the window")
        app.key("ctrl+q")
        self.assertEqual(app.process.wait(30), 0)

    def test_the_player_draws_only_what_changes(self):
        for seconds in (False, True):
            clock = {"type": "DateTime", "format": "%S" if seconds else "%Y"}
            root = {"type": "Group", "children": [*PANEL["root"]["children"], "text"]}
            app = self.play(self.write({"root": root, "clock": clock, "text": {"type": "Text"}}, {"text.text": "clock.value"}))
            start, before = time.monotonic(), app.output.count(FRAME)
            if seconds:
                app.wait(lambda: app.output.count(FRAME) >= before + 2, "the clock to tick twice")
            else:
                time.sleep(1.5)
            # One more may be the last of opening the window.
            allowed = int(time.monotonic() - start) + 2 if seconds else 1
            self.assertLessEqual(app.output.count(FRAME) - before, allowed)
            app.close()

    def test_sync_waits_for_consent(self):
        app = self.edit(self.write_synced())
        app.key("space")
        app.click("Turn On…", role="button")
        app.find(f"Receives /value on UDP port {self.port}")
        self.assertEqual(self.udp_addresses(), [])
        app.key("alt+t")
        app.wait(self.udp_addresses, "the socket")
        self.assertEqual(self.udp_addresses(), [f"0100007F:{self.port:04X}"])
        send(self.port, 1)
        self.see(-2, GREEN)
        app.click("Turn Off", role="button")
        self.see(-2, RED)
        self.assertEqual(self.udp_addresses(), [])

    def test_sync_in_the_player(self):
        path = self.write_synced()
        app = self.play(path)
        app.find("Sync is off")
        self.assertEqual(self.udp_addresses(), [])
        app.close()

        app = self.play(path, "--sync")
        self.assertIn(f"UDP port {self.port}", app.output)
        send(self.port, 1)
        self.see(-2, GREEN)

        second = [BUILD / "src/app/diorama", "--play", path, "--sync"]
        taken = subprocess.run(second, env=self.desktop.env, capture_output=True, text=True, timeout=60)
        self.assertEqual(taken.returncode, 1)
        self.assertIn(f"127.0.0.1:{self.port}", taken.stderr)
