"""Posing the example's fish by its bones."""

import pathlib
import re
import shutil

from harness import GuiTest

FISH = pathlib.Path(__file__).parents[2] / "data/examples/pufferfish.diorama"


class Posing(GuiTest):
    def expect_selected(self, names):
        crumbs = re.compile("^Select “")
        wanted = re.compile(f"Select “({names})”")
        self.app.wait(lambda: any(wanted.match(w.name) for w in self.app.find_all(crumbs)[-1:]), names)

    def test_click_a_bone_and_move_it(self):
        self.app = app = self.start(shutil.copy(FISH, self.folder))
        before = app.save().named("Body")["translation"]
        app.click("Viewport", at=(0.05, 0.5))
        app.key("1", "Home", "q")
        on_spine = app.point("Viewport", at=(0.58, 0.534))
        app.click(app.point("Viewport", at=(0.35, 0.4)))
        self.expect_selected("Fish")
        app.click(on_spine)
        self.expect_selected("Body")

        app.key("End")
        self.assertNotEqual(app.save().named("Body")["translation"], before)

        app.key("ctrl+z", "b")
        app.click(on_spine)
        self.expect_selected("Scales")
