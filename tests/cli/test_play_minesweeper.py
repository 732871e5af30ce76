"""Minesweeper in a real terminal and in plain lines."""

import functools
import re
import unittest

from harness import run
from window import WindowTest

DEAL = ("minesweeper", "--size", "6x5", "--mines", "9", "--seed", "3")
CELLS = [(row, column) for row in range(5) for column in range(6)]
XYZZY = tuple("xyzzy")


def name(cell):
    return "abcdef"[cell[1]] + str(cell[0] + 1)


def board(text):
    """What each cell of the last board in the text shows."""
    rows = re.findall(r"^([1-5])((?:[ \[\]][^ \[\]]){6})\]?$", text, re.MULTILINE)
    return {(int(row) - 1, i): face for row, faces in rows for i, face in enumerate(faces[1::2])}


@functools.cache
def mines():
    """Where they lie once a1 is uncovered, as a lost game reveals."""
    text = run("play", *DEAL, stdin="\n".join(map(name, CELLS))).stdout
    found = sorted(cell for cell, face in board(text).items() if face in "*@")
    assert len(found) == 9, text
    return found


def route(cell):
    return ["Home", "PPage", *["Down"] * cell[0], *["Right"] * cell[1]]


class Game(WindowTest):
    def begin(self, **options):
        """A game with a1 uncovered."""
        window = self.open(*DEAL, **options)
        window.press("Enter")
        window.wait_for(r"^1\[[.1-3]\]")
        return window

    def go(self, window, cell, *keys):
        window.press(*route(cell), *keys)

    def test_a_win_ends_the_game_and_stays_in_the_terminal(self):
        window = self.begin()
        safe = [cell for cell in CELLS if cell not in mines()]
        # Keys after the end would go to the shell, so see in plain lines how many it takes.
        needed = run("play", *DEAL, stdin="\n".join(map(name, safe))).stdout.count("Cell: ")
        for cell in safe[1:needed]:
            self.go(window, cell, "Enter")
        text = self.assert_ends(window, 0)
        self.assertIn("You won!", text)
        self.assertEqual(len(board(text)), 30)

    def test_a_loss_reveals_the_mines(self):
        window = self.begin()
        self.go(window, mines()[0], "Enter")
        text = self.assert_ends(window, 0)
        self.assertIn(f"You lost: {name(mines()[0])} was a mine", text)
        self.assertEqual([cell for cell in CELLS if board(text)[cell] in "*@"], mines())

    def test_a_flag_protects_its_cell(self):
        window = self.begin()
        self.go(window, mines()[0], "Space", "Enter")
        text = window.wait_for("has a flag on it")
        self.assertEqual(board(text)[mines()[0]], "!")
        self.assertIn("Mines left: 8", text)
        window.press("Space")
        window.wait_for("Mines left: 9")

    def test_there_are_never_more_flags_than_mines(self):
        window = self.open("minesweeper", "--size", "3x3", "--mines", "1")
        window.press("Space", "Right", "Space")
        self.assertIn("Mines left: 0", window.wait_for("as many flags as mines"))

    def test_the_mouse_flags_and_a_satisfied_number_uncovers_its_neighbours(self):
        window = self.begin()
        top = next(i for i, line in enumerate(window.text().split("\n")) if line.startswith("1["))
        near = [(0, 1), (1, 0), (1, 1)]
        self.assertTrue(0 < len(set(near) & set(mines())) < 3)
        for row, column in set(near) & set(mines()):
            window.click(2 + 2 * column, top + row, button=2)
        window.click(2, top)
        window.wait_until(
            lambda text: all(board(text).get(cell, "?") != "?" for cell in near), "no ? round a1"
        )
        self.assertEqual(
            [board(window.text())[c] == "!" for c in near], [c in mines() for c in near]
        )

    def test_hint_and_odds(self):
        window = self.open("minesweeper", "--size", "5x4", "--mines", "5")
        window.press("o")
        window.wait_for(r"^4( 25){5}$")
        window.press("o", "h")
        text = window.wait_for(r"Hint: \w+ is safe")
        self.assertEqual(re.search(r"Hint: (\w+)", text)[1], re.search(r"Cell: (\w+)", text)[1])
        self.assertNotIn("25", text)

    def test_the_clock_runs(self):
        self.begin().wait_for(r"Time: [1-9]")

    def test_a_saved_game_resumes(self):
        window = self.begin()
        self.go(window, mines()[0], "Space", "C-s", "Escape")
        before = self.assert_ends(window, 0)
        self.assertIn("gamesolve play minesweeper.game", before)
        again = self.open(window.folder / "minesweeper.game")
        self.assertEqual(board(again.wait_for("Mines left: 8")), board(before))
        self.go(again, mines()[1], "Enter")
        again.wait_for("You lost")

    def test_a_huge_board_opens_at_once(self):
        deal = ("--size", "1000x1000", "--mines", "1", "--first-click", "zero", "--seed", "1")
        window = self.open("minesweeper", *deal)
        window.press("Enter")
        self.assertIn("You won!", self.assert_ends(window, 0))

    def test_a_small_window_scrolls_and_a_resize_redraws(self):
        window = self.open("minesweeper", "--level", "expert", size=(20, 6), ready="Mines left")
        window.press("End", "NPage", "NPage", "Space")
        window.wait_for(r"^16.*\[!\]$")
        window.resize(1, 1)
        window.press("Left")
        window.resize(100, 30)
        window.wait_for(r"^ 1( \?){30}$")
        window.wait_for(r"^16( \?){28}\[\?\]!$")

    def test_the_cheat(self):
        forms = {"tmux": "S-Enter", "xterm": b"\x1b[27;2;13~", "kitty": b"\x1b[13;2u", "tab": "Tab"}
        for form, shift_enter in forms.items():
            with self.subTest(form):
                window = self.begin()
                faces = board(window.text())
                # On a mine, an Enter that uncovered would end the game.
                self.go(window, mines()[0], "x", *XYZZY, shift_enter, "Enter")
                window.wait_for(r"\[\$\]")
                safe = next(c for c in CELLS if c not in mines() and faces[c] == "?")
                self.go(window, safe)
                window.wait_until(
                    lambda text, safe=safe, faces=faces: (
                        f"Cell: {name(safe)}" in text and board(text) == faces
                    ),
                    "the board unchanged",
                )
                self.go(window, mines()[1])
                window.wait_for(r"\[\$\]")

    def test_near_misses_of_the_cheat(self):
        """Each ends in an ordinary Enter, which sets off the mine under the cursor."""
        misses = {
            "no Shift": [*XYZZY, "Enter"],
            "a letter short": [*"xyzy", "S-Enter", "Enter"],
            "a letter over": [*"xyzzyy", "S-Enter", "Enter"],
            "a capital": [*"xyZzy", "S-Enter", "Enter"],
            "Alt on a letter": [*"xy", "M-z", *"zy", "S-Enter", "Enter"],
            "another key": [*"xyz", "F5", *"zy", "S-Enter", "Enter"],
            "a save": [*XYZZY, "C-s", "S-Enter", "Enter"],
            "a click off the board": [*XYZZY, b"\x1b[<0;70;20M", "S-Enter", "Enter"],
            "Ctrl with Shift": [*XYZZY, b"\x1b[13;6u", "Enter"],
            "Shift twice": [*XYZZY, "S-Enter", "S-Enter", "Enter"],
            "a key between the Enters": [*XYZZY, "S-Enter", "a", "Enter"],
        }
        for miss, keys in misses.items():
            with self.subTest(miss):
                window = self.begin()
                self.go(window, mines()[0], *keys)
                window.wait_for("You lost")


class Lines(unittest.TestCase):
    def test_moves_flags_and_errors(self):
        result = run("play", *DEAL, stdin="a1\nflag f5\nz9\nhint\n")
        self.assertEqual(result.returncode, 0)
        self.assertEqual(board(result.stdout)[4, 5], "!")
        self.assertIn("z9", result.stdout)
        self.assertIn("Hint: ", result.stdout)

    def test_each_new_game_has_its_own_board(self):
        deal = ("minesweeper", "--level", "expert", "--first-click", "zero")
        games = {re.sub(r"Time: \d+", "", run("play", *deal, stdin="h8").stdout) for _ in range(4)}
        self.assertGreater(len(games), 1)

    def test_mines_that_cannot_fit_are_an_error(self):
        self.assertNotEqual(run("play", "minesweeper", "--size", "3x3", "--mines", 9).returncode, 0)


if __name__ == "__main__":
    unittest.main()
