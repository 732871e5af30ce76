"""batch, its shards and resumption, and generate."""

import csv
import functools
import io
import json
import pathlib
import random
import resource
import signal
import subprocess
import tempfile
import time
import unittest

from harness import BINARY, json_lines, run

BATCH = ("batch", "--game", "connect4")
FORMS = ((), ("--json",), ("--csv",))


@functools.cache
def positions(count):
    """With a comment, and a bad line near the start."""
    lines = run("generate", "--game", "connect4", "--count", count, "--plies", "26-34").stdout
    return "# late positions\n" + lines.replace("\n", "\n99\n\n", 1)


def answers(text):
    """What never varies from run to run, in any form."""
    if text.startswith("{"):
        return [(r["line_number"], r["input"], r.get("score")) for r in json_lines(text)]
    if text.startswith("line_number"):
        rows = csv.DictReader(io.StringIO(text))
        return [(r["line_number"], r["input"], r["score"], r["status"]) for r in rows]
    return [line.split("\t")[:5] for line in text.splitlines()]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.input, self.results = self.folder / "input", self.folder / "results"

    def done(self, *arguments, code=0, **options):
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done


class Lines(Case):
    def test_threads_keep_the_order_beyond_the_buffer(self):
        lines = positions(2000) * 10
        one = self.done(*BATCH, "--threads", 1, stdin=lines, code=1)
        many = self.done(*BATCH, "--threads", 5, stdin=lines, code=1)
        self.assertEqual(answers(one.stdout), answers(many.stdout))
        self.assertRegex(many.stderr, r"20,010 positions in .*; 10 invalid\.\n$")

    def test_an_oracle_answers_each_line_before_the_next(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([BINARY, *BATCH, "--json", "--quiet"], **pipes) as oracle:
            for text, score in (("3344\n", 18), ("33445\n# note\n33", -18), ("44\n", 18)):
                oracle.stdin.write(text)
                oracle.stdin.flush()
                self.assertEqual(json.loads(oracle.stdout.readline())["score"], score)

    def test_json_lines_carry_ids_and_options(self):
        lines = [
            {"id": {"set": "a"}, "position": "3344", "note": "ignored"},
            {"id": 7, "position": "3 3 4 4 5"},
            {"position": "2233", "size": "5x4"},
            {"id": "none"},
            {"position": "start", "game": "tictactoe"},
            {"position": "3344", "window": {"lower": 1, "upper": 1}},
        ]
        text = "".join(json.dumps(line) + "\n" for line in lines)
        results = json_lines(self.done(*BATCH, "--json", stdin=text, code=1).stdout)
        self.assertEqual([r.get("id") for r in results], [line.get("id") for line in lines])
        self.assertEqual([r.get("score") for r in results], [18, -18, 7, None, None, None])

    def test_csv_in_and_out(self):
        text = (
            'Note;ID;Position\r\n"two\r\nlines";=1+1;3344\r\n;;\r\n'
            '#2;007;33445\r\n"open;8;3344\r\n;9;3;3\r\n;10;3,3,4,4\r\n'
        )
        output = self.done(*BATCH, "--csv", stdin=text.encode(), code=1).stdout.decode()
        rows = [
            (r["line_number"], r["id"], r["score"]) for r in csv.DictReader(io.StringIO(output))
        ]
        expected = [("2", "'=1+1", "18"), ("5", "'007", "-18"), ("6", "", ""), ("7", "", "")]
        self.assertEqual(rows, [*expected, ("8", "10", "18")])

    def test_results_can_be_checked_again(self):
        for form in ("--json", "--csv"):
            results = self.done(*BATCH, form, "--all", stdin="3344\n33445\n").stdout
            self.assertIn("2 right, 0 wrong", self.done(*BATCH, "--check", stdin=results).stderr)

    def test_check_lists_what_differs(self):
        done = self.done(*BATCH, "--check", "--json", stdin="3344 18\n3344 17\n3344\n", code=1)
        checks = [result["check"] for result in json_lines(done.stdout)]
        self.assertEqual(checks, ["agrees", "differs", None])
        self.assertIn(":2:1: error: the label says 17, but the score is 18", done.stderr)
        self.done(*BATCH, "--check", "--weak", stdin="3344 18\n")
        self.done(*BATCH, "--check", "--weak", stdin="3344 -18\n", code=1)

    def test_check_reads_mates_and_moves(self):
        board = "k7/8/2K5/8/8/8/8/1R6 w - -"
        labels = {"dm 2;": 0, "bm #2;": 0, "bm Kc7;": 0, "dm 3;": 1, "bm #-2;": 1, "bm Rb2;": 1}
        for label, code in labels.items():
            with self.subTest(label):
                command = ("batch", "--game", "chess", "--check", "--mate", 3)
                self.done(*command, stdin=f"{board} {label}\n", code=code)


class Shards(Case):
    def shards(self, form):
        paths = [self.folder / f"shard{index}" for index in (1, 2, 3)]
        for index, path in enumerate(paths):
            run(*BATCH, *form, "--shard", f"{index + 1}/3", "-o", path, stdin=positions(100))
        return paths

    def test_shards_join_to_the_whole_run(self):
        for form in FORMS:
            joined = self.done("merge", *reversed(self.shards(form))).stdout
            whole = run(*BATCH, *form, stdin=positions(100)).stdout
            self.assertEqual(answers(joined), answers(whole))

    def test_a_shard_that_is_left_out_is_named(self):
        for form in FORMS:
            paths = self.shards(form)
            for index, path in enumerate(paths):
                done = self.done("merge", *set(paths) - {path}, code=1)
                self.assertIn(f"shard {index + 1}/3 are missing", done.stderr)
                self.assertEqual(done.stdout, "")

    def test_a_shard_resumes_and_may_be_empty(self):
        for index, form in enumerate(FORMS):
            paths = [self.folder / f"{index}-{shard}" for shard in (1, 2, 3)]
            for _ in range(2):
                for shard, path in enumerate(paths, 1):
                    flags = ("--shard", f"{shard}/3", "--resume", "-o", path)
                    self.done(*BATCH, *form, *flags, stdin="3344\n9\n", code=int(shard == 2))
            whole = run(*BATCH, *form, stdin="3344\n9\n").stdout
            self.assertEqual(answers(self.done("merge", *paths).stdout), answers(whole))

    def test_a_shard_that_is_repeated_or_short_is_refused(self):
        paths = self.shards(())
        self.assertIn("twice", self.done("merge", *paths, paths[0], code=1).stderr)
        paths[1].write_text("".join(paths[1].read_text().splitlines(keepends=True)[:5]))
        self.assertIn("shard2 ends before", self.done("merge", *paths, code=1).stderr)
        for wrong in ("0/3", "4/3", "3"):
            self.done(*BATCH, "--shard", wrong, code=2)


class Resume(Case):
    def command(self, *more):
        return [*BATCH, str(self.input), "-o", str(self.results), "--resume", *more]

    def size(self):
        return self.results.stat().st_size if self.results.exists() else 0

    def test_kills_at_random_moments_lose_and_repeat_nothing(self):
        self.input.write_text(positions(2000) * 10)
        chance = random.Random(1)
        cut_short = 0
        for form in FORMS:
            whole = run(*BATCH, self.input, *form).stdout
            self.results.unlink(missing_ok=True)
            for sent in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGKILL):
                goal = self.size() + chance.randrange(len(whole) // 5)
                command = [BINARY, *self.command(*form, "--threads", str(chance.randint(1, 3)))]
                with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
                    while self.size() <= goal and process.poll() is None:
                        time.sleep(0.001)
                    process.send_signal(sent)
                cut_short += process.returncode == -signal.SIGKILL
                # A kill may come in the middle of a write.
                with self.results.open("r+b") as file:
                    file.truncate(self.size() - chance.randrange(50))
            self.assertIn("10 invalid", self.done(*self.command(*form), code=1).stderr)
            self.assertEqual(answers(self.results.read_text()), answers(whole))
        # On a busy machine a run may end before its signal comes, but not every run.
        self.assertGreater(cut_short, 0)

    def test_a_full_disk_leaves_whole_results(self):
        self.input.write_text(positions(100))
        self.done(
            *self.command("--json"),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
            code=4,
        )
        self.assertGreater(len(json_lines(self.results.read_text())), 5)
        self.done(*self.command("--json"), code=1)
        whole = run(*BATCH, self.input, "--json").stdout
        self.assertEqual(answers(self.results.read_text()), answers(whole))

    def test_other_input_and_other_options_are_refused(self):
        self.input.write_text("3344 18\n33445 0\n")
        self.done(*self.command("--check"), code=1)
        before = self.results.read_text()
        self.assertIn("1 wrong", self.done(*self.command("--check"), code=1).stderr)
        self.assertIn("other options", self.done(*self.command("--weak"), code=2).stderr)
        self.input.write_text("3344 18\n33445 -18\n")
        self.assertIn("other input", self.done(*self.command("--check"), code=2).stderr)
        piped = (*BATCH, "--check", "-o", self.results, "--resume")
        self.assertIn("line 2", self.done(*piped, stdin="3344\n33446\n", code=2).stderr)
        self.done(*piped, stdin="3344\n", code=2)
        self.assertEqual(self.results.read_text(), before)


class Generate(Case):
    def test_a_seed_repeats_and_the_lines_are_read_back(self):
        games = ("connect4", "tictactoe", "othello", "kalah", "checkers", "chess")
        for game in (*games, "dots", "hex", "ultimate"):
            command = ("generate", "--game", game, "--count", 20, "--plies", "3-6", "--seed")
            lines = self.done(*command, 4).stdout
            self.assertEqual(len(set(lines.splitlines())), 20)
            self.assertEqual(lines, self.done(*command, 4).stdout)
            self.assertNotEqual(lines, self.done(*command, 5).stdout)
            done = run("batch", "--game", game, "--time", "0", "--no-book", stdin=lines)
            self.assertIn(done.returncode, (0, 3), done.stderr)

    def test_puzzles(self):
        flags = ("--count", 5, "--plies", "20-30", "--win-in", 5, "--unique")
        lines = self.done("generate", "--game", "connect4", *flags).stdout
        results = json_lines(self.done(*BATCH, "--json", "--all", stdin=lines).stdout)
        self.assertEqual([(r["outcome"], r["plies"]) for r in results], [("win", 5)] * 5)
        for result in results:
            self.assertEqual([move["outcome"] for move in result["moves"]].count("win"), 1)

    def test_too_few_positions_exist(self):
        done = self.done("generate", "--game", "tictactoe", "--count", 10, "--plies", 1, code=3)
        self.assertEqual(len(done.stdout.splitlines()), 9)
        self.done("generate", "--game", "othello", "--win-in", 3, code=2)
        self.done("generate", "--game", "othello", "--plies", "5-3", code=2)


if __name__ == "__main__":
    unittest.main()
