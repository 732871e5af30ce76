"""`solve_many`: its order, its laziness and its errors."""

import itertools
from collections.abc import Iterator

import gamesolve
from support import Case, command, command_json

GAME = ("--game", "connect4")
# More than it reads ahead.
LINES = command("generate", *GAME, "--count", 20_000, "--plies", "28-36").splitlines()


class SolveMany(Case):
    def test_strings_and_positions_get_the_answers_of_batch_in_order(self) -> None:
        rows = command_json("batch", *GAME, stdin="\n".join(LINES))
        expected = [(row["outcome"], row["score"], row["plies"], row["exact"]) for row in rows]
        self.assertEqual(len(expected), 20_000)
        positions = (gamesolve.position("connect4", line) for line in LINES)
        for results in (
            gamesolve.solve_many(LINES, game="connect4", threads=3),
            gamesolve.solve_many(positions),
        ):
            found = [(each.outcome, each.score, each.plies, each.exact) for each in results]
            self.assertTrue(found == expected)

    def test_ready_attributes_agree_with_the_json(self) -> None:
        for weak in (False, True):
            for result in gamesolve.solve_many(LINES[:200], game="connect4", weak=weak):
                ready = {key: value for key, value in vars(result).items() if key[0] != "_"}
                self.assertIn("best_move", ready)
                self.assertLessEqual(ready.items(), result.to_dict().items())

    def test_games_may_be_mixed_and_keywords_apply(self) -> None:
        items = ["2233", gamesolve.position("bowling", "9-"), gamesolve.position("tictactoe")]
        small, sheet, tie = gamesolve.solve_many(
            items,  # type: ignore[arg-type]
            game="connect4",
            size="6x5",
            best_line=True,
        )
        self.assertEqual((small.best_line[0], sheet.total, len(tie.best_line)), ("4", 9, 9))
        self.assertEqual(list(gamesolve.solve_many([])), [])

    def test_an_endless_iterable_is_read_only_so_far_ahead(self) -> None:
        read = itertools.count()
        results = gamesolve.solve_many((LINES[0] for _ in read), game="connect4")
        self.assertEqual(len(list(itertools.islice(results, 30_000))), 30_000)
        self.assertLessEqual(next(read), 30_000 + 8192)

    def test_a_bad_string_is_an_error_in_its_turn(self) -> None:
        lines = ["3344", "3394", "33445"]
        results = gamesolve.solve_many(lines, game="connect4")
        self.assertEqual(next(results).score, 18)
        with self.assertRaises(gamesolve.Error) as caught:
            next(results)
        self.assertEqual((caught.exception.line, caught.exception.column), (2, 3))

        kept = list(gamesolve.solve_many(lines, game="connect4", strict=False))
        self.assertEqual([result.score for result in kept], [18, None, -18])
        expected = command_json("batch", *GAME, stdin="\n".join(lines))[1]["error"]
        self.assertEqual(kept[1].to_dict(), {"error": expected})

    def test_a_fault_of_the_iterable_comes_after_the_answers_before_it(self) -> None:
        def failing() -> Iterator[str]:
            yield "3344"
            raise KeyError("the source")

        for items, fault in (failing(), KeyError), (["3344", 3344], TypeError):
            results = gamesolve.solve_many(items, game="connect4")  # type: ignore[arg-type]
            self.assertEqual(next(results).score, 18)
            self.assertRaises(fault, next, results)

    def test_a_wrong_call_fails_at_once(self) -> None:
        with self.assertRaisesRegex(gamesolve.Error, "no option 'thread'"):
            gamesolve.solve_many([], game="connect4", thread=2)
        self.assertRaises(TypeError, gamesolve.solve_many, [], thread=2)
        self.assertRaises(TypeError, gamesolve.solve_many, "3344", game="connect4")
