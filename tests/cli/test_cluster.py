"""split and merge, by hand and through scripts/cluster on GNU parallel."""

import json
import shutil
import signal
import subprocess
import unittest

from clusters import BATCH, LINES, POSITION, Case, scores, verdict
from harness import BINARY, ROOT, json_lines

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
# Stands in for gamesolve. `split` prints two jobs, and once the second is solved, a third. The
# first never ends, and the third can end only when the first has been ended.
SCRIPTED = """#!/bin/sh
case " $* " in
  *" --help "*) ;;
  " split "*)
    if [ -e {marker}.third ]; then :
    elif [ -e {marker}.second ]; then echo '{{"game":"third"}}'
    else printf '%s\\n' '{{"game":"first"}}' '{{"game":"second"}}'
    fi ;;
  *" --resume "*)
    case $(cat) in
      *first*) exec flock {marker} sh -c 'touch "$0.first"; exec sleep 300' {marker} ;;
      *second*) until [ -e {marker}.first ]; do sleep 0.05; done; touch {marker}.second ;;
      *third*) flock -w 30 {marker} touch {marker}.third || exit 9 ;;
    esac ;;
esac
"""
# Stand in for Slurm's commands, with a MaxArraySize of 3 that `scontrol` tells or keeps to itself.
SBATCH = """#!/bin/sh
for word; do case $word in --array=0-*) last=${word#*0-} last=${last%\\%*} ;; esac; done
if [ "$last" -ge 3 ]; then
  echo "sbatch: error: Batch job submission failed: Invalid job array specification" >&2
  exit 1
fi
echo $$
for index in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$index sh "$word" >&2; done
"""
SCONTROL = "#!/bin/sh\necho 'MaxArraySize            = 3'\n"
PLAIN = '#!/bin/sh\nexec {binary} "$@"\n'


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


class ForWorkers(Case):
    POSITION = ("--game", "connect4", "--size", "6x5")

    def split(self, *words):
        return self.done("split", "--dir", self.work, *words).stdout.splitlines(keepends=True)

    def solve(self, name, jobs):
        flags = ("--game=connect4", "--json", "--threads=1", "--memory=16M")
        self.done("batch", *flags, "-o", self.work / f"results/{name}.jsonl", stdin="".join(jobs))

    def test_jobs_stay_as_they_are_until_they_are_solved(self):
        jobs = self.split(*self.POSITION, "--workers", 12)
        self.assertEqual(len(set(jobs)), 12)
        self.assertEqual(self.split("--workers", 12), jobs)
        self.assertEqual(self.split(), jobs)
        self.solve(0, jobs[-1:])
        later = self.split(*self.POSITION, "--workers", 12)
        self.assertEqual(len(set(later)), 12)
        self.assertNotIn(jobs[-1], later)
        self.assertLessEqual(set(jobs[:6]), set(later))
        partial = json.loads(self.done("merge", "--dir", self.work, "--json", code=3).stdout)
        self.assertEqual((partial["jobs_done"], partial["jobs_needed"]), (1, 12))
        self.assertGreater(partial["forecast_nodes"], 0)

    def test_forecasts_prove_nothing(self):
        self.split(*POSITION, "--workers", 4)
        merge = ("merge", "--dir", self.work, "--json")
        bounds = json.loads(self.done(*merge, code=3).stdout)["bounds"]
        plan = json.loads((self.work / "plan.json").read_text())
        for fork in plan["feed"]["forks"]:
            fork["values"] = [20005] * len(fork["values"])
        (self.work / "plan.json").write_text(json.dumps(plan))
        self.assertEqual(json.loads(self.done(*merge, code=3).stdout)["bounds"], bounds)
        for number in range(100):
            if jobs := self.split():
                self.solve(number, jobs)
            else:
                break
        self.assert_solved(self.done(*merge).stdout)

    def test_a_damaged_feed_is_refused_and_left_as_it_is(self):
        self.split(*POSITION, "--workers", 4)
        path = self.work / "plan.json"
        text = path.read_text()
        for old, new, message in [
            ('"workers":4', '"workers":-4', "plan.json:1: this is not a number"),
            ('"handouts"', '"other"', "'handouts' is missing"),
            ('"feed":{"format":1', '"feed":{"format":2', "this feed is in format '2'"),
            ('"values":[', '"values":[0,', "a forecast for another position"),
        ]:
            path.write_text(text.replace(old, new))
            self.assertIn(message, self.done("split", "--dir", self.work, code=1).stderr)
            self.assertEqual(path.read_text(), text.replace(old, new))


