"""Random commands, clicks, drags and keys must raise no warning, and leave a project that saves.

DIORAMA_MONKEY_SEED and DIORAMA_MONKEY_STEPS make other and longer runs.
"""

import os
import random
import shutil

from harness import BUILD, ROOT, GuiTest

SEED = int(os.environ.get("DIORAMA_MONKEY_SEED", 1))
STEPS = int(os.environ.get("DIORAMA_MONKEY_STEPS", 150))
EXAMPLES = ("orrery", "four-states", "robot-waving", "live-clock")
# These would end the run, or take it to another window.
SPARED = ("Close Window", "Quit", "New Project", "Recent Files and Examples…", "Tutorial", "Open in Player")
KEYS = """Up Down Left Right shift+Down shift+Right Tab Return Return Escape Escape Delete F2 Menu space 1 7 0 minus
    w e r f h k bracketleft bracketright shift+a ctrl+a ctrl+c ctrl+x ctrl+v ctrl+d ctrl+g ctrl+shift+d ctrl+shift+g
    ctrl+f ctrl+z ctrl+z ctrl+z ctrl+shift+z alt+1 alt+3 alt+3 alt+4 alt+5 alt+6 alt+7""".split()
# The tree, the viewport, the inspector and the bottom pane, but not the window's own buttons.
AREAS = ((20, 115, 240, 400), (260, 55, 940, 470), (950, 55, 1265, 705), (15, 478, 935, 705))


class Monkey(GuiTest):
    def list_commands(self, app):
        app.key("ctrl+k")
        palette = app.find("Commands")
        names = sorted({name for widget, name in palette.descendants() if widget.role == "list item"})
        app.key("Escape")
        self.assertGreater(len(names), 100)
        return [name.rstrip("…") for name in names if name not in SPARED]

    def leave_dialogs(self, app):
        """Nothing random may happen in a file chooser, which reaches outside the test's folder."""

        def is_back():
            title = app.title
            if title and "– Diorama" not in title:
                app.key("Escape")
            return "– Diorama" in title

        app.wait(is_back, "the main window")

    def step(self, app, chance, commands):
        left, top, right, bottom = chance.choice(AREAS)
        here, there = [(chance.randint(left, right), chance.randint(top, bottom)) for _ in range(2)]
        kind = chance.choices(["command", "key", "click", "drag"], [25, 35, 33, 7])[0]
        if kind == "command":
            command = chance.choice(commands)
            app.key("Escape", "ctrl+k")
            app.type(command)
            app.key("Return")
            return command
        if kind == "key":
            key = chance.choice(KEYS)
            app.key(key)
            return key
        if kind == "click":
            button, count = chance.choice([(1, 1)] * 6 + [(1, 2), (3, 1), (4, 2), (5, 2)])
            app.click(here, button=button, count=count)
            return (here, button, count)
        app.drag(here, there, button=chance.choice([1, 1, 1, 2, 3]))
        return (here, there)

    def test_random_input(self):
        chance = random.Random(SEED)
        example = shutil.copy(ROOT / f"data/examples/{EXAMPLES[SEED % len(EXAMPLES)]}.diorama", self.folder)
        environment = {
            "G_DEBUG": "fatal-warnings",
            "ASAN_OPTIONS": "detect_leaks=0:handle_sigtrap=1:handle_abort=1",
            "UBSAN_OPTIONS": "print_stacktrace=1",
            # Mesa takes every call, but fills no pixels.
            "GALLIUM_NOOP": "1",
        }
        app = self.start(example, env=environment)
        commands, done = self.list_commands(app), []
        try:
            for _ in range(STEPS):
                done.append(self.step(app, chance, commands))
                self.leave_dialogs(app)
        except AssertionError:
            print(f"Seed {SEED}, step {len(done)}, after {done[-10:]}")
            raise

        app.key("Escape", "Escape", "Escape")
        self.leave_dialogs(app)
        app.save()
        self.desktop.run(BUILD / "src/tool/diorama-tool", "info", example)
