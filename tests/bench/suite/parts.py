"""Each function in PARTS times one part and prints its table."""

import json
import os
import random
import shutil
import statistics
import sys

from .bench import HERE, Failure, ratio, run

TARGETS = {
    "city": {"open": 4, "project": 2, "memory": 1.3, "cpu": 20, "frame": 2},
    "street": {"open": 4, "project": 2, "memory": 1.5, "cpu": 5, "frame": 1.2},
    "parts": {"open": 4, "project": 2, "memory": 2, "cpu": 20, "frame": 2},
    "traffic": {"open": 4, "project": 1.5, "memory": 1, "cpu": 8, "frame": 2, "update": 100},
    "terrain": {"open": 5, "project": 8, "memory": 1, "frame": 1},
}
LABELS = {
    "open": "open the .osg, ms",
    "project": "open the project, ms",
    "memory": "memory, MB",
    "cpu": "frame without drawing, ms",
    "frame": "frame, ms",
    "update": "evaluation (Coin3D), ms",
}
# For time, and for memory.
BINARY_TARGETS = {
    ("city", ".osgb"): (5, 1.3),
    ("parts", ".osgb"): (5, 2),
    ("terrain", ".osgb"): (3, 1),
    ("parts", ".ive"): (2, 2),
}
WIDE = {
    "proxies": 1_000,
    "texts": 1_000,
    "characters": 500,
    "transparent": 10_000,
    "children": 100_000,
    "engines": 2_000,
    "keys": 100_000,
}
# The smaller of two sizes is this many times smaller.
FACTOR = 4
# Seconds after which a converter is stopped.
PEER_LIMIT = 15


def read_figures(bench, program, scene, project):
    view = scene.with_suffix(".view").read_text().split()
    undrawn = bench.frames(program, scene, *view)
    return {
        "open": undrawn["load_ms"],
        "project": (bench.frames(program, project, *view) if project else undrawn)["load_ms"],
        "memory": run(program, "info", scene, "--json").peak_mb,
        "cpu": undrawn["frame_ms"],
        "frame": bench.frames(program, scene, *view, drawn=True)["frame_ms"],
        "update": undrawn.get("update_ms"),
    }


def compare(bench):
    """opening, memory and frames, in turn with OpenSceneGraph and Coin3D"""
    osg, coin = bench.peer("osg"), bench.peer("coin")
    bench.heading("Against OpenSceneGraph", "Diorama", "peer", "ratio", "target")
    for name in filter(bench.wants, TARGETS):
        scene = bench.scene(name, bench.scale)
        ours, theirs = [], []
        for _ in range(bench.rounds):
            ours.append(read_figures(bench, bench.tool, scene, bench.converted(scene, ".diorama")))
            theirs.append(read_figures(bench, osg, scene, None) if osg else {})
            if coin and "update" in TARGETS[name]:
                theirs[-1]["update"] = run(coin, int(30_000 * bench.scale)).json()["update_ms"]
        for figure, target in TARGETS[name].items():
            pair = [side[0].get(figure) and statistics.median(r[figure] for r in side) for side in (ours, theirs)]
            bench.ratio_row(f"{name}: {LABELS[figure]}", pair[0] or 0, pair[1], target if bench.scale == 1 else None)


def read_steps(output):
    """Lines of a step and its figures, between tabs."""
    rows = [line.split("\t") for line in output.splitlines() if "\t" in line]
    return {row[0].strip(): [float(cell) for cell in row[1:]] for row in rows}


def edits(bench):
    """the document's share of each edit, on the city and on one ten times as large"""
    program = bench.make("tests/bench/bench-edits")
    sizes = [bench.scale, bench.scale * 10]
    runs = [run(program, bench.scene("city", size)) for size in sizes]
    small, large = (read_steps(done.output) for done in runs)
    bench.heading("Edits, ms", *(f"{size * 100_000:,.0f}" for size in sizes), "growth")
    for step in small:
        bench.growth_row(step, small[step][0], large[step][0], 10)
    bench.growth_row("Peak memory of all that, MB", runs[0].peak_mb, runs[1].peak_mb, 10)


