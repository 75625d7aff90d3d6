"""A private X server, window manager and session bus."""

import os
import pathlib
import shutil
import subprocess
import tempfile

from .accessible import Bus
from .waiting import wait_for

# The window manager draws no frames, and takes no keys or clicks for itself.
OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/><mouse/>
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>"""

# The bus starts nothing but the accessibility bus: no portals, whatever the machine has.
BUS = """<busconfig>
  <type>session</type><listen>unix:tmpdir=/tmp</listen><servicedir>{}</servicedir>
  <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy>
</busconfig>"""
INHERITED = {"PATH", "GSETTINGS_SCHEMA_DIR", "GDK_DISABLE"}


class Desktop:
    def __init__(self, size=(1280, 720), scale=1):
        """`size` is in the screen's pixels, of which a widget's pixel takes `scale` each way."""
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="diorama-gui-"))
        self.size = (size[0] // scale, size[1] // scale)
        self.processes = []
        self.env = {
            **{key: value for key, value in os.environ.items() if key in INHERITED or "SAN_" in key},
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "LC_ALL": "C.UTF-8",
            "GDK_BACKEND": "x11",
            "GDK_SCALE": str(scale),
            "GSK_RENDERER": "cairo",
            "GSETTINGS_BACKEND": "keyfile",
            "GIO_USE_VFS": "local",
            "ADW_DISABLE_PORTAL": "1",
            "ALSOFT_DRIVERS": "null",
        }
        try:
            self._start(size)
        except BaseException:
            self.close()
            raise

    def _start(self, size):
        screen = f"{size[0]}x{size[1]}x24"
        server = self._spawn("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        shutil.copy("/usr/share/dbus-1/services/org.a11y.Bus.service", self.folder)
        (self.folder / "bus.xml").write_text(BUS.format(self.folder))
        bus = self._spawn("dbus-daemon", "--config-file", self.folder / "bus.xml", "--nofork", "--print-address")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()

        config, ready = self.folder / "openbox.xml", self.folder / "openbox-ready"
        config.write_text(OPENBOX)
        self._spawn("openbox", "--config-file", config, "--startup", f"touch {ready}")
        self.bus = Bus(self.env["DBUS_SESSION_BUS_ADDRESS"])
        wait_for(ready.exists, "the window manager")

    def _spawn(self, *command):
        process = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.processes.append(process)
        return process

    def run(self, *command, check=True):
        """Runs a program on this desktop, and returns its output."""
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.env, check=check, capture_output=True, text=True).stdout

    def xdotool(self, *words):
        return self.run("xdotool", *words, check=False)

    def windows(self, pid):
        """The mapped X windows of a process, as {id: (x, y, width, height)}."""
        words = self.xdotool("search", "--all", "--onlyvisible", "--pid", pid, "--name", "", "getwindowgeometry", "--shell", "%@").split()
        numbers = [int(word.split("=")[1]) for word in words]
        return {numbers[i]: tuple(numbers[i + 1 : i + 5]) for i in range(0, len(numbers), 6)}

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()
            process.stdout.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.close()
