"""Tic-tac-toe, m,n,k and gomoku through the built binary."""

import json
import pathlib
import tempfile
import unittest

from harness import json_lines, run

HEADER = "Piskvorky 15x15, 11:11, 0\n"


def solve(*arguments):
    return json.loads(run("solve", "--json", "--threads", 1, *arguments).stdout)


class Solving(unittest.TestCase):
    def test_samples_are_what_their_comments_say(self):
        for name, winner, plies in [
            ("tictactoe/edge-reply-loses.game", "X", 5),
            ("tictactoe/finished.game", "X", 0),
            ("mnk/empty-6x5.game", "X", 11),
            ("gomoku/win-by-threats.game", "X", 9),
            ("gomoku/double-three.psq", "X", 5),
        ]:
            with self.subTest(name):
                result = solve(f"samples/{name}")
                self.assertEqual((result["winner"], result["plies"]), (winner, plies))

    def test_a_batch_takes_moves_and_rows(self):
        done = run("batch", "--game", "tictactoe", "--json", stdin="b2 a1\nXX./OO./... X 1\n")
        self.assertEqual([result["score"] for result in json_lines(done.stdout)], [0, 1])

    def test_an_open_large_board_is_unknown_in_the_time(self):
        done = run("solve", "--game", "gomoku", "--size", "19x19", "--time", "100ms", "--json")
        result = json.loads(done.stdout)
        self.assertEqual((done.returncode, result["outcome"]), (3, "unknown"))


class TournamentRules(unittest.TestCase):
    SIX = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"

    def test_a_game_that_goes_on_past_an_overline_names_the_rule_that_fits(self):
        done = run("check", "--game", "gomoku", "--position", self.SIX + " k1")
        self.assertEqual(done.returncode, 1)
        self.assertIn("this game fits --rule standard\n", done.stderr)
        done = run("check", "--game", "gomoku", "--rule", "renju", "--position", self.SIX)
        self.assertIn(
            "it makes an overline; this game fits --rule freestyle or standard", done.stderr
        )

    def test_a_record_is_played_by_the_rule_that_it_states_and_keeps_it(self):
        for text in [
            HEADER + "8,8,0\n-1\n1,Renju\n",
            "(;GM[4]RU[Renju];B[hh])",
            "(;GM[4]RU[RIF];B[hh])",
        ]:
            for form in ("psq", "sgf", "text"):
                written = run("convert", "-", "--to", form, stdin=text).stdout
                again = run("convert", "-", "--to", "json", stdin=written).stdout
                self.assertEqual(json.loads(again)["rule"], "renju")
        done = run("check", "-", stdin=HEADER + "8,8,0\n-1\n1,Caro\n")
        self.assertIn("the rule is freestyle, standard or renju", done.stderr)


class Threats(unittest.TestCase):
    QUIET_WIN = ("--game", "gomoku", "--position", "j7 i7 g7 i10 g8 g10")
    CROSSING = "f8 a1 g8 a3 h7 a15 h6 o1"

    def test_no_win_by_threats_is_an_answer_that_proves_nothing(self):
        for command in (["solve", "--position", self.CROSSING], ["batch"]):
            done = run(
                *command, "--game", "gomoku", "--threats", "fours", "--json", stdin=self.CROSSING
            )
            result = json.loads(done.stdout)
            self.assertEqual(done.returncode, 0)
            self.assertEqual(
                [result[key] for key in ("outcome", "reason", "exact", "best_move")],
                ["unknown", "no-threat-win", False, None],
            )

    def test_other_games_have_none(self):
        for game in (["connect4"], ["gomoku", "--k", 4]):
            self.assertEqual(run("solve", "--game", *game, "--threats", "fours").returncode, 2)

    def test_a_proof_with_zones_verifies_only_while_it_is_whole(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "win.proof")
            result = solve(*self.QUIET_WIN, "--weak", "--proof", path)
            self.assertEqual(result["outcome"], "win")
            self.assertEqual(run("verify", path).returncode, 0)
            lines = json_lines(path.read_text())
        self.assertEqual(lines[0]["format"], 3)
        for line in lines:
            line.pop("covers", None)
        done = run("verify", "-", stdin="".join(json.dumps(line) + "\n" for line in lines))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"the defence \w+ is not answered")

    def test_a_checkpoint_keeps_the_threat_space_and_a_finished_win_with_its_line(self):
        with tempfile.TemporaryDirectory() as folder:
            arguments = [
                *self.QUIET_WIN,
                "--weak",
                "--checkpoint",
                f"{folder}/kept",
            ]
            first = solve(*arguments)
            again = solve(*arguments, "--memory", "64M", "--proof", f"{folder}/proof")
            self.assertEqual(run("verify", f"{folder}/proof").returncode, 0)
        self.assertGreater(first["nodes"], 1000)
        self.assertLess(again["nodes"], 10)
        self.assertEqual(again["best_line"], first["best_line"])


class GomocupRecords(unittest.TestCase):
    def test_rows_count_from_the_top(self):
        for text in [
            HEADER + "8,8,0\n1,2,350\nA.zip\nB.zip\n-1\n1,Freestyle15\n",
            HEADER + "8,8,0\n1,2,350\n0\n2,Standard\n",
            "Round 1\n\nPISKVORKY 15X15\r\n 8 , 8 \r\n\r\n1,2",
            HEADER + "8,8,0\n1,2,0\n15\n",
        ]:
            with self.subTest(text):
                done = run("convert", "-", "--to", "line", stdin=text)
                self.assertEqual(done.stdout, "h8 a14\n")

    def test_damage_is_refused_at_its_line(self):
        for text, line, words in [
            (HEADER + "8,8,0\n16,1,0\n", 3, "off the board"),
            (HEADER + "0,1,0\n", 2, "off the board"),
            (HEADER + "8,8,0\n8,8,0\n", 3, "already taken"),
            (HEADER + "8,8,0\n9,9,x\n", 3, "not a move"),
            (HEADER + "8,8,0\n9,\n", 3, "not a move"),
            (HEADER + "8,8,0\n99999999999,1,0\n", 3, "not a move"),
            (HEADER + "8,8,0\nname\n9,9,0\n", 3, "moves follow"),
            (HEADER + "8,8,0\n7,x7,0\n", 3, "not a move"),
            ("Piskvorky\n8,8,0\n", 1, "must give the size"),
            ("Piskvorky 21x21, 11:11, 0\n8,8,0\n", 1, "20x20"),
            ("Piskvorky 2000000000x9, 11:11, 0\n1999999999,8,0\n", 1, "20x20"),
        ]:
            with self.subTest(text):
                done = run("check", "-", stdin=text)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, f":{line}:1: error: .*{words}")


if __name__ == "__main__":
    unittest.main()
