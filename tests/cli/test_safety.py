"""What holds for every command: memory is capped, files stay whole, and terminals stay safe."""

import os
import pathlib
import re
import resource
import shlex
import shutil
import signal
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, SANITIZED, command_paths, flags_of, limit, run

SAMPLE = "samples/connect4/win-in-3-plies.game"


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        (self.folder / "samples").symlink_to(ROOT / "samples")
        self.place = {"cwd": self.folder, "env": {**os.environ, "XDG_CACHE_HOME": folder.name}}

    def run_line(self, line, **options):
        return run(*shlex.split(line), **self.place, **options)

    def start(self, line):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([BINARY, *shlex.split(line)], **self.place, **pipes)


@unittest.skipIf(SANITIZED, "sanitizers take memory of their own")
class Memory(Case):
    def peak_megabytes(self, line):
        """Watched from outside, since a child's rusage also counts its parent's memory.

        The pages of the program's own file are left out. How many are mapped is up to the system.
        """
        with self.start(line + " -o /dev/null") as process:
            process.stdin.close()
            status = pathlib.Path(f"/proc/{process.pid}/status")
            peak = 0
            while True:
                try:
                    process.wait(0.005)
                    break
                except subprocess.TimeoutExpired:
                    sizes = dict(re.findall(r"(\w+):\s+(\d+) kB", status.read_text()))
                    peak = max(peak, int(sizes.get("VmHWM", 0)) - int(sizes.get("RssFile", 0)))
            self.assertIn(process.returncode, (0, 3), process.stderr.read())
        return peak / 1024

    def test_the_cap_holds(self):
        (self.folder / "starts").write_text("start\n" * 3)
        for line in [
            "solve --game connect4 --size 9x7",
            "solve --game othello",
            "solve --game kalah --stones 6",
            "solve --game checkers --position B:WK1,K2:BK30,K31,K32",
            "solve --game chess --position '8/8/8/3k4/8/8/8/KBN5 w - -'",
            "batch --game kalah --stones 6 starts",
            "review --game kalah --stones 6 --position '3 5'",
        ]:
            with self.subTest(line):
                peak = self.peak_megabytes(line + " --memory 4M --threads 3 --time 300ms")
                self.assertLess(peak, 4 + 3)

    def test_a_proof_counts_towards_the_cap(self):
        line = "solve --game connect4 --size 5x5 --weak --proof proof --memory 8M"
        done = self.run_line(line)
        self.assertEqual(done.returncode, 3)
        self.assertIn("--memory raises that", done.stderr)
        self.assertLess(self.peak_megabytes(line), 8 + 4)

    def test_a_table_that_does_not_fit_is_told_of_once(self):
        position = "B:WK28,K32:BK1,K5\n"
        line = "batch --game checkers --memory 500K --no-book --threads 2"
        with self.start(line) as process:
            process.stdin.write(position.encode() * 2)
            process.stdin.flush()
            first = process.stderr.readline().decode()
            process.send_signal(signal.SIGINT)
            rest = process.communicate()[1].decode()
        self.assertRegex(first, r"warning: building .* needs a memory cap of \d+M or more")
        self.assertNotIn(first, rest)

    def test_running_out_is_a_message(self):
        for line in [
            "solve --game connect4 --size 9x7 --memory 1G",
            "solve --game checkers --memory 1G --threads 8",
            "solve --game minefield --size 1000x1000",
            "batch --game othello --memory 1G --threads 1",
            "batch --game othello --memory 1G --threads 64",
            "review samples/connect4/finished.game --no-book --memory 1G",
            "generate --game connect4 --plies 4 --unique --no-book --memory 1G",
            "book build --game connect4 --memory 1G book",
            "tables build chess --memory 1G --threads 8",
            "play connect4 --no-book --side none --memory 1G",
        ]:
            with self.subTest(line):
                # Half of it is for ICU's tables, which are mapped but not read.
                cap = limit(resource.RLIMIT_AS, 62 << 20)
                done = self.run_line(line, stdin="start\n" * 64, preexec_fn=cap)
                self.assertEqual(done.returncode, 4, done.stderr)
                self.assertRegex(done.stderr, "error: .*(memory|thread)")


