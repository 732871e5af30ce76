"""The installed package's types, as mypy sees them."""

import importlib.util
import re
import subprocess
import sys
import unittest

from support import Case

PROGRAM = b"""\
import gamesolve
position = gamesolve.position("connect4", "3344", size="6x5")
outcomes: list[str] = [result.outcome for result in gamesolve.solve_many([position])]
gamesolve.solve(position).bestmove
gamesolve.solve("3344")
plies: int = gamesolve.solve(position).plies
"""


@unittest.skipUnless(importlib.util.find_spec("mypy"), "mypy is not installed")
class Types(Case):
    def output_of(self, *arguments: str) -> str:
        folder = self.path("program.py", PROGRAM).parent
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout

    def test_a_users_mistakes_are_found_and_nothing_else(self) -> None:
        report = self.output_of("mypy", "--strict", "program.py")
        self.assertEqual(re.findall(r":(\d+): error", report), ["4", "5", "6"], report)

    def test_the_stub_has_the_names_of_the_compiled_module(self) -> None:
        report = self.output_of("mypy.stubtest", "gamesolve._native")
        self.assertIn("Success", report)
