"""The window on a dense screen, and on Wayland."""

import re
import subprocess

from harness import BUILD, App, Desktop, GuiTest, Project, wait_for
from harness.app import COMPLAINT


def write_scene(folder):
    """A green ball and a red one, which glow so that their colours are exact."""
    objects = {"root": {"type": "Group", "children": ["Green", "Red"]}}
    for name, x, colour in (("Green", -1, [0, 1, 0]), ("Red", 1, [1, 0, 0])):
        objects[name] = {"type": "Shape", "name": name, "geometry": [name + "-ball"], "state": name + "-state"}
        objects[name + "-ball"] = {"type": "Sphere", "center": [x, 0, 0], "radius": 0.8}
        objects[name + "-state"] = {"type": "StateSet", "attributes": [name + "-paint"]}
        objects[name + "-paint"] = {"type": "Material", "emission": colour, "diffuse": [0, 0, 0], "ambient": [0, 0, 0]}
    return Project.write(folder / "balls.diorama", objects)


def find_colour(desktop, picture, colour):
    """The x, y, width and height of all that has that colour in a picture, or None."""
    words = ["-fuzz", "4%", "-fill", "black", "+opaque", colour, "-bordercolor", "black", "-border", 1, "-format", "%@", "info:"]
    width, height, x, y = map(int, re.findall(r"\d+", desktop.run("convert", picture, "-alpha", "off", *words)))
    return (x, y, width, height) if width > 0 else None


class Displays(GuiTest):
    def test_a_click_picks_the_same_at_scale_two(self):
        boxes = {}
        for scale in (1, 2):
            with Desktop((1280 * scale, 720 * scale), scale) as desktop, App(desktop, write_scene(self.folder)) as app:
                app.box("Viewport")
                picture = self.folder / "screen.png"
                x, y, width, height = app.wait(lambda: find_colour(desktop, app.screenshot(picture), "red"), "the ball")
                boxes[scale] = [number / scale for number in (x, y, width, height)]
                app.click((x + width / 2, y + height / 2))
                app.wait(lambda: app.find("Red", role="list item").has("selected"), "the ball to be picked")
        for single, double in zip(boxes[1], boxes[2]):
            self.assertAlmostEqual(single, double, delta=4)

    def test_draws_on_wayland(self):
        desktop = self.desktop
        environment = {**desktop.env, "WAYLAND_DISPLAY": "weston", "GDK_BACKEND": "wayland", "HOME": str(self.folder)}
        del environment["DISPLAY"]

        def start(*command, **options):
            process = subprocess.Popen(command, env=environment, **options)
            self.addCleanup(process.wait)
            self.addCleanup(process.terminate)

        def shows_both():
            subprocess.run(["weston-screenshooter"], env=environment, cwd=self.folder, check=True)
            [picture] = self.folder.glob("wayland-screenshot*.png")
            picture = picture.replace(self.folder / "screen.png")
            return find_colour(desktop, picture, "red") and find_colour(desktop, picture, "lime")

        options = ["--backend=headless-backend.so", "--use-pixman", "--width=1400", "--height=860", "--debug", "--no-config"]
        start("weston", "--socket=weston", *options, stderr=subprocess.DEVNULL)
        wait_for((desktop.folder / "weston").exists, "the compositor")
        with open(self.folder / "log", "w") as log:
            start(BUILD / "src/app/diorama", write_scene(self.folder), stderr=log)
        wait_for(shows_both, "the scene")
        self.assertNotRegex((self.folder / "log").read_text(), COMPLAINT)
