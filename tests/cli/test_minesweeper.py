"""Minesweeper through the commands: answers, files and simulations."""

import math
import unittest
from xml.etree import ElementTree

from harness import ROOT, json_lines, run

SAMPLES = ROOT / "samples" / "minesweeper"
GAME = ["--game", "minesweeper"]


def solve(*arguments, **options):
    (result,) = json_lines(run("solve", "--json", *arguments, **options).stdout)
    return result


def solve_rows(rows, mines, *arguments):
    return solve(*GAME, "--position", rows, "--mines", mines, *arguments)


def covered(columns, rows):
    return "/".join(["?" * columns] * rows)


class Solving(unittest.TestCase):
    def test_every_sample_is_solved(self):
        expected = {
            "board.mbf": ("66", [], 52 / 66),
            "one-two-one.game": ("1", ["b1"], 1),
            "position.mine": ("14", ["d3", "c4"], 10 / 14),
            "safe-by-count.game": ("2", ["d1", "e1"], 1),
            "safest-is-not-best.game": ("64", [], 24 / 64),
            "won.game": ("1", [], 1),
            "wrong-flag.game": ("4", [], 0.5),
        }
        others = {"invalid-numbers.game", "saved-expert.game"}
        self.assertEqual({path.name for path in SAMPLES.iterdir()}, {*expected, *others})
        for name, answer in expected.items():
            result = solve(SAMPLES / name)
            self.assertEqual((result["layouts"], result["safe"], result["win_probability"]), answer)

    def test_small_positions(self):
        self.assertEqual(solve_rows("???/121", 2)["probabilities"], [[1, 0, 1], [None] * 3])
        self.assertEqual(solve_rows("?1???", 1)["probabilities"], [[0.5, None, 0.5, 0, 0]])
        corner = solve_rows("1?/??", 1)
        self.assertIn(corner["best_move"], ["b1", "a2", "b2"])
        self.assertAlmostEqual(corner["win_probability"], 1 / 3)

    def test_the_best_move_need_not_be_the_safest(self):
        result = solve(SAMPLES / "safest-is-not-best.game")
        self.assertEqual(result["best_move"], "a3")
        self.assertEqual(result["probabilities"][2][0], 0.5)
        self.assertEqual(result["probabilities"][3][0], 0.25)

    def test_a_covered_expert_board(self):
        for result in (solve_rows(covered(30, 16), 99), solve(*GAME, "--level", "expert")):
            self.assertEqual(result["probabilities"], [[0.20625] * 30] * 16)
            self.assertEqual(result["layouts"], str(math.comb(480, 99)))
            self.assertEqual((result["win_probability"], result["exact"]), (None, True))
            self.assertIn(result["best_move"], ["a1", "ad1", "a16", "ad16"])

    def test_a_count_too_large_for_a_double(self):
        result = solve_rows("1" + covered(60, 50)[1:], 700)
        self.assertEqual(result["layouts"], str(3 * math.comb(2996, 699)))
        self.assertAlmostEqual(result["probabilities"][49][59], 699 / 2996)

    def test_flags_are_facts_only_on_request(self):
        self.assertEqual(solve(SAMPLES / "wrong-flag.game")["probabilities"][0][0], 0.5)
        self.assertEqual(solve(SAMPLES / "wrong-flag.game", "--trust-flags")["safe"], ["c1"])
        refusal = solve_rows("!1!??", 2, "--trust-flags")["error"]
        self.assertIn("the 1 at b1 contradicts the numbers and flags", refusal["message"])
        self.assertEqual(refusal["column"], 2)

    def test_marked_mines_tell_the_solver_nothing(self):
        self.assertEqual(solve_rows("1*?/???", 1), solve_rows("1??/???", 1))

    def test_a_contradiction_names_a_cell_at_its_place(self):
        done = run("check", SAMPLES / "invalid-numbers.game")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"invalid-numbers.game:7:\d: error: the \d at [abc]2 ")
        self.assertIn("at least 2 mines, not 1", solve_rows("???/121", 1)["error"]["message"])

    def test_a_limit_is_not_passed_off_as_an_answer(self):
        board = ["--position", covered(5, 5), "--mines", 4]
        done = run("solve", *GAME, *board, "--json", "--memory", "1M")
        (result,) = json_lines(done.stdout)
        self.assertEqual((done.returncode, result["exact"]), (3, False))
        self.assertEqual((result["layouts"], result["win_probability"]), ("12650", None))

    def test_the_heat_map(self):
        text = run("solve", SAMPLES / "safest-is-not-best.game").stdout
        self.assertIn("3 >50% 50% 50%  2\n", text)
        self.assertIn("best play: 37.50%", text)
        svg = ElementTree.fromstring(run("solve", SAMPLES / "position.mine", "--svg").stdout)
        self.assertEqual([item.text for item in svg].count("71%"), 2)

    def test_a_batch(self):
        done = run("batch", *GAME, "--mines", 1, "--json", stdin="1?/??\n? 1 ? ? ?; label\n000\n")
        first, second, third = json_lines(done.stdout)
        self.assertEqual((first["layouts"], second["safe"]), ("3", ["d1", "e1"]))
        self.assertEqual((third["error"]["line"], done.returncode), (3, 1))


