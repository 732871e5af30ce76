"""The programs of apps/train, on their shortest useful runs."""

import pathlib
import re
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, SANITIZED

TRAINERS = pathlib.Path(BINARY).parent / "apps/train"
WEIGHTS = {
    "checkers": "games/checkers/data/checkers_proof_sizes.bin",
    "chess": "games/chess/data/mate_costs.bin",
    "connect4": "games/connect4/data/connect4_order.bin",
    "gomoku": "games/mnk/gomoku/data/gomoku_network.bin",
    "kalah": "games/kalah/data/kalah.weights",
    "minesweeper": "minesweeper/data/minesweeper_judgement.bin",
    "othello": "games/othello/data/othello_network.bin",
    "renju": "games/mnk/gomoku/data/renju_network.bin",
}


def train(name, *words):
    command = [TRAINERS / f"train_{name}", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)


@unittest.skipIf(SANITIZED, "the release build covers it")
class Trainers(unittest.TestCase):
    def setUp(self):
        self.output = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()), "weights")

    def test_each_reduces_its_loss_and_writes_the_stored_format(self):
        for name, path in WEIGHTS.items():
            with self.subTest(name):
                done = train(name, self.output, 1)
                self.assertEqual(done.returncode, 0, done.stderr)
                before, after = map(float, re.search(r"loss (\S+) to (\S+)", done.stdout).groups())
                self.assertLess(after, before)
                made, stored = (
                    self.output.read_bytes(),
                    (ROOT / "lib/gamesolve" / path).read_bytes(),
                )
                self.assertEqual((len(made), made[-14:]), (len(stored), stored[-14:]))

    def test_self_play_fits_an_evaluation(self):
        done = train("evaluation", "connect4", self.output, 1)
        before, after = map(float, re.search(r"loss (\S+) to (\S+)", done.stdout).groups())
        self.assertLess(after, before)

    def test_a_seed_repeats_a_run(self):
        made = []
        for seed in (5, 5, 6):
            self.assertEqual(train("chess", self.output, 1, seed).returncode, 0)
            made.append(self.output.read_bytes())
        self.assertEqual([made[0] == made[1], made[0] == made[2]], [True, False])

    def test_wrong_arguments_write_nothing(self):
        for words in ([], ["--help"], [self.output, 0], [self.output, 1, "seed"]):
            done = train("chess", *words)
            self.assertEqual((done.returncode, done.stderr[:6]), (2, "usage:"))
        self.assertFalse(self.output.exists())


if __name__ == "__main__":
    unittest.main()
