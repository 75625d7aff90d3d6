#!/usr/bin/env python3
"""Writes the files that follow from the programs and the examples: generate.py [--check] BUILD."""

import argparse
import json
import os
import pathlib
import subprocess
import sys

sys.dont_write_bytecode = True
from generators import examples, man, operations, reference, schema  # noqa: E402

ROOT = pathlib.Path(__file__).resolve().parents[1]


def generate(build):
    """Returns the text of each file, by its path from the root."""

    def runner(program):
        environment = dict(os.environ, LC_ALL="C.UTF-8", LANGUAGE="C")
        return lambda *words: subprocess.check_output([build / program, *words], env=environment, encoding="utf-8")

    def read(name):
        return (ROOT / name).read_text(encoding="utf-8")

    editor, tool = runner("src/app/diorama"), runner("src/tool/diorama-tool")
    types = {item["name"]: item for item in json.loads(tool("types", "--json"))}
    return {
        "docs/types.md": reference.write(types),
        "docs/operations.md": operations.write(json.loads(tool("operations", "--json"))),
        "data/project.schema.json": schema.write(types),
        "data/example-texts.h": examples.write(ROOT / "data/examples"),
        "data/man/diorama.1": man.fill(read("data/man/diorama.1"), man.options(editor("--help"))),
        "data/man/diorama-tool.1": man.fill(read("data/man/diorama-tool.1"), man.commands(tool)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    parser.add_argument("build", type=pathlib.Path)
    arguments = parser.parse_args()

    stale = []
    for name, text in generate(arguments.build.resolve()).items():
        path = ROOT / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            stale.append(name)
            if not arguments.check:
                path.write_text(text, encoding="utf-8")
                print("Wrote", name)
    if stale and arguments.check:
        sys.exit(f"Out of date: {', '.join(stale)}. Run ./dev generate.")


if __name__ == "__main__":
    main()
