"""Results say what they are for, and shards whose they are and that they are whole."""

import csv
import io
import json
import pathlib
import re
import shutil
import tempfile
import unittest

from harness import ROOT, json_lines, run

BATCH = ("batch", "--game", "connect4")
FORMS = {"txt": (), "jsonl": ("--json",), "csv": ("--csv",)}
LINES = "".join(f"3344{column}\n" for column in "123456765432")
# Written by release 1.0.
RELEASED = ROOT / "tests/cli/released"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def done(self, *arguments, code=0, **options):
        done = run(*arguments, cwd=self.folder, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def keep_lines(self, name, count):
        path = self.folder / name
        path.write_text("".join(path.read_text().splitlines(keepends=True)[:count]))


class RowOptions(Case):
    ROWS = (
        ("connect4", {"position": "2233", "size": "5x4"}),
        ("connect4", {"position": "33", "moves": ["4", "4"]}),
        ("connect4", {"board": [".....", ".....", ".OO..", ".XX.."]}),
        ("mnk", {"position": "b2 a1", "size": "4x3", "k": 3}),
        ("tictactoe", {"position": "X../.O./...", "turn": "X"}),
        ("kalah", {"position": "start", "pits": 3, "stones": 2}),
        ("checkers", {"position": "B:W18,K10:B12,K22", "plies_left": 4, "moves": ["22x15x6"]}),
        ("minesweeper", {"position": "???/121", "mines": 2}),
        ("minesweeper", {"board": ["*?*", "121"]}),
        ("minefield", {"board": ["..", "**", ".."], "lives": 2, "moves": ["up"]}),
        ("bowling", {"position": "x x", "rules": "world", "name": "Ann"}),
    )

    def test_a_result_carries_them_and_is_solved_again_as_the_same_game(self):
        def answer(game, text):
            output = self.done("batch", "--game", game, "--json", "--threads=1", stdin=text).stdout
            pairs = json.loads(output, object_pairs_hook=list)
            self.assertEqual(len(pairs), len(dict(pairs)))
            return {k: v for k, v in pairs if k not in ("line_number", "nodes", "seconds")}

        for game, row in self.ROWS:
            for form in ("--json", "--csv"):
                with self.subTest(row=row, form=form):
                    first = answer(game, json.dumps(row))
                    result = self.done("batch", "--game", game, form, stdin=json.dumps(row)).stdout
                    self.assertEqual(answer(game, result), first)

    def test_each_form_names_them(self):
        rows = "position,size\n2233,5x4\n3344,\n"
        results = json_lines(self.done(*BATCH, "--json", stdin=rows).stdout)
        self.assertEqual([result.get("size") for result in results], ["5x4", None])
        table = csv.DictReader(io.StringIO(self.done(*BATCH, "--csv", stdin=rows).stdout))
        self.assertEqual([row["size"] for row in table], ["5x4", ""])
        self.assertRegex(self.done(*BATCH, stdin=rows).stdout, "^2\t.*\tsize=5x4\n")


class Merging(Case):
    def shard(self, index, *flags, lines=LINES, count=2):
        self.done(*BATCH, "--shard", f"{index}/{count}", *flags, "-o", index, stdin=lines)

    def assert_refused(self, reason, *names):
        done = self.done("merge", *(names or (1, 2)), code=1)
        self.assertEqual(done.stdout, "")
        self.assertIn(reason, done.stderr)

    def test_shards_that_were_killed_are_refused_until_they_are_resumed(self):
        for form in FORMS.values():
            for index in (1, 2):
                (self.folder / str(index)).unlink(missing_ok=True)
                self.shard(index, *form, "--resume")
                self.keep_lines(str(index), 2)
            self.assert_refused("1 ends before its last result")
            self.shard(1, *form, "--resume")
            self.assert_refused("2 ends before its last result")
            self.shard(2, *form, "--resume")
            merged = self.done("merge", 1, 2).stdout
            self.assertEqual(merged.count("\n"), 12 + (form == ("--csv",)))
            self.assertNotRegex(merged, r"shard|stamp|v1\.")

    def test_a_shard_without_any_result_is_not_taken_for_a_short_one(self):
        self.shard(1, lines="3344\n33445\n")
        (self.folder / "2").touch()
        self.assert_refused("2 has 0 of its 1 results")
        self.keep_lines("1", 0)
        self.assert_refused("no result")

    def test_the_only_shard_must_be_whole_too(self):
        self.shard(1, count=1)
        self.keep_lines("1", 11)
        self.assert_refused("ends before", 1)

    def test_shards_of_other_runs_are_refused(self):
        for form in FORMS.values():
            self.shard(1, *form)
            self.shard(2, *form, "--weak")
            self.assert_refused("different options")
            self.shard(2, *form, lines=LINES.replace("33441", "33442"))
            self.assert_refused("different inputs")
            self.shard(2, *form, "--threads=1", "--time=1h", lines=LINES.replace("\n", "\r\n"))
            self.done("merge", 1, 2)

    def test_a_later_format_is_named(self):
        self.shard(1, count=1)
        path = self.folder / "1"
        path.write_text(path.read_text().replace("stamp=v1", "stamp=v2"))
        self.assert_refused("format 2", 1)


class Released(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED, self.folder, dirs_exist_ok=True)

    def assert_merges(self, suffix):
        merged = self.done("merge", f"1.{suffix}", f"2.{suffix}").stdout
        if suffix == "csv":
            rows = list(csv.DictReader(io.StringIO(merged), restval="short"))
            self.assertNotIn("short", [value for row in rows for value in row.values()])
            scores = [int(row["score"]) for row in rows]
        elif suffix == "jsonl":
            scores = [result["score"] for result in json_lines(merged)]
        else:
            scores = [int(score) for score in re.findall(r"\t(?:win|loss)\t(\S+)", merged)]
        self.assertEqual(scores, [18, -18, 18, 7, 18])

    def test_its_shards_merge_resume_and_join_new_ones(self):
        for suffix, form in FORMS.items():
            with self.subTest(suffix):
                self.assert_merges(suffix)
                self.keep_lines(f"1.{suffix}", 2)
                (self.folder / f"2.{suffix}").unlink()
                for index in (1, 2):
                    output = ("-o", f"{index}.{suffix}", "--resume")
                    self.done(*BATCH, "rows.jsonl", *form, "--shard", f"{index}/2", *output)
                self.assert_merges(suffix)

    def test_its_jobs_are_solved_and_its_results_count(self):
        jobs = (self.folder / "jobs.jsonl").read_text()
        for round_number in range(2, 20):
            output = f"work/results/{round_number}.jsonl"
            self.done("batch", "--game=tictactoe", "--json", "-o", output, stdin=jobs)
            jobs = self.done("split", "--dir", "work").stdout
            if not jobs:
                break
        answer = json.loads(self.done("merge", "--dir", "work", "--json").stdout)
        self.assertEqual((answer["outcome"], answer["exact"]), ("tie", True))


if __name__ == "__main__":
    unittest.main()
