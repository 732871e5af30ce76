"""Checkers and the endgame tables, through the command line."""

import concurrent.futures
import os
import pathlib
import shutil
import tempfile
import unittest

from harness import ROOT, json_lines, run

LONG_WIN = ["--game", "checkers", "--position", "W:WK27,K23:BK28,12"]
SHORTER_WIN = ["--game", "checkers", "--position", "B:WK14:BK1,K2"]


class WithCache(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = pathlib.Path(folder.name)
        self.cache = self.home / "gamesolve"

    def run_tool(self, *arguments, **options):
        return run(*arguments, env={**os.environ, "XDG_CACHE_HOME": str(self.home)}, **options)

    def answers(self, *arguments, **options):
        done = self.run_tool(*arguments, "--json", **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json_lines(done.stdout)

    def files(self):
        return {path.name: path.read_bytes() for path in self.cache.iterdir()}


class Checkers(WithCache):
    def test_samples(self):
        expected = {
            "blocked.game": ("white", 0, [None]),
            "win-in-1-ply.game": ("black", 1, ["11x20", "12x19"]),
            "ends-within-2-plies.game": ("black", 1, ["10x3x12"]),
            "ends-within-4-plies.game": ("black", 3, ["13-17"]),
            "record.pdn": ("black", 1, ["21x30"]),
            "win-in-57-plies.game": ("white", 57, ["27-32"]),
        }
        for path in (ROOT / "samples" / "checkers").iterdir():
            winner, plies, moves = expected[path.name]
            [result] = self.answers("solve", path)
            self.assertEqual((result["winner"], result["plies"]), (winner, plies), path.name)
            self.assertIn(result["best_move"], moves, path.name)

    def test_the_counter_ties_a_long_win(self):
        [result] = self.answers("solve", *LONG_WIN, "--plies-left", 56)
        self.assertEqual((result["outcome"], result["reason"]), ("tie", "plies-left"))

    def test_a_fen_is_a_file_in_each_of_its_forms(self):
        fen = "B:WK10,18:B12,K22"
        for text in [fen, f'# A note\r\n[FEN "{fen}."]\r\n', f"game: checkers\nposition: {fen}"]:
            done = self.run_tool("convert", "-", "--to", "line", stdin=text)
            self.assertEqual(done.stdout, fen + "\n", done.stderr)

    def test_a_saved_game_keeps_its_moves_and_counts_down(self):
        saved = self.run_tool("apply", "--game", "checkers", "11-15", "22-18", "15x22").stdout
        self.assertIn("moves: 11-15 22-18 15x22", saved)
        moves = self.run_tool("moves", "-", stdin=saved).stdout.split()
        self.assertEqual(sorted(moves), ["25x18", "26x17"])
        [result] = self.answers("solve", "-", "--plies-left", 3, stdin=saved)
        self.assertEqual((result["outcome"], result["plies"]), ("tie", 0))


class Tables(WithCache):
    def test_build_list_and_remove(self):
        self.assertEqual(self.answers("tables", "list"), [])
        self.assertEqual(len(self.answers("tables", "build", "checkers", "--pieces", 2)), 4)
        self.answers("tables", "build", "chess", "--pieces", 2)
        self.assertEqual(len(self.answers("tables", "list")), 5)
        [kings] = self.answers("tables", "list", "checkers", "KvK")
        self.assertEqual((kings["wins"], kings["ties"], kings["losses"]), (230, 654, 108))

        (self.cache / "notes.txt").write_text("not a table")
        self.assertEqual(self.run_tool("tables", "remove").returncode, 2)
        self.assertEqual(len(self.answers("tables", "remove", "checkers")), 4)
        self.assertEqual(len(self.answers("tables", "remove", "--all")), 1)
        self.assertEqual(list(self.files()), ["notes.txt"])

    def test_requests_that_cannot_be_met(self):
        for arguments, code, words in [
            (["tictactoe"], 2, "no endgame tables"),
            (["checkers", "--pieces", 7], 2, "up to 6 pieces"),
            (["--game", "checkers", "--position", "start"], 1, "no table holds"),
            ([*LONG_WIN, "--memory", "1M"], 4, "of memory"),
        ]:
            done = self.run_tool("tables", "build", *arguments)
            self.assertEqual(done.returncode, code, done.stderr)
            self.assertIn(words, done.stderr)

    def test_damaged_files_are_rebuilt(self):
        self.answers("tables", "build", *SHORTER_WIN)
        sound = self.files()
        wanted = self.cache / "checkers-KKvK.table"
        for spoiled in [
            b"",
            sound[wanted.name][:5000],
            sound[wanted.name][:200].ljust(len(sound[wanted.name]), b"\2"),
        ]:
            wanted.write_bytes(spoiled)
            self.assertEqual(self.answers("solve", *SHORTER_WIN)[0]["plies"], 33)
            self.assertEqual(self.files(), sound)

    def test_tables_of_the_first_release_are_used_and_compressed_on_request(self):
        shutil.copytree(ROOT / "tests/cli/released/tables", self.cache)
        plain = self.files()
        listed = self.answers("tables", "list")
        self.assertEqual([table["wins"] for table in listed], [230, 14846, 412])
        for compressed in (False, True):
            [result] = self.answers("solve", *SHORTER_WIN)
            self.assertEqual(result["plies"], 33)
            self.assertLess(result["nodes"], 100)
            self.assertEqual(self.files() == plain, not compressed)
            built = self.answers("tables", "build", *SHORTER_WIN)
        for before, after in zip(listed, built, strict=True):
            self.assertLess(after["bytes"], before["bytes"] * 0.7)
            self.assertEqual(after | {"bytes": 0}, before | {"bytes": 0})

    def test_a_batch_builds_a_table_in_the_memory_of_all_its_threads(self):
        limits = ["--memory", "16M", "--threads", 8, "--time", "1m", "--json"]
        done = self.run_tool("batch", "--game", "checkers", *limits, stdin=f"{LONG_WIN[-1]}\n" * 8)
        self.assertNotIn("warning", done.stderr)
        self.assertEqual([result["plies"] for result in json_lines(done.stdout)], [57] * 8)

    def test_several_processes_share_a_cache(self):
        with concurrent.futures.ThreadPoolExecutor(3) as pool:
            results = pool.map(lambda _: self.answers("solve", *LONG_WIN), range(3))
            self.assertEqual([result["plies"] for [result] in results], [57] * 3)
        self.assertFalse(any(table["damaged"] for table in self.answers("tables", "list")))
        self.assertTrue(all(name.endswith(".table") for name in self.files()))

    def test_a_cache_that_cannot_be_written_only_costs_time(self):
        self.cache.write_text("a file is in the folder's way")
        self.assertEqual(self.answers("solve", *SHORTER_WIN)[0]["plies"], 33)
        self.assertEqual(self.run_tool("tables", "build", *SHORTER_WIN).returncode, 4)

    def test_no_book_leaves_the_cache_alone(self):
        self.assertEqual(self.answers("solve", *SHORTER_WIN, "--no-book")[0]["plies"], 33)
        self.assertFalse(self.cache.exists())


if __name__ == "__main__":
    unittest.main()
