"""Point clouds in the window."""

import re
import struct

from harness import GuiTest

SIDE = 200


def write_field(path):
    """A LAS file of a green field in UTM, with a point every half metre."""
    header = bytearray(227)
    header[:4] = b"LASF"
    struct.pack_into("<BB", header, 24, 1, 2)
    struct.pack_into("<HIIBHI", header, 94, 227, 227, 0, 2, 26, SIDE * SIDE)
    struct.pack_into("<6d", header, 131, 0.5, 0.5, 0.5, 500000, 5400000, 300)
    point = struct.Struct("<3i8x3H")
    path.write_bytes(header + b"".join(point.pack(i % SIDE, i // SIDE, 0, 0, 200, 0) for i in range(SIDE * SIDE)))
    return path


class Clouds(GuiTest):
    def test_a_cloud_shows_without_gaps_and_a_click_selects_it(self):
        app = self.start(write_field(self.folder / "field.las"))
        x, y = app.point("Viewport")

        def is_green():
            return all(green > 150 and red < 50 for red, green, _ in app.pixels(x - 10, y - 10, 20, 20))

        app.wait(is_green, "the field")
        app.click((x, y))
        app.find(re.compile("^Select “"))
