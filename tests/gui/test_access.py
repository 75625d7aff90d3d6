"""What a screen reader is told, and what the keyboard reaches."""

import json
import re
import subprocess

from harness import BUILD, GuiTest, Project
from harness.accessible import Focus

CONTROLS = {
    *("button", "checkbox", "radio", "radio button", "switch", "link", "combo box"),
    *("text", "text box", "entry", "search box", "spin button", "slider", "tab", "page tab"),
    *("menu item", "check menu item", "radio menu item", "menu item checkbox", "menu item radio"),
}
ROWS = {"list item", "row", "tree item"}
# GTK 4.8 calls a widget that has no name by its class or its id.
NO_NAME = re.compile(r"|(Gtk|Adw|Dio)[A-Z]\w+|[a-z]+(_[a-z]+)+")


def nameless(app):
    """Describes each control in the active window that is showing and has no name."""
    named = app.window().descendants()
    names = {widget.path: name for widget, name in named}
    found = set()
    for index, (widget, name) in enumerate(named):
        role = NO_NAME.fullmatch(name) and widget.role
        if not (role in CONTROLS or (role in ROWS and widget.has("focusable"))) or not widget.showing:
            continue
        above = widget.ancestors()[:-2]
        # A closed combo box shows its value in a row of its own.
        if role in ROWS and any(ancestor.role == "combo box" for ancestor in above):
            continue
        homes = [names[ancestor.path] for ancestor in above if not names[ancestor.path].startswith("Gtk")]
        before = next((text for _, text in reversed(named[:index]) if not NO_NAME.fullmatch(text)), "")
        found.add(f"{role} {name!r} after {before!r} in {' < '.join(filter(None, homes[:3]))} of {app.title!r}")
    return found


class Names(GuiTest):
    def setUp(self):
        super().setUp()
        self.faults = set()

    def tearDown(self):
        if self.faults:
            self.fail("These have no name:\n" + "\n".join(sorted(self.faults)))

    def audit(self, app):
        self.faults |= nameless(app)

    def test_every_panel(self):
        app = self.start(self.copy("data/examples/orrery.diorama"))
        app.select("Mars Orbit")
        for keys in (["alt+1", "alt+3", "alt+6"], ["alt+2", "alt+4", "alt+7"], ["alt+5", "alt+8"]):
            app.key(*keys)
            self.audit(app)

    def test_the_fields_of_every_node_and_attribute(self):
        types = {item["name"]: item for item in json.loads(subprocess.check_output([BUILD / "src/tool/diorama-tool", "types", "--json"]))}

        def is_a(name, ancestor):
            return name == ancestor or (name and is_a(types[name].get("parent"), ancestor))

        def family(ancestor):
            return [name for name in types if is_a(name, ancestor) and not types[name]["abstract"] and "Opaque" not in name]

        objects = {name: {"type": name, "name": f"My {name}!"} for name in family("Node") + family("Attribute")}
        objects["look"] = {"type": "StateSet", "attributes": family("Attribute"), "modes": {"fog": "on"}}
        objects["box"] = {"type": "Box"}
        objects["Shape"].update(state="look", geometry=["box"])
        objects["LOD"].update(children=[{"use": "Shape", "range": [0, 50]}])
        objects["root"] = {"type": "Group", "children": family("Node")}
        app = self.start(Project.write(self.folder / "all.diorama", objects))
        # Together, they have a section for each type.
        app.key("ctrl+a")
        app.find(f"{len(family('Node'))} nodes")
        self.audit(app)
        for name in ("LOD", "Shape"):
            app.select(f"My {name}!")
            self.audit(app)
        app.key("alt+4")
        self.audit(app)

    def test_every_dialog(self):
        app = self.start(self.copy("data/examples/orrery.diorama"))
        app.select("Mars Orbit")
        project = app.title
        app.key("ctrl+k")
        app.find("Search commands")
        self.audit(app)
        rows = [widget for widget, name in app.window().descendants() if name.endswith("…") and widget.role == "list item"]
        labels = {row.name for row in rows if row.has("sensitive")}
        self.assertIn("Export…", labels)
        app.key("Escape")

        def count_shown():
            """The windows, and the sheet that an operation with a preview has in place of one."""
            return len(app.desktop.windows(app.process.pid)) + len(app.find_all("Cancel") if app.title == project else [])

        # These show only GTK's file chooser.
        for label in sorted(labels - {"Open…", "Save As…"}) + ["Preferences", "Keyboard Shortcuts"]:
            before = count_shown()
            app.command(label.rstrip("…"))
            app.wait(lambda: count_shown() > before and app.window(), f"{label} to show something")
            if not app.file_chooser():
                self.audit(app)
            app.key("ctrl+w" if label.endswith("Examples…") else "Escape")
            app.wait(lambda: count_shown() == before and app.title == project, f"Escape to close {label}")


class Keyboard(GuiTest):
    def start(self, *arguments, **options):
        app = super().start(*arguments, **options)
        self.focus = Focus(app.root)
        return app

    def test_the_start_page_opens_an_example(self):
        app = self.start(start_page=True)
        app.wait(lambda: app.key("Tab") or "Examples" in self.focus.names(), "Tab to reach the examples")
        app.key("Return")
        app.wait(lambda: "– Diorama" in app.title, "the example")

    def test_f6_goes_round_the_panes_that_are_shown(self):
        app = self.start()

        def press(key, expected):
            app.key(key)
            app.wait(lambda: expected in self.focus.names(), f"the focus to reach {expected}")

        for name in ("Scene", "Connections", "Fields", "Viewport"):
            press("F6", name)
        app.key("shift+F9")
        press("shift+F6", "Connections")

    def test_tab_reaches_the_header_and_every_pane(self):
        app = self.start()
        unseen = {"Open", "Add", "Save", "Main Menu", "Filter nodes", "Viewport", "Current time", "Background"}

        def step():
            app.key("Tab")
            unseen.difference_update(self.focus.names())
            return not unseen

        self.assertTrue(any(step() for _ in range(150)), unseen)

    def test_f8_resizes_a_pane(self):
        app = self.start()
        width = app.box("Scene tree")[2]
        app.key("F6", "F8", "Right", "Return")
        app.wait(lambda: app.box("Scene tree")[2] > width, "the pane to grow")
