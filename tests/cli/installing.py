"""Installs the build under test."""

import pathlib
import subprocess

from harness import BINARY

BUILD = pathlib.Path(BINARY).parent


def call(*words, **options):
    """The output of a command that must succeed."""
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout


def install(prefix):
    call("cmake", "--install", BUILD, "--prefix", prefix)
    return prefix
