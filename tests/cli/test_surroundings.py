"""Signals, process limits, the environment and encodings, as shells and editors have them."""

import os
import pty
import resource
import signal
import subprocess
import tempfile
import unittest

from harness import BINARY, SANITIZED, json_lines, limit, run

BATCH = ("batch", "--game", "connect4", "--json")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
PERFECT = "XXXXXXXXXXXX"


class Signals(unittest.TestCase):
    def interrupted_batch(self, disposition):
        def prepare():
            signal.signal(signal.SIGINT, disposition)

        process = subprocess.Popen([BINARY, *BATCH], preexec_fn=prepare, **PIPES)  # noqa: PLW1509
        self.enterContext(process)
        process.stdin.write(b"3344\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        return process

    def test_ctrl_c_prints_and_then_ends_the_program_by_its_signal(self):
        process = self.interrupted_batch(signal.SIG_DFL)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertIn(b"Not finished", process.stderr.read())

    def test_an_ignored_ctrl_c_stays_ignored(self):
        process = self.interrupted_batch(signal.SIG_IGN)
        output = process.communicate(b"33445\n")[0]
        self.assertEqual((process.returncode, json_lines(output)[0]["score"]), (0, -18))


class Process(unittest.TestCase):
    @unittest.skipIf(SANITIZED, "sanitizers reserve far more")
    def test_a_batch_runs_in_a_small_address_space(self):
        cap = limit(resource.RLIMIT_AS, 256 << 20)
        for _ in range(60):
            done = run(*BATCH, "--threads=4", stdin="3344\n33445\n" * 4, preexec_fn=cap)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_waiting_for_a_terminal_is_announced(self):
        for command in (BATCH, ("check", "-"), ("bowling", "score", "--file", "-")):
            ours, theirs = pty.openpty()
            with subprocess.Popen([BINARY, *command], **{**PIPES, "stdin": theirs}) as process:
                os.write(ours, b"\x04")
                self.assertIn(b"Ctrl-D", process.communicate()[1])
            os.close(ours)
            os.close(theirs)

    def test_a_relative_cache_folder_is_ignored(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        done = run("tables", env={**os.environ, "HOME": home, "XDG_CACHE_HOME": "cache"})
        self.assertIn(f" in {home}/.cache/gamesolve\n", done.stdout)


class Encodings(unittest.TestCase):
    def names(self, data, *flags):
        done = run("bowling", "score", "--file", "-", "--json", *flags, stdin=data)
        return [row["name"] for row in json_lines(done.stdout) if "name" in row]

    def test_a_short_line_is_read_in_each_encoding(self):
        for name in ("Zoë", "José", "Œil", "Müller"):
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
                with self.subTest(name=name, encoding=encoding):
                    self.assertEqual(self.names(f"{name}: X".encode(encoding)), [name])

    def test_a_stream_whose_first_accent_comes_late(self):
        text = f"Ann: {PERFECT}\n" * 9000 + f"Zoë: {PERFECT}\n"
        for encoding in ("utf-8", "latin-1", "utf-16"):
            self.assertEqual(self.names(text.encode(encoding))[8999:], ["Ann", "Zoë"])

    def test_the_flag_names_any_other(self):
        for name, encoding in (("Иван", "windows-1251"), ("山田", "shift_jis"), ("Ã©", "latin-1")):
            data = f"{name}: X\n".encode(encoding)
            self.assertEqual(self.names(data, "--encoding", encoding), [name])
            game = f"# {name}\ngame: connect4\n".encode(encoding)
            done = run("convert", "-", "--json", "--encoding", encoding, stdin=game)
            self.assertEqual(json_lines(done.stdout)[0]["comments"], [name])
            rows = f"id,position\n{name},3344\n".encode(encoding)
            done = run(*BATCH, "--encoding", encoding, stdin=rows)
            self.assertEqual(json_lines(done.stdout)[0]["id"], name)
        done = run(*BATCH, "--encoding", "klingon")
        self.assertEqual(done.returncode, 2)
        self.assertIn("unknown encoding 'klingon'", done.stderr)


class Quantities(unittest.TestCase):
    def test_times_and_sizes(self):
        solve = ("solve", "--game=connect4", "--position=3344")
        for flag in ("--time=1.5s", "--time=20", "--time=9 M", "--memory=1K", "--memory=1.5GiB"):
            self.assertEqual(run(*solve, flag).returncode, 0, flag)
        for flag in ("--time=-1s", "--time=s", "--time=nan s", "--time=", "--memory=1023"):
            done = run(*solve, flag)
            self.assertEqual((done.returncode, flag.split("=")[0] in done.stderr), (2, True), flag)

    def test_a_leading_zero_is_not_octal(self):
        self.assertEqual(run("generate", "--game=connect4", "--count=010").stdout.count("\n"), 10)


if __name__ == "__main__":
    unittest.main()
