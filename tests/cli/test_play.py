"""Two-player games in plain lines and in a real terminal, and the ways out of the terminal."""

import os
import pathlib
import re
import signal
import tempfile
import unittest

from harness import json_lines, run
from window import WindowTest

# On a busy machine the default limit could cut even a small search short.
UNHURRIED = ("--time", "1h")
WIN_IN_3 = ("--game", "connect4", "--position", "3344", *UNHURRIED)
# The solver is to move, and would think for an hour.
THINKING = ("chess", "--side", "second", "--time", "1h", "--threads", "1", "--memory", "16M")


def play(*arguments, lines=(), **options):
    return run("play", *arguments, stdin="".join(line + "\n" for line in lines), **options)


class Lines(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def test_the_solver_announces_its_win_and_takes_it(self):
        result = play(*WIN_IN_3, "--side", "O", lines=["7", "7"])
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stdout, r"X plays [25] \(X wins in .*3 plies")
        self.assertRegex(result.stdout.splitlines()[-1], "X has won")
        self.assertNotIn("\x1b", result.stdout)

    def test_an_illegal_move_is_explained_and_asked_for_again(self):
        text = play("connect4", "--side", "both", lines=["1"] * 7 + ["\x1b[2J", "2"]).stdout
        self.assertRegex(text, r"Illegal move: .*full.*\nX to move\n")
        self.assertIn("X plays 2", text)
        self.assertNotIn("\x1b", text)

    def test_hint_values_moves_and_undo(self):
        lines = ["undo", "hint", "values", "moves", "a1", "undo", "quit", "b1"]
        text = play(
            "--game", "tictactoe", "--position", "XX./OO./... X", *UNHURRIED, lines=lines[:4]
        ).stdout
        self.assertIn("no move of yours", text)
        self.assertRegex(text, r"Hint: c3 \(X wins")
        self.assertRegex(text, r"\nc3: X wins.*\nc2: a tie\n(\w\w ?){3}: O wins")
        self.assertRegex(text, r"Legal moves:( \w\w){5}\n")
        text = play("tictactoe", *UNHURRIED, lines=lines).stdout
        self.assertIn("Took back a1 b2", text)
        self.assertNotIn("plays b1", text)

    def test_a_move_that_is_not_proven_in_time_says_so(self):
        text = play("chess", "--side", "black", "--time", "50ms").stdout
        self.assertRegex(text, r"white plays \w+ \(unproven\)")

    def test_a_long_list_of_equal_values_is_summed_up(self):
        self.assertIn(
            "Every other move: unproven", play("gomoku", "--time", "20ms", lines=["values"]).stdout
        )

    def test_every_game_plays_itself_to_the_end(self):
        listed = json_lines(run("games", "--json").stdout)
        games = [entry["game"] for entry in listed if entry["players"] == 2]
        self.assertIn("chess", games)
        for game in games:
            with self.subTest(game):
                result = play(game, "--side", "none", "--strength", "random", "--seed", "1")
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn("Game over", result.stdout.splitlines()[-1])

    def test_a_seed_repeats_the_game(self):
        def game(seed):
            return play("connect4", "--side", "none", "--strength", "1", "--seed", seed).stdout

        self.assertEqual(game(1), game(1))
        self.assertNotEqual(game(1), game(2))

    def test_save_and_resume_keep_the_history(self):
        for name in ("my game.game", "game.json"):
            path = self.folder / name
            play("connect4", "--side", "both", lines=["4", "3", f"save {path}", "2"])
            text = play(path, "--side", "both", "--save", path, lines=["undo", "5"]).stdout
            self.assertIn("Took back 3", text)
            self.assertRegex(
                text, f"To resume: gamesolve play '?{re.escape(str(path))}'? --side both"
            )
            (saved,) = json_lines(run("convert", path, "--to", "json").stdout)
            self.assertEqual(saved["moves"], ["4", "5"])
        self.assertTrue(path.read_text().startswith("{"))

    def test_a_save_without_a_name_overwrites_nothing(self):
        (self.folder / "tictactoe.game").write_text("mine")
        play("tictactoe", lines=["save", "b2", "save"], cwd=self.folder)
        self.assertEqual((self.folder / "tictactoe.game").read_text(), "mine")
        self.assertIn("b2", (self.folder / "tictactoe-2.game").read_text())
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_a_failed_save_does_not_end_the_game(self):
        nowhere = self.folder / "missing" / "x.game"
        result = play("tictactoe", lines=[f"save {nowhere}", "b2"])
        self.assertEqual(result.returncode, 4)
        self.assertIn("X plays b2", result.stdout)
        result = play("tictactoe", "--save", nowhere, lines=["b2"])
        self.assertEqual((result.returncode, result.stdout), (4, ""))

    def test_wrong_flags(self):
        for arguments in (
            ("connect4", "--side", "white"),
            ("connect4", "--strength", "9"),
            ("connect4", "--seed", "x"),
            ("minefield", "--side", "X"),
            ("bowling",),
            ("-",),
            (),
        ):
            with self.subTest(arguments):
                self.assertEqual(play(*arguments).returncode, 2)


