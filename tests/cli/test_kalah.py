"""Kalah through the built binary."""

import json
import unittest

from harness import json_lines, run


class Kalah(unittest.TestCase):
    def test_samples_are_what_their_comments_say(self):
        for name, score in [
            ("small-start", 6),
            ("finished", 2),
            ("two-plies-from-the-end", 2),
            ("four-plies-from-the-end", 2),
        ]:
            with self.subTest(name):
                result = json.loads(run("solve", f"samples/kalah/{name}.game", "--json").stdout)
                self.assertEqual(result["score"], score)

    def test_each_line_of_a_batch_gives_its_own_pits(self):
        lines = "4 4 4 0 / 4 4 4 0 south 2\n3 0 / 3 0 north\n1 0 500 / 0 1 400 NORTH\n"
        results = json_lines(run("batch", "--game", "kalah", "--json", stdin=lines).stdout)
        self.assertEqual([result["score"] for result in results], [2, 6, -100])
        self.assertEqual([result["winner"] for result in results], ["south", "north", "south"])

    def test_the_line_form(self):
        game = run("apply", "--game", "kalah", "--pits", 3, "--stones", 2, 2, 1).stdout
        line = run("convert", "-", "--to", "line", stdin=game).stdout
        self.assertEqual(line, "0 1 4 1 / 2 2 2 0 north\n")


if __name__ == "__main__":
    unittest.main()
