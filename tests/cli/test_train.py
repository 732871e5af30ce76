"""`train`, and the commands that find its guide."""

import json
import os
import pathlib
import tempfile
import unittest

from harness import run

DOTS = ("--game", "dots", "--size", "3x3", "--threads", 1)


class Train(unittest.TestCase):
    def setUp(self):
        cache = self.enterContext(tempfile.TemporaryDirectory())
        self.environment = {**os.environ, "XDG_CACHE_HOME": cache}

    def result(self, *arguments):
        done = run(*arguments, "--json", env=self.environment)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def test_solve_uses_the_kept_guide_unless_it_is_ignored_or_damaged(self):
        def solve(*options):
            result = self.result("solve", *DOTS, *options)
            self.assertEqual(result["score"], -3)
            return result["nodes"]

        untrained = solve()
        file = pathlib.Path(self.result("train", *DOTS, "--time", "200ms")["file"])
        self.assertNotEqual(solve(), untrained)
        self.assertEqual(solve("--no-book"), untrained)
        file.write_bytes(file.read_bytes()[:-1])
        self.assertEqual(solve(), untrained)

    def test_it_goes_on_from_the_kept_guide(self):
        options = ((), (), ("--no-book",))
        reports = [self.result("train", *DOTS, "--time", "50ms", *each) for each in options]
        self.assertEqual([report["resumed"] for report in reports], [False, True, False])
        self.assertGreater(reports[1]["evaluation_positions"], reports[0]["evaluation_positions"])
        self.assertIn("0 tables", run("tables", env=self.environment).stdout)

    def test_a_game_with_all_hints_has_nothing_to_learn(self):
        done = run("train", "--game", "connect4", env=self.environment)
        self.assertEqual(done.returncode, 2)
        self.assertIn("nothing to learn", done.stderr)


if __name__ == "__main__":
    unittest.main()
