"""The bowling command, league files and bowling game files."""

import csv
import io
import json
import subprocess
import unittest
from xml.etree import ElementTree

from harness import BINARY, ROOT, json_lines, run

SAMPLES = ROOT / "samples" / "bowling"
ANN = "X 7/ 9- X -8 S8/ F6 X X X81"
BEN = "-7 8- 9/ X X 63 7/ 8/ 9- 72"
TENTH = "-- " * 9


def score(*arguments):
    return json.loads(run("bowling", "score", "--json", *arguments).stdout)


def league(text, *arguments):
    """The exit code, the games and the bowlers."""
    data = text if isinstance(text, bytes) else text.encode()
    done = run("bowling", "score", "--json", "--file", "-", *arguments, stdin=data)
    rows = json_lines(done.stdout.decode())
    return done.returncode, [r for r in rows if "valid" in r], [r for r in rows if "bowler" in r]


def cells(marks, delimiter=","):
    return marks.replace(" ", delimiter)


class OneGame(unittest.TestCase):
    def test_sheet(self):
        self.assertEqual(
            run("bowling", "score", "Ann: " + ANN).stdout,
            """\
Ann
+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+
|  1  |  2  |  3  |  4  |  5  |  6  |  7  |  8  |  9  |  10   |
+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+
|   X | 7 / | 9 - |   X | - 8 |S8 / | F 6 |   X |   X | X 8 1 |
|  20 |  39 |  48 |  66 |  74 |  84 |  90 | 120 | 148 |   167 |
+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+
Complete, total 167
5 strikes, 2 spares, 3 opens
""",
        )

    def test_unfinished(self):
        rolls = ("--rolls", "2 4 3 6 5 5 8 0 10 6 3 10 10 7 3")
        game = score(*rolls)
        self.assertEqual((game["complete"], game["total"], game["max_possible"]), (False, 116, 166))
        self.assertEqual(game["frames"][8:], [{"marks": "7/", "rolls": [7, 3], "score": None}])
        self.assertIn("Unfinished: 9 frames played", run("bowling", "score", *rolls).stdout)
        self.assertEqual(run("bowling", "check", *rolls).returncode, 1)

    def test_check_takes_only_a_legal_complete_game(self):
        self.assertEqual(run("bowling", "check", "X" * 12).returncode, 0)
        for marks in (TENTH + "X7", TENTH + "X56", "", "Ann:"):
            self.assertEqual(run("bowling", "check", marks).returncode, 1, marks)
        self.assertIn("unfinished", run("bowling", "check", TENTH + "X7").stderr)

    def test_error_points_at_the_mark(self):
        done = run("bowling", "score", "--json", "Zoë: X 55")
        self.assertEqual(done.stderr.splitlines()[1:], ["    Zoë: X 55", " " * 12 + "^"])
        answer = json.loads(done.stdout)
        self.assertEqual((answer["valid"], answer["error"]["column"]), (False, 9))

    def test_marks_may_start_with_a_dash(self):
        self.assertEqual(score("-/9-")["total"], 28)
        self.assertEqual(score("-" * 20)["complete"], True)
        self.assertEqual(score("--X9-")["total"], 28)
        self.assertEqual(score(*BEN.split())["total"], 144)
        self.assertEqual(score("X", "--", "-5")["marks"], "X -- -5")
        self.assertEqual(score("--", "-/9-")["marks"], "-/ 9-")
        self.assertEqual(score(*["--"] * 9, "X7-")["marks"], TENTH + "X7-")

    def test_rules(self):
        self.assertEqual(score("X 7/ 9- X -8 8/ -6 X X X", "--rules", "world")["total"], 208)
        self.assertEqual(score("--rules", "no-tap", "9" * 12)["total"], 300)

    def test_trace(self):
        trace = score("--trace", "X 7/")["trace"]
        self.assertEqual([step["pins"] for step in trace], [10, 7, 3])
        self.assertEqual([step["frames"][0]["score"] for step in trace], [None, None, 20])
        self.assertIn("   3     3  [X 20] [7/]\n", run("bowling", "score", "--trace", "X7/").stdout)

    def test_svg(self):
        picture = ElementTree.fromstring(run("bowling", "score", "--svg", "A<&>: " + ANN).stdout)
        self.assertLessEqual({"A<&>", "167", "F"}, {node.text for node in picture})
        self.assertEqual(sum(node.tag.endswith("circle") for node in picture), 1)

    def test_wrong_command_lines(self):
        for arguments in (
            [],
            ["X", "--rolls", "10"],
            ["X", "--rules", "candlepin"],
            ["X", "--jsno"],
            ["--file", "-", "--svg"],
        ):
            self.assertEqual(run("bowling", "score", *arguments).returncode, 2, arguments)
        self.assertEqual(run("bowling", "score", "--file", SAMPLES / "none").returncode, 4)


