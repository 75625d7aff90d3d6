#!/usr/bin/python3
"""Runs GUI tests: run.py [--list] [NAME[.CLASS.METHOD]...], where test_NAME.py is a file here."""

import pathlib
import sys
import unittest


def main():
    names = sorted(path.stem[len("test_") :] for path in pathlib.Path(__file__).parent.glob("test_*.py"))
    if sys.argv[1:] == ["--list"]:
        print(*names)
        return
    chosen = ["test_" + name for name in sys.argv[1:] or names]
    unittest.main(module=None, argv=[sys.argv[0], "-v", *chosen])


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    main()
