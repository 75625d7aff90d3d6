"""Drives the real window with real pointer and key events, on a private display.

    class Example(GuiTest):
        def test_add(self):
            app = self.start()                  # an empty project; or self.start(path)
            app.command("Add Box")              # through the palette
            app.click("Undo", role="button")
            self.assertEqual(app.save().of_type("Box"), [])

Outside a test:  with Desktop() as desktop, App(desktop) as app: ...
"""

import pathlib
import shutil
import tempfile
import unittest

from .app import BUILD, ROOT, App
from .desktop import Desktop
from .project import Project
from .waiting import wait_for

__all__ = ["BUILD", "ROOT", "App", "Desktop", "GuiTest", "Project", "wait_for"]


class GuiTest(unittest.TestCase):
    """One desktop a class; one folder and one set of settings a test. GTK warnings fail it."""

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp(dir=self.desktop.folder))

    def start(self, *arguments, **options):
        """Takes App's arguments."""
        app = App(self.desktop, *arguments, folder=self.folder, **options)
        self.addCleanup(app.close)
        return app

    def copy(self, path):
        """Copies a file of the source tree into the test's folder, and returns the copy."""
        return pathlib.Path(shutil.copy(ROOT / path, self.folder))
