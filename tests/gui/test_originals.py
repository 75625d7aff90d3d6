"""What is kept from other programs' files: trees of properties, and bytes that are not UTF-8."""

import base64
import json
import os
import re

from harness import GuiTest, Project

SOURCE = ["uniform float time;", "", "void main()", "{", "    gl_FragColor = vec4(time < 1.0);", "}"]
KEPT = {
    "root": {"type": "Group", "children": ["smoke", "lift"]},
    "smoke": {
        "type": "OpaqueNode",
        "name": "Smoke",
        "foreign-class": "osgParticle::ParticleSystem",
        "foreign-objects": ["program"],
        "foreign-properties": {
            "syntax": "bookkeeping",
            "DefaultBoundingBox": [-10, -10, 0, 10, 10, 2.5],
            "DoublePassRendering": False,
            "TextureFile": "<b>smoke</b> & _fire.rgb",
            "VisibilityDistance": {"$number": "inf"},
            "Matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5.25, 0, 1],
            "Weights": {"$float": base64.b64encode(bytes(4 * 204)).decode()},
            "Program": {"$object": 0},
            "Lost": {"$object": 9},
            "Range": {"Least": 0.2, "Most": ["GL_ONE", 3]},
            "Particles": [{"Age": age, "Tag": f"particle {age}"} for age in range(70)],
        },
    },
    "program": {"type": "OpaqueAttribute", "foreign-class": "acme::Program", "foreign-objects": ["shader"], "foreign-properties": {"Shaders": [{"$object": 0}]}},
    "shader": {"type": "Opaque", "foreign-class": "acme::Shader", "foreign-properties": {"Type": 35632, "ShaderSource": SOURCE}},
    "lift": {"type": "Transform", "name": "Lift", "foreign-properties": {"DataVariance": "DYNAMIC"}},
}


def raw(text):
    return {"$bytes": text}


BYTES = {
    "root": {"type": "Group", "name": raw("%CA%C0"), "children": ["door", "sign", "far", "odd"]},
    "door": {"type": "Transform", "name": raw("T%FCr"), "descriptions": [raw("sch%F6n")], "user-data": [raw("%B3=%B5")], "children": ["shape"]},
    "shape": {"type": "Shape", "geometry": ["box"], "state": "state"},
    "box": {"type": "Box", "name": raw("K%E4stchen")},
    "state": {"type": "StateSet", "name": raw("%B3"), "attributes": ["paint", "map", "kept"]},
    "paint": {"type": "Material", "name": raw("Gr%FCn")},
    "map": {"type": "Texture", "file": raw("%B3%B5/%B3%B5.png")},
    "kept": {"type": "OpaqueAttribute", "foreign-class": raw("acme::%C4")},
    "sign": {"type": "Text", "name": "Sign", "text": raw("Gr%FC%DFe%0A%F0"), "font": raw("%CB%CE%CC%E5")},
    "far": {"type": "Proxy", "name": "Far", "file": raw("%B3%B5.osg")},
    "odd": {"type": "OpaqueNode", "name": "Odd", "foreign-class": raw("acme::%D6"), "foreign-properties": {"One": raw("%E4"), "Two": raw("%E4%0A%F6")}},
    "clip": {"type": "Clip", "name": raw("%D6ffnen"), "group": raw("%DC")},
    "rise": {"type": "Keyframes", "clip": "clip", "value-type": "double", "times": [0, 2], "values": [0, 3]},
}


class Originals(GuiTest):
    def test_properties_unfold_and_links_lead_back(self):
        app = self.start(Project.write(self.folder / "scene.diorama", KEPT))
        app.select("Smoke")
        for text in ("osgParticle::ParticleSystem", "<b>smoke</b> & _fire.rgb", "204 × float", "GL_ONE · 3"):
            app.find(text)
        self.assertFalse(app.find_all("syntax") or app.find_all("20 more"))

        app.click("acme::Program", role="button")
        app.click("acme::Shader", role="button")
        self.assertEqual(app.find("Text", role="text box").text, "\n".join(SOURCE))
        app.click("Back")
        app.find("Shaders")
        app.click("Back to the Selection")

        app.click("Particles", role="button")
        app.click("0", role="button")
        app.find("particle 0")
        self.assertFalse(app.find_all("particle 1"))
        self.assertIn("20 more", [name for _, name in app.window().descendants()])

        app.select("Lift")
        app.find("Translation X")
        self.assertFalse(app.find_all("DYNAMIC"))
        app.click("Original Properties", role="button")
        app.find("DYNAMIC")

    def test_a_gltf_model_shows_its_copyright_and_extensions(self):
        model = self.folder / "crate.gltf"
        model.write_text(json.dumps({
            "asset": {"version": "2.0", "copyright": "CC-BY 4.0 <Ann> & Bo"},
            "scenes": [{"name": "Yard", "nodes": [0]}],
            "nodes": [{"name": "Crate", "extensions": {"ACME_physics": {"mass": 37.5}}}],
        }))
        app = self.start(model)
        app.select("Yard")
        app.find("CC-BY 4.0 <Ann> & Bo")
        self.assertFalse(app.find_all("Original Properties"))

        app.select("Crate")
        for fold in ("Original Properties", "extensions", "ACME_physics"):
            app.click(fold, role="button")
        app.find("37.5")
        self.assertFalse(app.find_all("model"))

    def test_a_proxy_shows_its_copyright_once(self):
        (self.folder / "crate.gltf").write_text(json.dumps({"asset": {"version": "2.0", "copyright": "CC-BY Ann"}, "nodes": [{}]}))
        app = self.start(Project.write(self.folder / "yard.diorama", {
            "root": {"type": "Group", "children": ["place"]},
            "place": {"type": "Transform", "name": "Crate", "children": ["proxy"]},
            "proxy": {"type": "Proxy", "file": "crate.gltf"},
        }))
        app.select("Crate")
        app.find("CC-BY Ann")
        self.assertEqual(len(app.find_all("CC-BY Ann")), 1)

    def test_bytes_that_are_not_utf8_are_shown_and_kept(self):
        folder = self.folder / os.fsdecode(b"caf\xe9")
        folder.mkdir()
        app = self.start(Project.write(folder / os.fsdecode(b"\xb3\xb5.diorama"), BYTES, connections={"door.translation.z": "rise.value"}))
        for name in ("Sign", "Far", "Odd"):
            app.select(name)
            app.wait(lambda: app.find("Name", role="text box").text == name, name)
        app.find("acme::\ufffd")
        app.select("Sign")
        app.click("Text", role="text box")
        app.click("Font", role="text box")

        app.click("T\ufffdr")
        app.key("F2", "Return", "F2", "End", "x", "BackSpace", "Return")
        app.click("Descriptions", role="button")
        app.click("Descriptions, line 1", role="text box")
        app.click("Name", role="text box")
        app.key("End", "x", "BackSpace", "Return")
        for page in ("State", "History", "Files", "Connections", re.compile("^Problems"), "Timeline"):
            app.click(page)
        app.click("Clips")
        app.find("\ufffdffnen")
        app.key("Escape")
        self.assertNotIn("•", app.title)

        app.command("Add Box")
        saved = app.save().objects
        self.assertEqual([saved[key]["name"] for key in ("door", "clip")], [raw("T%FCr"), raw("%D6ffnen")])
        self.assertEqual([saved["sign"]["text"], saved["map"]["file"]], [raw("Gr%FC%DFe\n%F0"), BYTES["map"]["file"]])
