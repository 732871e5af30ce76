"""What the tests of the Python module share. The command is their reference."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
BINARY = os.environ.get("GAMESOLVE", str(ROOT / "build" / "gamesolve"))


def command(*arguments: object, stdin: str = "") -> str:
    words = [BINARY, *map(str, arguments)]
    done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", check=False)
    return done.stdout


def command_json(*arguments: object, stdin: str = "") -> list[dict[str, Any]]:
    return [json.loads(line) for line in command(*arguments, "--json", stdin=stdin).splitlines()]


def untimed(result: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key != "seconds"}


class Case(unittest.TestCase):
    def path(self, name: str, content: bytes | None = None) -> pathlib.Path:
        """In a folder that lasts as long as the test."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = pathlib.Path(folder.name) / name
        if content is not None:
            path.write_bytes(content)
        return path
