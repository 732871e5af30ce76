"""Collections, the games' own notations, and boards as people paste them."""

import pathlib
import shutil
import struct
import subprocess
import tempfile
import unittest

from harness import json_lines, run

CLUB = "samples/chess/club-games.pgn"
PGN_EXTRACT = shutil.which("pgn-extract", path="/usr/games:/usr/bin")
NOTED = '[Site "C:\\\\"]\n[White "A \\"B\\""]\n\n{Hi} 1. e4! $1 {a #b} (1. d4 d5 (1... f5)) e5 *\n'
SGF = "(;GM[4]SZ[15]PB[Ann];B[hh]C[a \\] b](;W[ih];B[ig])(;W[ii]C[other];B[aa]))"
GGF = "(;GM[Othello]PB[Ann]TY[8]BO[8 " + "-" * 27 + "O*------*O" + "-" * 27 + " *]B[f5//1]W[D6];)"


def wthor(*games):
    header = struct.pack("<4BIHH4B", 20, 26, 1, 1, len(games), 0, 2026, 8, 0, 0, 0)
    return header + b"".join(struct.pack("<3H2B60s", 0, 0, 1, 40, 0, bytes(g)) for g in games)


class Case(unittest.TestCase):
    def output(self, *arguments, stdin="", code=0):
        done = run(*arguments, stdin=stdin)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout

    def convert(self, text, form, *flags):
        return self.output("convert", "-", "--to", form, *flags, stdin=text)

    def games(self, text, *flags):
        return json_lines(self.convert(text, "json", *flags))

    def moves(self, text, *flags):
        return [" ".join(game["moves"]) for game in self.games(text, *flags)]

    def line(self, text, game):
        return self.convert(text, "line", "--game", game).strip()

    def assert_refused(self, text, words, *flags):
        with self.subTest(text):
            done = run("check", "-", *flags, stdin=text)
            self.assertEqual(done.returncode, 1, done.stdout)
            self.assertIn(words, done.stderr)


