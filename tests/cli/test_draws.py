"""Draws by the clock, by repetition and by the turn counter."""

import json
import pathlib
import tempfile
import unittest

from harness import ROOT, json_lines, run

ROOK = "8/8/8/4k3/8/8/8/R3K3 w - -"
TWO_MOVER = "k7/8/2K5/8/8/8/8/1R6 w - -"
SHUFFLE = " Ra2 Ke6 Ra1 Ke5"


def on(position, command, *options, **more):
    return run(command, "--game", "chess", "--position", position, *options, **more)


def solve(position, *options):
    return json.loads(on(position, "solve", "--json", *options).stdout)


def verdict(result):
    return result["outcome"], result.get("reason")


def solve_text(text):
    return json.loads(run("solve", "-", "--json", stdin=text).stdout)


class Chess(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_clock(self):
        self.assertEqual(verdict(solve(f"{ROOK} 98 120")), ("tie", "fifty-moves"))
        self.assertEqual(solve(f"{ROOK} 73 120")["mate"], 14)
        self.assertEqual(verdict(solve(f"{ROOK} 74 120")), ("tie", "fifty-moves"))
        self.assertEqual(solve(f"{ROOK} 98 120", "--draws", "none")["mate"], 14)
        self.assertEqual(solve(f"{TWO_MOVER} 97 9")["mate"], 2)
        self.assertEqual(solve(f"{TWO_MOVER} hmvc 98; fmvn 9;")["outcome"], "tie")

    def test_a_mate_stands_past_the_count(self):
        self.assertEqual(solve("6k1/5ppp/8/8/8/8/8/R3K3 w - - 149 90")["best_move"], "Ra8#")

    def test_a_capture_in_time_makes_a_longer_win(self):
        self.assertEqual(solve("k7/8/2K5/8/8/8/1n6/1R6 w - - 99 90")["best_move"], "Rxb2")

    def test_repetition(self):
        twice = f"{ROOK} 0 1 moves{SHUFFLE}"
        self.assertEqual(solve(twice)["outcome"], "win")
        self.assertEqual(verdict(solve(f"{twice} Ra2 Ke6 Ra1")), ("tie", "repetition"))
        self.assertEqual(solve(f"{twice} Ra2 Ke6 Ra1")["best_line"], ["Ke5"])
        self.assertEqual(solve(twice + SHUFFLE)["outcome"], "win")

    def test_fivefold_repetition_and_seventy_five_moves_end_the_game(self):
        for position, reason in (
            (f"{ROOK} 0 1 moves{SHUFFLE * 4}", "repetition"),
            (f"{ROOK} 150 90", "fifty-moves"),
        ):
            status = json.loads(on(position, "check", "--json").stdout)
            self.assertEqual((status["over"], *verdict(status)), (True, "tie", reason))
            self.assertEqual(on(position, "apply", "Ra2").returncode, 1)
            self.assertIn("15", on(position, "perft", "--depth", 1).stdout)

    def test_a_record_that_plays_on_is_read(self):
        position = f"{TWO_MOVER} 150 90 moves Kc7 Ka7 Ra1#"
        done = on(position, "check", "--json")
        self.assertEqual(json.loads(done.stdout)["winner"], "white")
        self.assertIn("the record goes on", done.stderr)
        self.assertEqual(on(position, "review").returncode, 0)

    def test_every_form_keeps_the_answer(self):
        for position, options in (
            (f"{ROOK} 98 120", ()),
            (f"{ROOK} 98 120", ("--draws", "none")),
            (f"{ROOK} 0 1 moves{SHUFFLE} Ra2 Ke6 Ra1", ()),
            (f"{ROOK} 0 1 moves{SHUFFLE}", ("--plies-left", 12)),
        ):
            expected = verdict(solve(position, *options))
            for form in ("text", "json", "line"):
                text = on(position, "convert", "--to", form, *options).stdout
                self.assertEqual(verdict(solve_text(text)), expected, text)
            batch = run("batch", "--game", "chess", "--json", stdin=text).stdout
            self.assertEqual(verdict(json_lines(batch)[0]), expected, text)
        self.assertEqual(on(f"{ROOK} 99 120", "convert", "--to", "line").stdout, f"{ROOK} 99 120\n")

    def test_a_proof_holds_only_with_its_clock(self):
        proof = self.folder / "p.proof"
        for clock, other in ((97, 98), (98, 97)):
            on(f"{TWO_MOVER} {clock} 9", "solve", "--proof", proof)
            self.assertEqual(run("verify", proof).returncode, 0)
            text = proof.read_text()
            proof.write_text(text.replace(f'"halfmove_clock":{clock}', f'"halfmove_clock":{other}'))
            self.assertEqual(run("verify", proof).returncode, 1)

    def test_a_proof_of_format_1_knows_no_clock(self):
        done = run("verify", ROOT / "tests/cli/released/chess-mate.proof")
        self.assertIn("Proven: white wins", done.stdout)

    def test_play_ends_at_dead_material_and_at_a_claim(self):
        def play(position, side, typed):
            return on(position, "play", "--side", side, stdin=typed).stdout

        self.assertIn("neither side can mate", play("k7/8/8/8/8/8/1r6/K7 w - -", "both", "Kxb2\n"))
        self.assertIn("Game over: a tie by the fifty", play(f"{ROOK} 100 90", "both", "claim\n"))
        self.assertIn("No draw can be claimed", play(f"{ROOK} 99 90", "both", "claim\n"))
        self.assertIn("black claims a draw", play(f"{ROOK} 98 90", "first", "Ra2\n"))

    def test_a_drawn_line_ends_where_the_draw_is_plain(self):
        self.assertEqual(solve("k7/8/8/8/8/8/1r6/K7 w - -")["best_line"], ["Kxb2"])
        self.assertLess(len(solve("4k3/8/8/8/8/8/P7/K7 b - -")["best_line"]), 12)


class TurnCounter(unittest.TestCase):
    LONG = "game: checkers\nposition: W:WK29,K32:BK1\nmoves: " + "29-25 1-5 25-29 5-1 " * 99

    def test_one_that_nobody_stated_counts_from_the_position(self):
        self.assertEqual(solve_text(self.LONG)["outcome"], "win")
        self.assertNotIn("plies", run("convert", "-", "--to", "json", stdin=self.LONG).stdout)
        review = json_lines(run("review", "-", "--json", stdin=self.LONG).stdout)
        self.assertEqual({move["verdict"] for move in review}, {"best", "inaccuracy"})

    def test_a_stated_one_keeps_its_meaning_in_every_form(self):
        stated = "plies-left: 400\n" + self.LONG
        for form in ("text", "json", "line"):
            text = run("convert", "-", "--to", form, stdin=stated).stdout
            self.assertEqual(verdict(solve_text(text)), ("tie", "plies-left"), text)


class Unproven(unittest.TestCase):
    def test_no_move_is_best_without_an_outcome(self):
        for game in (("connect4", "--size", "8x7"), ("chess",), ("othello",), ("checkers",)):
            result = json.loads(run("solve", "--game", *game, "--time", "50ms", "--json").stdout)
            found = result["outcome"], result["best_move"], result["best_line"]
            self.assertEqual(found, ("unknown", None, []))


if __name__ == "__main__":
    unittest.main()
