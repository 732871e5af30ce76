"""Othello through the command line."""

import unittest

from harness import ROOT, json_lines, run

SAMPLES = ROOT / "samples" / "othello"


def solve(*arguments, **options):
    done = run("solve", "--json", "--threads", "1", *arguments, **options)
    return done.returncode, json_lines(done.stdout)[0]


class Othello(unittest.TestCase):
    def test_samples_show_what_they_say(self):
        expected = {
            "finished.game": ("X", None),
            "win-in-1-ply.game": ("X", "b8"),
            "win-in-2-plies.game": ("X", "a1"),
            "win-in-4-plies.game": ("X", "c7"),
            "must-pass.game": ("O", "pass"),
        }
        for (name, (winner, move)), margin in zip(expected.items(), [52, 4, 6, 2, 8], strict=True):
            code, result = solve(SAMPLES / name)
            self.assertEqual((code, result["winner"], result["best_move"]), (0, winner, move), name)
            self.assertEqual(abs(result["score"]), margin, name)
        self.assertEqual(solve(SAMPLES / "start-4x4.game")[1]["score"], -10)

    def test_a_batch_of_obf_matches_its_labels(self):
        path = SAMPLES / "problems.txt"
        lines = [line for line in path.read_text().splitlines() if not line.startswith("%")]
        results = json_lines(run("batch", "--game", "othello", "--json", path).stdout)
        for line, result in zip(lines, results, strict=True):
            self.assertIn(f"; {result['best_move'].upper()}:{result['score']:+d};", line)

    def test_apply_writes_out_an_implied_pass(self):
        done = run("apply", "--game", "othello", "--position", "d3c3b3b2f5a3a1c1", "e3")
        self.assertIn("moves: d3 c3 b3 b2 f5 a3 a1 c1 pass e3\n", done.stdout)

    def test_a_limit_leaves_the_start_unknown(self):
        code, result = solve("--game", "othello", "--time", "50ms")
        self.assertEqual((code, result["outcome"], result["score"]), (3, "unknown", None))

    def test_an_error_points_at_the_move(self):
        done = run("batch", "--game", "othello", stdin="% a comment\nf5d6f5\n")
        self.assertEqual(done.returncode, 1)
        self.assertIn(":2:5: error: f5 is taken", done.stderr)


if __name__ == "__main__":
    unittest.main()
