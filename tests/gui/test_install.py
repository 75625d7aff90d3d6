"""An installed Diorama, away from its build."""

import os
import pathlib
import re
import shlex
import signal
import subprocess

from harness import BUILD, ROOT, GuiTest, Project, wait_for


class Install(GuiTest):
    def setUp(self):
        super().setUp()
        stage = self.folder / "stage"
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", stage], check=True)
        [self.launcher] = stage.glob("**/applications/*.desktop")
        self.share = self.launcher.parents[1]
        [self.program] = stage.glob("**/bin/diorama")
        self.stage = stage

    def test_finds_its_examples(self):
        example = sorted((self.share / "diorama/examples").glob("*.diorama"))[0]
        self.assertTrue((ROOT / "data/examples" / example.name).exists())
        Project.write(example, {"root": {"type": "Group", "name": "Only in the prefix"}})
        self.start(start_page=True, program=self.program).find("Only in the prefix", role="button")

    def test_opens_a_project_on_double_click(self):
        self.launcher.write_text(self.launcher.read_text().replace('Exec="', f'Exec="{self.stage}'))
        self.desktop.run("update-mime-database", self.share / "mime")
        self.desktop.run("update-desktop-database", self.share / "applications")
        path = Project.write(self.folder / "my scene.diorama", {"root": {"type": "Group"}})

        environment = dict(self.desktop.env, XDG_DATA_HOME=str(self.share))
        subprocess.run(["gio", "open", path], env=environment, check=True, stdout=subprocess.DEVNULL)
        pid = int(wait_for(lambda: self.desktop.xdotool("search", "--name", "^my scene.diorama", "getwindowpid")))
        self.addCleanup(os.kill, pid, signal.SIGTERM)
        self.assertEqual(pathlib.Path(f"/proc/{pid}/exe").resolve(), self.program.resolve())

    def test_the_thumbnailer_draws_a_model(self):
        [entry] = self.share.glob("thumbnailers/*")
        example, picture = self.share / "diorama/examples/city/a2-pond.osg", self.folder / "small picture.png"
        program, *words = shlex.split(re.search("^Exec=(.*)", entry.read_text(), re.MULTILINE)[1])
        words = [word.replace("%s", "128").replace("%i", str(example)).replace("%o", str(picture)) for word in words]
        subprocess.run([f"{self.stage}{program}", *words], check=True, env={})
        width, height, colours = map(int, self.desktop.run("identify", "-format", "%w %h %k", picture).split())
        self.assertEqual((width, height), (128, 128))
        self.assertGreater(colours, 4)

    def test_finds_its_translations(self):
        locales = self.folder / "locales"
        locales.mkdir()
        self.desktop.run("localedef", "-i", "de_DE", "-f", "UTF-8", locales / "de_DE.UTF-8")
        german = {"LOCPATH": str(locales), "LC_ALL": "de_DE.UTF-8"}
        for tool in (self.program.with_name("diorama-tool"), BUILD / "src/tool/diorama-tool"):
            self.assertNotEqual(*(subprocess.check_output([tool, "--help"], env=env) for env in (german, {"LC_ALL": "C.UTF-8"})))
