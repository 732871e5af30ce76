"""Runs the built binary for the tests in this folder."""

import json
import os
import pathlib
import subprocess

ROOT = pathlib.Path(__file__).resolve().parents[2]
BINARY = os.environ.get("GAMESOLVE", str(ROOT / "build" / "gamesolve"))
SHARED = ROOT.parent / "shared" / "data"
SANITIZED = bool(os.environ.get("GAMESOLVE_SANITIZE"))


def run(*arguments, stdin="", **options):
    """The finished process. Its streams are text, or bytes if `stdin` is."""
    text = {"encoding": "utf-8"} if isinstance(stdin, str) else {}
    command = [BINARY, *map(str, arguments)]
    options = {"cwd": ROOT, "timeout": 600, **text, **options}
    return subprocess.run(command, input=stdin, capture_output=True, check=False, **options)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