class Files(Case):
    # Each writes `out`.
    WRITERS = (
        f"solve {SAMPLE} -o out",
        f"solve {SAMPLE} --proof out",
        "batch --game connect4 samples/connect4/positions.txt -o out",
        "new connect4 -o out",
        f"show {SAMPLE} -o out",
        f"moves {SAMPLE} -o out",
        f"apply {SAMPLE} 2 -o out",
        f"check {SAMPLE} -o out",
        f"convert {SAMPLE} --to json -o out",
        f"perft {SAMPLE} --depth 6 -o out",
        "selftest --game tictactoe -o out",
        "train --game hex --size 3x3 --time 10ms -o out",
        "play tictactoe --side none --save new",
        "review samples/tictactoe/finished.game -o out",
        "verify proof -o out",
        "generate --game connect4 --plies 9 -o out",
        "split --game connect4 --size 5x4 --dir work -o out",
        "merge --dir work -o out",
        "book build --game connect4 --size 4x4 --plies 1 -o out",
        "book info book -o out",
        "tables list -o out",
        "tables build checkers --pieces 2 -o out",
        "tables remove chess -o out",
        "simulate minesweeper --games 1 -o out",
        "bowling check XXXXXXXXXXXX -o out",
        "bowling score X -o out",
        "bench -o out",
        "games -o out",
        "manual -o out",
        "completions bash -o out",
    )

    def setUp(self):
        super().setUp()
        self.run_line(f"solve {SAMPLE} --proof proof")
        self.run_line("split --game connect4 --size 5x4 --dir work")
        self.run_line("tables build checkers --pieces 2")
        self.run_line("book build --game connect4 --size 4x4 book")
        # Only `book build` reads the earlier file, so that is a book.
        shutil.copy(self.folder / "book", self.folder / "out")

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_a_full_disk_changes_no_file(self):
        for path in command_paths():
            if "--output" in flags_of(*path):
                self.assertTrue(any(line.startswith(" ".join(path)) for line in self.WRITERS), path)
        earlier = self.contents()
        for line in self.WRITERS:
            if SANITIZED and line.startswith("bench"):
                continue
            with self.subTest(line):
                done = self.run_line(line, preexec_fn=limit(resource.RLIMIT_FSIZE, 4))
                self.assertEqual(done.returncode, 4)
                self.assertIn("cannot write", done.stderr)
                self.assertEqual(self.contents(), earlier)

    def test_play_goes_on_after_a_failed_save(self):
        earlier = self.contents()
        full = limit(resource.RLIMIT_FSIZE, 4)
        done = self.run_line("play tictactoe", stdin="save new\nb2\n", preexec_fn=full)
        self.assertRegex(done.stdout, "(?s)cannot write new.*X plays b2")
        self.assertEqual((done.returncode, self.contents()), (4, earlier))

    def test_a_kill_changes_no_file(self):
        earlier = self.contents()
        # Each has results in hand when it speaks, and then waits for more input.
        for line, typed, stream in [
            ("solve -o out", f"{SAMPLE}\n" * 300 + "missing\n", "stderr"),
            (f"check {SAMPLE} missing - -o out", "", "stderr"),
            ("verify proof missing - -o out", "", "stderr"),
            ("bowling score --file - -o out", "X\n" * 3000 + "55\n", "stderr"),
        ]:
            with self.subTest(line), self.start(line) as process:
                process.stdin.write(typed.encode())
                process.stdin.flush()
                self.assertTrue(getattr(process, stream).readline())
                process.kill()
                self.assertEqual(process.wait(), -signal.SIGKILL)
                self.assertEqual(self.contents(), earlier)


class ControlCharacters(Case):
    HOSTILE = "\x1b[2J\x07\x08\x9b\u202e"

    def assert_harmless(self, line, stdin=""):
        with self.subTest(line):
            done = self.run_line(line, stdin=stdin.encode())
            self.assertIn(done.returncode, range(5))
            shown = (done.stdout + done.stderr).decode()
            self.assertTrue(shown)
            self.assertNotRegex(shown, "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")

    def lines_for(self, name):
        """Every command that reads a file, in each of its forms."""
        for line, forms in [
            ("solve @ @", "json csv"),
            ("solve @", "svg html"),
            ("check @ @", "json"),
            ("verify @ @", "json"),
            ("show @", "json svg"),
            ("moves @", "json"),
            ("apply @ 1", "json"),
            ("convert @ --to text", ""),
            ("convert @ --to line", ""),
            ("perft @ --depth 1", ""),
            ("review @", "json csv html"),
            ("generate @", "json"),
            ("split @ --dir @-work", ""),
            ("merge --dir @-work", ""),
            ("merge @", ""),
            ("play @ --save @-saved", ""),
            ("batch --game connect4 --check @", "json csv"),
            ("batch --game bowling @", "json csv"),
            ("bowling score --file @", "json csv"),
            ("book info @", "json"),
            ("book build --game connect4 --size 4x4 @-book", ""),
            ("solve --game tictactoe --book @", ""),
            ("new connect4 -o @/out", ""),
        ]:
            for form in ["", *(f" --{form}" for form in forms.split())]:
                yield line.replace("@", shlex.quote(name)) + form

    def test_none_from_a_file_or_its_name_is_shown(self):
        bad = self.HOSTILE
        for index, text in enumerate(
            [
                None,
                f"# {bad}\ngame: connect4\nsize: 4x4\nmoves: 1 2\n",
                f"game: connect4\n{bad}: {bad}\n",
                f"game: bowling\nname: {bad}\nmarks: X\n",
                f"id,position,label,name,marks\n{bad},3344,{bad},{bad},X\n{bad},{bad},,{bad},{bad}\n",
                f"1\t{bad}\twin\t1\t1\t1\n",
            ]
        ):
            name = f"{index}{bad}"
            if text is not None:
                (self.folder / name).write_text(text, encoding="utf-8")
            for line in self.lines_for(name):
                self.assert_harmless(line)

    def test_none_from_other_input_is_shown(self):
        bad = shlex.quote(self.HOSTILE)
        (self.folder / "gamesolve").mkdir()
        (self.folder / f"gamesolve/chess-{self.HOSTILE}.table").touch()
        self.assert_harmless("tables list")
        self.assert_harmless("solve", f"{self.HOSTILE}\n")
        self.assert_harmless("play tictactoe", f"{self.HOSTILE}\nsave {self.HOSTILE}\n")
        for line in (bad, f"solve --{bad}", f"new {bad}", f"bowling score {bad}:X", f"games {bad}"):
            self.assert_harmless(line)


if __name__ == "__main__":
    unittest.main()
