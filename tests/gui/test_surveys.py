"""Surveys, coordinates and orthophotos in the window."""

import re
import struct

from harness import BUILD, GuiTest, Project

METADATA = "<ModelMetadata><SRS>EPSG:32632</SRS><SRSOrigin>691000,5334000,520</SRSOrigin></ModelMetadata>"
SLAB = {"root": {"type": "Shape", "geometry": ["box"]}, "box": {"type": "Box", "size": [120, 20, 2]}}
HUT = {
    "root": {"type": "Group", "children": ["hut"]},
    "hut": {"type": "Transform", "name": "Hut", "children": ["shape"]},
    "shape": {"type": "Shape", "geometry": ["box"]},
    "box": {"type": "Box"},
}


class Surveys(GuiTest):
    def make_survey(self):
        site = self.folder / "quarry"
        (site / "Data/Tile_1").mkdir(parents=True)
        (site / "metadata.xml").write_text(METADATA)
        slab = Project.write(self.folder / "slab.diorama", SLAB)
        self.desktop.run(BUILD / "src/tool/diorama-tool", "convert", slab, site / "Data/Tile_1/Tile_1.osgb")
        return site

    def test_a_folder_shows_coordinates_and_gives_an_orthophoto(self):
        app = self.start(self.make_survey())
        app.find("12 triangles")
        self.assertIn("quarry", app.title)
        app.find(re.compile("^WGS 84 / UTM zone 32N"))
        app.move("Viewport")
        app.find(re.compile(r"^69\d{4}\.\d\d, 533\d{4}\.\d\d, 521\.00\n48\.13\d+° N, 11\.56\d+° E$"))
        app.click("Viewport")
        app.key("ctrl+shift+c")
        app.find(re.compile("^Copied 69"))

        app.command("Export Orthophoto")
        app.find(re.compile("^2,?400 × 400 pixels"))
        app.fill("Metres a pixel", "0.1")
        app.choose_file(self.folder / "map")
        app.find("Exported “map.png”")
        self.assertEqual(struct.unpack_from(">II", (self.folder / "map.png").read_bytes(), 16), (1200, 200))
        self.assertEqual((self.folder / "map.pgw").read_text().split(), ["0.1", "0", "0", "-0.1", "690940.05", "5334009.95"])

    def test_an_added_survey_places_the_scene_and_carries_a_model(self):
        site = self.make_survey()
        app = self.start(Project.write(self.folder / "plan.diorama", HUT))
        app.command("Add Models")
        app.choose_file(site / "metadata.xml")
        app.find("quarry", role="label")
        app.key("Return")
        app.find("Added 1 model")
        app.select("Hut")
        app.command("Place at Coordinates")
        app.find("Rest on the Ground")
        app.type("691020, 5334005")
        app.key("Return")
        app.find(re.compile(r"^691020\.00, 5334005\.00, 521\.50\n"))
