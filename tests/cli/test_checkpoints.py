"""`solve --checkpoint` and half-built tables, under real signals."""

import json
import os
import pathlib
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest

from harness import BINARY, ROOT, limit, run

ENDLESS = ["--game", "connect4", "--size", "9x7", "--memory", "16M"]
SHORT = ["--game", "connect4", "--size", "6x6", "--no-book", "--threads", "1"]
SAMPLE = ROOT / "samples/connect4/win-in-3-plies.game"


class Checkpoints(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.file = self.folder / "saved"
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}

    def run_tool(self, *arguments, **options):
        return run(*arguments, env=self.environment, **options)

    def solve(self, *arguments, **options):
        return self.run_tool("solve", *arguments, "--checkpoint", self.file, "--json", **options)

    def stop(self, arguments, is_ready, sent):
        """Sends the signal once `is_ready()`, and gives the output."""
        with subprocess.Popen(
            [BINARY, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=self.environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            deadline = time.monotonic() + 120
            while not is_ready() and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.002)
            process.send_signal(sent)
            output = process.communicate()[0]
        self.assertEqual(process.returncode, -sent)
        return output

    def size(self):
        return self.file.stat().st_size if self.file.exists() else 0

    def test_a_solve_that_is_killed_twice_gives_the_same_answer(self):
        truth = json.loads(self.run_tool("solve", *SHORT, "--json").stdout)
        command = ["solve", *SHORT, "--checkpoint", self.file, "--checkpoint-every", "20ms"]
        for _ in range(2):
            least = self.size() + 100_000
            self.stop(command, lambda least=least: self.size() > least, signal.SIGKILL)
        done = self.solve(*SHORT)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr, r"^Going on from .*saved, which holds [\d,]{6,} nodes")
        result = json.loads(done.stdout)
        self.assertEqual((result["score"], result["plies"]), (truth["score"], truth["plies"]))
        self.assertEqual(json.loads(self.solve(*SHORT).stdout)["nodes"], 0)
        self.assertEqual([path.name for path in self.folder.glob("[!.]*")], ["saved"])

    def test_signals_save_and_then_end_the_process(self):
        command = ["solve", *ENDLESS, "--checkpoint", self.file, "--json"]
        for sent in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(sent):
                self.file.unlink(missing_ok=True)
                output = self.stop(
                    command,
                    lambda: self.size() and time.time() > self.file.stat().st_mtime + 0.3,
                    sent,
                )
                held = f"holds {json.loads(output)['nodes']:,} nodes"
                self.assertIn(held, self.solve(*ENDLESS, "--time", "1ms").stderr)

    def test_a_time_limit_saves(self):
        done = self.solve(*ENDLESS, "--time", "300ms")
        self.assertEqual(done.returncode, 3)
        self.assertIn("Progress is saved in", done.stderr)
        self.assertGreater(self.size(), 1000)

    def test_a_save_that_fails_leaves_the_earlier_one(self):
        self.solve(*ENDLESS, "--time", "300ms")
        before = self.file.read_bytes()
        small = limit(resource.RLIMIT_FSIZE, 500)
        done = self.solve(*ENDLESS, "--time", "500ms", preexec_fn=small)
        self.assertEqual(done.returncode, 4)
        self.assertIn("the checkpoint was not saved", done.stderr)
        self.assertFalse(json.loads(done.stdout)["exact"])
        self.assertEqual(self.file.read_bytes(), before)

    def test_a_foreign_or_damaged_file_is_refused_and_left(self):
        self.solve(SAMPLE)
        sound = self.file.read_bytes()
        for content, arguments, words in [
            (sound, ENDLESS, "is a checkpoint for connect4 size=7x6"),
            (sound, ["--game", "connect4"], "another position"),
            (sound[:-1], [SAMPLE], "damaged checkpoint"),
            (b"my notes\n", [SAMPLE], "is not a checkpoint"),
        ]:
            self.file.write_bytes(content)
            done = self.solve(*arguments)
            self.assertEqual(done.returncode, 1)
            self.assertIn(words, done.stderr)
            self.assertEqual(self.file.read_bytes(), content)

    def test_what_cannot_work_fails_at_the_start(self):
        game = shutil.copy(SAMPLE, self.folder)
        for arguments, code, words in [
            ([*ENDLESS, "--checkpoint", self.folder / "none/saved"], 4, "cannot write"),
            ([*ENDLESS, "--checkpoint", self.folder], 2, "regular file"),
            ([*ENDLESS, "--checkpoint", "/dev/null"], 2, "regular file"),
            ([*ENDLESS, "--checkpoint", "-"], 2, "name of a file"),
            ([*ENDLESS, "--checkpoint-every", "1s"], 2, "needs --checkpoint"),
            ([game, "--checkpoint", game], 2, "would replace the input"),
            ([game, "--checkpoint", self.file, "-o", self.file], 2, "a file of its own"),
            ([game, "--checkpoint", self.file, "--proof", self.file], 2, "a file of its own"),
            ([game, game, "--checkpoint", self.file], 2, "for one position"),
            (["samples/chess/club-games.pgn", "--checkpoint", self.file], 2, "--record N"),
            (["samples/minefield/goal.game", "--checkpoint", self.file], 2, "two players"),
        ]:
            with self.subTest(arguments):
                done = self.run_tool("solve", *arguments, timeout=60)
                self.assertEqual(done.returncode, code)
                self.assertIn(words, done.stderr)
                self.assertFalse(self.file.exists())

    def test_a_proof_can_follow(self):
        proof = self.folder / "proof"
        for _ in range(2):
            self.assertEqual(self.solve(SAMPLE, "--proof", proof).returncode, 0)
            self.assertEqual(self.run_tool("verify", proof).returncode, 0)

    def test_a_checkpoint_of_format_1_resumes(self):
        shutil.copy(ROOT / "tests/checkpoint/connect4-4x4.checkpoint", self.file)
        result = json.loads(self.solve("--game", "connect4", "--size", "4x4", "--all").stdout)
        self.assertEqual((result["outcome"], result["nodes"]), ("tie", 0))

    def test_a_half_built_table_survives_a_kill(self):
        kings = ["--game", "checkers", "--position", "B:WK28,K32:BK1,K2,K5", "--threads", 1]
        half = self.folder / "cache/gamesolve/half.checkers.KKKvKK.table"
        often = ["--checkpoint-every", "10ms"]
        for command in (["tables", "build"], ["solve", "--checkpoint", self.file]):
            self.stop([*command, *kings, *often], half.exists, signal.SIGKILL)
            self.assertIn("Half built: 1 table", self.run_tool("tables").stdout)
            if command[0] == "tables":
                self.run_tool("tables", "remove", "checkers")
                self.assertEqual(list(half.parent.iterdir()), [])
        self.assertEqual(json.loads(self.solve(*kings).stdout)["outcome"], "win")
        self.assertFalse(half.exists())
        table = json.loads(self.run_tool("tables", "list", "checkers", "KKKvKK", "--json").stdout)
        self.assertEqual((table["wins"], table["longest_win"]), (1994430, 67))


if __name__ == "__main__":
    unittest.main()
