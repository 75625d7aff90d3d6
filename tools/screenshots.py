#!/usr/bin/python3
"""Takes the manual's screenshots, by following the tutorial in the real window: screenshots.py [tutorial|window]."""

import pathlib
import sys
import time

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "tests/gui"))
from harness import BUILD, ROOT, App, Desktop  # noqa: E402

FRAME = 5  # the border that a window has where there is no compositor


def shoot(app, name):
    """Waits until the picture is still."""
    app.move((app.desktop.size[0] // 3, 20))
    raw, seen = app.folder / "screen.ppm", [None]

    def still():
        time.sleep(0.7)
        seen.append(app.screenshot(raw).read_bytes())
        return seen[-1] == seen[-2]

    app.wait(still, "the window to come to rest")
    app.desktop.run("convert", raw, "-shave", f"{FRAME}x{FRAME}", "+repage", "-strip", "-quality", 95, ROOT / f"docs/images/{name}.png")


def add(app, kind, name):
    app.key("ctrl+shift+a", "shift+a")
    app.find("Search types")
    app.type(kind)
    app.key("Return")
    app.wait_gone("Search types")
    rename(app, name)


def rename(app, name):
    app.fill("Name", name, role="text box")
    app.find(name, role="list item")
    app.click(name, role="list item")


def enter(app, **values):
    for label, value in values.items():
        app.fill(label.replace("_", " "), str(value), role="spin button")


def colour(app, name):
    app.click("Colour", role="button")
    app.click(name)
    app.key("Escape")


def tutorial(app):
    shoot(app, "start")
    app.click("New Project", role="button")
    add(app, "cone", "Tower")
    enter(app, Translation_Z=1.5, Scale_X=2, Scale_Y=2, Scale_Z=3)
    colour(app, "Red")

    add(app, "box", "Sail")
    enter(app, Scale_X=3, Scale_Y=0.05, Scale_Z=0.4)
    colour(app, "Yellow")
    app.click("Sail", role="list item")
    app.key("ctrl+d")
    enter(app, Rotation_Y=90)
    app.click("Sail", role="list item", hold="ctrl")
    app.command("Wrap in Transform")
    rename(app, "Rotor")
    enter(app, Translation_Y=-0.7, Translation_Z=2.5)
    app.click(app.point("Viewport", at=(0.1, 0.3)))
    app.key("Home")
    app.click("Rotor", role="list item")
    shoot(app, "tutorial-build")

    app.click("Key Rotation", role="button")
    app.fill("Current time", "4")
    enter(app, Rotation_Y=360)
    app.click("Timeline")
    app.click("Plays Once")
    app.key("Down", "Return")
    app.fill("Current time", "1.5")
    app.click("Rotor", role="list item")
    shoot(app, "tutorial-keys")

    app.click("Tower", role="list item")
    app.click("Rotor", role="list item", hold="ctrl")
    app.command("Wrap in Transform")
    rename(app, "Mill")
    app.click("Connections")
    app.click("Rotation", button=3)
    for item in ("Drive One Component", "Rotation Z…"):
        app.click(item, role="menu item")
    app.find("Search the choices")
    app.type("oscillator")
    app.key("Return")
    app.click("Stop", role="button")
    enter(app, From=-30, To=30, Period=8)
    app.fill("Current time", "2.5")
    app.click("Mill", role="list item")
    shoot(app, "tutorial-wire")

    app.click("World", role="list item")
    app.click("State")
    app.click("Add State…", role="button")
    app.find("Search the choices")
    app.type("wireframe")
    app.key("Return")
    app.click("Tower", role="list item")
    shoot(app, "tutorial-state")
    app.key("ctrl+z")

    project = app.save().path
    for words in (["validate", project], ["convert", project, app.folder / "windmill.glb"]):
        app.desktop.run(BUILD / "src/tool/diorama-tool", *words)


def window(app):
    app.click("Orrery", role="button")
    app.click("Stop", role="button")
    app.fill("Current time", "11.4")
    app.select("Mars Orbit")
    app.click("Keyframes")
    shoot(app, "window")


def main(names):
    for name, steps, size, dark in (("tutorial", tutorial, (1280, 800), False), ("window", window, (1440, 840), True)):
        if name in names or not names:
            with Desktop(tuple(side + 2 * FRAME for side in size)) as desktop, App(desktop, start_page=True, dark=dark) as app:
                steps(app)


if __name__ == "__main__":
    main(sys.argv[1:])
