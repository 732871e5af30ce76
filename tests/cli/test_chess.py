"""Chess through the command line."""

import json
import unittest

from harness import ROOT, json_lines, run

SAMPLES = ROOT / "samples" / "chess"
TWO_MOVER = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1"


def on(position, command, *options):
    return run(command, "--game", "chess", "--position", position, *options)


def solve(position, *options):
    return json.loads(on(position, "solve", "--json", *options).stdout)


class Chess(unittest.TestCase):
    def test_samples(self):
        expected = {
            "checkmate.game": ("loss", None, 0),
            "win-in-1-ply.game": ("win", "O-O#", 1),
            "tie-in-2-plies.game": ("tie", "Kb8", None),
            "win-with-4-plies-left.game": ("win", "Kc7", 3),
            "smothered-mate.epd": ("win", "Nf7+", 7),
            "opera-game.pgn": ("win", "Qb8+", 3),
        }
        self.assertEqual({path.name for path in SAMPLES.iterdir()}, {*expected, "club-games.pgn"})
        for name, answer in expected.items():
            result = json.loads(run("solve", SAMPLES / name, "--json").stdout)
            self.assertEqual((result["outcome"], result["best_move"], result["plies"]), answer)

    def test_all_shows_every_key(self):
        def keys(position, moves):
            valued = solve(position, "--mate", moves, "--all")["moves"]
            return {each["move"] for each in valued if each["outcome"] == "win"}

        self.assertEqual(keys(TWO_MOVER, 2), {"Kc7"})
        self.assertEqual(keys("8/8/8/8/8/8/6R1/k3K2R w K - 0 1", 1), {"O-O#"})
        self.assertEqual(keys("6k1/5ppp/8/8/8/8/8/RR2K3 w - -", 1), {"Ra8#", "Rb8#"})

    def test_mate_counts_moves(self):
        self.assertEqual(solve(TWO_MOVER)["mate"], 2)
        self.assertEqual(solve("k7/2K5/8/8/8/8/8/1R6 b - -")["mate"], -1)
        self.assertEqual(solve("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80")["best_move"], "Ra8#")
        self.assertIn("no mate in 1", on(TWO_MOVER, "solve", "--mate", 1).stdout.lower())

    def test_impossible_rights_warn(self):
        done = on("4k3/8/8/8/8/8/8/3K4 w KQkq - 0 1", "moves")
        self.assertEqual((done.returncode, len(done.stdout.split())), (0, 5))
        self.assertIn("warning: dropped the castling rights KQkq", done.stderr)

    def test_forms_keep_rights_and_history(self):
        text = on("r3k3/8/8/8/3p4/8/4P3/4K2R w Kq -", "apply", "e2e4").stdout
        as_json = run("convert", "-", "--to", "json", stdin=text).stdout
        self.assertEqual(run("convert", "-", "--to", "text", stdin=as_json).stdout, text)
        line = run("convert", "-", "--to", "line", stdin=as_json).stdout
        self.assertEqual(line, "r3k3/8/8/8/3pP3/8/8/4K2R b Kq e3 0 1\n")

    def test_batch_ignores_operations(self):
        lines = f'{TWO_MOVER} dm 9;\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; c0 "a; b";\n'
        results = json_lines(run("batch", "--game", "chess", "--json", stdin=lines).stdout)
        self.assertEqual([result["mate"] for result in results], [2, 1])


if __name__ == "__main__":
    unittest.main()
