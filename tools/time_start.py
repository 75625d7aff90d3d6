#!/usr/bin/python3
"""Times a warm start, until the scene is on the screen: time_start.py [PROJECT] [RUNS]."""

import ctypes
import pathlib
import statistics
import subprocess
import sys
import time

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "tests/gui"))
from harness import BUILD, ROOT, Desktop  # noqa: E402

IN_THE_VIEWPORT = (300, 140)
Z_PIXMAP = 2


def pixel_reader(name):
    """Through Xlib, since starting a program for each look would slow what is timed."""
    x11, pointer, number = ctypes.CDLL("libX11.so.6"), ctypes.c_void_p, ctypes.c_ulong
    x11.XOpenDisplay.restype = x11.XGetImage.restype = pointer
    x11.XDefaultRootWindow.restype = x11.XGetPixel.restype = number
    display = pointer(x11.XOpenDisplay(name.encode()))
    root = number(x11.XDefaultRootWindow(display))

    def read():
        image = pointer(x11.XGetImage(display, root, *IN_THE_VIEWPORT, 1, 1, number(0xFFFFFF), Z_PIXMAP))
        value = x11.XGetPixel(image, 0, 0)
        x11.XDestroyImage(image)
        return value

    return read


def time_once(desktop, read, project):
    while read() != 0:
        time.sleep(0.01)
    start = time.monotonic()
    process = subprocess.Popen([BUILD / "src/app/diorama", project], env=desktop.env)
    # The bare screen is black and the window nearly white; the viewport is neither.
    while not 0 < read() & 0xFF < 0xC0:
        assert process.poll() is None, "Diorama exited"
        time.sleep(0.004)
    elapsed = time.monotonic() - start
    threads = pathlib.Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    busy = sum(int(path.read_text().split()[0]) for path in threads) / 1e9
    process.terminate()
    process.wait()
    return elapsed, busy


def main(project=ROOT / "data/examples/orrery.diorama", runs=9):
    with Desktop() as desktop:
        read = pixel_reader(desktop.env["DISPLAY"])
        warm = [time_once(desktop, read, project) for _ in range(int(runs) + 1)][1:]
    elapsed, busy = (statistics.median(column) for column in zip(*warm))
    print(f"Median of {runs} starts: {elapsed * 1000:.0f} ms to the first frame, {busy * 1000:.0f} ms of CPU time")


if __name__ == "__main__":
    main(*sys.argv[1:])
