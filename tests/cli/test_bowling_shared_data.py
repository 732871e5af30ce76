"""Bowling on published games."""

import json
import unittest

from harness import SHARED, json_lines
from test_bowling import league, score


@unittest.skipUnless((SHARED / "bowling").is_dir(), "../shared/data is missing")
class SharedData(unittest.TestCase):
    def test_real_games(self):
        known = json_lines((SHARED / "bowling" / "real_marks.jsonl").read_text())
        code, games, _ = league("\n".join(game["marks"] for game in known))
        self.assertEqual(code, 0)
        self.assertEqual(
            [(game["complete"], game["total"]) for game in games],
            [(True, game["computed_total"]) for game in known],
        )

    def test_exercism(self):
        for case in json.loads((SHARED / "bowling" / "exercism.json").read_text())["cases"]:
            with self.subTest(case["description"]):
                given = case["input"]
                rolls = given["previousRolls"] + ([given["roll"]] if "roll" in given else [])
                game = score("--rolls", " ".join(map(str, rolls)))
                self.assertEqual(game["valid"], case["property"] == "score")
                total = game["total"] if game.get("complete") else None
                expected = case["expected"]
                self.assertEqual(total, expected if isinstance(expected, int) else None)


if __name__ == "__main__":
    unittest.main()
