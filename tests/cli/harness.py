"""Runs the built binary for the tests in this folder."""

import functools
import json
import os
import pathlib
import re
import resource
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


def limit(kind, size):
    """For `preexec_fn`: caps one of the process's resources."""
    return lambda: resource.setrlimit(kind, (size, size))


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@functools.cache
def help_of(*path):
    return run(*path, "--help").stdout


def command_paths(*parent):
    """Every command below `parent` that help lists, such as ("book", "build")."""
    listing = help_of(*parent).partition("Commands:\n")[2].split("\n\n")[0]
    paths = [(*parent, name) for name in re.findall(r"^  (\w+)", listing, re.MULTILINE)]
    return [each for path in paths for each in (path, *command_paths(*path))]


def flags_of(*path):
    """The long flags that a command's help lists."""
    text = help_of(*path).split("Examples:")[0]
    games = text.partition("Game options:")[2].split("\n\n")[0]
    own = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
    return {*own, *re.findall(r"--[\w-]+", games)}
