"""Files, and the errors of bad input."""

import pickle

import gamesolve
from support import SAMPLES, Case, command_json

CLUB = SAMPLES / "chess/club-games.pgn"
DAMAGED = b'[White "A"]\n\n1. e4 *\n\n[White "B"]\n\n1. e4 Ke3 *\n\n[White "C"]\n\n1. d4 *\n'


class Reading(Case):
    def test_each_notation_gives_the_records_that_the_command_finds(self) -> None:
        paths = [path for path in SAMPLES.glob("*/*") if path.suffix in (".pgn", ".pdn", ".psq")]
        paths += [SAMPLES / "othello/endgame.obf", SAMPLES / "minesweeper/board.mbf"]
        for path in paths:
            with self.subTest(path):
                expected = command_json("moves", path, "--record", 1)[0]["moves"]
                found = list(gamesolve.records(path))
                self.assertEqual(len(found), len(command_json("check", path)))
                self.assertEqual(list(found[0].moves), expected)

    def test_load_wants_one_game(self) -> None:
        self.assertEqual(gamesolve.load(CLUB, record=2).tags["White"], "Ben")
        with self.assertRaisesRegex(gamesolve.Error, "several games"):
            gamesolve.load(CLUB)
        with self.assertRaisesRegex(gamesolve.Error, "no record 3"):
            gamesolve.load(CLUB, record=3)

    def test_a_bad_record_is_an_error_in_its_turn_or_a_warning(self) -> None:
        path = self.path("damaged.pgn", DAMAGED)
        games = gamesolve.records(path)
        self.assertEqual(next(games).tags["White"], "A")
        with self.assertRaisesRegex(gamesolve.Error, "damaged.pgn:7:7: .*Ke3"):
            next(games)
        with self.assertWarnsRegex(UserWarning, "damaged.pgn:7:7"):
            players = [game.tags["White"] for game in gamesolve.records(path, strict=False)]
        self.assertEqual(players, ["A", "C"])

    def test_the_input_of_a_batch(self) -> None:
        rows = list(gamesolve.read_batch(SAMPLES / "connect4/positions.txt", "connect4"))
        self.assertEqual([row.tags["label"] for row in rows], ["18", "18", "18", "-18"])
        table = self.path("set.csv", b"id,played\nx,3344\ny,39\n")
        found = gamesolve.read_batch(table, "connect4", column="played")
        first = next(found)
        self.assertEqual((first, first.tags["id"]), (rows[0], "x"))
        with self.assertRaisesRegex(gamesolve.Error, "set.csv:3"):
            next(found)

    def test_bytes_in_a_named_encoding(self) -> None:
        content = '[White "Иван"]\n\n1. e4 *'.encode("cp1251")
        self.assertEqual(gamesolve.loads(content, encoding="windows-1251").tags["White"], "Иван")
        with self.assertRaisesRegex(gamesolve.Error, "klingon"):
            gamesolve.loads(content, encoding="klingon")


class Errors(Case):
    def test_an_error_has_its_message_and_place_and_can_be_pickled(self) -> None:
        text = "game: connect4\n. . . .\n. . . .\n. . O .\nX . . .\n"
        with self.assertRaises(ValueError) as caught:
            gamesolve.loads(text)
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual(
            {"message": error.message, "line": error.line, "column": error.column},
            command_json("check", "-", stdin=text)[0]["error"],
        )
        self.assertIn(":4:5: error: this O has no stone under it", str(error))

    def test_unknown_names(self) -> None:
        with self.assertRaisesRegex(gamesolve.Error, "did you mean 'connect4'"):
            gamesolve.position("conect4")
        for game in ("connect4", "bowling"):
            with self.assertRaisesRegex(gamesolve.Error, "no option 'colour'"):
                gamesolve.position(game, colour="red")
            with self.assertRaisesRegex(gamesolve.Error, "colour"):
                gamesolve.loads(f"game: {game}", colour="red")

    def test_a_file_that_cannot_be_read(self) -> None:
        with self.assertRaises(FileNotFoundError):
            gamesolve.records(self.path("missing"))
        with self.assertRaises(OSError):
            gamesolve.load(SAMPLES)

    def test_bytes_that_are_no_text(self) -> None:
        with self.assertRaises(gamesolve.Error):
            gamesolve.loads(bytes(range(256)))