class OnMockSlurm(Case):
    FLAGS = ("batch", "--game=connect4", "--json", "--engine=slurm")

    def setUp(self):
        super().setUp()
        self.stand_in("sbatch", SBATCH)
        for name in ("scontrol", "squeue", "scancel"):
            self.stand_in(name, "#!/bin/sh\nexit 1\n")

    def test_a_refusal_is_told_and_fewer_tasks_are_heeded(self):
        errors = self.cluster(*self.FLAGS, stdin=LINES, code=4, program=PLAIN).stderr
        self.assertIn("Invalid job array", errors)
        self.assertIn("Slurm refused", errors)
        self.assertNotIn("logs", errors)
        done = self.cluster(*self.FLAGS, "--tasks=3", stdin=LINES, program=PLAIN)
        self.assertIn("3 shards", done.stderr)
        self.assertEqual(scores(done.stdout), [18, -18])

    def test_no_array_is_longer_than_slurm_allows(self):
        self.stand_in("scontrol", SCONTROL)
        done = self.cluster(*self.FLAGS, "--tasks=7", stdin=LINES * 4, program=PLAIN)
        self.assertEqual(scores(done.stdout), [18, -18] * 4)
        self.work = self.folder / "solving"
        flags = ("--json", "--engine=slurm", "--workers=7")
        self.assert_solved(self.cluster("solve", *POSITION, *flags, program=PLAIN).stdout)


class OnParallel(Case):
    def test_a_solve_survives_a_killed_worker(self):
        merged = self.cluster("solve", *POSITION, "--depth", "2", "--json").stdout
        self.assertTrue((self.folder / "killed").exists())
        self.assert_solved(merged)

    def test_a_solve_whose_tasks_fail_ends(self):
        failing = PLAIN.replace("exec", 'case "$*" in *--resume*) exit 9; esac; exec')
        errors = self.cluster("solve", *POSITION, "--workers=3", code=4, program=failing).stderr
        self.assertIn("tasks failed", errors)

    def test_a_job_that_is_no_longer_needed_is_ended(self):
        self.cluster("solve", "--retries=1", program=SCRIPTED)
        self.assertTrue((self.folder / "killed.third").exists())

    def test_a_login_file_may_name_this_machine(self):
        logins = self.folder / "logins"
        logins.write_text("# here\n:\n")
        flags = ("--sshloginfile", logins, "--remote-gamesolve", "elsewhere")
        self.assertEqual(scores(self.cluster(*BATCH, *flags, stdin=LINES).stdout), [18, -18])
        self.assertEqual(scores(self.cluster(*BATCH, *flags, stdin=LINES).stdout), [18, -18])
        self.work = self.folder / "solving"
        self.assert_solved(self.cluster("solve", *POSITION, "--json", *flags).stdout)

    def test_endless_retries_and_another_parallel_are_refused(self):
        self.assertIn("from 0 up", self.cluster(*BATCH, "--retries", "-1", code=2).stderr)
        self.stand_in("parallel", "#!/bin/sh\necho 'parallel [OPTIONS] command -- arguments'\n")
        self.assertIn("not GNU parallel", self.cluster(*BATCH, stdin=LINES, code=4).stderr)

    def test_a_solve_that_version_1_0_began_is_finished(self):
        shutil.copytree(ROOT / "tests/cli/released/cluster", self.work)
        position = ("--game", "connect4", "--size", "5x5", "--position", "33")
        begun = json.loads(self.done("merge", "--dir", self.work, "--json", code=3).stdout)
        merged = self.cluster("solve", *position, "--depth", "2", "--json").stdout
        self.assert_solved(merged, position)
        own = [path.read_text() for path in self.work.glob("results/job-*.jsonl")]
        self.assertEqual(json.loads(merged)["jobs_done"], 3 + "".join(own).count("\n"))
        self.assertEqual(begun["jobs_done"], 3)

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
        names += ["tasks/job-1.sh", "results/job-2.exit", "logs/jobs-3.log"]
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