class League(unittest.TestCase):
    def test_sample(self):
        code, games, bowlers = league((SAMPLES / "league.csv").read_bytes())
        self.assertEqual((code, [g["total"] for g in games]), (0, [167, 141, 190, 267, 144, 200]))
        self.assertEqual(bowlers[1], {"bowler": "Ben", "games": 2, "average": 142.5, "high": 144})

    def test_mistakes_are_reported_and_the_rest_is_scored(self):
        done = run("bowling", "score", "--file", "samples/bowling/league-with-mistakes.csv")
        self.assertEqual(done.returncode, 1)
        self.assertIn(
            ":4:33: error: the recorded total is 147, but the marks give 144", done.stderr
        )
        self.assertIn(":5:8: error: frame 2:", done.stderr)
        self.assertEqual(
            [line.split() for line in done.stdout.splitlines()[-2:]],
            [["Ann", "2", "217.00", "267"], ["Ben", "1", "144.00", "144"]],
        )

    def test_layouts(self):
        numbers = range(1, 11)
        frames = ",".join(f"Frame {n}" for n in numbers)
        plain = f"Name,Marks,Total\nAnn,{ANN},167\nBen,{BEN},144\n"
        for text in (
            f"# Tuesday\nAnn: {ANN}\n\nBen: {cells(BEN, ', ')}",
            f"Ann,{ANN},167\nBen,{cells(BEN)},144\n",
            f"Ann;{cells(ANN, ', ')};167\nBen;{BEN}\n",
            f"Ann\t{cells(ANN, chr(9))}\t167\nBen,{cells(BEN)}\n",
            plain.replace(",", ";").replace("\n", "\r\n").encode("utf-16"),
            f"sep=,\nLiga Süd,,\n2025-01-05\n,,\n{plain},,\n".encode("latin-1"),
            plain.replace("\nBen", "\nName,Marks,Total\nBen"),
            f'Player,Marks,Score\nAnn,"{cells(ANN)}",167.0\nBen,{cells(BEN, ", ")},144\n',
            f"#,Total,Game,Marks,Bowler\n1,167,1,{ANN},Ann\n2,,1,'{BEN},Ben\n",
            f"Bowler,Game,Score,Hdcp,Total\nAnn,{ANN},167,10,177\nBen,{BEN},144,20,164\n",
            f'Name,Marks,Notes\nAnn,{ANN},"two\nlines"\nBen,="{BEN}",\n',
            f"Name,Marks,Total\nAnn,{cells(ANN)},\nBen,{BEN},144,,\n",
            f'Week 3\nName,Marks,"Recorded\ntotal"\nAnn,{ANN},167\nBen,{BEN},144\n',
            f"Name,{frames}\nAnn,{cells(ANN)}\nBen,{cells(BEN)}\n",
            f",{frames},Fill,Fill,Total\nAnn,{cells(ANN[:-2])},8,1,167\nBen,{cells(BEN)},,,144\n",
        ):
            with self.subTest(text):
                code, games, _ = league(text)
                found = [(game.get("name"), game.get("marks")) for game in games]
                self.assertEqual((code, found), (0, [("Ann", ANN), ("Ben", BEN)]))

    def test_rows_that_must_not_pass(self):
        header = "Name,1,2,3,4,5,6,7,8,9,10,Total\n"
        for text, words in (
            (header + "Ann,,X,X,X,X,X,X,X,X,XXX", "frame 1: its cell is empty"),
            (header + "Ann,XX,X,X,X,X,X,X,X,X,XX", "frame 1: its cell holds more"),
            (header + "Ann,X,7,X,X,X,X,X,X,X,XXX", "frame 2: 7 needs"),
            (header + f"Ann,{cells(ANN)},abc", "not a whole number"),
            (header + "Ann,X,7/,,,,,,,,,167", "unfinished"),
            (header + "Ann", "no marks"),
            (f"Ann,{ANN},168", "recorded total is 168"),
            (f"Ann,{cells(BEN)},44", "recorded total is 44"),
            ("7Q," + cells(BEN[3:]), "'Q' is not a mark"),
            (f"Name,A,B\nAnn,{ANN},{BEN}", "where the marks are"),
            (f'Name,Marks\n"Ann,{ANN}', "never closed"),
            ("X" * (2 << 20), "1 MiB"),
        ):
            with self.subTest(text[:80]):
                code, games, _ = league(text)
                self.assertEqual(code, 1)
                self.assertIn(words, games[0]["error"]["message"])

    def test_totals_under_an_unknown_heading_are_not_passed_over_in_silence(self):
        done = run("bowling", "score", "--file", "-", stdin=f"Name,Marks,Summe\nAnn,{ANN},1\n")
        self.assertIn("1:12: warning: the column 'Summe' is ignored", done.stderr)

    def test_only_check_refuses_an_unfinished_game(self):
        text = f"Ann: X 7/\nANN: {ANN}\nann: {BEN}\n"
        code, _, bowlers = league(text)
        self.assertEqual((code, [(b["games"], b["average"]) for b in bowlers]), (0, [(2, 155.5)]))
        self.assertEqual(run("bowling", "check", "--file", "-", stdin=text).returncode, 1)

    def test_csv_keeps_text_as_text(self):
        text = f"=1+1: {BEN}\n007: 9/5\nAnn: {ANN}\nBen: 78\n"
        output = run("bowling", "score", "--csv", "--file", "-", stdin=text).stdout
        self.assertEqual({len(row) for row in csv.reader(io.StringIO(output))}, {13})
        rows = list(csv.DictReader(io.StringIO(output)))
        self.assertEqual(
            [(row["name"], row["marks"]) for row in rows[:3]],
            [("'=1+1", "'" + BEN), ("'007", "'9/ 5"), ("Ann", ANN)],
        )
        self.assertEqual((rows[-1]["kind"], rows[-1]["high"]), ("bowler", "167"))

    def test_control_characters_never_reach_the_terminal(self):
        done = run("bowling", "score", "--file", "-", stdin=f"A\x1b[2J: {ANN}\nX\x1b\n")
        self.assertIn("167", done.stdout)
        self.assertNotIn("\x1b", done.stdout + done.stderr)

    def test_each_game_is_answered_before_the_next_is_read(self):
        command = [BINARY, "bowling", "score", "--json", "--file", "-"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            for marks, total in ((ANN, 167), (BEN, 144)):
                print(marks, file=process.stdin, flush=True)
                self.assertEqual(json.loads(process.stdout.readline())["total"], total)


class GameFiles(unittest.TestCase):
    def test_samples(self):
        for name, over, total in (
            ("perfect", True, 300),
            ("ordinary", True, 167),
            ("unfinished", False, 116),
        ):
            path = SAMPLES / f"{name}.game"
            status = json.loads(run("check", "--json", path).stdout)
            self.assertEqual((status["over"], status["total"]), (over, total))
            self.assertIn(f" {total} |", run("show", path).stdout)
            as_json = run("convert", path, "--to", "json").stdout
            back = run("convert", "-", "--to", "text", stdin=as_json).stdout
            self.assertEqual(back, path.read_text())

    def test_invalid_sample(self):
        done = run("check", SAMPLES / "invalid.game")
        self.assertEqual(done.returncode, 1)
        self.assertIn("invalid.game:4:14: error: frame 3:", done.stderr)

    def test_other_ways_to_give_the_marks(self):
        for body in (ANN, "position: " + ANN, "moves: " + ANN, f"marks: X 7\nmoves: {ANN[3:]}"):
            done = run("convert", "-", "--to", "line", stdin=f"game: bowling\n\n{body}\n")
            self.assertEqual(done.stdout, ANN + "\n", body)

    def test_moves_are_balls(self):
        game = run("apply", SAMPLES / "unfinished.game", "X", "7").stdout
        self.assertEqual(run("moves", "-", stdin=game).stdout.split(), ["-", "1", "2", "/", "F"])
        self.assertEqual(run("apply", SAMPLES / "unfinished.game", "10").returncode, 1)


if __name__ == "__main__":
    unittest.main()
