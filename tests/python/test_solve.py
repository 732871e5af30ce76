"""`solve` and `review` give what the command gives."""

import pickle
from typing import Any

import gamesolve
from support import SAMPLES, Case, command, command_json, untimed

QUESTIONS: list[tuple[str, dict[str, Any], list[object]]] = [
    ("connect4/win-in-3-plies.game", {}, []),
    ("connect4/finished.game", {}, []),
    ("connect4/four-plies-from-the-end.game", {"all": True}, ["--all"]),
    ("connect4/win-in-3-plies.game", {"tree": True}, ["--tree"]),
    ("othello/start-4x4.game", {"weak": True, "memory": "1M"}, ["--weak", "--memory", "1M"]),
    ("chess/smothered-mate.epd", {"mate": 2}, ["--mate", 2]),
    ("minesweeper/safest-is-not-best.game", {}, []),
    ("minesweeper/safe-by-count.game", {"trust_flags": True}, ["--trust-flags"]),
    ("minefield/detour.game", {}, []),
    ("bowling/unfinished.game", {}, []),
]


class Solve(Case):
    def test_results_are_the_commands_and_their_keys_are_typed_attributes(self) -> None:
        for name, keywords, flags in QUESTIONS:
            with self.subTest(name, flags=flags):
                result = gamesolve.solve(gamesolve.load(SAMPLES / name), threads=1, **keywords)
                (expected,) = command_json("solve", SAMPLES / name, "--threads", 1, *flags)
                expected = {key: expected[key] for key in expected.keys() - {"record", "tags"}}
                self.assertEqual(untimed(result.to_dict()), untimed(expected))
                self.assertLessEqual(expected.keys(), gamesolve.Result.__annotations__.keys())
                for key, value in untimed(expected).items():
                    if key not in ("moves", "frames", "tree", "bounds"):
                        self.assertEqual(getattr(result, key), value)

    def test_a_result_is_a_value(self) -> None:
        result = gamesolve.solve(gamesolve.position("tictactoe"), all=True)
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)
        self.assertEqual([each.outcome for each in result.moves], ["tie"] * 9)
        self.assertIsNone(result.estimate)
        self.assertFalse(hasattr(result, "bestmove"))
        with self.assertRaises(AttributeError):
            result.score = 1

    def test_the_book_is_inside(self) -> None:
        start = gamesolve.position("connect4")
        result = gamesolve.solve(start, best_line=False)
        self.assertEqual((result.outcome, result.best_move, result.plies), ("win", "4", 41))
        self.assertFalse(gamesolve.solve(start, book=False, time=0.01).exact)
        self.assertLess(result.nodes, 100_000, "a search without the book takes millions")

    def test_a_limit_gives_an_estimate_unless_none_is_wanted(self) -> None:
        position = gamesolve.position("othello")
        for wanted in (None, True):
            result = gamesolve.solve(position, time="50ms", estimate=wanted)
            self.assertEqual((result.exact, result.outcome), (False, "unknown"))
            assert result.estimate is not None
            self.assertIn(result.estimate.move, position.moves)
        self.assertIsNone(gamesolve.solve(position, time=0.01, estimate=False).estimate)

    def test_a_proof_is_one_that_the_command_verifies(self) -> None:
        path = self.path("win.proof")
        with self.assertWarnsRegex(UserWarning, "no proof was written"):
            gamesolve.solve(gamesolve.position("othello"), time=0.01, proof=path)
        self.assertFalse(path.exists())
        gamesolve.solve(gamesolve.position("connect4", "3344"), proof=path)
        (verdict,) = command_json("verify", path)
        self.assertEqual((verdict["valid"], verdict["outcome"]), (True, "win"))

    def test_bad_keywords(self) -> None:
        position = gamesolve.position("tictactoe")
        bad: dict[str, Any] = {"time": -1, "memory": "64X", "threads": 0, "mate": 2}
        for keyword, value in bad.items():
            with self.assertRaisesRegex(gamesolve.Error, f"^{keyword} "):
                gamesolve.solve(position, **{keyword: value})
        with self.assertRaisesRegex(gamesolve.Error, "not.a.book"):
            gamesolve.solve(position, book=self.path("not-a-book", b"text"))
        with self.assertRaisesRegex(TypeError, "Position"):
            gamesolve.solve("b2")  # type: ignore[arg-type]


class Review(Case):
    def test_it_is_the_commands(self) -> None:
        path = SAMPLES / "tictactoe/finished.game"
        review = gamesolve.review(gamesolve.load(path), threads=1)
        expected = command_json("review", path, "--threads", 1)
        self.assertGreater(len(expected), 4)
        self.assertEqual([played.to_dict() for played in review.moves], expected)
        self.assertEqual(review.text, command("review", path, "--threads", 1))

    def test_users_text_stays_text_in_the_page(self) -> None:
        game = gamesolve.loads('# <u>Club</u>\ngame: tictactoe\n[White "<u>Ann"]\nmoves: b2 b1')
        page = gamesolve.review(game).html
        self.assertIn("&lt;u&gt;Club", page)
        self.assertNotIn("<u>", page)

    def test_it_needs_moves_by_two_players(self) -> None:
        for game, message in ("tictactoe", "no moves"), ("bowling", "two players"):
            with self.assertRaisesRegex(gamesolve.Error, message):
                gamesolve.review(gamesolve.position(game))
