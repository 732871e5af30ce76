"""split and merge, by hand and through scripts/cluster on GNU parallel."""

import json
import pathlib
import shlex
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, json_lines, run

POSITION = ("--game", "connect4", "--size", "5x4", "--position", "33")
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


if __name__ == "__main__":
    unittest.main()
