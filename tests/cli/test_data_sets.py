"""batch on data sets: where the positions are, and results that join their input."""

import csv
import io
import json
import unittest

from harness import json_lines
from test_batch import BATCH, Case

CHESS = ("batch", "--game", "chess", "--mate", 1)
TICTACTOE = ("batch", "--game", "tictactoe")
FEN = "3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 30"
PUZZLE_HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl\n"
PUZZLE = f"00a1,{FEN},d8d2 e1e8,600,80,-9,10,mate mateIn1,\n"
# 3344, with a third X on top in the fourth column and O's answer in the first.
ROWS = [".......", ".......", ".......", "...X...", "..OO...", "O.XX..."]
HARD = ("--no-book", "--threads", 1, "--memory", "16M")


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


class DataSet(Case):
    def answers(self, *arguments, stdin, code=0):
        return json_lines(self.done(*arguments, "--json", stdin=stdin, code=code).stdout)

    def scores(self, text, *flags, code=0):
        return [r.get("score") for r in self.answers(*BATCH, *flags, stdin=text, code=code)]


class Positions(DataSet):
    def test_other_headings(self):
        for heading in ("moves", "Board", "POSITION"):
            self.assertEqual(self.scores(f"id,{heading}\na,3344\n"), [18])
        self.assertEqual(self.scores("Moves\nid,position\na,3344\n"), [18])
        self.assertEqual(self.scores("position,seq\n1,3344\n", "--column", "Seq"), [18])
        self.assertEqual(self.scores('{"seq":"3344"}\n', "--column", "seq"), [18])
        mate = "6k1/5ppp/8/8/8/8/8/4R1K1 w - -"
        for text in (f"FEN,Evaluation\n{mate},#1\n", json.dumps({"fen": mate})):
            self.assertEqual(self.answers(*CHESS, stdin=text)[0]["mate"], 1)

    def test_a_table_without_positions_is_refused_once(self):
        text = "seq,value\n" + "3,4\n" * 20
        for flags, code in (((), 1), (("--column", "line"), 2), (("--shard", "2/2"), 1)):
            done = self.done(*BATCH, *flags, stdin=text, code=code)
            self.assertEqual((done.stdout, done.stderr.count("error")), ("", 1))
            self.assertIn("column", done.stderr)

    def test_moves_beside_a_position(self):
        text = "position,moves\n3344,5\n"
        self.assertIn("a count", self.done(*BATCH, stdin=text, code=1).stderr)
        self.assertEqual(self.scores(text, "--column", "position+moves"), [-18])
        self.assertEqual(self.scores(text, "--column", "position"), [18])
        results = self.answers(*TICTACTOE, stdin="position,moves\nb2,b1\nb2,1\n")
        self.assertEqual([r["input"] for r in results], ["b2 b1", "b2"])
        done = self.done(*CHESS, stdin=f"FEN,Moves\n{FEN},d8d2\n", code=1)
        self.assertIn("--column FEN+Moves", done.stderr)

    def test_a_lichess_puzzle_begins_after_the_first_move(self):
        for text in (PUZZLE_HEADER + PUZZLE, PUZZLE, json.dumps(table(PUZZLE_HEADER + PUZZLE)[0])):
            [result] = self.answers(*CHESS, "--check", stdin=text)
            found = [result[key] for key in ("id", "best_move", "check")]
            self.assertEqual(found, ["00a1", "Re8#", "agrees"])
        self.done(*CHESS, "--check", stdin=PUZZLE.replace("e1e8", "e1e7"), code=1)

    def test_a_column_for_each_cell(self):
        by_rows = "".join(ROWS)
        stacked = ",".join(row[c] for c in range(7) for row in reversed(ROWS))
        stacked = stacked.lower().replace(".", "b")
        numbered = ",".join(f"pos_{n:02}" for n in range(1, 43))
        squares = ",".join(f"{c}{r}" for c in "abcdefg" for r in range(1, 7))
        signed = ",".join({".": "0.0", "X": "1.0", "O": "-1.0"}[cell] for cell in by_rows)
        [drawn] = self.answers(*BATCH, stdin=json.dumps({"board": ROWS}))
        for text in (
            stacked + ",win",
            stacked + ",win,",
            f"{squares},class\n{stacked},win",
            f"{numbered}\n{stacked}",
            f"id,{numbered},winner\n7,{signed},1",
        ):
            [result] = self.answers(*BATCH, "--weak", stdin=text)
            self.assertEqual((result["input"], result["outcome"]), (drawn["input"], "win"))
        self.done(*BATCH, "--check", stdin=stacked + ",win")
        self.done(*BATCH, "--check", stdin=stacked + ",draw", code=1)
        short = self.done(*BATCH, stdin=f"{numbered}\n{signed[:-4]}", code=1)
        self.assertIn("ends before its board", short.stderr)
        for header in ("", "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\n"):
            [result] = self.answers(*TICTACTOE, stdin=header + "x,x,b,o,o,b,b,b,b,positive")
            self.assertEqual(result["best_move"], "c3")

    def test_moves_with_tabs_between_them(self):
        [result] = self.answers(*TICTACTOE, stdin="b2\tb1\ta1\n")
        self.assertEqual((result["input"], result["outcome"]), ("b2 b1 a1", "loss"))
        self.done(*TICTACTOE, stdin="b2\tb1\n", code=1)
        self.done(*TICTACTOE, "--check", stdin="b2\t0\n")

    def test_the_limit_on_columns(self):
        done = self.done(*BATCH, stdin="position" + ",a" * 4096 + "\n3344\n", code=1)
        self.assertIn("4,096 columns", done.stderr)


