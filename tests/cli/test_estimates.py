"""Estimates, and what uses them: reviews, play, solution trees and hints."""

import json
import unittest

from harness import ROOT, json_lines, run

HUNG_QUEEN = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+"
TWO_MOVER = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1"
GAMES = ("chess", "checkers", "gomoku", "othello", "kalah", "connect4", "hex", "ultimate")


def on(game, position, command, *options, **more):
    return run(command, "--game", game, "--position", position, *options, **more)


def estimated(game, position, *options):
    done = on(game, position, "solve", "--estimate", "--time", "100ms", "--json", *options)
    return json.loads(done.stdout)


class Solve(unittest.TestCase):
    def test_an_estimate_never_passes_for_a_proof(self):
        for game in GAMES:
            done = on(game, "start", "solve", "--time", "60ms", "--no-book", "--json")
            result = json.loads(done.stdout)
            proven = [result[key] for key in ("outcome", "exact", "best_move", "score")]
            self.assertEqual((done.returncode, proven), (3, ["unknown", False, None, None]), game)
            estimate = result["estimate"]
            self.assertTrue(0 < estimate["expectation"] < 1, game)
            self.assertEqual("score" in estimate, game in ("othello", "kalah"))
            self.assertEqual(estimate["line"][0], estimate["move"])
            self.assertEqual(run("apply", "--game", game, *estimate["line"]).returncode, 0)

    def test_a_margin_is_in_the_games_unit(self):
        board = "+-+-+.+.+.+/|X|X|....../+-+-+.+.+.+" + "/.........../+.+.+.+.+.+" * 4
        done = on("dots", board + " X", "solve", "--time", "100ms")
        self.assertRegex(done.stdout, r"by about [\d.]+ boxes")

    def test_a_proven_position_has_none(self):
        self.assertNotIn("estimate", estimated("chess", TWO_MOVER))
        done = on("chess", "start", "solve", "--time", "20ms", "--no-estimate", "--json")
        self.assertNotIn("estimate", json.loads(done.stdout))

    def test_it_takes_what_is_hung_and_stops_what_is_threatened(self):
        estimate = estimated("chess", HUNG_QUEEN)["estimate"]
        self.assertEqual(estimate["move"], "Nxe5")
        self.assertGreater(estimate["expectation"], 0.9)
        self.assertIn(estimated("gomoku", "c3 h8 a15 h9 o1 h10")["estimate"]["move"], ("h7", "h11"))
        self.assertEqual(
            estimated("connect4", "5,1,5,1,5", "--size", "9x7")["estimate"]["move"], "5"
        )

    def test_all_ranks_every_move(self):
        moves = estimated("chess", HUNG_QUEEN, "--all")["moves"]
        self.assertEqual(
            max(moves, key=lambda each: each["estimate"]["expectation"])["move"], "Nxe5"
        )
        text = on("chess", HUNG_QUEEN, "solve", "--all", "--estimate", "--time", "100ms").stdout
        self.assertRegex(text, r"Every move:\n  Nxe5 +estimate: black is likely to win")

    def test_a_batch_gives_them_too(self):
        done = run("batch", "--game", "othello", "--time", "20ms", "--json", stdin="f5\nf5 d6\n")
        self.assertEqual(["estimate" in result for result in json_lines(done.stdout)], [True, True])


class Review(unittest.TestCase):
    def test_a_hung_queen_is_an_estimated_blunder(self):
        game = f"{HUNG_QUEEN} Nxe5"
        moves = json_lines(on("chess", game, "review", "--time", "100ms", "--json").stdout)
        self.assertEqual({move["verdict"] for move in moves}, {"unknown"})
        self.assertEqual([move["estimated_verdict"] for move in moves[4:]], ["blunder", "good"])
        text = on("chess", game, "review", "--time", "100ms").stdout
        self.assertRegex(text, r"3\. Qxe5\+ +~blunder")
        self.assertRegex(text, r"Estimated turning points:.* at ply 5, white played Qxe5\+")

    def test_annotate_keeps_the_record_and_adds_the_better_line(self):
        record = f'[White "Ann"]\n[Black "Bo"]\n\n{HUNG_QUEEN} {{greedy}} Nxe5 *\n'
        self.assertIn("white (Ann):", run("review", "-", "--time", "50ms", stdin=record).stdout)
        text = run("review", "-", "--time", "100ms", "--annotate", stdin=record).stdout
        self.assertRegex(" ".join(text.split()), r"Qxe5\+ {greedy} \$4 {Estimated blunder.*\(3\. ")
        self.assertIn("greedy", text)
        lines = [run("convert", "-", "--to", "line", stdin=each).stdout for each in (record, text)]
        self.assertEqual(lines[0], lines[1])

    def test_it_ends_by_itself(self):
        self.assertEqual(on("othello", "f5", "review", timeout=60).returncode, 3)

    def test_the_plot_has_no_gap(self):
        page = run(
            "review", ROOT / "samples/chess/opera-game.pgn", "--time", "30ms", "--html"
        ).stdout
        self.assertNotIn('class="unsolved"', page)


class Tree(unittest.TestCase):
    def test_the_key_the_defence_and_the_tries(self):
        tree = json.loads(on("chess", TWO_MOVER, "solve", "--mate", 2, "--tree", "--json").stdout)[
            "tree"
        ]
        mate = {"move": "Ra1#", "next": []}
        key = {"move": "Kc7", "next": [{"move": "Ka7", "next": [mate]}]}
        self.assertEqual(tree["variations"], [key])
        tries = {each["move"]: each["refutations"] for each in tree["tries"]}
        self.assertEqual((tries["Ra1+"], tries["Rb7"], len(tries)), (["Kb8"], [], 20))
        text = on("chess", TWO_MOVER, "solve", "--mate", 2, "--tree").stdout
        self.assertIn("  1. Kc7!  1... Ka7  2. Ra1#\n", text)
        self.assertIn("  1. Ra1+?  1... Kb8!\n", text)

    def test_defences_with_one_answer_share_a_line(self):
        self.assertIn(
            "    1... 2, 3, 4, 5, 6, 7  2. 1\n", on("connect4", "3344", "solve", "--tree").stdout
        )

    def test_generate_gives_solutions_that_a_batch_skips(self):
        made = run(
            "generate", "--game", "tictactoe", "--win-in", 3, "--count", 2, "--solution"
        ).stdout
        self.assertEqual(made.count("\n# Solution: "), 2)
        results = json_lines(run("batch", "--game", "tictactoe", "--json", stdin=made).stdout)
        self.assertEqual([result["plies"] for result in results], [3, 3])


class Play(unittest.TestCase):
    def test_redo_and_resign(self):
        typed = "b2\na1\nundo\nundo\nredo\nredo\nredo\nresign\n"
        text = run("play", "tictactoe", "--side", "both", stdin=typed).stdout
        for part in ("Played again b2", "Played again a1", "no move to play again", "X resigns"):
            self.assertIn(part, text)

    def test_a_hint_gives_the_estimate(self):
        text = on("chess", HUNG_QUEEN, "play", "--time", "100ms", stdin="hint\n").stdout
        self.assertIn("Hint: Nxe5 (unproven). Estimate: black is likely to win", text)

    def test_a_minesweeper_hint_says_why(self):
        text = run(
            "play", "minesweeper", "--seed", 1, "--first-click", "zero", stdin="e5\nhint\n"
        ).stdout
        self.assertRegex(text, r"is safe\. A mine there would not fit the \d at \w+")


if __name__ == "__main__":
    unittest.main()