class Collections(Case):
    def test_each_record_has_a_result_with_its_tags(self):
        for command in (["check"], ["solve"], ["show"], ["convert"], ["batch", "--game=chess"]):
            with self.subTest(command):
                results = json_lines(self.output(*command, CLUB, "--json"))
                found = [(each["record"], each["tags"]["White"]) for each in results]
                self.assertEqual(found, [(1, "Ann"), (2, "Ben")])

    def test_a_batch_takes_records_and_still_takes_lines(self):
        def batch(game, text, code=0):
            return json_lines(self.output("batch", "--game", game, "--json", stdin=text, code=code))

        good, bad = batch("chess", '[Event "a"]\n1. f3 e5 2. g4 Qh4#\n[Event "b"]\n\n1. e5', code=1)
        self.assertEqual((good["winner"], bad["record"], bad["error"]["line"]), ("black", 2, 5))
        self.assertEqual(len(batch("chess", "1. f3 e5 2. g4 Qh4#\n" * 2)), 2)
        self.assertEqual(len(batch("checkers", '[FEN "W:W18:B14"]\n' * 2)), 2)
        moves = "".join(f"{column},1,0\n{column},9,0\n" for column in range(17, 21))
        (result,) = batch("gomoku", "Piskvorky 20x20\n" + moves)
        self.assertEqual((result["size"], result["best_move"]), ("20x20", "p20"))

    def test_a_review_goes_through_them_all(self):
        text = "record: 1\ngame: tictactoe\nmoves: b2\nrecord: 2\ngame: tictactoe\nmoves: a1 b1\n"
        moves = json_lines(self.output("review", "-", "--json", stdin=text))
        self.assertEqual(
            [(each["record"], each["ply"]) for each in moves], [(1, 1), (2, 1), (2, 2)]
        )
        self.assertEqual(self.output("review", "-", "--csv", stdin=text).count("record,"), 1)

    def test_a_bad_record_is_an_error_in_its_place(self):
        for bad in ("1. e5 *", "1. e4 {open", "1. e4 (1. d4", "[Round 1]\n1. e4 *", "1. e4 * e5"):
            text = f'[Event "a"]\n1. e4 *\n\n[Event "b"]\n{bad}\n\n[Event "c"]\n1. d4 *\n'
            results = json_lines(self.output("check", "-", "--json", stdin=text, code=1))
            self.assertEqual([each["valid"] for each in results], [True, False, True], bad)
            self.assertEqual((results[1]["record"], results[1]["error"]["line"]), (2, 5))

    def test_games_are_told_apart_however_they_are_joined(self):
        for text, moves in [
            ("1. e4 * 1. d4 1-0\n1. c4", ["e4", "d4", "c4"]),
            ('[Event "a"]\n\n[Event "b"]\n1. e4\n[Event "c"] *', ["", "e4", ""]),
            ('Game 1\n[Event "a"]\n1. e4 *\n\nGame 2\n[Event "b"]\n1. d4 *', ["e4", "d4"]),
            ('[Event "a"]\n1. e4 {see\nPosition: good} *\n[Event "b"]\n*', ["e4", ""]),
            ("f5d6c3\nd3c4\nd3c3c4\n", ["f5 d6 c3 d3 c4", "d3 c3 c4"]),
            (f"2 {GGF}{GGF}\n1 {GGF}\n", ["f5 d6"] * 3),
            (SGF + SGF, ["h8 i8 i9"] * 2),
            ("Piskvorky 15x15\n8,8,0\nPiskvorky 20x20\n1,1,0\n", ["h8", "a20"]),
        ]:
            self.assertEqual(self.moves(text), moves)

    def test_a_file_may_be_longer_than_the_limit_of_a_game(self):
        game = '[Event "a"]\n[Note "' + "x" * 200 + '"]\n\n1. e4 *\n' + " " * 40_000 + "\n"
        done = self.output("check", "-", "--record", 450, "--json", stdin=game * 450)
        self.assertEqual(json_lines(done)[0]["record"], 450)

    def test_record_and_ply_reach_any_position(self):
        result = json_lines(self.output("solve", CLUB, "--record=2", "--ply=3", "--json"))
        self.assertEqual([each["best_move"] for each in result], ["Qh4#"])
        self.assertEqual(len(self.output("moves", CLUB, "--record=1", "--ply=0").split()), 20)
        self.assertIn("this file has 2", run("check", CLUB, "--record=3").stderr)
        self.assertIn("has 4 plies", run("check", CLUB, "--record=2", "--ply=5").stderr)
        for command in (["moves"], ["show", "--svg"], ["solve", "--html"]):
            done = run(*command, CLUB)
            self.assertEqual((done.returncode, done.stderr.count("--record N")), (2, 1))

    def test_a_collection_survives_the_common_forms(self):
        pgn = self.output("convert", CLUB, "--to", "pgn")
        self.assertEqual(pgn.count("[Event"), 2)
        for form in ("text", "json"):
            self.assertEqual(self.convert(self.convert(pgn, form), "pgn"), pgn)

    def test_a_file_is_rewritten_only_if_nothing_is_lost(self):
        path = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory())) / "game"
        path.write_text(NOTED)
        self.output("apply", path, "Nf3", "--ply=0", "-o", path, code=2)
        self.output("apply", path, "Nf3", "-o", path)
        self.assertIn("(1. d4 d5 (1... f5)) 1... e5 2. Nf3 *", path.read_text())
        path.write_text(NOTED * 2)
        self.output("convert", path, "--to=pgn", "--record=1", "-o", path, code=2)
        self.assertEqual(path.read_text(), NOTED * 2)