class Files(unittest.TestCase):
    def test_a_game_is_saved_and_resumed(self):
        start = run("new", "minesweeper", "--level", "beginner", "--seed", 1).stdout
        saved = run("apply", "-", "a1", "!a2", stdin=start).stdout
        self.assertNotIn("*", saved)
        self.assertIn("moves: a1 !a2", saved)
        line = run("convert", "-", "--to", "line", stdin=saved).stdout
        self.assertTrue(line.startswith("1????????/!????????/"))
        lost = run("apply", "-", "d2", stdin=saved).stdout
        self.assertIn("Lost: d2 was a mine", run("check", "-", stdin=lost).stdout)
        self.assertEqual(solve("-", stdin=lost)["best_move"], None)
        self.assertEqual(run("moves", "-", stdin=lost).stdout, "")

    def test_a_position_needs_a_seed_to_be_played_on(self):
        position = SAMPLES / "one-two-one.game"
        self.assertIn("does not say what b1 hides", run("apply", position, "b1").stderr)
        self.assertIn("moves: !b1", run("apply", position, "!b1").stdout)
        self.assertIn("* ? *\n", run("apply", position, "b1", "--seed", 1).stdout)

    def test_mbf(self):
        text = run("convert", SAMPLES / "board.mbf", "--to", "text").stdout
        self.assertIn("? ? ? *\n? ? ? ?\n* ? ? ?\n", text)
        board = (SAMPLES / "board.mbf").read_bytes()
        for damaged, reason in [
            (board[:-1], b"takes 8 bytes, not 7"),
            (board[:-2] + b"\x04\x00", b"is outside"),
            (board[:-2] + b"\x03\x00", b"listed twice"),
        ]:
            self.assertIn(reason, run("check", "-", stdin=damaged).stderr)

    def test_mine_text_as_it_is_saved(self):
        clean = (SAMPLES / "position.mine").read_text()
        for text in [
            clean.lower().replace("\n", "\r\n").encode("utf-16"),
            f"My game\n\n{clean}Saved on Monday\n".encode(),
            clean.replace("001HH", "001?M").encode(),
        ]:
            self.assertEqual(solve("-", stdin=text), solve(SAMPLES / "position.mine"))
        self.assertIn("the board is 5x5", run("check", "-", stdin=clean + "HHHHH\n").stderr)

    def test_a_dot_is_read_only_where_it_is_clear(self):
        self.assertEqual(solve_rows(".1?/.1?", 1), solve_rows("01?/01?", 1))
        self.assertEqual(solve_rows("01./01.", 1), solve_rows("01?/01?", 1))
        self.assertIn("could mean", solve_rows("1./..", 1)["error"]["message"])

    def test_what_is_missing_or_impossible_is_said(self):
        for arguments, reason in [
            (["--position", "1?/??"], "how many mines"),
            (["--position", "1*/??", "--mines", 2], "* marks 1"),
            (["--position", "2*/??"], "a1 shows 2, but touches 1 mine"),
            (["--size", "5x5", "--mines", 25], "holds 24 mines, not 25"),
            (["--level", "hard"], "beginner or intermediate or expert"),
        ]:
            done = run("check", *GAME, *arguments)
            self.assertIn(done.returncode, (1, 2))
            self.assertIn(reason, done.stderr)


class Simulating(unittest.TestCase):
    def simulate(self, *arguments):
        (result,) = json_lines(run("simulate", "minesweeper", "--json", *arguments).stdout)
        return result

    def test_expert(self):
        result = self.simulate("--level", "expert", "--games", 500, "--seed", 2)
        self.assertEqual((result["games"], result["size"], result["mines"]), (500, "30x16", 99))
        self.assertTrue(160 < result["won"] < 250)
        interval = result["confidence_interval"]
        self.assertTrue(interval["lower"] < result["won"] / 500 < interval["upper"])
        self.assertGreater(result["games_per_cpu_second"], 0)

    def test_no_guess_boards_are_always_won(self):
        result = self.simulate("--level", "intermediate", "--no-guess", "--games", 40)
        self.assertEqual((result["won"], result["guesses"]), (40, 0))

    def test_a_wrong_command_line(self):
        for arguments in (
            ["chess"],
            ["minesweeper", "--games", 0],
            ["minesweeper", "--mines", 480],
        ):
            self.assertEqual(run("simulate", *arguments).returncode, 2)


if __name__ == "__main__":
    unittest.main()