def time_window(bench, title, *arguments):
    program = bench.make("tests/bench/window/bench-window")
    sys.path.insert(0, str(HERE.parent / "gui"))
    try:
        from harness.desktop import Desktop

        desktop = Desktop()
    except (ImportError, ValueError, FileNotFoundError) as error:
        raise Failure(f"it needs what the GUI tests do, which ./dev test installs: {error}") from None
    with desktop:
        output = run(program, *arguments, env=dict(desktop.env, GTK_A11Y="none")).output
    bench.heading(title, "median", "worst")
    for step, figures in read_steps(output).items():
        bench.row(step, *figures)


def window(bench):
    """the real window on the city, from a command to updated panels"""
    time_window(bench, "The window on the city, ms", bench.converted(bench.scene("city", bench.scale), ".diorama"))


def panels(bench):
    """the real window on scenes that are large in one way each, always at full size"""
    time_window(bench, "The window on wide scenes, ms", "--wide")


def time_peer(bench, name, *arguments):
    if not shutil.which(name):
        return None
    try:
        return bench.time(name, *arguments, limit=PEER_LIMIT)
    except Failure:
        return None


def formats(bench):
    """whole conversions, beside assimp and osgconv, and how they grow"""
    routes = [
        (".osg", ".osgt", "osgconv"),
        (".osgt", ".osg", "osgconv"),
        (".osg", ".obj", "osgconv"),
        (".glb", ".glb", "assimp"),
        (".glb", ".obj", "assimp"),
        (".glb", ".stl", "assimp"),
        (".obj", ".glb", "assimp"),
    ]
    # assimp otherwise picks glTF 1 and the text form of STL.
    options = {".glb": ["-fglb2"], ".stl": ["-fstlb"], ".obj": ["-fobj"]}
    sizes = [bench.scale / FACTOR**2, bench.scale / FACTOR]
    for name in filter(bench.wants, ["city", "parts", "terrain"]):
        bench.heading(f"Converting {sizes[1]:g} of {name}, ms", "Diorama", "peer", "ratio", "growth")
        for first, second, peer in routes:
            small, large = (bench.converted(bench.scene(name, size), first) for size in sizes)
            target = bench.folder / f"converted{second}"
            times = [bench.time(bench.tool, "convert", source, target) for source in (small, large)]
            words = ["export", large, target, *options[second]] if peer == "assimp" else [large, target]
            theirs = time_peer(bench, peer, *words)
            cells = (times[1], theirs, ratio(theirs, times[1]))
            bench.growth_row(f"{name}: {first} to {second} ({peer})", *times, FACTOR, cells)


def imports(bench):
    """opening glTF and OBJ, beside assimp with no processing"""
    for suffix, size in ((".glb", bench.scale), (".obj", bench.scale / FACTOR)):
        bench.heading(f"Opening {size:g} of each as {suffix}, ms", "Diorama", "assimp", "ratio", "growth")
        for name in filter(bench.wants, ["city", "parts", "terrain"]):
            small, large = (bench.converted(bench.scene(name, s), suffix) for s in (size / FACTOR, size))
            times = [bench.time(bench.tool, "validate", source) for source in (small, large)]
            theirs = time_peer(bench, "assimp", "info", large, "-r", "-s")
            bench.growth_row(f"{name}{suffix}", *times, FACTOR, (times[1], theirs, ratio(theirs, times[1])))


def binary(bench):
    """opening OpenSceneGraph's binary files, as it writes them, in turn with it"""
    osg = bench.peer("osg")
    bench.heading("Opening binary files", "Diorama", "peer", "ratio", "target")
    for (name, suffix), targets in BINARY_TARGETS.items():
        if not osg or not bench.wants(name):
            continue
        source = bench.scene(name, bench.scale)
        path = source.with_name(f"theirs{suffix}")
        run("osgconv", source, path, env=dict(os.environ, OSG_OPTIMIZER="OFF"))
        rounds = [[run(program, "info", path, "--json") for program in (bench.tool, osg)] for _ in range(bench.rounds)]
        for (figure, label), target in zip((("ms", "ms"), ("peak_mb", "MB")), targets):
            pair = [statistics.median(getattr(done, figure) for done in side) for side in zip(*rounds)]
            bench.ratio_row(f"{name}{suffix}, {label}", *pair, target if bench.scale == 1 else None)


