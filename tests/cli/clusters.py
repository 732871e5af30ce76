"""What the tests of `split`, `merge` and scripts/cluster share."""

import json
import os
import pathlib
import shlex
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, json_lines, run

POSITION = ("--game", "connect4", "--size", "5x4", "--position", "33")
BATCH = ("batch", "--game", "connect4", "--json", "--tasks", "2")
LINES = "3344\n33445\n"
# Stands in for gamesolve. The first worker is killed when it has written half a result.
DOOMED = """#!/bin/sh
case " $* " in *" --resume "*)
  if mkdir {marker} 2>/dev/null; then
    {binary} "$@"
    for output; do :; done
    truncate -s -20 "$output"
    kill -9 $PPID $$
  fi
esac
exec {binary} "$@"
"""


def verdict(text):
    result = json.loads(text)
    return [result[key] for key in ("outcome", "winner", "exact", "score", "plies")]


def scores(text):
    return [result["score"] for result in json_lines(text)]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="with space ")
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.work = self.folder / "work"

    def done(self, *arguments, code=0, **options):
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def assert_solved(self, text, position=POSITION):
        self.assertEqual(verdict(text), verdict(self.done("solve", *position, "--json").stdout))

    def stand_in(self, name, script):
        """A program that the driver finds first on its PATH."""
        program = self.folder / "bin" / name
        program.parent.mkdir(exist_ok=True)
        program.write_text(script)
        program.chmod(0o755)
        return program

    def cluster(self, *arguments, code=0, stdin="", program=DOOMED):
        marker = shlex.quote(str(self.folder / "killed"))
        script = program.format(marker=marker, binary=shlex.quote(BINARY))
        command = [ROOT / "scripts/cluster", arguments[0], "--dir", self.work, "--workers", "2"]
        command += ["--gamesolve", self.stand_in("worker", script), "--memory", "16M"]
        done = subprocess.run(
            [*command, *arguments[1:]],
            input=stdin,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
            env={**os.environ, "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"},
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done
