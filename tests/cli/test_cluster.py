"""split and merge, by hand and through scripts/cluster on GNU parallel."""

import json
import pathlib
import shlex
import signal
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, json_lines, run

POSITION = ("--game", "connect4", "--size", "5x4", "--position", "33")
BATCH = ("batch", "--game", "connect4", "--json", "--tasks", "2")
LINES = "3344\n33445\n"
# The first of its two shards is finished.
BEGUN_BY_1_0 = {
    "lock": "",
    "input": LINES,
    "batch.json": '{"format": 1, "options": ["--game", "connect4", "--json"], "shards": 2}',
    "results/shard-1.exit": "0\n",
    "results/shard-1.jsonl": '{"input":"3344","line_number":1,"game":"connect4","turn":"X",'
    '"outcome":"win","winner":"X","exact":true,"best_move":"2","plies":3,"score":18,"nodes":1,'
    '"seconds":0.125,"shard":"1/2"}\n',
}
# Stands in for gamesolve. The first worker is killed when it has written half a result.
DOOMED = """#!/bin/sh
case " $* " in *" --resume "*)
  if mkdir {marker} 2>/dev/null; then
    {binary} "$@"
    for output; do :; done
    truncate -s -20 "$output"
    kill -9 $PPID $$
  fi
esac
exec {binary} "$@"
"""


def verdict(text):
    result = json.loads(text)
    return [result[key] for key in ("outcome", "winner", "exact", "score", "plies")]


def scores(text):
    return [result["score"] for result in json_lines(text)]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="with space ")
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.work = self.folder / "work"

    def done(self, *arguments, code=0, **options):
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done


class ByHand(Case):
    def solve_round(self, name, *position, folder=None):
        jobs = self.done("split", *position, "--dir", folder or self.work, "--depth", 2).stdout
        results = self.done("batch", "--game", "connect4", "--json", stdin=jobs).stdout
        (self.work / "results" / f"{name}.jsonl").write_text(results)
        return results

    def test_rounds_reach_the_answer_and_duplicates_are_harmless(self):
        first = self.solve_round(0, *POSITION)
        partial = self.done("merge", "--dir", self.work, "--json", code=3)
        self.assertIn("Missing", partial.stderr)
        self.assertEqual(verdict(partial.stdout)[2:], [False, None, None])
        self.assertTrue(any(not self.solve_round(number) for number in range(1, 30)))
        merged = self.done("merge", "--dir", self.work, "--json").stdout
        self.assertEqual(verdict(merged), verdict(self.done("solve", *POSITION, "--json").stdout))
        (self.work / "results/copy.jsonl").write_text(first + first[:30])
        self.assertEqual(self.done("merge", "--dir", self.work, "--json").stdout, merged)

    def test_conflicting_and_foreign_results_are_errors(self):
        result = json_lines(self.solve_round(0, *POSITION))[0]
        score = result["value"]["upper"] + 1
        wrong = self.work / "results/wrong.jsonl"
        wrong.write_text(json.dumps({**result, "value": {"lower": score, "upper": score}}) + "\n")
        for command in ("split", "merge"):
            self.assertIn("contradict", self.done(command, "--dir", self.work, code=1).stderr)
        other = (*POSITION[:-1], "34")
        self.solve_round("wrong", *other, folder=self.folder / "other")
        errors = self.done("merge", "--dir", self.work, code=1).stderr
        self.assertIn("wrong.jsonl:1: this result belongs to another position", errors)
        errors = self.done("split", *other, "--dir", self.work, code=1).stderr
        self.assertIn("holds the work on another position", errors)


