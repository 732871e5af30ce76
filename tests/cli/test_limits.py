"""Huge input gets a short message, in little memory, and never a search for something to blame."""

import csv
import pathlib
import resource
import tempfile
import unittest

from harness import SANITIZED, json_lines, run

MIB = 1 << 20
FEN = "k7/8/2K5/8/8/8/8/1R6 w - - "
CHECK = ("check",)
BATCH = ("batch", "--game=connect4", "--threads=1", "--memory=1M", "--json")
LEAGUE = ("bowling", "score", "--file")
PROOF = '{"format":1,"kind":"proof","start":{"game":"connect4"},"outcome":"win","strategies":{}}\n'

# The command; the start of the file, what fills the rest of 15 MiB, and the end; the limit named.
PAST_A_LIMIT = [
    (CHECK, "#" * 2 * MIB, "#", "", "16 MiB"),
    (CHECK, "game: connect4\n", "\x80", "", "16 MiB"),
    (CHECK, "game: connect4\n", "#\n", "", "100,000"),
    (CHECK, "game: connect4\n", ".\n", "", "100,000"),
    (CHECK, "game: connect4\n", "k: 1\n", "", "100,000"),
    (CHECK, "", "Club night: 1\n", "game: connect4", "100,000"),
    (CHECK, "game: connect4\nmoves: ", "1", "", "2,000,000"),
    (CHECK, "game: connect4\n", "." * 199 + "\n", "", "2,000,000"),
    (CHECK, "game: connect4\n..\n", ". ", "", "2,000,000"),
    (CHECK, "game: mnk\nposition: ", "./", "", "100,000"),
    (CHECK, "game: mnk\n", "a1 ", "", "2,000,000"),
    (CHECK, "game: kalah\n", "1 ", "", "2,000,000"),
    (CHECK, "game: minefield\nposition: ", ".", "", "2,000,000"),
    (CHECK, "game: minefield\nposition: ", "u ", "", "2,000,000"),
    (CHECK, "game: minefield\nmoves: ", "u ", "", "2,000,000"),
    (CHECK, "game: minesweeper\nposition: ", "?", "", "2,000,000"),
    (CHECK, "game: minesweeper\nsize: 3x3\n1 2 3\n", "?" * 199 + "\n", "", "2,000,000"),
    (CHECK, "game: bowling\nmoves: ", "X ", "", "2,000,000"),
    (CHECK, "9x9x10\n", "H", "", "2,000,000"),
    (CHECK, "", "f5d6c3", "", "2,000,000"),
    (CHECK, "f5d6c3\n", "a1" * 100 + "\n", "", "2,000,000"),
    (CHECK, "-" * 64 + " X\n", "%\n", "", "100,000"),
    (CHECK, "Piskvorky 15x15\n", "1,1\n", "", "100,000"),
    (CHECK, FEN, "a;", "", "10,000"),
    (CHECK, FEN + "moves ", "a ", "", "2,000,000"),
    (CHECK, "1. ", "e4 ", "", "2,000,000"),
    (CHECK, "1. e4 ", "(", "", "64"),
    (CHECK, '[GameType "21"]', '[A "b"]', "", "1,000"),
    (CHECK, "(;GM[4]", "(;", "", "500"),
    (CHECK, "(;GM[Othello]", "B[f5]", "", "100,000"),
    (CHECK, '{"game":', "[", "", "64"),
    (CHECK, '{"moves":[', "1,", "", "500,000"),
    (CHECK, '{"game":"mnk","comments":["', "\\n", '"]}', "100,000"),
    (CHECK, '{"game":"mnk","board":["', ".", '"]}', "2,000,000"),
    (CHECK, '{"game":"connect4","moves":"', "1", '"}', "2,000,000"),
    (BATCH, "", "1", "", "1 MiB"),
    (BATCH, '{"id":' + "[" * 65 + "\n", "#" * 999 + "\n", "", "64"),
    (LEAGUE, "", "X", "", "1 MiB"),
    (("verify",), PROOF, "1", "", "1 MiB"),
    (("merge",), "1" * 2 * MIB, "1", "", "16 MiB"),
]

# Within every limit, and sure to run for minutes if any step took the square of its length.
LONG = [
    (CHECK, "game: connect4\nmoves: 8", "\n", ""),
    (CHECK, "game: connect4\nmoves: ", " ", "8"),
    (CHECK, "game: connect4\n", "-", ""),
    (CHECK, "game: connect4\n", "a", ""),
    (CHECK, "game: ", "a", ""),
    (CHECK, "game: bowling\nmarks: ", "\u2014", ""),
    (CHECK, "game: othello\nposition: f5", " ", "?"),
    (CHECK, "game: othello\nposition: f5 ", "1", "?"),
    (CHECK, "game: checkers\nposition: B:W1", " ", "?"),
    (CHECK, "Piskvorky 15x15\n", '"', "\n1,1"),
    (CHECK, '[FEN "', '\\"', ""),
    (CHECK, '[Event "x"]\n1. e4 ', "{}", "?!a"),
    (CHECK, '[Event "x"]\n1. e4 ', "!", "a"),
    (CHECK, FEN + 'c0 "', '\\"', ""),
    (BATCH, "position\n", '"' + "1" * 999 + "\n", ""),
    (LEAGUE, "", "no," * 300_000 + "marks\n", ""),
]


def in_little_memory(*arguments, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (256 * MIB, 256 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return run(*arguments, preexec_fn=None if SANITIZED else cap, **options)


class Limits(unittest.TestCase):
    def refusal(self, command, start, filling, end, size):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "huge")
            # A byte over 127 alone is read as Windows-1252.
            unit = filling.encode("latin-1" if filling == "\x80" else "utf-8")
            path.write_bytes(start.encode() + unit * (size // len(unit)) + end.encode())
            done = in_little_memory(*command, path)
        self.assertEqual(done.returncode, 1, done.stderr[:500])
        return done.stderr

    def test_input_past_a_limit_is_refused_by_name(self):
        for command, start, filling, end, name in PAST_A_LIMIT:
            with self.subTest(start=start[:40], filling=filling[:10]):
                message = self.refusal(command, start, filling, end, 15 * MIB)
                self.assertIn(name, message)
                self.assertLess(len(message), 500)

    def test_long_input_is_read_once(self):
        for command, start, filling, end in LONG:
            with self.subTest(start=start[:40], filling=filling[:10]):
                self.assertIn("error", self.refusal(command, start, filling, end, 2 * MIB))

    def test_a_board_is_not_held_once_for_each_way_to_read_its_labels(self):
        rows = "".join(f"{number} {'1 ' * 1025}\n" for number in range(1, 1900))
        done = in_little_memory("check", "-", stdin="game: kalah\na b\n" + rows)
        self.assertIn("the header names 2 columns", done.stderr)

    def test_a_stopped_search_keeps_its_bounds_in_a_table(self):
        asked = ("solve", "--game=connect4", "--size=9x7", "--time=1ms", "--threads=1")
        (row,) = csv.DictReader(run(*asked, "--csv").stdout.splitlines())
        self.assertEqual((row["exact"], row["score"]), ("false", ""))
        self.assertLess(int(row["lower_bound"]), int(row["upper_bound"]))

    def test_a_long_line_costs_a_batch_only_that_line(self):
        done = in_little_memory(*BATCH, stdin="1" * 3 * MIB + "\n3344\n")
        refused, answered = json_lines(done.stdout)
        self.assertIn("1 MiB", refused["error"]["message"])
        self.assertEqual((answered["line_number"], answered["score"]), (2, 18))


if __name__ == "__main__":
    unittest.main()
