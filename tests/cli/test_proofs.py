"""`solve --proof` and `verify`."""

import json
import pathlib
import tempfile
import unittest

from harness import ROOT, json_lines, run

GAMES = ["connect4", "tictactoe", "mnk", "gomoku", "othello", "kalah", "checkers", "chess"]
GAMES += ["dots", "hex", "ultimate"]
CORNERS = ["--game", "tictactoe", "--position", "b2 b1"]


class Proofs(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "game.proof"

    def prove(self, *arguments):
        """The proof's lines, once it has been found to agree with the solver."""
        solved = run("solve", *arguments, "--proof", self.path, "--json", "--threads", 1)
        self.assertEqual(solved.returncode, 0, solved.stderr)
        checked = run("verify", self.path, "--json")
        self.assertEqual(checked.returncode, 0, checked.stderr)
        for key in ["game", "turn", "outcome", "winner"]:
            self.assertEqual(json.loads(checked.stdout)[key], json.loads(solved.stdout)[key])
        return json_lines(self.path.read_text())

    def refused(self, lines, reason):
        text = lines if isinstance(lines, str) else "".join(json.dumps(x) + "\n" for x in lines)
        done = run("verify", "-", stdin=text)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn(reason, done.stderr)

    def test_wins_ties_and_losses_of_every_game(self):
        ties = {
            "connect4": ["--size", "4x4"],
            "tictactoe": [],
            "mnk": ["--size", "4x3", "--k", 4],
            "gomoku": ["--position", "XXOOX/OOXXO/XXOOX/OO.../XX..O"],
            "othello": ["--position=--XOOXOXXOXO-XO- X"],
            "kalah": ["--position", "1 1 1 4 / 1 1 1 4 south"],
            "checkers": ["--position", "W:WK1:BK32", "--plies-left", 4],
            "chess": ["--plies-left", 3],
            "dots": ["--size", "2x1"],
            "hex": ["--size", "3x3"],
            "ultimate": ["samples/ultimate/tie.game"],
        }
        for game in GAMES:
            with self.subTest(game):
                outcomes = {self.prove("--game", game, *ties[game])[0]["outcome"]}
                for sample in sorted((ROOT / "samples" / game).glob("*-pl*.game")):
                    if "57" in sample.name:
                        continue
                    outcomes.add(self.prove(sample)[0]["outcome"])
                    best = json.loads(run("solve", sample, "--json").stdout)["best_move"]
                    later = self.folder / "later.game"
                    run("apply", sample, best, "-o", later)
                    outcomes.add(self.prove(later)[0]["outcome"])
                self.assertEqual(outcomes, {"win", "loss"} | ({"tie"} if game != "hex" else set()))

    def test_a_long_win_where_play_can_cycle(self):
        self.assertEqual(self.prove("samples/checkers/win-in-57-plies.game")[0]["outcome"], "win")

    def test_a_tie_may_cycle(self):
        _, *nodes = self.prove("--game", "checkers", "--position", "W:WK1:BK32")
        self.assertLess(len(nodes), 4000)
        targets = [(node["id"], to) for node in nodes for to in node["moves"].values()]
        self.assertTrue(any(isinstance(to, int) and to < source for source, to in targets))

    def test_a_win_may_not_cycle(self):
        # Black's king can only shuffle in its corner, and White's could do the same for ever.
        start = {"format": 1, "game": "chess", "position": "k7/7R/8/8/8/8/8/2R4K w - - 0 1"}
        moves = [{"Kg1": 1}, {"Kb8": 2}, {"Kh1": 3}, {"Ka8": 0}]
        header = {"format": 1, "kind": "proof", "start": start, "outcome": "win"}
        nodes = [{"id": number, "moves": each} for number, each in enumerate(moves)]
        self.refused([{**header, "strategies": {"white": 0}}, *nodes], "closes a cycle")

    def test_a_defence_left_out(self):
        lines = self.prove(*CORNERS)
        move, _ = lines[2]["moves"].popitem()
        self.refused(lines, f":3:1: error: the defence {move} is not answered")

    def test_an_illegal_move(self):
        lines = self.prove(*CORNERS)
        lines[1]["moves"] = {"b2": 1}
        self.refused(lines, "'b2' is not a legal move")

    def test_another_outcome(self):
        header, *nodes = self.prove(*CORNERS)
        self.refused([{**header, "outcome": "loss"}, *nodes], "one strategy, for O")
        self.refused([{**header, "outcome": "tie"}, *nodes], "one strategy for each side")
        header, *nodes = self.prove("--game", "tictactoe")
        del header["strategies"]["O"]
        self.refused([{**header, "outcome": "win"}, *nodes], "the game is a tie")

    def test_a_file_cut_off_anywhere(self):
        self.prove("samples/connect4/win-in-3-plies.game")
        text = self.path.read_text()
        for length in range(0, len(text) - 1, 23):
            self.refused(text[:length], "error")
        self.refused(text[: text.rindex('{"id"')], "is the file cut off?")

    def test_lines_that_are_unused_misplaced_or_unknown(self):
        lines = self.prove(*CORNERS)
        self.refused([*lines, {**lines[-1], "id": len(lines) - 1}], "nothing uses this line")
        self.refused([*lines, lines[-1]], "should come here")
        self.refused([{**lines[0], "score": 9}, *lines[1:]], "'score' does not belong")
        self.refused([{**lines[0], "format": 3}, *lines[1:]], "tictactoe has no zones")
        self.refused([{**lines[0], "format": 4}, *lines[1:]], "reads only formats up to 3")
        self.refused("game: connect4\n", "this is not a proof")
        lines[2]["moves"][next(iter(lines[2]["moves"]))] = 0
        self.refused(lines, "stands for another position")

    def test_a_proof_as_people_save_it(self):
        self.prove(*CORNERS)
        text = self.path.read_text().replace("\n", "\r\n\r\n").rstrip()
        for encoding in ["utf-8-sig", "utf-16"]:
            self.assertIn(b"Proven: X wins", run("verify", "-", stdin=text.encode(encoding)).stdout)

    def test_a_limit_leaves_the_earlier_file(self):
        self.path.write_text("earlier")
        done = run("solve", "--game", "tictactoe", "--proof", self.path, "--proof-limit", 10)
        self.assertEqual(done.returncode, 3)
        self.assertIn("limit of 10 nodes", done.stderr)
        self.assertIn("a tie", done.stdout)
        done = run("solve", "--game", "chess", "--proof", self.path, "--time", "20ms")
        self.assertEqual(done.returncode, 3)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["earlier"])

    def test_wrong_uses(self):
        run("new", "tictactoe", "-o", self.path)
        for words in [
            [self.path, "--proof", self.path],
            [self.path, self.path, "--proof", self.folder / "other"],
            [self.path, "--proof-limit", 5],
            ["samples/bowling/perfect.game", "--proof", self.folder / "other"],
        ]:
            self.assertEqual(run("solve", *words).returncode, 2, words)
        self.assertEqual(run("solve", self.path, "--proof", self.folder / "no/x").returncode, 4)
        self.assertEqual(run("verify", self.folder / "missing").returncode, 4)


if __name__ == "__main__":
    unittest.main()
