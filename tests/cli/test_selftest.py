"""The selftest command on sound games. test_embedding.py has it find a mistake."""

import json
import unittest

from harness import run


def selftest(*arguments, code=0):
    done = run("selftest", *arguments, "--json")
    if done.returncode != code:
        raise AssertionError(done.stdout + done.stderr)
    return json.loads(done.stdout)


class Selftest(unittest.TestCase):
    def test_a_small_game_is_checked_in_full(self):
        report = selftest("--game", "tictactoe")
        self.assertEqual((report["ok"], report["broken"], report["exhaustive"]), (True, None, True))
        self.assertEqual(report["positions"], 5478)

    def test_it_plays_on_from_a_position(self):
        report = selftest("samples/connect4/four-plies-from-the-end.game")
        self.assertTrue(report["exhaustive"])
        self.assertLess(report["positions"], 20)
        self.assertEqual(selftest("samples/tictactoe/finished.game")["positions"], 1)

    def test_a_seed_repeats(self):
        game = ("--game", "connect4", "--size", "5x4", "--moves", 20000)
        first, again, other = (selftest(*game, "--seed", seed) for seed in (1, 1, 2))
        self.assertEqual(first["variant"], "connect4 size=5x4")
        self.assertEqual(first, again)
        self.assertNotEqual(first["positions"], other["positions"])

    def test_a_time_limit_is_exit_3(self):
        report = selftest("--game", "othello", "--moves", 10**11, "--time", "50ms", code=3)
        self.assertEqual((report["stopped"], report["exhaustive"]), (True, False))

    def test_bad_arguments(self):
        self.assertEqual(run("selftest", "--game", "tictactoe", "--moves", 0).returncode, 2)
        self.assertEqual(run("selftest").returncode, 2)


if __name__ == "__main__":
    unittest.main()