class Notations(Case):
    def test_tags_and_notes_survive_every_form(self):
        (game,) = self.games(NOTED)
        self.assertEqual(game["tags"], {"Site": "C:\\", "White": 'A "B"'})
        self.assertEqual(game["notes"], {"0": "{Hi}", "1": "! $1 {a #b} (d4 d5 (f5))"})
        for form in ("text", "json", "pgn"):
            (again,) = self.games(self.convert(NOTED, form))
            again["tags"].pop("Result", None)
            self.assertEqual(again, game)
        self.assertEqual(
            self.games(self.output("apply", "-", "Nf3", stdin=NOTED))[0]["notes"], game["notes"]
        )

    @unittest.skipUnless(PGN_EXTRACT, "pgn-extract is not installed")
    def test_pgn_extract_reads_what_is_written(self):
        text = self.convert(
            NOTED + '[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 3 9"]\n9... Kd7 \u00b1 *', "pgn"
        )
        done = subprocess.run([PGN_EXTRACT], input=text, capture_output=True, text=True, check=True)
        self.assertIn("2 games matched out of 2", done.stderr)
        self.assertEqual(self.moves(done.stdout), ["e4 e5", "Kd7"])

    def test_pgn_as_it_is_printed(self):
        for text in [
            "1 e4 e5 2 Nf3*",
            "1.e2\u2013e4 e5?!\u00b1 2.Nf3+/- 1\u20130",
            "1. e4\u2a72 e5(!) 2. Nf31-0",
        ]:
            self.assertEqual(self.moves('[Event "?"]\n' + text), ["e4 e5 Nf3"])
        self.assertEqual(self.moves("position startpos moves e2e4 e7e5"), ["e4 e5"])
        fen = "6k1/5ppp/8/8/8/8/8/R3K3 b - - 4 9"
        for text in (fen.replace(" ", "_"), "position fen " + fen, fen + ' c0 "C:\\\\"; id "x";'):
            self.assertEqual(self.line(text, "chess"), fen)

    def test_a_null_move_gives_the_turn_away(self):
        text = "1. e4 e5 2. Bc4 -- 3. Qh5 Z0 *"
        result = json_lines(self.output("solve", "-", "--mate=1", "--json", stdin=text))
        self.assertEqual(result[0]["best_move"], "Qxf7#")
        self.assertEqual(self.moves(text, "--ply=3"), ["e4 e5 Bc4"])
        self.assertEqual(self.moves(text, "--ply=5"), ["Qh5"])
        self.assert_refused("1. e4 f5 2. Qh5+ -- *", "1:18: error: no null move")

    def test_other_variants_are_refused(self):
        fen = "4k3/8/8/8/8/8/4P3/R3K3 w - -"
        for text in [
            f"{fen} 0 20 +2+0",
            f"{fen} 3+3 0 1",
            f"{fen} variant atomic;",
            fen.replace(" w", "[Qn] w"),
            '[Variant "Crazyhouse"]\n1. e4',
            'game: chess\n[Variant "Atomic"]\n',
            '[Variant "Russian"]\n[FEN "W:WK31:B1"]\n*',
            '[GameType "21,B,10,10,N2,1"]\n*',
            GGF.replace("TY[8]", "TY[8a]"),
        ]:
            self.assert_refused(text, "supported")

    def test_an_empty_file_is_no_game_without_moves(self):
        for flags in ([], ["--game=chess"]):
            self.assert_refused("", "there is no game", *flags)

    def test_pdn(self):
        self.assertEqual(self.moves("1. 11 - 15 % a\n22-18 2. 15 x 22 1-1"), ["11-15 22-18 15x22"])
        text = '[GameType "21"]\n1. 11-15 /FEN "B:W29:B13,21"/ 1. 13-17 *'
        self.assertEqual(self.line(text, "checkers"), "W:W29:B17,21")
        text = "game: checkers\nplies-left: 9\nposition: W:W18:B1\nmoves: 18-14\n"
        self.assertEqual(self.line(self.convert(text, "pdn"), "checkers"), "B:W14:B1:P8")

    def test_othello(self):
        self.assertEqual(self.games(GGF)[0]["tags"], {"Black": "Ann"})
        for form in ("ggf", "pgn"):
            self.assertEqual(self.moves(self.convert(GGF, form)), ["f5 d6"])
        self.assertEqual(self.games('[Event "x"]\n1. c4 c5 2. c6 33-31')[0]["game"], "othello")
        self.assertEqual(self.games('[Event "x"]\n1. c4 c5 2. e4')[0]["game"], "chess")
        self.assertEqual(self.moves("-----OX--XO----- X;b1", "--game=othello"), ["b1"])
        self.assert_refused(GGF.replace("W[D6]", "B[D6]"), "not this side's turn")

    def test_a_note_stays_with_its_move_after_an_implied_pass(self):
        (game,) = self.games("game: othello\nmoves: d3 c3 b3 b2 f5 a3 a1 c1 e3 {late}")
        self.assertEqual((game["moves"][-2:], game["notes"]), (["pass", "e3"], {"10": "{late}"}))

    def test_wthor(self):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "WTHOR.JOU").write_bytes(bytes(16) + struct.pack("20s20s", b"Ann", b"Zo\xeb"))
        (folder / "a.wtb").write_bytes(wthor([56, 64, 33], [56, 99], [34], [34])[:-1])
        games = json_lines(self.output("convert", folder / "a.wtb", "--json", code=1))
        self.assertEqual(
            [each.get("moves") for each in games], [["f5", "d6", "c3"], None, ["d3"], None]
        )
        self.assertEqual(
            (games[0]["tags"]["Black"], games[0]["tags"]["White"]), ("Ann", "Zo\u00eb")
        )

    def test_gomoku(self):
        (game,) = self.games(SGF)
        self.assertEqual(game["notes"], {"1": "{a ] b}", "2": "(i7 {other} a15)"})
        self.assertEqual(self.games(self.convert(SGF, "sgf")), [game])
        self.assertEqual(self.moves(self.convert(SGF, "psq")), ["h8 i8 i9"])
        for text in ("o10o11h8", "o10 o11 h8", "1. o10 o11\n2. h8", "1 o10 2 o11 3 h8"):
            self.assertEqual(self.moves(text, "--game=gomoku"), ["o10 o11 h8"])
        self.assert_refused("Piskvorky 15x15\n8,8,0\n7,x7,0\n-1\n", "3:1: error: '7,x7,0'")
        self.assert_refused("(;GM[4];B[hh];W[hz])", "not a point")

    def test_six_in_a_row_wins_only_in_freestyle(self):
        def result(command, rule, moves):
            flags = ["--game=gomoku", "--rule", rule, "--position", moves, "--json"]
            return json_lines(self.output(command, *flags))[0]

        moves = "c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f8"
        self.assertTrue(result("check", "freestyle", moves)["over"])
        self.assertFalse(result("check", "standard", moves)["over"])
        self.assertEqual(result("solve", "standard", "c8 b8 d8 c1 e8 e1 f8 g1")["best_move"], "g8")