class OnParallel(Case):
    def cluster(self, *arguments, code=0, stdin=""):
        program = self.folder / "doomed"
        marker = shlex.quote(str(self.folder / "killed"))
        program.write_text(DOOMED.format(marker=marker, binary=shlex.quote(BINARY)))
        program.chmod(0o755)
        command = [ROOT / "scripts/cluster", *arguments, "--dir", self.work, "--workers", "2"]
        command += ["--gamesolve", program, "--memory", "16M"]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, timeout=600, check=False
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def test_a_solve_survives_a_killed_worker(self):
        merged = self.cluster("solve", *POSITION, "--depth", "2", "--json").stdout
        self.assertTrue((self.folder / "killed").exists())
        self.assertEqual(verdict(merged), verdict(self.done("solve", *POSITION, "--json").stdout))

    def test_a_batch_without_retries_fails_and_then_goes_on(self):
        flags = ("batch", "--game", "connect4", "--size", "7x6", "--json")
        lines = "3344\n99\n33445\n2233\n4455\n"
        failed = self.cluster(*flags, "--tasks", "3", "--retries", "0", stdin=lines, code=4)
        self.assertIn("1 of 3 tasks failed", failed.stderr)
        results = json_lines(self.cluster(*flags, stdin=lines, code=1).stdout)
        self.assertEqual([r.get("score") for r in results], [18, None, -18, 18, 18])
        self.assertIn("other input", self.cluster(*flags, stdin="3344\n", code=2).stderr)

    def test_a_batch_may_have_fewer_lines_than_shards(self):
        for lines, expected in [("3344\n", [18]), ("# none\n", [])]:
            self.work = self.folder / f"work-{len(expected)}"
            self.assertEqual(scores(self.cluster(*BATCH, stdin=lines).stdout), expected)

    def test_a_stopped_run_dies_of_its_signal(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            work = self.folder / number.name
            command = [ROOT / "scripts/cluster", *BATCH, "--dir", work, "--gamesolve", BINARY]
            with subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                # More than a pipe holds, so the run is reading its input when this returns.
                process.stdin.write(b"#\n" * 500_000)
                process.stdin.flush()
                process.send_signal(number)
                self.assertIn(b"stopped", process.communicate(timeout=60)[1])
                self.assertEqual(process.returncode, -number)

    def put(self, files):
        for name, text in files.items():
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / name).write_text(text)

    def assert_kept(self, files):
        self.assertEqual({name: (self.work / name).read_text() for name in files}, files)

    def test_the_users_files_in_the_folder_are_kept(self):
        names = ["input", "input.new", "lock", "batch.json", "logs/round-1.log"]
        names += ["tasks/round-2-1.sh", "tasks/round-up-all.sh", "results/round-3-1.exit"]
        files = {name: f"my {name}\n" for name in names}
        self.put(files)
        self.assertEqual(scores(self.cluster(*BATCH, stdin=LINES).stdout), [18, -18])
        self.assert_kept(files)
        self.work = self.folder / "solving"
        self.put(files)
        self.cluster("solve", *POSITION, "--depth", "1")
        self.assert_kept(files)

    def test_a_batch_refuses_a_folder_where_its_names_are_taken(self):
        for name in ["results/shard-1.jsonl", "tasks/shard-2.sh", "logs/batch.log", "tasks"]:
            self.work = self.folder / name.replace("/", "-")
            self.put({name: "mine\n"})
            self.assertIn(f"{name} is in the way", self.cluster(*BATCH, stdin=LINES, code=2).stderr)
            self.assert_kept({name: "mine\n"})

    def test_the_output_replaces_no_input(self):
        files = {"lines.txt": LINES, "a.game": "game: tictactoe\n"}
        self.put(files)
        lines, game = (self.work / name for name in files)
        for words in [
            (*BATCH, lines, "-o", lines),
            (*BATCH, lines, "-o", self.work / "results/shard-1.jsonl"),
            ("solve", game, "-o", game),
        ]:
            self.assertIn("-o must name another file", self.cluster(*words, code=2).stderr)
        self.assert_kept(files)

    def test_a_batch_that_version_1_0_began_is_finished(self):
        self.put(BEGUN_BY_1_0)
        self.assertIn("other input", self.cluster(*BATCH, stdin="3344\n", code=2).stderr)
        results = json_lines(self.cluster(*BATCH, stdin=LINES).stdout)
        self.assertEqual([result["score"] for result in results], [18, -18])
        self.assertEqual(results[0]["seconds"], 0.125)


if __name__ == "__main__":
    unittest.main()
