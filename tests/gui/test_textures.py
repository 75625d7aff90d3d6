"""Pictures that come in the background."""

import re
import struct
import zlib

from harness import GuiTest, Project

SIDE = 1024


def make_png(rgb):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", SIDE, SIDE, 8, 2, 0, 0, 0)
    rows = zlib.compress((b"\0" + bytes(rgb) * SIDE) * SIDE)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


class Textures(GuiTest):
    def open(self, picture):
        (self.folder / "wall.png").write_bytes(picture)
        objects = {
            "root": {"type": "Shape", "name": "Wall", "geometry": ["box"], "state": "paint"},
            "box": {"type": "Box"},
            "paint": {"type": "StateSet", "attributes": ["map"], "modes": {"lighting": "off"}},
            "map": {"type": "Texture", "file": "wall.png"},
        }
        return self.start(Project.write(self.folder / "wall.diorama", objects))

    def test_a_picture_comes_by_itself(self):
        app = self.open(make_png((0, 255, 0)))

        def is_green():
            red, green, blue = app.pixel("Viewport", at=(0.52, 0.55))[:3]
            return green > 150 and red < 50 and blue < 50

        app.wait(is_green, "the picture")

    def test_drawing_finds_a_damaged_picture(self):
        app = self.open(make_png((0, 255, 0))[:200])
        app.click(re.compile("^Problems"))
        app.find(re.compile("wall.png: the picture is damaged"))
