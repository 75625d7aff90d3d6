"""A running Diorama, and what a user can do to it."""

import contextlib
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import time

from .project import Project
from .waiting import wait_for

ROOT = pathlib.Path(__file__).resolve().parents[3]
BUILD = pathlib.Path(os.environ.get("DIORAMA_BUILD", ROOT / "build"))
COMPLAINT = re.compile(r"-(WARNING|CRITICAL|ERROR) \*\*|Sanitizer|runtime error")
DOUBLE_CLICK_SECONDS = 0.4
FRAME_SECONDS = 1 / 60
MOST_SETTLING_SECONDS = 1
PRESSED_BY_ACTION = {"button", "menu item", "check menu item", "radio menu item", "switch"}
# Freed memory is overwritten, so that using it shows.
POISON = {"G_SLICE": "always-malloc", "MALLOC_PERTURB_": "165"}
SETTINGS = """[org/diorama/Diorama]
window-width={}
window-height={}
style='{}'
[org/gtk/gtk4/settings/debug]
enable-inspector-keybinding=false
"""
GTK_SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-recent-files-enabled=false
gtk-dialogs-use-header=true
"""


class App:
    """A target is an accessible name, a compiled pattern for one, a Widget, or (x, y) on the screen.

    Names are looked for in the active window, which is the dialog while one is open.
    """

    def __init__(self, desktop, *arguments, folder=None, start_page=False, dark=False, program=None, env=None):
        """With no arguments it makes a new project, unless start_page is set."""
        self.desktop = desktop
        self.folder = pathlib.Path(folder or tempfile.mkdtemp(dir=desktop.folder))
        self.path = next((pathlib.Path(a) for a in arguments if str(a).endswith(".diorama")), None)
        self._last_click = (None, 0)
        self._known = {}
        self.drafts = self.folder / ".local/state/diorama/drafts"
        self._log = tempfile.NamedTemporaryFile("w+", dir=desktop.folder, errors="replace")

        self._prepare(".config/gtk-4.0/settings.ini", GTK_SETTINGS)
        self.settings = self._prepare(
            ".config/glib-2.0/settings/keyfile", SETTINGS.format(*desktop.size, "dark" if dark else "system")
        )
        self.process = subprocess.Popen(
            [program or BUILD / "src/app/diorama", *arguments],
            env={**desktop.env, **POISON, "HOME": str(self.folder), **(env or {})},
            cwd=self.folder,
            stdout=self._log,
            stderr=self._log,
        )
        try:
            self.root = self.wait(lambda: desktop.bus.application(self.process.pid), "the program")
            self.wait(self.window, "the window")
            if not start_page:
                if not arguments:
                    self.key("ctrl+n")
                self.wait(lambda: "– Diorama" in self.title, "a project")
                self.find("Scene")
        except BaseException:
            self.close()
            raise

    def _prepare(self, name, text):
        path = self.folder / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return path

    # Looking

    @property
    def output(self):
        """All that the program has printed."""
        return pathlib.Path(self._log.name).read_text(errors="replace")

    @property
    def title(self):
        return self.desktop.xdotool("getwindowfocus", "getwindowname").strip()

    def wait(self, condition, what="the condition"):
        """Like wait_for(), but it notices a crash, and leaves a screenshot when it gives up."""

        def checked():
            result = condition()
            assert result or self.process.poll() is None, f"Diorama exited:\n{self.output}"
            return result

        try:
            return wait_for(checked, what)
        except AssertionError as error:
            picture = self.screenshot(BUILD / "gui-failures" / f"{self.process.pid}.png")
            raise AssertionError(f"{error}; see {picture}") from None

    def window(self):
        """The active window's Widget, or None."""
        title = self.title
        named = [window for window in self.root.children if window.name == title]
        # GTK calls only some kinds of window active.
        return max(named, key=lambda window: window.has("active"), default=None)

    def find_all(self, name, role=None, within=None):
        """The showing widgets with that name, now. Roles are as dump() prints them."""
        scope = self._resolve(within) if within else self.window()
        matches = name.search if isinstance(name, re.Pattern) else name.__eq__
        named = [widget for widget, text in scope.descendants() if matches(text)] if scope else []
        return [widget for widget in named if role in (None, widget.role) and widget.showing]

    def find(self, name, role=None, within=None):
        """Waits for the first such widget."""
        known = self._known.get((name, role)) if not within else None
        if known and known.name == name and known.showing and self._window_of(known).name == self.title:
            return known
        widget = self.wait(lambda: self.find_all(name, role, within), f"a widget named {name!r}")[0]
        if not within:
            self._known[name, role] = widget
        return widget

    def wait_gone(self, name, role=None, within=None):
        self.wait(lambda: not self.find_all(name, role, within), f"{name!r} to go")

    def dump(self, within=None):
        """The role, name and box of each named widget that is showing, for exploring."""
        scope = self._resolve(within) if within else self.window()
        shown = [(widget, name) for widget, name in scope.descendants() if name and widget.showing]
        return "\n".join(f"{widget.role} {name!r} {widget.extents}" for widget, name in shown)

    def _resolve(self, target, **search):
        return self.find(target, **search) if isinstance(target, (str, re.Pattern)) else target

    def _window_of(self, widget):
        return [widget, *widget.ancestors()][-2]

    def _box_now(self, widget):
        surfaces = self.desktop.windows(self.process.pid)
        active = surfaces.pop(int(self.desktop.xdotool("getwindowfocus") or 0), None)
        extents, window = widget.extents, self._window_of(widget).extents
        if not (active and extents and window):
            return None
        x, y, width, height = extents
        # GTK does not say where a popover is, but its X window is the one of the same size.
        for ancestor in widget.ancestors()[:-2] if surfaces else []:
            outer = ancestor.extents
            for surface in surfaces.values():
                if outer and surface[2:] == outer[2:] and outer[2:] != window[2:]:
                    return (surface[0] + x - outer[0], surface[1] + y - outer[1], width, height)
        border = (active[2] - window[2]) // 2
        return (active[0] + border + x, active[1] + border + y, width, height)

    def _settle(self):
        """Lets the panels catch up. The program answers on the bus before it refreshes or lays them out,
        so only its sleeping through a frame shows that it has. One that animates never does."""
        task = pathlib.Path(f"/proc/{self.process.pid}/task/{self.process.pid}/status")
        deadline, before = time.monotonic() + MOST_SETTLING_SECONDS, None
        while time.monotonic() < deadline and self.process.poll() is None:
            now = re.findall(r"^(?:State|\w+_ctxt_switches):\s+(\w+)", task.read_text(), re.MULTILINE)
            if now == before and now[0] == "S":
                return
            before = now
            time.sleep(FRAME_SECONDS * 2)

    def box(self, target, **search):
        """x, y, width and height on the screen, once the widget has stopped moving."""
        self._settle()
        widget, seen = self._resolve(target, **search), [None]

        def steady():
            seen.append(self._box_now(widget))
            return seen[-1] == seen[-2] and seen[-1]

        return self.wait(steady, f"{target!r} to have a place")

    def point(self, target, at=(0.5, 0.5), **search):
        """The screen position at those fractions of the target's width and height."""
        if isinstance(target, tuple):
            return (round(target[0]), round(target[1]))
        x, y, width, height = self.box(target, **search)
        return (round(x + at[0] * width), round(y + at[1] * height))

    def screenshot(self, path):
        pathlib.Path(path).parent.mkdir(parents=True, exist_ok=True)
        self.desktop.run("import", "-silent", "-window", "root", path)
        return path

    def pixel(self, target, **search):
        """Red, green and blue on the screen, from 0 to 255."""
        return self.pixels(*self.point(target, **search), 1, 1)[0]

    def pixels(self, x, y, width, height):
        """The same for a box of the screen, row by row."""
        crop = f"{width}x{height}+{x}+{y}"
        text = self.desktop.run("import", "-silent", "-window", "root", "-crop", crop, "-depth", 8, "txt:-")
        return [tuple(bytes.fromhex(digits)) for digits in re.findall(r"#([0-9A-F]{6})", text)]

    # Acting

    def _send(self, *words):
        self.desktop.xdotool(*words)
        # Round trips let the program take the events before the next step looks at it.
        for _ in range(3):
            self.root.call("Accessible.GetRoleName")

    def key(self, *keys):
        """Presses each in turn, by xdotool's names: key("ctrl+shift+z", "Return")."""
        for name in keys:
            self._send("key", name)

    def type(self, text):
        self._send("type", "--delay", 8, "--", text)

    @contextlib.contextmanager
    def holding(self, keys):
        """Holds "ctrl", "ctrl+shift" or the like down; None holds nothing."""
        if keys:
            self._send("keydown", keys)
        try:
            yield
        finally:
            if keys:
                self._send("keyup", keys)

    def move(self, target, **search):
        self._send("mousemove", *self.point(target, **search))

    def _approach(self, point, count=1):
        """Goes there, late enough that a press is not counted with the last, nor two cut apart by its timer."""
        last, when = self._last_click
        if count > 1 or last and max(abs(last[0] - point[0]), abs(last[1] - point[1])) < 10:
            time.sleep(max(0, when + DOUBLE_CLICK_SECONDS + 0.05 - time.monotonic()))
        # GTK learns what is under the pointer only when that moves.
        self._send("mousemove", point[0] + 1, point[1], "mousemove", *point)

    def click(self, target, button=1, count=1, hold=None, **search):
        """Buttons 4 and 5 scroll up and down."""
        if self.root.is_new and (button, count, hold) == (1, 1, None) and not isinstance(target, tuple) and "at" not in search:
            # Newer GTK leaves padding out of the positions that it gives, by more than a button's size.
            widget = self._resolve(target, **search)
            for part in [widget, *widget.children] if widget.role in PRESSED_BY_ACTION else []:
                if part.call("Action.GetName", "(i)", 0) in ("click", "toggle") and part.call("Action.DoAction", "(i)", 0):
                    return self._send("sleep", 0.3)
        point = self.point(target, **search)
        self._approach(point, count)
        with self.holding(hold):
            if (button, count) == (1, 1):
                self.click_in_place()
            else:
                self._send("click", "--repeat", count, "--delay", 30, button)
        self._last_click = (point, time.monotonic())

    def click_in_place(self):
        """Clicks wherever the pointer rests."""
        # In the frame after a press, GTK makes up a motion from the pointer's present state.
        # If the button is up by then, that cancels the click. A finger is never so quick.
        self._send("mousedown", 1)
        self._send("sleep", 3 * FRAME_SECONDS)
        self._send("mouseup", 1)

    @contextlib.contextmanager
    def dragging(self, start, end, button=1, hold=None):
        """Drags at a hand's pace, which GTK needs, and releases when the block ends."""
        (x0, y0), (x1, y1) = self.point(start), self.point(end)
        self._approach((x0, y0))
        with self.holding(hold):
            self._send("mousedown", button, "sleep", 0.2)
            try:
                for step in range(1, 8):
                    x, y = x0 + (x1 - x0) * step // 7, y0 + (y1 - y0) * step // 7
                    self._send("mousemove", x, y, "sleep", 0.04)
                self._send("sleep", 0.1)
                yield
            finally:
                self._send("mouseup", button)

    def drag(self, start, end, **options):
        with self.dragging(start, end, **options):
            pass

    def _tab_to(self, entry):
        """For when a click has missed it, as one may by the positions that newer GTK gives."""
        self.wait(lambda: any(part.has("focused") for part in [entry, *entry.children]) or self.key("Tab"), "the focus")

    def fill(self, target, text, **search):
        """Replaces what an entry holds, and presses Return."""
        self.click(target, **search)
        if self.root.is_new and not isinstance(target, tuple):
            self._tab_to(self._resolve(target, **{key: search[key] for key in search.keys() - {"at"}}))
        self.key("ctrl+a")
        self.type(text)
        self.key("Return")

    def command(self, words):
        """Runs the palette's best match, such as "Add Box" or "Wrap in LOD"."""
        self.key("ctrl+k")
        entry = self.find("Search commands")
        self.type(words)
        self.wait(lambda: entry.text == words, "the palette to take the text")
        self.key("Return")
        self.wait(lambda: not entry.showing, f"the palette to run {words!r}")

    def select(self, name):
        """Selects the first node that the tree's filter finds, leaving the focus in the tree."""
        self.key("ctrl+f")
        self.type(name)
        self.key("Return", "Escape")

    def file_chooser(self):
        """The active window, if it is GTK's file chooser."""
        return self.find_all("Other Locations") and self.window()

    def choose_file(self, path):
        """Answers the file chooser that is open or opening."""
        chooser = self.wait(self.file_chooser, "the file chooser")
        self.key("ctrl+l", "ctrl+a")
        self.type(str(path))
        self.key("shift+End", "Delete")

        def is_open():
            return any(window.path == chooser.path for window in self.root.children)

        # The chooser ignores Return until it has looked at the folder.
        def accepted():
            if is_open():
                self.key("Return")
            deadline = time.monotonic() + 3
            while is_open() and time.monotonic() < deadline:
                time.sleep(0.05)
            return not is_open()

        self.wait(accepted, "the file chooser to close")
        self.wait(self.window, "the window to be active again")

    def save(self):
        """Saves with Ctrl+S, naming an untitled project, and returns the Project that was written."""
        untitled = self.path is None
        if untitled:
            self.path = self.folder / "saved.diorama"

        def stamp():
            return self.path.exists() and (self.path.stat().st_ino, self.path.stat().st_mtime_ns)

        before = stamp()
        self.key("ctrl+s")
        if untitled:
            self.choose_file(self.path)
        self.wait(lambda: stamp() != before and "•" not in self.title, "the save")
        return Project(self.path)

    def crash(self):
        """Ends the program as kill -9 does, leaving its drafts for the next start."""
        self._end(self.process.kill)

    def close(self):
        """Ends the program. Fails if it crashed, or if it or GTK complained."""
        if not self._log.closed:
            self._end(self.process.terminate)
            shutil.rmtree(self.drafts, ignore_errors=True)

    def _end(self, stop):
        status = self.process.poll()
        stop()
        self.process.wait()
        output = self.output
        self._log.close()
        assert not status and not COMPLAINT.search(output), f"status {status}, and it printed:\n{output}"

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.close()
