"""Opening OpenSceneGraph's particles, editing them and exporting them again."""

from harness import GuiTest

FOUNTAIN = """Group {
  Geode { osgParticle::ParticleSystem { UniqueID Drops name "Drops" } }
  osgParticle::ModularEmitter { Use Drops osgParticle::RandomRateCounter { rateRange 30 50 } }
  osgParticle::ParticleSystemUpdater { Use Drops }
}"""


class OsgParticles(GuiTest):
    def test_an_edit_goes_out(self):
        source, copy = self.folder / "fountain.osg", self.folder / "copy.osg"
        source.write_text(FOUNTAIN)
        app = self.start(source)
        app.select("Drops")
        app.fill("Rate", "75", role="spin button")

        app.key("ctrl+e")
        app.choose_file(copy)
        app.find("Exported “copy.osg”")
        self.assertIn("numberOfParticlesPerSecondToCreate 75", copy.read_text())
