#!/usr/bin/env python3
"""Draws the start page's picture of each example: example_pictures.py BUILD [NAME...]."""

import pathlib
import re
import subprocess
import sys
import tempfile

EXAMPLES = pathlib.Path(__file__).resolve().parents[1] / "data/examples"
WIDTH, HEIGHT = 432, 240  # twice the size of a card's picture
OVERSAMPLING = 4
FILL = 0.9
# More options for diorama-tool, where the start of an example is not the moment to show.
OPTIONS = {
    "airfield": "--camera d4ky45 --time 1",
    "dashboard": "--camera camera",
    "looping-path": "--time 1.2",
    "orrery": "--time 11.4",
    "pufferfish": "--clip Startle --time 1 --eye -2.6,-2.6,1.5 --center 0,0,0.75",
    "robot-waving": "--time 1",
    "typewriter": "--time 1.5",
    "wave-tank": "--camera visitor --time 4",
}


def run(*command):
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def draw(tool, project, large):
    """The tool frames a sphere around the scene, so the picture is then cut down to what is in it."""
    whole = (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING)
    options = OPTIONS.get(project.stem, "").split()
    run(tool, "render", project, "-o", large, "--size", "{}x{}".format(*whole), "--samples", 1, "--now", "2027-01-01T10:09:31", *options)

    width, height, x, y = map(int, re.findall(r"\d+", run("convert", large, "-fuzz", "3%", "-format", "%@", "info:")))
    scale = min(max(width / WIDTH, height / HEIGHT) / FILL, OVERSAMPLING)
    cut = (round(WIDTH * scale), round(HEIGHT * scale))
    left = min(max(x + (width - cut[0]) // 2, 0), whole[0] - cut[0])
    top = min(max(y + (height - cut[1]) // 2, 0), whole[1] - cut[1])
    crop = f"{cut[0]}x{cut[1]}+{left}+{top}"
    run("convert", large, "-crop", crop, "+repage", "-resize", f"{WIDTH}x{HEIGHT}!", "-alpha", "off", "-strip", "-quality", 95, project.with_suffix(".png"))


def main(build, *names):
    with tempfile.TemporaryDirectory() as folder:
        for project in sorted(EXAMPLES.glob("*.diorama")):
            if project.stem in names or not names:
                draw(pathlib.Path(build, "src/tool/diorama-tool"), project, pathlib.Path(folder, "large.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
