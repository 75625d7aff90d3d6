"""What every part uses: scenes, timed runs, the peers and the tables."""

import dataclasses
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import threading
import time

HERE = pathlib.Path(__file__).resolve().parent.parent
PEER_LIBRARIES = {
    "osg": ["-losg", "-losgDB", "-losgViewer", "-lOpenThreads", "-lEGL", "-lGL"],
    "coin": ["-lCoin"],
}
# A cost that grows this much faster than the scene, and is long enough to measure, is marked.
STEEP, MEASURABLE_MS = 1.6, 20


class Failure(Exception):
    pass


@dataclasses.dataclass
class Run:
    ms: float
    cpu_ms: float
    peak_mb: float
    output: str

    def json(self):
        return json.loads(self.output)


def run(*command, env=None, limit=300, statuses=(0,)):
    """Runs a program to its end. Past limit seconds it is stopped, and its time is infinite."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+", errors="replace") as output, tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=errors, env=env, cwd=HERE)
        timer = threading.Timer(limit, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        ms = (time.perf_counter() - start) * 1000
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if ms >= limit * 1000:
            return Run(float("inf"), float("inf"), 0, "")
        if process.returncode not in statuses:
            raise Failure(f"{' '.join(words)} exited with {process.returncode}: {errors.read()[-400:]}")
        return Run(ms, (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024, output.read())


def ratio(theirs, ours):
    """The peer's figure over Diorama's, so higher is better. None if the peer gave none."""
    return theirs / max(ours, 1e-3) if theirs and theirs != float("inf") else None


def spell(number):
    if number is None or isinstance(number, str):
        return number or "-"
    if number == float("inf"):
        return "stopped"
    return f"{number:,.0f}" if number >= 100 or isinstance(number, int) else f"{number:.{1 if number >= 1 else 2}f}"


class Bench:
    def __init__(self, build, folder, scale, seed, rounds, only, cpu):
        self.build, self.folder, self.scale, self.seed, self.rounds = build, folder, scale, seed, rounds
        self.only, self.cpu = only, cpu
        self.tool = build / "src/tool/diorama-tool"
        self.marked = []

    def wants(self, name):
        return not self.only or name in self.only

    def make(self, target):
        run("ninja", "-C", self.build, target, limit=3600)
        return self.build / target

    def peer(self, name):
        """Builds it if need be. None where its libraries are missing."""
        source, program = HERE / f"peers/{name}.cpp", self.build / f"tests/bench/{name}-peer"
        try:
            if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
                run("c++", "-O2", "-std=c++17", source, "-o", program, *PEER_LIBRARIES[name])
        except (Failure, FileNotFoundError):
            print(f"The {name} peer does not build here, so its figures are left out.")
            return None
        return program

    def scene(self, name, size, suffix=".osg"):
        """Generates it once. The size is a factor for a .osg scene, and otherwise a count."""
        path = self.folder / f"{name}-{size:g}" / f"{name}{suffix}"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            run(sys.executable, "-m", "suite.scenes", path, name, size, self.seed)
        return path

    def converted(self, path, suffix):
        target = path.with_suffix(suffix)
        if not target.exists():
            run(self.tool, "convert", path, target)
        return target

    def time(self, *command, before=lambda: None, **options):
        """The median of the rounds, in milliseconds. What takes seconds is run only once."""
        times = []
        while len(times) < self.rounds and sum(times) < 2000:
            before()
            done = run(*command, **options)
            times.append(done.cpu_ms if self.cpu else done.ms)
        return statistics.median(times)

    def frames(self, program, scene, *view, drawn=False):
        """Without drawing, Mesa takes every call and does no work, which stands in for a GPU."""
        env = dict(os.environ, GALLIUM_NOOP=str(int(not drawn)))
        return run(program, "bench", scene, *view, "--samples", 1, "--frames", 9, env=env).json()

    def heading(self, title, *columns):
        print(f"\n{title:<48}" + "".join(f"{column:>12}" for column in columns))

    def row(self, label, *cells, mark=None):
        print(f"  {label:<46}" + "".join(f"{spell(cell):>12}" for cell in cells) + (f"  {mark}" if mark else ""), flush=True)
        if mark:
            self.marked.append(f"{label}: {mark}")

    def growth_row(self, label, small, large, factor, cells=None):
        """Growth is 1 where the cost is in proportion to the size, and less where it is below that."""
        growth = large / max(small, 1e-3) / factor
        steep = growth > STEEP and large > MEASURABLE_MS
        self.row(label, *(cells or (small, large)), growth, mark="worse than linear" if steep else None)

    def ratio_row(self, label, ours, theirs, target):
        lead = ratio(theirs, ours)
        self.row(label, ours, theirs, lead, target, mark="under target" if lead and target and lead < target else None)
