#!/usr/bin/python3
"""Runs Diorama's benchmarks on generated scenes. A peer that is not installed is left out."""

import argparse
import pathlib
import sys
import tempfile
import time

from suite.bench import HERE, Bench, Failure
from suite.parts import PARTS, SCENES

BY_NAME_ONLY = {"blender"}
NOT_QUICK = {"panels"}

listing = "\n".join(f"  {name:<10}{part.__doc__}" for name, part in PARTS.items())
parser = argparse.ArgumentParser(
    description=__doc__,
    epilog=f"parts:\n{listing}\n\nscenes:\n  {' '.join(SCENES)}",
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("names", nargs="*", metavar="PART|SCENE", help="by default every part but blender, on every scene")
parser.add_argument("--build", type=pathlib.Path, default=HERE.parent.parent / "build", help="an optimised build")
parser.add_argument("--quick", action="store_true", help="a tenth of the size, one round, and no panels part")
parser.add_argument("--scale", type=float, help="multiplies the size of every scene (1)")
parser.add_argument("--seed", type=int, default=1, help="for the scenes (1)")
parser.add_argument("--rounds", type=int, help="each figure is their median (3)")
parser.add_argument("--cpu", action="store_true", help="time whole commands by processor time, for a busy machine")
parser.add_argument("--keep", type=pathlib.Path, metavar="FOLDER", help="keep the scenes here, and use them again")
args = parser.parse_intermixed_args()
if unknown := set(args.names) - {*PARTS, *SCENES}:
    parser.error(f"there is no part or scene named {', '.join(sorted(unknown))}")

left_out = BY_NAME_ONLY | (NOT_QUICK if args.quick else set())
chosen = [name for name in PARTS if name in args.names] or [name for name in PARTS if name not in left_out]
scale, rounds = args.scale or (0.1 if args.quick else 1), args.rounds or (1 if args.quick else 3)
start, failed = time.monotonic(), False

with tempfile.TemporaryDirectory(prefix="diorama-bench-") as scratch:
    folder = args.keep.resolve() / f"seed-{args.seed}" if args.keep else pathlib.Path(scratch)
    folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(args.build.resolve(), folder, scale, args.seed, rounds, set(args.names) & set(SCENES), args.cpu)
    for name in chosen:
        try:
            bench.make("src/tool/diorama-tool")
            bench.make("src/importer/diorama-importer")
            PARTS[name](bench)
        except Failure as failure:
            print(f"\nThe {name} part failed: {failure}", file=sys.stderr)
            failed = True

print(f"\nThat took {time.monotonic() - start:.0f} s. {'Marked:' if bench.marked else 'No figure is marked.'}")
for line in bench.marked:
    print(f"  {line}")
sys.exit(failed)
