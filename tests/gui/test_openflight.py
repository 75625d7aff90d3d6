"""OpenFlight files in the window."""

import shutil

from harness import ROOT, GuiTest

MODEL = ROOT / "tests/fuzz/inputs/flt/seed-hierarchy"


class OpenFlight(GuiTest):
    def test_a_model_opens_untitled(self):
        model = shutil.copy(MODEL, self.folder / "TOWN.FLT")
        app = self.start(model)
        app.select("A long name")
        self.assertEqual(app.save().named("A long name")["type"], "Shape")
        self.assertEqual(model.read_bytes(), MODEL.read_bytes())

    def test_a_model_is_added_as_a_proxy(self):
        model = shutil.copy(MODEL, self.folder / "town.flt")
        app = self.start()
        app.key("ctrl+i")
        app.choose_file(model)
        app.wait(lambda: app.title == "Add Models", "the dialog")
        app.find("Up Axis")
        app.key("Return")
        app.wait(lambda: "•" in app.title, "the model")
        [proxy] = app.save().of_type("Proxy")
        self.assertTrue(proxy["file"].endswith("town.flt"))
