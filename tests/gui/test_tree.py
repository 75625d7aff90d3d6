"""The tree, and the commands on its nodes."""

from harness import GuiTest, Project

SCENE = {
    "root": {"type": "Group", "name": "World", "children": ["base", "crate", "lamp"]},
    "base": {"type": "Transform", "name": "Base", "translation": [5, 0, 0], "children": ["hand"]},
    "hand": {"type": "Group", "name": "Hand"},
    "crate": {"type": "Transform", "name": "Crate", "translation": [1, 2, 3], "children": ["solid"]},
    "solid": {"type": "Shape", "name": "Solid", "geometry": ["box"]},
    "box": {"type": "Box"},
    "lamp": {"type": "PointLight", "name": "Lamp"},
}


def row(app, name):
    return app.find(name, role="list item", within="Scene tree")


class Tree(GuiTest):
    def start_scene(self, objects=None):
        return self.start(Project.write(self.folder / "scene.diorama", objects or SCENE))

    def test_add_rename_delete_and_undo(self):
        app = self.start()
        app.key("shift+a")
        app.find("Search types")
        app.type("switch")
        app.key("Return")
        app.wait(lambda: row(app, "Switch").has("selected"), "the new node")
        app.key("F2")
        # Each of these letters, and the space, is also a shortcut.
        app.type("Wer A fh")
        app.key("Return")
        self.assertEqual(app.save().named("Wer A fh")["type"], "Switch")

        app.key("Delete")
        self.assertEqual(app.save().of_type("Switch"), [])
        app.key("ctrl+z", "ctrl+z")
        self.assertEqual(app.save().named("Switch")["type"], "Switch")

    def test_rename_from_the_palette_with_a_pattern(self):
        app = self.start_scene()
        app.click(row(app, "Crate"))
        app.click(row(app, "Lamp"), hold="ctrl")
        app.wait(lambda: row(app, "Lamp").has("selected"), "two rows")
        app.command("Rename")
        app.type("Wer_##")
        app.key("Return")
        project = app.save()
        self.assertEqual([project.named(name)["type"] for name in ("Wer_01", "Wer_02")], ["Transform", "PointLight"])

    def test_rename_from_the_row_menu(self):
        app = self.start_scene()
        app.click(row(app, "Crate"), button=3)
        app.click("Rename", role="menu item")
        app.find("New name")
        app.type("Wer_##")
        app.key("Return")
        self.assertEqual(app.save().named("Wer_##")["type"], "Transform")

        app.key("F2")
        app.type("Left")
        app.click("Filter nodes")
        self.assertEqual(app.save().named("Left")["type"], "Transform")

    def test_drag_reparents_reorders_copies_and_refuses_a_cycle(self):
        app = self.start_scene()
        app.drag(row(app, "Crate"), row(app, "Hand"))
        app.wait(lambda: "•" in app.title, "the drop")
        project = app.save()
        self.assertEqual(project.outline(), "World(Base(Hand(Crate(Solid))) Lamp)")
        self.assertEqual(project.named("Crate")["translation"], [-4, 2, 3])

        app.drag(row(app, "Lamp"), app.point(row(app, "Base"), at=(0.5, 0.1)))
        app.wait(lambda: "•" in app.title, "the drop")
        self.assertEqual(app.save().outline(), "World(Lamp Base(Hand(Crate(Solid))))")

        app.drag(row(app, "Base"), row(app, "Hand"))
        app.drag(row(app, "Lamp"), app.point("Scene tree", at=(0.5, 0.8)), hold="ctrl")
        app.wait(lambda: "•" in app.title, "the drop")
        project = app.save()
        self.assertEqual([node["type"] for node in project.children(project.root)], ["PointLight", "Transform", "PointLight"])
        self.assertEqual(len(project.of_type("PointLight")), 2)

    def test_drag_of_several_rows_instances_them(self):
        app = self.start_scene()
        app.click(row(app, "Solid"))
        app.click(row(app, "Lamp"), hold="ctrl")
        app.drag(row(app, "Lamp"), row(app, "Hand"), hold="ctrl+shift")
        app.wait(lambda: "•" in app.title, "the drop")
        project = app.save()
        self.assertEqual((len(project.of_type("Shape")), len(project.of_type("PointLight"))), (1, 1))
        self.assertEqual((project.outline().count("Solid"), project.outline().count("Lamp")), (2, 2))

    def test_drag_scrolls_at_the_edge(self):
        nodes = {f"n{i}": {"type": "PointLight", "name": f"Light {i}"} for i in range(40)}
        app = self.start_scene(dict(nodes, root={"type": "Group", "children": list(nodes)}))
        x, y, width, height = app.box("Scene tree")
        with app.dragging(row(app, "Light 0"), (x + width // 2, y + height - 12)):
            last = row(app, "Light 39")
            app.wait(lambda: app.box(last)[1] < y + height - 20, "the list to scroll")
            app.move(last, at=(0.5, 0.6))
        app.wait(lambda: "•" in app.title, "the drop")
        project = app.save()
        self.assertEqual(project.children(project.root)[-1]["name"], "Light 0")

    def test_find_selects_the_first_match(self):
        app = self.start_scene()
        app.click(row(app, "Lamp"))
        app.key("ctrl+f", "ctrl+a", "ctrl+x", "Delete")
        app.type("type:box")
        app.wait_gone("Lamp", within="Scene tree")
        app.key("Return")
        app.wait(lambda: row(app, "Solid").has("focused"), "the focus to reach the match")
        app.key("ctrl+g", "Escape")
        row(app, "Lamp")
        self.assertEqual(app.save().outline(), "World(Base(Hand) Crate(Group(Solid)) Lamp)")

    def test_keys_reach_the_editor_from_the_tree(self):
        app = self.start_scene()
        app.click(row(app, "Crate"))
        app.key("Left")
        app.wait_gone("Solid", within="Scene tree")
        app.key("Down", "Home", "space")
        app.wait(lambda: app.find("Play", role="button").has("pressed"), "playing")
        app.key("space")
        self.assertTrue(row(app, "Lamp").has("selected"))

        app.click(app.point(row(app, "Base"), at=(0.95, 0.5)))
        app.find("Hidden", within=row(app, "Base"))
        app.key("ctrl+f")
        app.type("is:hidden")
        app.key("Return", "ctrl+a", "ctrl+x", "Escape")
        self.assertEqual(app.save().outline(), "World(Crate(Solid) Lamp)")

    def test_only_tab_takes_the_focus_to_the_header(self):
        app = self.start_scene()
        app.key("ctrl+f")
        app.type("lamp")
        app.key("Return", "Delete")
        app.find("No Matches")
        app.key("space")
        app.wait(lambda: app.find("Play", role="button").has("pressed"), "playing")
        app.key("space", "ctrl+f")
        save = app.find("Save", role="button")
        app.wait(lambda: app.key("Tab") or save.has("focused"), "the focus to reach Save")

    def test_context_menu_works_on_the_row(self):
        app = self.start_scene()
        app.click(row(app, "Lamp"), button=3)
        app.click("Wrap", role="menu item")
        app.click("Wrap in Switch", role="menu item")
        app.wait(lambda: "•" in app.title, "the edit")
        self.assertEqual(app.save().outline(), "World(Base(Hand) Crate(Solid) Switch(Lamp))")

    def test_reorder_and_reparent_by_keyboard(self):
        app = self.start_scene()
        app.select("Crate")
        app.key("alt+Up", "alt+Up")
        self.assertEqual(app.save().outline(), "World(Crate(Solid) Base(Hand) Lamp)")
        app.key("alt+Down", "alt+Down", "alt+Down")
        self.assertEqual(app.save().outline(), "World(Base(Hand) Lamp Crate(Solid))")
        app.key("ctrl+m")
        app.find("Search the choices")
        app.type("hand")
        app.key("Return")
        project = app.save()
        self.assertEqual(project.outline(), "World(Base(Hand(Crate(Solid))) Lamp)")
        self.assertEqual(project.named("Crate")["translation"], [-4, 2, 3])

    def test_paste_between_windows(self):
        app = self.start_scene()
        app.click(row(app, "Crate"))
        app.key("ctrl+c", "ctrl+n")
        app.wait(lambda: app.title.startswith("Untitled"), "the second window")
        app.key("ctrl+v")
        row(app, "Crate")
        app.path = None
        project = app.save()
        self.assertEqual(project.outline(project.named("Crate")), "Crate(Solid)")
        self.assertEqual(project.named("Crate")["translation"], [1, 2, 3])
        self.assertEqual(len(project.of_type("Box")), 1)