class Results(DataSet):
    TEXT = 'id,position,score,"a, b"\n0,3344,-1.5,error\n007,33445,,=1+1\n'

    def test_kept_columns(self):
        output = self.done(*BATCH, "--csv", "--keep-columns", stdin=self.TEXT).stdout
        found = [(r["id"], r["score"], r["input_score"], r["a, b"]) for r in table(output)]
        self.assertEqual(found, [("0", "18", "-1.5", "error"), ("'007", "-18", "", "'=1+1")])
        self.assertIn("2 right", self.done(*BATCH, "--check", stdin=output).stderr)
        self.assertEqual(self.answers(*BATCH, "--keep-columns", stdin=self.TEXT)[1]["a, b"], "=1+1")
        [result] = self.answers(*BATCH, "--keep-columns", stdin='{"position":"3344","n":[1]}')
        self.assertEqual(result["n"], [1])
        puzzles = self.done(*CHESS, "--csv", "--keep-columns", stdin=PUZZLE).stdout
        self.assertEqual(table(puzzles)[0]["Popularity"], "-9")
        self.assertEqual(self.answers(*CHESS, stdin=puzzles)[0]["mate"], 1)

    def test_kept_columns_resume(self):
        path = self.folder / "kept.csv"
        command = (*BATCH, "--csv", "--keep-columns", "-o", path, "--resume")
        self.done(*command, stdin=self.TEXT)
        path.write_text("".join(path.read_text().splitlines(keepends=True)[:2]))
        self.done(*command, stdin=self.TEXT)
        self.assertEqual([r["a, b"] for r in table(path.read_text())], ["error", "'=1+1"])

    def test_raw_cells_equal_their_input(self):
        output = self.done(*BATCH, "--csv", "--raw", "--keep-columns", stdin=self.TEXT).stdout
        self.assertNotIn("'", output)
        self.assertEqual([r["input"] for r in table(output)], ["3344", "33445"])

    def test_a_line_is_guarded_like_a_move(self):
        command = ("batch", "--game", "checkers", "--csv", "--best-line")
        [row] = table(self.done(*command, stdin="B:W6:B1,2,5,9,10,15\n").stdout)
        self.assertEqual(row["best_line"], row["best_move"])
        self.assertEqual(row["best_line"][0], "'")

    def test_a_row_for_each_move(self):
        [whole] = self.answers(*BATCH, "--all", stdin="3344\n")
        output = self.done(*BATCH, "--all", "--per-move", "--csv", stdin="3344\n").stdout
        self.assertEqual(
            [(r["move"], int(r["score"]), r["outcome"]) for r in table(output)],
            [(m["move"], m["score"], m["outcome"]) for m in whole["moves"]],
        )
        self.done(*BATCH, "--check", stdin=output)
        self.done(*BATCH, "--per-move", code=2)


class Estimates(DataSet):
    COMMAND = ("batch", "--game", "othello", *HARD)

    def test_they_follow_the_released_columns(self):
        flags = ("--estimate", "--time", "0.1")
        [row] = table(self.done(*self.COMMAND, *flags, "--csv", stdin="start", code=3).stdout)
        self.assertEqual(list(row).index("error"), 19)
        self.assertIn(row["estimate_move"], ("c4", "d3", "e6", "f5"))
        line = self.done(*self.COMMAND, *flags, stdin="start", code=3).stdout
        self.assertRegex(line, r"\tstopped\testimate_move=\w\d\t")
        for flags in ((), ("--time", "1s", "--no-estimate")):
            self.assertNotIn("estimate", self.done(*BATCH, "--csv", *flags, stdin="3344").stdout)

    def test_they_tell_runs_apart(self):
        paths = [self.folder / name for name in "12"]

        def shard(index, *flags, code=0):
            output = ("--shard", f"{index}/2", "-o", paths[index - 1])
            return self.done(*BATCH, "--csv", *output, *flags, stdin="3344\n33445\n", code=code)

        shard(1, "--resume")
        shard(2, "--time", "1h")
        rows = table(self.done("merge", *paths).stdout)
        self.assertEqual([row["estimate_move"] for row in rows], ["", ""])
        shard(2, "--no-estimate")
        self.assertIn("different options", self.done("merge", *paths, code=1).stderr)
        self.assertIn("other options", shard(1, "--resume", "--no-estimate", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
