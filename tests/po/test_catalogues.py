"""Every catalogue translates exactly the messages that the sources hold now."""

import gettext
import pathlib
import re
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PO = ROOT / "po"
LANGUAGES = re.sub("#.*", "", (PO / "LINGUAS").read_text()).split()
KEYWORDS = ["_", "N_", "C_:1c,2", "NC_:1c,2", "g_dcgettext:2", "g_dngettext:2,3", "g_dpgettext2:2c,3"]
# What gettext's own check does not cover: mnemonics, the Format engine's slot, and options.
MARKS = re.compile(r"_|\{\}|--[a-z]+")
ADVICE = "run `ninja -C build diorama-update-po`, translate, and delete the obsolete messages"


def run(*command, text=None):
    result = subprocess.run(command, cwd=ROOT, input=text, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


class Catalogues(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = pathlib.Path(folder.name)
        template = cls.folder / "diorama.pot"
        keywords = [f"--keyword={keyword}" for keyword in KEYWORDS]
        run("xgettext", "--from-code=UTF-8", *keywords, "--files-from", PO / "POTFILES", "-o", template)
        # Merging marks what is missing or obsolete, and takes the format flags from the sources.
        cls.merged = {
            language: run("msgmerge", "--quiet", "--no-fuzzy-matching", PO / f"{language}.po", template)
            for language in LANGUAGES
        }

    def test_every_catalogue_is_built(self):
        self.assertEqual(sorted(LANGUAGES), sorted(path.stem for path in PO.glob("*.po")))

    def test_no_message_is_missing_fuzzy_or_obsolete(self):
        for language, catalogue in self.merged.items():
            for kind in ["--untranslated", "--only-fuzzy", "--only-obsolete"]:
                with self.subTest(language=language, kind=kind):
                    found = run("msgattrib", kind, "-", text=catalogue).partition("\n\n")[2]
                    self.assertFalse(found, ADVICE)

    def test_formats_and_mnemonics_survive(self):
        for language, catalogue in self.merged.items():
            compiled = self.folder / f"{language}.mo"
            run("msgfmt", "--check", "-o", compiled, "-", text=catalogue)
            with compiled.open("rb") as file:
                messages = gettext.GNUTranslations(file)._catalog
            del messages[""]
            for key, translation in messages.items():
                english = (key[0] if isinstance(key, tuple) else key).split("\x04")[-1]
                with self.subTest(language=language, message=english):
                    self.assertCountEqual(MARKS.findall(english), MARKS.findall(translation))

    def test_references_have_no_line_numbers(self):
        for language in LANGUAGES:
            references = re.findall(r"^#: .*:\d+", (PO / f"{language}.po").read_text("utf-8"), re.MULTILINE)
            self.assertEqual(references[:1], [], language)


if __name__ == "__main__":
    unittest.main()
