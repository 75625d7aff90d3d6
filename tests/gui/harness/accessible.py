"""Widgets as AT-SPI shows them, straight over D-Bus so that nothing is cached."""

import functools
import re

from gi.repository import Gio, GLib

FLAGS = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
PREFIX = "org.a11y.atspi."
ROOT = "/org/a11y/atspi/accessible/root"
STATES = {"active": 1, "checked": 4, "expanded": 10, "focusable": 11, "focused": 12, "pressed": 20, "selected": 23, "sensitive": 24}
WINDOW_COORDINATES = 1
LABELLED_BY = 2
# What GTK 4.8 calls the roles that later versions renamed.
OLD_ROLES = {"toggle button": "button", "generic": "widget"}


class Bus:
    def __init__(self, session_address):
        self.session = Gio.DBusConnection.new_for_address_sync(session_address, FLAGS)
        reply = self.session.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
        self.connection = Gio.DBusConnection.new_for_address_sync(reply[0], FLAGS)

    def application(self, pid):
        """The root of a process's widgets, or None until it has registered."""
        registry = Widget(self.connection, PREFIX + "Registry", ROOT)
        for root in registry.children:
            daemon = Widget(self.connection, "org.freedesktop.DBus", "/")
            if daemon.call("org.freedesktop.DBus.GetConnectionUnixProcessID", "(s)", root.owner) == pid:
                return Widget(self.connection, root.owner, root.path)
        return None


class Widget:
    """Each property asks the program, and is empty once the widget has gone."""

    def __init__(self, connection, owner, path, parent=None):
        self.connection, self.owner, self.path, self.parent = connection, owner, path, parent

    def call(self, method, signature=None, *values):
        interface, _, name = method.rpartition(".")
        interface = interface if "." in interface else PREFIX + interface
        arguments = signature and GLib.Variant(signature, values)
        try:
            reply = self.connection.call_sync(self.owner, self.path, interface, name, arguments, None, 0, 60000)
        except GLib.Error:
            return None
        return reply[0] if reply.n_children() else None

    def get(self, interface, name):
        return self.call("org.freedesktop.DBus.Properties.Get", "(ss)", PREFIX + interface, name)

    @property
    def name(self):
        return self._named(self.get("Accessible", "Name"))

    def _named(self, name):
        """Newer GTK leaves the name of a menu item to the label that it points to."""
        if name or not self.is_new or "menu item" not in (self.role or ""):
            return _plain(name)
        relations = dict(self.call("Accessible.GetRelationSet") or [])
        return "".join(Widget(self.connection, *label).text for label in relations.get(LABELLED_BY, []))

    @property
    def is_new(self):
        """Whether its GTK is from after the rewrite of accessibility in 4.10 and 4.12."""
        return _minor_version(self.connection, self.owner) >= 12

    @property
    def role(self):
        role = self.call("Accessible.GetRoleName")
        return OLD_ROLES.get(role, role)

    @property
    def text(self):
        """What an entry or a label holds."""
        count = self.get("Text", "CharacterCount")
        return self.call("Text.GetText", "(ii)", 0, count) if count else ""

    @property
    def children(self):
        pairs = self.call("Accessible.GetChildren") or []
        return [Widget(self.connection, owner, path, self) for owner, path in pairs]

    @property
    def extents(self):
        """x, y, width and height in its window; App.box() gives them on the screen."""
        box = self.call("Component.GetExtents", "(u)", WINDOW_COORDINATES)
        if not (box and self.is_new and self.parent):
            return box
        # Newer GTK counts from the window's content, but gives the window itself with its border.
        window = [self, *self.ancestors()][-2]
        if window is self:
            return (0, 0, box[2] + 2 * box[0], box[3] + 2 * box[1])
        left, top, *_ = window.call("Component.GetExtents", "(u)", WINDOW_COORDINATES) or (0, 0)
        return (box[0] - left, box[1] - top, *box[2:])

    def has(self, state):
        """Whether it is in one of STATES."""
        return bool((self.call("Accessible.GetState") or [0])[0] >> STATES[state] & 1)

    @property
    def showing(self):
        x, y, width, height = self.extents or (0, 0, 0, 0)
        line = [self, *self.ancestors()]
        if self.is_new:
            broods = _call_each(line[1:], PREFIX + "Accessible", "GetChildren", None)
            return width > 0 and all((self.owner, child.path) in (brood or []) for child, brood in zip(line, broods))
        # Only a mapped widget contains a point.
        middle = (x + width // 2, y + height // 2)
        return bool(self.call("Component.Contains", "(iiu)", *middle, WINDOW_COORDINATES))

    def ancestors(self):
        """From its parent up to the application."""
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def descendants(self):
        """Every (widget, name) below it, in the order of the widget tree."""
        level, found, below = [self], [], {}
        while level:
            replies = _call_each(level, PREFIX + "Accessible", "GetChildren", None)
            for widget, pairs in zip(level, replies):
                below[widget] = [Widget(self.connection, owner, path, widget) for owner, path in pairs or []]
            level = [child for widget in level for child in below[widget]]

        stack = below[self][::-1]
        while stack:
            found.append(stack.pop())
            stack += below[found[-1]][::-1]
        question = GLib.Variant("(ss)", (PREFIX + "Accessible", "Name"))
        names = _call_each(found, "org.freedesktop.DBus.Properties", "Get", question)
        return [(widget, widget._named(name)) for widget, name in zip(found, names)]


@functools.cache
def _minor_version(connection, owner):
    return int((Widget(connection, owner, ROOT).get("Application", "Version") or "4.8").split(".")[1])


class Focus:
    """Follows the focus by the announcements that a screen reader gets."""

    def __init__(self, root):
        self.root, self._path = root, None
        registry = Widget(root.connection, PREFIX + "Registry", "/org/a11y/atspi/registry")
        registry.call("Registry.RegisterEvent", "(sass)", "object:state-changed:focused", [], "")
        root.connection.signal_subscribe(root.owner, PREFIX + "Event.Object", "StateChanged", None, "focused", 0, self._heard)

    def _heard(self, connection, owner, path, interface, signal, details):
        if details[1]:
            self._path = path

    def names(self):
        """Of the widget that last took the focus, and of those around it."""
        while GLib.MainContext.default().iteration(False):
            pass
        path, found = self._path, []
        while path and path != ROOT:
            widget = Widget(self.root.connection, self.root.owner, path)
            found.append(widget.name)
            path = (widget.get("Accessible", "Parent") or (None, None))[1]
        return found


def _plain(name):
    """GTK 4.8 calls some buttons "Save Save" or "_Save Save"."""
    twice = re.fullmatch(r"(.+) \1", (name or "").replace("_", "", 1))
    return twice[1] if twice else name or ""


def _call_each(widgets, interface, method, arguments):
    """Sends every call before waiting: a program that is drawing answers only between frames."""
    replies = {}

    def done(connection, result, index):
        try:
            replies[index] = connection.call_finish(result)[0]
        except GLib.Error:
            replies[index] = None

    for index, widget in enumerate(widgets):
        widget.connection.call(widget.owner, widget.path, interface, method, arguments, None, 0, 60000, None, done, index)
    while len(replies) < len(widgets):
        GLib.MainContext.default().iteration(True)
    return [replies[index] for index in range(len(widgets))]
