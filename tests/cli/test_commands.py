"""The commands that work on any game, their output forms and their exit codes."""

import csv
import io
import json
import pathlib
import tempfile
import unittest
from xml.etree import ElementTree

import jsonschema
from harness import ROOT, json_lines, run

SAMPLE = "samples/connect4/win-in-3-plies.game"
FLOATING = "game: connect4\n. . . .\n. . O .\n. . . .\n. X . .\n"
CONNECT4 = ("--game", "connect4")


def validator(name):
    schema = json.loads((ROOT / "formats" / "schemas" / f"{name}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


class Case(unittest.TestCase):
    def output(self, *arguments, code=0, **options):
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout

    def results(self, *arguments, **options):
        results = json_lines(self.output(*arguments, "--json", **options))
        for result in results:
            validator("result").validate(result)
        return results


class Solve(Case):
    def test_plain_output_names_the_move_and_the_winner(self):
        text = self.output("solve", SAMPLE, "--threads", 1)
        self.assertRegex(text, r"Best move: [25]\nOutcome: +X wins in 2 moves \(3 plies\)\nLine: ")
        self.assertIn("[.]", text)
        self.assertEqual(self.output(SAMPLE, "--threads", 1), text)
        self.assertEqual(self.output("solve", "--threads", 1, stdin=SAMPLE + "\r\n"), text)
        self.assertIn("X wins in 1 move", self.output("solve", *CONNECT4, "--position", "33445"))

    def test_json_result(self):
        (result,) = self.results("solve", SAMPLE)
        expected = {"turn": "X", "outcome": "win", "winner": "X", "plies": 3, "score": 18}
        self.assertEqual({key: result[key] for key in expected}, expected)
        self.assertEqual(len(result["best_line"]), 3)

    def test_all_values_every_move(self):
        (result,) = self.results("solve", "samples/connect4/two-plies-from-the-end.game", "--all")
        values = [(m["move"], m["outcome"], m["plies"], m["score"]) for m in result["moves"]]
        self.assertEqual(values, [("2", "loss", 2, -1), ("4", "tie", None, 0)])

    def test_weak_and_finished(self):
        weak, finished = self.results("solve", SAMPLE, "samples/connect4/finished.game", "--weak")
        self.assertEqual((weak["outcome"], weak["score"], weak["plies"]), ("win", None, None))
        self.assertEqual((finished["score"], finished["plies"]), (-16, 0))
        self.assertIsNone(finished["best_move"])

    def test_a_limit_gives_bounds_and_exit_3(self):
        (result,) = self.results("solve", *CONNECT4, "--size", "9x7", "--time", "20ms", code=3)
        self.assertEqual((result["outcome"], result["exact"]), ("unknown", False))
        self.assertLess(result["bounds"]["lower"], result["bounds"]["upper"])

    def test_a_bad_file_does_not_stop_the_others(self):
        bad, good = self.results("solve", "-", SAMPLE, stdin=FLOATING, code=1)
        self.assertEqual((bad["error"]["line"], bad["error"]["column"]), (3, 5))
        self.assertEqual(good["file"], SAMPLE)
        self.assertEqual(len(self.results("solve", "-", "missing.game", stdin="?", code=4)), 2)

    def test_an_error_quotes_its_line(self):
        self.assertEqual(
            run("solve", "-", stdin=FLOATING).stderr,
            "<stdin>:3:5: error: this O has no stone under it\n    . . O .\n        ^\n",
        )

    def test_csv_and_svg(self):
        (row,) = csv.DictReader(io.StringIO(self.output("solve", SAMPLE, "--csv")))
        self.assertEqual((row["file"], row["score"], row["winner"]), (SAMPLE, "18", "X"))
        for command in ("solve", "show"):
            picture = ElementTree.fromstring(self.output(command, SAMPLE, "--svg"))
            self.assertEqual(len(picture.findall("{*}circle")), 4)

    def test_mate_is_short_for_a_turn_counter(self):
        problem = ("solve", "--game", "chess", "--position", "k7/8/2K5/8/8/8/8/1R6 w - - 0 1")
        self.assertEqual(self.results(*problem, "--mate", 2)[0]["mate"], 2)
        self.assertEqual(self.results(*problem, "--mate", 1)[0]["reason"], "plies-left")
        self.assertIn("no mate in 1", self.output(*problem, "--mate", 1))

    def test_batch_answers_each_line_in_order(self):
        lines = "# note\n\n3344 -5\n39\n3 3 4 4\n33445"
        results = self.results("batch", *CONNECT4, stdin=lines, code=1)
        self.assertEqual([r["line_number"] for r in results], [3, 4, 5, 6])
        self.assertEqual([r.get("score") for r in results], [18, None, None, -18])
        self.assertEqual(results[0]["input"], "3344")
        self.assertNotIn("best_line", results[0])


class Files(Case):
    def test_new_apply_and_moves(self):
        start = self.output("new", "connect4", "--size", "4x4")
        played = self.output("apply", "-", 1, 1, "1 1", stdin=start)
        self.assertEqual(played, start + "\nmoves: 1 1 1 1\n")
        self.assertEqual(self.output("moves", "-", stdin=played), "2\n3\n4\n")
        self.assertEqual(self.output("apply", "-", 1, stdin=played, code=1), "")
        self.assertEqual(self.output("apply", *CONNECT4, 12, code=1), "")

    def test_check(self):
        self.assertIn("X to move", self.output("check", SAMPLE))
        over = json.loads(self.output("check", *CONNECT4, "--position", "1212121", "--json"))
        self.assertEqual((over["valid"], over["over"], over["winner"]), (True, True, "X"))
        bad = json.loads(self.output("check", "-", "--json", stdin=FLOATING, code=1))
        self.assertFalse(bad["valid"])

    def test_perft(self):
        self.assertEqual(self.output("perft", *CONNECT4, "--depth", 7), "823536\n")

    def test_a_board_becomes_moves_or_else_rows(self):
        line = self.output("convert", SAMPLE, "--to", "line").strip()
        self.assertEqual(sorted(line), list("3344"))
        self.assertEqual(
            self.output("show", *CONNECT4, "--position", line), run("show", SAMPLE).stdout
        )
        unreachable = "..../..../X.../O... X"
        arguments = ("convert", *CONNECT4, "--position", unreachable, "--to", "line")
        self.assertEqual(self.output(*arguments), unreachable + "\n")

    def test_every_sample_fits_the_schema_and_converts_back(self):
        paths = [p for p in sorted(ROOT.glob("samples/*/*.game")) if "invalid" not in p.name]
        self.assertGreater(len(paths), 10)
        for path in paths:
            with self.subTest(path):
                as_json = self.output("convert", path, "--to", "json")
                validator("game").validate(json.loads(as_json))
                back = self.output("convert", "-", "--to", "text", stdin=as_json)
                self.assertEqual(back, self.output("convert", path, "--to", "text"))
        for wrong in ({}, {"game": "mnk", "k": "3"}, {"game": "mnk", "board": "..."}):
            self.assertFalse(validator("game").is_valid(wrong))

    def test_a_file_may_be_its_own_output(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "my.game")
            self.assertEqual(self.output("new", "connect4", "-o", path), "")
            self.output("apply", path, 4, "-o", path)
            self.assertEqual(self.output("convert", path, "--to", "line"), "4\n")


class CommandLine(Case):
    def test_version(self):
        self.assertRegex(self.output("--version"), r"^gamesolve \d+\.\d+\.\d+\n$")

    def test_games_lists_options_and_notations(self):
        games = {game["game"]: game for game in json_lines(self.output("games", "--json"))}
        self.assertEqual(games["connect4"]["options"][0]["name"], "size")
        self.assertIn(games["connect4"]["position_example"], self.output("games"))

    def test_games_may_list_one(self):
        self.assertEqual(json.loads(self.output("games", "Kalah", "--json"))["game"], "kalah")

    def test_tables_alone_lists_them(self):
        self.assertEqual(self.output("tables", "othello"), self.output("tables", "list", "othello"))
        self.assertRegex(self.output("tables"), r"\d+ tables? \(")

    def test_a_game_or_a_command_in_place_of_a_file_gets_a_hint(self):
        self.assertIn("give --game chess", run("show", "chess").stderr)
        self.assertIn("goes before its options", run("--json", "show", SAMPLE).stderr)

    def test_a_file_named_after_a_game_is_played_unless_it_is_a_program(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "tictactoe")
            path.write_text("game: tictactoe\nmoves: b2\n")
            self.assertIn("O to move", run("play", "tictactoe", cwd=folder).stdout)
            path.chmod(0o755)
            self.assertIn("X to move", run("play", "tictactoe", cwd=folder).stdout)

    def test_json_is_json_for_every_game(self):
        for game in json_lines(self.output("games", "--json")):
            start = ("--game", game["game"], "--json")
            self.assertEqual(self.output("show", *start), self.output("new", *start))
            for command in ("show", "check", "moves"):
                self.assertEqual(json.loads(self.output(command, *start))["game"], game["game"])

    def test_generated_json_takes_its_options_to_a_batch(self):
        made = self.output("generate", "--game", "connect4", "--size", "4x4", "--json")
        answer = json.loads(run("batch", "--game", "connect4", "--json", stdin=made).stdout)
        self.assertEqual((json.loads(made)["size"], answer["exact"]), ("4x4", True))

    def test_an_error_among_several_files_names_its_file(self):
        for command in ("solve", "check", "verify"):
            found = json_lines(run(command, "missing", "-", "--json", stdin="wrong").stdout)
            self.assertEqual([each["file"] for each in found], ["missing", "<stdin>"])

    def test_a_wrong_command_line_exits_2_and_says_why(self):
        for arguments, reason in [
            ("slove x.game", "did you mean 'solve'"),
            (f"solve {SAMPLE} --jsno", "did you mean --json"),
            (f"solve {SAMPLE} --json --csv", "only one of"),
            (f"solve {SAMPLE} --time soon", "--time"),
            (f"solve {SAMPLE} --time", "TIME missing"),
            (f"solve {SAMPLE} --memory 64X", "--memory"),
            (f"solve {SAMPLE} --threads 0", "--threads"),
            (f"solve {SAMPLE} --mate 2", "--mate"),
            (f"solve {SAMPLE} --position 44", "not both"),
            (f"convert {SAMPLE} --to xml", "text, json, line"),
            (f"show {SAMPLE} extra", "unexpected argument"),
            (f"perft {SAMPLE}", "--depth"),
            ("solve --position 44", "--game"),
            ("new go", "unknown game"),
            ("new connect4 --size 3x3", "4x4"),
            ("new connect4 --pits 3", "no option --pits"),
            ("batch", "--game"),
            ("new connect4 --game kalah", "name one game"),
            ("play", "give a GAME"),
            ("play bowling", "cannot be played"),
            ("solve -v", "unknown option '-v'\n"),
            ("solve --game minefield --mate 2", "--mate"),
            ("batch --game minefield --mate 2", "--mate"),
            (f"solve {SAMPLE} {SAMPLE} --svg", "one position"),
            ("book build --game connect4 -o -", "needs a file"),
            ("generate --game connect4 --seed -1", "--seed"),
            ("completions csh", "bash, zsh, fish"),
        ]:
            with self.subTest(arguments):
                done = run(*arguments.split())
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(reason, done.stderr)


if __name__ == "__main__":
    unittest.main()
