"""Drives the built binary in a real terminal: a tmux server of the test's own."""

import os
import pathlib
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest

from harness import BINARY

PATIENCE = 90  # seconds; only a failing test waits this long

# The inner shell notes its process id and then becomes the game.
SCRIPT = """set -m
trap : INT
stty -g > modes-before
sh -c 'echo $$ > pid; exec "$@"' sh {command}
code=$?
while [ $code = 148 ]; do
  stty -g > modes-stopped
  echo suspended
  read -r _
  fg
  code=$?
done
stty -g > modes-after
echo "exit code $code"
exec sleep 600
"""


class Window:
    def __init__(self, arguments, size, environment):
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="play"))
        command = ["env", *environment, BINARY, "play", *map(str, arguments)]
        (self.folder / "script").write_text(SCRIPT.format(command=shlex.join(command)))
        (self.folder / "config").write_text("set -s extended-keys on\nset -g status off\n")
        columns, rows = size
        self.tmux("new-session", "-d", "-x", columns, "-y", rows, "bash", "script")

    def tmux(self, *arguments):
        own = ["-S", self.folder / "socket", "-f", self.folder / "config"]
        hidden = ("TMUX", "NO_COLOR", "LINES", "COLUMNS")
        return subprocess.run(
            ["tmux", *map(str, [*own, *arguments])],
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if name not in hidden},
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    def close(self):
        self.tmux("kill-server")
        shutil.rmtree(self.folder, ignore_errors=True)

    def press(self, *keys):
        """Keys by their names in tmux; bytes are sent as they are."""
        commands = []
        for key in keys:
            words = ["-H", *key.hex(" ").split()] if isinstance(key, bytes) else [key]
            commands += ["send-keys", *words, ";"]
        self.tmux(*commands[:-1])

    def click(self, column, row, button=0):
        """At a place in the window, counted from 0."""
        place = f"\x1b[<{button};{column + 1};{row + 1}"
        self.press(f"{place}M{place}m".encode())

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def text(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def wait_until(self, holds, what):
        deadline = time.monotonic() + PATIENCE
        while not holds(text := self.text()):
            if "exit code" in text:
                deadline = min(deadline, time.monotonic() + PATIENCE / 10)
            if time.monotonic() > deadline:
                raise AssertionError(f"never saw {what} in:\n{text}")
            time.sleep(0.01)
        return text

    def wait_for(self, pattern):
        """The screen, once a regular expression matches in it."""
        return self.wait_until(re.compile(pattern, re.MULTILINE).search, pattern)

    def read(self, name):
        return (self.folder / name).read_text()

    def state(self):
        """Whether the alternate screen, the mouse and the cursor are on."""
        return self.tmux(
            "display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"
        ).strip()


@unittest.skipUnless(shutil.which("tmux"), "tmux is not installed")
class WindowTest(unittest.TestCase):
    def open(self, *arguments, size=(80, 24), environment=(), ready="Esc: quit"):
        window = Window(arguments, size, environment)
        self.addCleanup(window.close)
        window.wait_for(ready)
        return window

    def assert_ends(self, window, code):
        """Waits for the exit, checks that the terminal is as it was, and gives the screen."""
        text = window.wait_for(r"exit code \d+")
        self.assertIn(f"exit code {code}\n", text)
        self.assertEqual(window.state(), "0 0 1")
        self.assertEqual(window.read("modes-after"), window.read("modes-before"))
        return text
