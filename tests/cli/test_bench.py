"""The node total of bench is a signature: it covers every game, and repeats."""

import json
import unittest

from harness import SANITIZED, json_lines, run


@unittest.skipIf(SANITIZED, "it would take minutes")
class Bench(unittest.TestCase):
    def test_both_forms_give_one_total_over_every_game(self):
        report = json.loads(run("bench", "--json").stdout)
        positions = report["positions"]
        games = {game["game"] for game in json_lines(run("games", "--json").stdout)}
        self.assertLessEqual(games - {"bowling"}, {each["game"] for each in positions})
        self.assertEqual(report["nodes"], sum(each["nodes"] for each in positions))
        self.assertGreater(report["nodes"], 0)
        self.assertEqual(run("bench").stdout.splitlines()[-1], f"nodes: {report['nodes']}")


if __name__ == "__main__":
    unittest.main()