def time_wide(bench, scene):
    project = bench.converted(scene, ".diorama")
    frames = [bench.frames(bench.tool, project) for _ in range(bench.rounds)]
    names = {"open": "load_ms", "first frame": "first_frame_ms", "frame without drawing": "frame_ms"}
    return {
        **{label: statistics.median(f[key] for f in frames) for label, key in names.items()},
        "open and save": bench.time(bench.tool, "convert", project, bench.folder / "saved.diorama"),
        "open and export .glb": bench.time(bench.tool, "convert", project, bench.folder / "saved.glb"),
    }


def wide(bench):
    """opening, drawing, saving and exporting scenes that are large in one way each"""
    bench.heading("Wide scenes, ms", "a quarter", "all", "growth")
    for name in filter(bench.wants, WIDE):
        count = int(WIDE[name] * bench.scale)
        suffix = ".gltf" if name == "characters" else ".diorama"
        small, large = (time_wide(bench, bench.scene(name, size, suffix)) for size in (count // FACTOR, count))
        for step in small:
            bench.growth_row(f"{count:,} {name}: {step}", small[step], large[step], FACTOR)


def write_version(project, target, seed, half):
    """Moves a hundredth of the nodes, from one half so that two versions merge, and drops one child."""
    document, rng = json.loads(project.read_text()), random.Random(seed)
    nodes = [o for o in document["objects"].values() if o["type"] == "Transform"][half::2]
    for node in rng.sample(nodes, len(nodes) // 50):
        node["translation"] = [rng.randrange(100), 0, 1]
    document["objects"][document["root"]]["children"].pop(half * 2)
    target.write_text(json.dumps(document, indent=1))
    return target


def time_commands(bench, base):
    ours, theirs = (write_version(base, bench.folder / f"version-{i}.diorama", bench.seed + i, i) for i in (0, 1))
    copy = bench.folder / "changed.diorama"

    def renew():
        shutil.copyfile(ours, copy)

    return {
        "info": bench.time(bench.tool, "info", base),
        "validate": bench.time(bench.tool, "validate", base),
        "set": bench.time(bench.tool, "set", copy, "n7.scale", "[2, 2, 2]", before=renew),
        "explain one node": bench.time(bench.tool, "explain", base, "n7"),
        "explain every Shape": bench.time(bench.tool, "explain", base, "Shape"),
        "diff": bench.time(bench.tool, "diff", base, ours),
        "merge": bench.time(bench.tool, "merge", base, copy, theirs, before=renew),
    }


def commands(bench):
    """diff, merge, explain and the tool's other commands, on large projects"""
    bench.heading("The tool, ms", "a quarter", "all", "growth")
    for name in filter(bench.wants, ["city", "children"]):
        size, suffix = (bench.scale, ".osg") if name == "city" else (WIDE[name] * bench.scale, ".diorama")
        scenes = [bench.converted(bench.scene(name, s, suffix), ".diorama") for s in (size / FACTOR, size)]
        small, large = (time_commands(bench, scene) for scene in scenes)
        for step in small:
            bench.growth_row(f"{name}: {step}", small[step], large[step], FACTOR)


def blender(bench):
    """Blender's figures for the edits of the window part; it takes minutes"""
    if not shutil.which("blender"):
        raise Failure("blender is not installed")
    count = int(100_000 * bench.scale)
    script = ["--python", HERE / "peers/blender.py", "--", count, bench.folder / "city.blend"]
    output = run("blender", "--background", "--factory-startup", *script, limit=1800).output
    bench.heading(f"Blender with {count:,} objects")
    for name, figure in json.loads(next(line for line in output.splitlines() if line.startswith("{"))).items():
        bench.row(name.replace("_", " "), figure)


# A process inherits its parent's peak memory, so the part that holds whole projects here comes last.
PARTS = {part.__name__: part for part in (compare, edits, window, panels, formats, imports, binary, wide, commands, blender)}
SCENES = [*TARGETS, *WIDE]
