"""Minefield through the commands, in plain lines and in a real terminal."""

import re
import unittest

from harness import ROOT, json_lines, run
from window import WindowTest

SAMPLES = ROOT / "samples" / "minefield"
DETOUR = SAMPLES / "detour.game"


def solve(*arguments, **options):
    (result,) = json_lines(run("solve", "--json", *arguments, **options).stdout)
    return result


class Commands(unittest.TestCase):
    def test_every_sample_is_solved(self):
        expected = {
            "chessboard": ("win", 7),
            "detour": ("win", 6),
            "finished": ("loss", 0),
            "goal": ("win", 6),
            "walled-in": ("loss", None),
        }
        results = {path.stem: solve(path) for path in SAMPLES.iterdir()}
        self.assertEqual({k: (r["outcome"], r["plies"]) for k, r in results.items()}, expected)
        self.assertEqual(results["walled-in"]["lives_needed"], 3)
        self.assertIsNone(results["finished"]["best_move"])

    def test_a_flag_wins_over_the_file(self):
        self.assertEqual(solve(DETOUR, "--lives", 2)["best_line"], ["up"] * 3)

    def test_the_best_line_wins(self):
        dealt = run("new", "minefield", "--seed", 5, "--mines", 40, "--goal", "h8").stdout
        after = run("apply", "-", *solve("-", stdin=dealt)["best_line"], stdin=dealt).stdout
        (status,) = json_lines(run("check", "--json", "-", stdin=after).stdout)
        self.assertEqual((status["status"], status["at"]), ("won", "H8"))

    def test_the_history(self):
        (status,) = json_lines(run("check", "--json", SAMPLES / "chessboard.game").stdout)
        self.assertEqual(status["history"], ["out of bounds", "moved", "moved", "exploded"])
        self.assertEqual((status["at"], status["lives"], status["moves_taken"]), ("B3", 2, 3))

    def test_conversions_lose_nothing(self):
        for path in SAMPLES.iterdir():
            with self.subTest(path.name):
                text = run("convert", path, "--to", "text").stdout
                as_json = run("convert", path, "--to", "json").stdout
                self.assertEqual(run("convert", "-", "--to", "text", stdin=as_json).stdout, text)
                line = run("convert", path, "--to", "line").stdout.strip()
                inline = solve("--game", "minefield", "--position", line)
                self.assertEqual(inline["best_line"], solve(path)["best_line"])
                self.assertEqual(inline["outcome"], solve(path)["outcome"])

    def test_batch(self):
        lines = [
            "../*./.. lives=1 label",
            "../*./..",
            ".*. goal=c1",
            "../*./.. B1",
            "../*./.. live=1",
        ]
        result = run("batch", "--game", "minefield", "--json", stdin="\n".join(lines))
        answers = json_lines(result.stdout)
        self.assertEqual([answer.get("plies") for answer in answers], [3, 2, 2, None, None])
        self.assertIn("at=B1", answers[3]["error"]["message"])
        self.assertEqual(answers[4]["error"]["column"], 10)

    def test_errors_have_their_place(self):
        for key, message in {
            "at: C1": "2:5: error: at must be a square from A1 to B2",
            "goal: 7": "2:7: error: goal must be a square",
            "lives: -1": "2:8: error: lives must be",
            "mines: 2": "2:8: error: mines is 2, but the board has 1 mine",
            "moves: north": "2:8: error: 'north' is not a move",
            "moves: up up": "2:11: error: the game is over",
        }.items():
            result = run("check", "-", stdin=f"game: minefield\n{key}\n\n. *\n. .\n")
            self.assertEqual(result.returncode, 1)
            self.assertIn(message, result.stderr)

    def test_too_many_mines(self):
        deal = ("new", "minefield", "--size", "3x3", "--lives", 1, "--mines")
        self.assertEqual(run(*deal, 6).returncode, 0)
        self.assertIn("at most 6 mines", run(*deal, 7).stderr)


class Lines(unittest.TestCase):
    def test_each_move_shows_the_square_the_lives_and_the_moves(self):
        text = run("play", DETOUR, "--lives", 2, stdin="left\nD\njump\nUP ww\nup\n").stdout
        self.assertEqual(
            re.findall(r"Position: (\w+)  Lives: (\d)  Moves: (\d)", text),
            [
                tuple(standing.split())
                for standing in (
                    "A1 2 0",
                    "A1 2 0",
                    "B1 2 1",
                    "B1 2 1",
                    "B2 2 2",
                    "B3 1 3",
                    "B4 1 4",
                )
            ],
        )
        for part in ("Out of bounds", "'jump' is not a move", "exploded at B3", "*  x  *"):
            self.assertIn(part, text)
        self.assertIn("You won! Score: 4, best possible: 3", text)

    def test_mines_stay_hidden_until_the_end(self):
        self.assertNotIn("*", run("play", DETOUR, stdin="w\nboard\n").stdout)

    def test_a_seed_chooses_the_board(self):
        def game(*seed):
            return run("play", "minefield", *seed, stdin="w" * 7).stdout

        self.assertEqual(game("--seed", 4), game("--seed", 4))
        self.assertNotEqual(game(), game())


class FullScreen(WindowTest):
    def test_a_crossing(self):
        window = self.open(DETOUR)
        self.assertNotIn("*", window.text())
        window.press("q")
        window.wait_for("not a move")
        window.press("a")
        self.assertIn("Moves: 0", window.wait_for("Out of bounds"))
        window.press("d", "Right", "Up")
        window.wait_for("Position: C2  Lives: 1  Moves: 3")
        window.press("s", b"\x1bOA", "d", "w", "w")
        text = self.assert_ends(window, 0)
        self.assertIn("You won! Score: 8, best possible: 6", text)
        self.assertIn("*  *  *", text)

    def test_save_resume_and_lose(self):
        window = self.open(DETOUR)
        window.press("w", "C-s", "Escape")
        self.assertNotIn("*", self.assert_ends(window, 0))
        again = self.open(window.folder / "minefield.game", ready="Position: A2")
        again.press("w")
        self.assertIn("You lost", self.assert_ends(again, 0))


if __name__ == "__main__":
    unittest.main()