class FullScreen(WindowTest):
    def test_tab_shows_the_values(self):
        window = self.open("--game", "tictactoe", "--position", "XX./OO./... X", *UNHURRIED)
        window.press("Tab")
        window.wait_for(r"^c3: X wins.*\nc2: a tie")

    def test_keys_typing_and_undo_after_the_end(self):
        window = self.open(*WIN_IN_3)
        window.press("?")
        window.wait_for(r"Hint: [25]")
        window.press("Home", "Right", "Enter")
        reply = re.search(r"O plays (\d)", window.wait_for(r"O plays \d"))[1]
        window.press("9", "Enter")
        window.wait_for("Illegal move")
        window.press("7", "BSpace", "1" if reply == "5" else "5", "Enter")
        window.wait_for("X has won")
        window.press("<")
        window.wait_for(r"X to move(.*\n)*Took back")
        window.press("Escape")
        self.assertRegex(self.assert_ends(window, 0), r"X\W+X\W+X")

    def test_the_mouse_moves_a_piece_and_promotes(self):
        position = ("--game", "chess", "--position", "7k/P7/8/8/8/8/8/K7 w - - 0 1")
        window = self.open(*position, "--side", "both")
        top = next(i for i, line in enumerate(window.text().split("\n")) if line.startswith("8"))
        window.click(2, top + 1)
        # The older encoding of a click.
        window.press(b"\x1b[M" + bytes([32, 33 + 2, 33 + top]))
        window.wait_for(r"Type one of:.*a8=N")
        window.press(*["BSpace"] * 6, *"a8=R", "Enter")
        window.wait_for("white plays a8=R")

    def test_colour_and_no_color(self):
        coloured = re.compile(r"\x1b\[[0-9;]*3[1-6]m")
        self.assertRegex(self.open(*WIN_IN_3).text("-e"), coloured)
        self.assertNotRegex(self.open(*WIN_IN_3, environment=["NO_COLOR=1"]).text("-e"), coloured)

    def test_a_dumb_terminal_gets_plain_lines(self):
        for term in ("dumb", "no-such-terminal"):
            # ncurses keeps a block of its own when it finds no such terminal.
            environment = [f"TERM={term}", "ASAN_OPTIONS=detect_leaks=0"]
            window = self.open("tictactoe", environment=environment, ready="X to move")
            window.press(*"b2", "Enter", *"quit", "Enter")
            self.assertIn("O plays", self.assert_ends(window, 0))

    def test_keys_that_leave_while_the_solver_thinks(self):
        ways = {"Escape": 0, "C-c": 130, b"\x1b[27u": 0, b"\x1b[99;5u": 130}
        for key, code in ways.items():
            with self.subTest(key):
                window = self.open(*THINKING, "--save", "left.game", ready="Thinking")
                self.assertEqual(window.state(), "1 1 0")
                window.press(key)
                self.assertIn("--side second", self.assert_ends(window, code))
                self.assertIn("chess", window.read("left.game"))

    def test_kitty_keypad_and_ctrl_c_on_a_cyrillic_layout(self):
        window = self.open("tictactoe", "--side", "both")
        left, up, enter = b"\x1b[57417u", b"\x1b[57419u", b"\x1b[57414u"
        window.press(left, up, enter)
        window.wait_for("X plays a3")
        window.press(b"\x1b[1089::99;5u")
        self.assert_ends(window, 130)

    def test_a_move_is_saved_before_the_terminal_closes(self):
        window = self.open("tictactoe", "--side", "both", "--save", "kept.game")
        window.press(*"b2", "Enter")
        window.wait_for("X plays b2")
        os.kill(int(window.read("pid")), signal.SIGHUP)
        self.assert_ends(window, 128 + signal.SIGHUP)
        self.assertIn("moves: b2", window.read("kept.game"))

    def test_signals_restore_the_terminal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1):
            with self.subTest(number):
                window = self.open("tictactoe")
                os.kill(int(window.read("pid")), number)
                self.assert_ends(window, 128 + number)

    def test_modified_keys_are_turned_off_again(self):
        for leave in (lambda w: w.press("Escape"), lambda w: os.kill(int(w.read("pid")), 15)):
            window = self.open("tictactoe")
            window.tmux("pipe-pane", "cat > bytes")
            leave(window)
            log = window.folder / "bytes"
            window.wait_until(
                lambda _, log=log: log.exists() and b"exit code" in log.read_bytes(), "the exit"
            )
            self.assertRegex(log.read_bytes(), rb"(?s)\x1b\[<u\x1b\[>4;0m.*\x1b\[\?1049l")

    def test_suspending_and_continuing(self):
        for stop in (
            lambda w: w.press("C-z"),
            lambda w: os.kill(int(w.read("pid")), signal.SIGTSTP),
        ):
            window = self.open("tictactoe")
            stop(window)
            window.wait_for("suspended")
            self.assertEqual(window.state(), "0 0 1")
            self.assertEqual(window.read("modes-stopped"), window.read("modes-before"))
            window.press("Enter")
            window.wait_for("Esc: quit")
            window.press(*"b2", "Enter")
            window.wait_for("O plays")
            self.assertEqual(window.state(), "1 1 0")
            window.press("Escape")
            self.assert_ends(window, 0)


if __name__ == "__main__":
    unittest.main()
