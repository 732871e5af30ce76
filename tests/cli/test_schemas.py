"""The schemas allow what the program writes, and have the limits that it has."""

import json
import pathlib
import tempfile
import unittest

import jsonschema
from harness import ROOT, json_lines, run


def validator(name):
    schema = json.loads((ROOT / f"formats/schemas/{name}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


GAME = validator("game")
RESULT = validator("result")
GAMES = json_lines(run("games", "--json").stdout)
OPTIONS = {g["game"]: {o["name"].replace("-", "_") for o in g["options"]} for g in GAMES}
SEEDS = [0, -1, "0", str(2**64 - 1), str(2**64), "first"]
FIELD_SIZES = ["0x5", "5x0", "2x2", "1000x2", "1001x2", "2x1000", "2x1001"]
# Values on both sides of each limit.
EDGES = {
    "connect4": {
        "size": [f"{c}x{r}" for c in range(3, 27) for r in (3, 4, 128 // c - 1, 128 // c)]
    },
    "mnk": {"size": ["0x3", "1x1", "20x20", "21x3", "3x21"], "k": [0, 1, 20, 21]},
    "gomoku": {
        "size": ["20x20", "21x20"],
        "k": [0, 1, 20, 21],
        "rule": ["freestyle", "standard", "renju", "caro"],
    },
    "dots": {"size": [f"{c}x{r}" for c in range(14) for r in range(14)]},
    "hex": {"size": ["0x3", "1x1", "11x11", "12x3", "3x12"]},
    "othello": {"size": ["2x2", "4x4", "5x5", "6x6", "6x8", "8x8", "10x10"]},
    "kalah": {
        "pits": [0, 1, 8, 9],
        "stones": [0, 1, 1000, 1001],
        "capture": ["standard", "empty", "none"],
    },
    "checkers": {"plies_left": [-1, 0, 10000, 10001]},
    "chess": {
        "plies_left": [-1, 0, 10000, 10001],
        "castling": ["-", "KQkq", "Kx"],
        "en_passant": ["-", "e4", "i6"],
        "draws": ["fide", "none", "some"],
        "halfmove_clock": [-1, 0, 1000000, 1000001],
        "move_number": [-1, 0, 1000000, 1000001],
    },
    "minesweeper": {
        "level": ["beginner", "intermediate", "expert", "easy"],
        "size": FIELD_SIZES,
        "mines": [-1, 0, 1000001],
        "first_click": ["safe", "zero", "any"],
        "no_guess": ["yes", "no", True, False, "maybe"],
        "seed": SEEDS,
        "seconds": [-1, 0, 2**31 - 1, 2**31],
    },
    "minefield": {
        "size": FIELD_SIZES,
        "mines": [-1, 0, 1000001],
        "lives": [0, 1, 1000000, 1000001],
        "at": ["B2", "2B", "A0"],
        "goal": ["H8", "top"],
        "seed": SEEDS,
    },
    "bowling": {"rules": ["traditional", "world", "no-tap", "candlepin"]},
}
FREE_TEXT = {"name", "marks"}


class Schemas(unittest.TestCase):
    def written(self, schema, *words, stdin=""):
        done = run(*words, stdin=stdin)
        lines = json_lines(done.stdout)
        self.assertTrue(lines, (words, done.stderr))
        for line in lines:
            schema.validate(line)
        return lines

    def test_a_value_fits_if_and_only_if_the_program_takes_it(self):
        games = [
            {"game": name, key: value}
            for name, keys in OPTIONS.items()
            for key in sorted(keys - FREE_TEXT)
            for value in EDGES[name][key]
        ]
        games.append({"game": "minefield", "lives": 0, "board": ["..", ".."]})
        for game in games:
            done = run("check", "-", stdin=json.dumps(game))
            self.assertEqual(GAME.is_valid(game), done.returncode == 0, (game, done.stderr))

    def test_written_games_fit(self):
        for game in GAMES:
            name = ("--game", game["game"])
            self.written(GAME, "new", game["game"], "--json")
            move = json.loads(run("moves", *name, "--position", "start", "--json").stdout)["moves"][
                0
            ]
            self.written(GAME, "apply", *name, "--position", "start", move, "--json")
            if game["players"] == 2:
                example = ("--position", game["position_example"])
                self.written(GAME, "convert", *name, *example, "--to", "json")
                self.written(GAME, "generate", *name, "--count", 5, "--json")

    def test_samples_and_their_results_fit(self):
        for path in sorted(ROOT.glob("samples/*/*")):
            if path.suffix in (".txt", ".csv") or path.parent.name not in OPTIONS:
                continue
            with self.subTest(path):
                if "invalid" not in path.name:
                    self.written(GAME, "convert", path, "--to", "json")
                self.written(RESULT, "solve", path, "--json", "--time", "10ms")

    def test_results_of_every_kind_fit(self):
        for game in GAMES:
            flags = ("--game", game["game"], "--json", "--time", "10ms")
            lines = f"start\n{game['position_example']}\nno such position\n"
            self.written(RESULT, "batch", *flags, stdin=lines)
            self.written(RESULT, "batch", *flags, "--shard", "1/2", stdin=lines)
            row = {option["name"]: option["example"] for option in game["options"]}
            self.written(RESULT, "batch", *flags, stdin=json.dumps({**row, "position": "start"}))
            if game["players"] == 2:
                for more in (["--weak"], ["--all", "--best-line", "--check"]):
                    self.written(RESULT, "batch", *flags, *more, stdin=lines)

    def test_jobs_their_results_and_the_merged_one_fit(self):
        for game in ("tictactoe", "kalah", "chess"):
            work = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
            jobs = self.written(GAME, "split", "--game", game, "--dir", work, "--depth", 1)
            GAME.validate(json.loads((work / "plan.json").read_text())["root"])
            flags = ("--game", game, "--json", "--time", "10ms")
            results = self.written(RESULT, "batch", *flags, stdin="\n".join(map(json.dumps, jobs)))
            (work / "results/1.jsonl").write_text("".join(json.dumps(r) + "\n" for r in results))
            self.written(RESULT, "merge", "--dir", work, "--json")

    def test_a_result_without_its_answer_does_not_fit(self):
        for game in ("tictactoe", "minesweeper", "minefield", "bowling"):
            self.assertFalse(RESULT.is_valid({"game": game, "exact": True}))


if __name__ == "__main__":
    unittest.main()