class PastedBoards(Case):
    def test_cells(self):
        for text in [
            "....\n....\n.YY.\n.RR.",
            "\u26aa\ufe0f\u26aa\u26aa\u26aa\n" * 2 + "\u26aa🟡🟡\u26aa\n\u26aa🔴🔴\u26aa",
            "|   |   |   |   |\n" * 2 + "|   | O | O |   |\n|   | X | X |   |\n-----------------",
            '[[0,0,0,0],[0,0,0,0],[null,-1,2,""],[0,1,1,0]]',
        ]:
            self.assertEqual(self.games(text, "--game=connect4")[0]["board"][2:], [".OO.", ".XX."])
        for text, board in [
            (" X | O |\n---+---+---\n   | X |\n---+---+---\n O |   |", ["XO.", ".X.", "O.."]),
            ("   |   |\n-----------\n   | X |\n-----------\n   |   |", ["...", ".X.", "..."]),
        ]:
            self.assertEqual(self.games(text, "--game=mnk")[0]["board"], board)

    def test_a_hash_is_a_covered_cell(self):
        for text, line in [("###\n###\n011", "???/???/011"), ("1 # #\n1 # #", "1??/1??")]:
            game = self.games(text, "--game=minesweeper", "--mines=1")[0]
            self.assertEqual("/".join(game["board"]), line)
        game = self.games("####\ngame: minesweeper\nmines: 1\n# 1234\n1??\n1??")[0]
        self.assertEqual((game["board"], game["comments"]), (["1??"] * 2, ["###", "1234"]))

    def test_o_may_have_begun(self):
        text = "game: tictactoe\nturn: X\nOO.\nX..\n...\n"
        for form in ("text", "json", "line"):
            again = self.output("convert", "-", "--to", form, stdin=text)
            done = self.output("solve", "-", "--game", "tictactoe", "--json", stdin=again)
            result = json_lines(done)[0]
            self.assertEqual(
                (result["turn"], result["outcome"], result["winner"]), ("X", "loss", "O")
            )
        self.assertIn("3 | O  O  . |", self.output("show", "-", stdin=text))

    def test_kalah_as_it_lies_on_the_table(self):
        for text in ("18 3 0 2\n   1 0 4 19", "   3 0 2\n18       19\n   1 0 4"):
            self.assertEqual(
                self.line("turn: south\n" + text, "kalah"), "1 0 4 19 / 2 0 3 18 south"
            )
        self.assertEqual(
            self.line("turn: south\n18 3 10\n 1 0  4", "kalah"), "18 3 10 / 1 0 4 south"
        )

    def test_labels_are_used_or_refused(self):
        self.assertEqual(self.line("1 X..\n2 ...\n3 ...", "tictactoe"), ".../.../X.. O")
        rows = ["1 .K......", *(f"{rank} ........" for rank in range(2, 8)), "8 .k..r..."]
        board = "turn: white\n" + "\n".join(rows)
        self.assertIn("3r2k1/8/8/8/8/8/8/6K1 w", self.line(board + "\nh g f e d c b a", "chess"))
        self.assertIn("1k2r3/8/8/8/8/8/8/1K6 w", self.line(board + "\na b c d e f g h", "chess"))
        self.assert_refused(board, "add a header", "--game=chess")

    def test_no_key_passes_for_a_title(self):
        for title in (
            "Board size: 6x5",
            "k 4",
            "moves a1 b2",
            "Club night (6x5)",
            "Size = 5 x 5 x",
        ):
            self.assert_refused(title + "\ngame: mnk\n", "error")
        for title in ("Game 3", "Move 12", "The size of it", "Position 12"):
            self.assertEqual(self.line(title + "\ngame: connect4\nposition: 44", "connect4"), "44")
        text = "Black to play\ngame: checkers\nposition: W:W18:B1"
        self.assert_refused(text, "has white to move")


if __name__ == "__main__":
    unittest.main()
