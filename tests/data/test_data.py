#!/usr/bin/python3
"""The files that ship beside the programs: desktop files, the Flatpak, the schema and the manual."""

import json
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

import jsonschema

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("DIORAMA_BUILD", ROOT / "build"))
TOOL = BUILD / "src/tool/diorama-tool"
ID = "org.diorama.Diorama"
EXAMPLES = sorted((ROOT / "data/examples").glob("*.diorama"))


def run(*command, **options):
    """Returns the output. Any complaint is a failure, since some validators only warn."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0 and not result.stderr, f"{command}:\n{result.stdout}{result.stderr}"
    return result.stdout


def extensions():
    """Those that Diorama reads, from its complaint about any other."""
    with tempfile.NamedTemporaryFile(suffix=".other") as file:
        file.write(b"?")
        file.flush()
        complaint = subprocess.run([TOOL, "info", file.name], capture_output=True, encoding="utf-8").stderr
    found = re.findall(r" \.(\w+)", complaint)
    assert "diorama" in found, complaint
    return found


class Desktop(unittest.TestCase):
    def test_the_launcher_is_valid(self):
        self.assertEqual(run("desktop-file-validate", BUILD / f"data/{ID}.desktop"), "")

    def test_appstream_is_valid_but_for_a_homepage(self):
        report = subprocess.run(["appstreamcli", "validate", "--no-net", "--no-color", BUILD / f"data/{ID}.metainfo.xml"], capture_output=True, encoding="utf-8")
        self.assertRegex(report.stdout, "Validation")
        self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", report.stdout, re.MULTILINE)), {"url-homepage-missing"})

    def test_the_settings_schema_is_valid(self):
        run("glib-compile-schemas", "--strict", "--dry-run", BUILD / "data")

    def test_every_format_opens_and_has_thumbnails(self):
        with tempfile.TemporaryDirectory() as folder:
            packages = pathlib.Path(folder, "mime/packages")
            packages.mkdir(parents=True)
            (packages / "ours.xml").write_bytes((BUILD / f"data/{ID}.xml").read_bytes())
            run("update-mime-database", packages.parent, env=dict(os.environ, XDG_DATA_HOME=folder))
            globs = (packages.parent / "globs2").read_text() + pathlib.Path("/usr/share/mime/globs2").read_text()
        for name in (f"{ID}.desktop", f"{ID}.thumbnailer"):
            handled = re.search("^MimeType=(.*)", (BUILD / "data" / name).read_text("utf-8"), re.MULTILINE)[1].split(";")
            for extension in extensions():
                self.assertTrue(any(f":{kind}:*.{extension}\n" in globs for kind in handled), f"{name}: .{extension}")


class Flatpak(unittest.TestCase):
    PATH = ROOT / f"flatpak/{ID}.json"
    IN_THE_RUNTIME = {"m", "dl", "threads", "glib-2.0", "gio-2.0", "gio-unix-2.0", "pangocairo", "gtk4", "libadwaita-1", "gtksourceview-5", "epoxy", "openal", "sndfile", "zlib", "libjpeg"}
    MODULE_OF = {"spirv": "glslang", "glslang-default-resource-limits": "glslang", "spirv-cross-c-shared": "spirv-cross"}

    def setUp(self):
        self.manifest = json.loads(run("flatpak-builder", "--show-manifest", self.PATH))

    def test_sources_are_pinned(self):
        for module in self.manifest["modules"]:
            for source in module["sources"]:
                if "path" in source:
                    self.assertTrue((self.PATH.parent / source["path"]).exists())
                else:
                    self.assertRegex(source.get("commit") or source["sha256"], "^([0-9a-f]{40}|[0-9a-f]{64})$")

    def test_every_library_is_a_module_or_in_the_runtime(self):
        scripts = "".join(path.read_text("utf-8") for path in [ROOT / "meson.build", *ROOT.glob("src/**/meson.build")])
        needed = set(re.findall(r"\b(?:dependency|find_library)\(\s*'([^']+)'", scripts))
        modules = {module["name"] for module in self.manifest["modules"]}
        self.assertEqual({self.MODULE_OF.get(name, name) for name in needed} - self.IN_THE_RUNTIME - modules, set())


class Shell(unittest.TestCase):
    def complete(self, line, folder=None):
        script = """source /usr/share/bash-completion/bash_completion; source "$1"
            COMP_LINE=$2 COMP_POINT=${#2}; read -ra COMP_WORDS <<<"$2"; [[ $2 == *' ' ]] && COMP_WORDS+=('')
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); compopt() { :; }
            _diorama "${COMP_WORDS[0]}"; printf '%s\\n' "${COMPREPLY[@]}" """
        path = f"{TOOL.parent}:{BUILD / 'src/app'}:{os.environ['PATH']}"
        return sorted(run("bash", "-c", script, "-", ROOT / "data/completion.bash", line, cwd=folder, env=dict(os.environ, PATH=path)).split())

    def test_completes_commands_and_options(self):
        self.assertEqual(self.complete("diorama-tool co"), ["convert"])
        self.assertEqual(self.complete("diorama-tool render a.osg --ra"), ["--range"])
        self.assertEqual(self.complete("diorama-tool render --size "), [])
        self.assertEqual(self.complete("diorama --pl"), ["--play"])

    def test_completes_the_files_that_it_reads(self):
        scenes = sorted(f"scene.{extension}" for extension in extensions())
        with tempfile.TemporaryDirectory() as folder:
            for name in [*scenes, "scene.txt", "scene.png"]:
                pathlib.Path(folder, name).touch()
            self.assertEqual(self.complete("diorama sc", folder), scenes)
            self.assertEqual(self.complete("diorama-tool render -o sc", folder), ["scene.png"])

    def test_man_pages_format_cleanly(self):
        for name in ("diorama.1", "diorama-tool.1"):
            self.assertIn("--version" if name == "diorama.1" else "--range", run("groff", "-ww", "-man", "-Tascii", "-P-cbou", ROOT / "data/man" / name))


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.schema = json.loads((ROOT / "data/project.schema.json").read_text("utf-8"))
        cls.validator = jsonschema.Draft7Validator(cls.schema)

    def judge(self, item):
        """Whether the schema takes a project with that object, and whether Diorama does."""
        objects = {"root": {"type": "Group"}, "other": {"type": "Group"}, "item": item}
        project = {"format": "diorama", "version": 1, "root": "root", "objects": objects}
        with tempfile.NamedTemporaryFile("w", suffix=".diorama") as file:
            json.dump(project, file)
            file.flush()
            return self.validator.is_valid(project), subprocess.run([TOOL, "validate", file.name], capture_output=True).returncode == 0

    def test_is_a_schema(self):
        self.validator.check_schema(self.schema)

    def test_takes_every_example(self):
        self.assertTrue(EXAMPLES)
        for path in EXAMPLES:
            with self.subTest(path.name):
                self.validator.validate(json.loads(path.read_text("utf-8")))

    def test_takes_every_type_with_its_defaults(self):
        for kind in json.loads(run(TOOL, "types", "--json")):
            if kind["name"] in self.schema["definitions"]["object"]["properties"]["type"]["enum"]:
                item = {"type": kind["name"], **{field["name"]: field["default"] for field in kind["fields"] if "default" in field}}
                with self.subTest(kind["name"]):
                    self.validator.validate({"format": "diorama", "version": 1, "root": "a", "objects": {"a": item}})

    def test_agrees_with_the_reader(self):
        for item in [
            {"type": "LOD", "children": [{"use": "other", "range": [0, 5]}]},
            {"type": "Transform", "rotation": [0, 0, 0, 1]},
            {"type": "StateSet", "modes": {"fog": "on|override"}},
            {"type": "Keyframes", "value-type": "vec3", "times": [0], "values": [[1, 2, 3]]},
        ]:
            self.assertEqual(self.judge(item), (True, True), item)
        for item in [
            {"type": "Teapot"},
            {"type": "Node"},
            {"type": "Sphere", "radius": -1},
            {"type": "Sphere", "girth": 1},
            {"type": "Transform", "translation": [1, 2]},
            {"type": "Group", "children": [{"use": "other", "range": [0, 5]}]},
            {"type": "StateSet", "modes": {"fog": "maybe"}},
            {"type": "Keyframes", "times": [0], "values": [[1, 2, 3]]},
            {"type": "Keyframes", "value": 1},
        ]:
            self.assertEqual(self.judge(item), (False, False), item)


class Manual(unittest.TestCase):
    def test_generated_files_are_current(self):
        run(ROOT / "tools/generate.py", "--check", BUILD)

    def test_every_example_has_a_picture(self):
        self.assertEqual([path.name for path in EXAMPLES if not path.with_suffix(".png").exists()], [])

    def test_links_lead_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], page.name)


if __name__ == "__main__":
    unittest.main()
