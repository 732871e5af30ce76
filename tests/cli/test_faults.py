"""Limits, encodings, signals and failing disks."""

import json
import os
import pathlib
import pty
import resource
import signal
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, json_lines, limit, run

SAMPLE = ROOT / "samples/connect4/win-in-3-plies.game"
BATCH = ("batch", "--game", "connect4", "--json")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


class Input(unittest.TestCase):
    def test_encodings_give_the_same_answer(self):
        text = "# café\n" + SAMPLE.read_text()
        expected = run("show", SAMPLE, stdin=b"").stdout
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"):
            for end in ("\n", "\r\n", "\r"):
                with self.subTest(encoding=encoding, end=end):
                    data = text.replace("\n", end).encode(encoding)
                    self.assertEqual(run("show", "-", stdin=data).stdout, expected)
                    lines = f"# café{end}3344\u00a01{end}{end}33445".encode(encoding)
                    results = json_lines(run(*BATCH, stdin=lines).stdout)
                    found = [(r["line_number"], r["score"]) for r in results]
                    self.assertEqual(found, [(2, 18), (4, -18)])

    def test_control_characters_are_never_echoed(self):
        bad = "\x1b[2J\x9b\x07\u202e"
        escaped = json.dumps(bad)
        league = f"Name,Marks,{bad}\n{bad},X,1\nAnn,{bad},\n"
        files = (
            f"game: {bad}\n",
            f"# {bad}\ngame: connect4\n",
            f"game: mnk\n.{bad}.\n...",
            f"game: bowling\nname: {bad}\n",
            f'{{"game":"connect4","comments":[{escaped}]}}',
            f'[Variant "{bad}"]\n1. e4',
        )
        uses = [(("convert", "-", "--to", to), text) for text in files for to in ("text", "json")]
        uses += [((command, "-"), text) for text in files for command in ("show", "check")]
        batch = f'{bad}\n3344 {bad}\n{{"id":{escaped},"position":"3344"}}\n'
        for form in ((), ("--json",), ("--csv",)):
            uses.append((("batch", "--game=connect4", "--check", *form), batch))
            uses.append((("bowling", "score", "--file", "-", *form), league))
        uses.append((("verify", "-"), f'{{"kind":"proof","format":{escaped}}}'))
        uses.append((("merge", "-"), f"1\t{bad}\twin\n"))
        uses.append((("solve",), f"{bad}\n"))
        for command, text in uses:
            with self.subTest(command=command, text=text):
                done = run(*command, stdin=text)
                self.assertTrue(done.stdout + done.stderr)
                self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x9b\x07\u202e]")


class Output(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = pathlib.Path(folder.name, "out")
        self.path.write_text("earlier")

    def assert_untouched(self):
        self.assertEqual(self.path.read_text(), "earlier")
        self.assertEqual(list(self.path.parent.iterdir()), [self.path])

    def test_bad_input_leaves_the_earlier_file(self):
        done = run("solve", "-", "--json", "-o", self.path, stdin="game: none")
        self.assertEqual(done.returncode, 1)
        self.assertIn("error", json.loads(done.stdout))
        self.assert_untouched()

    def test_a_failed_write_leaves_the_earlier_file(self):
        done = run("new", "connect4", "-o", self.path, preexec_fn=limit(resource.RLIMIT_FSIZE, 20))
        self.assertEqual(done.returncode, 4)
        self.assertIn("cannot write", done.stderr)
        self.assert_untouched()

    def test_a_kill_or_ctrl_c_leaves_the_earlier_file(self):
        for sent in (signal.SIGINT, signal.SIGKILL):
            with subprocess.Popen([BINARY, *BATCH, "-o", self.path], **PIPES) as process:
                process.stdin.write(b"3344\nwrong\n")
                process.stdin.flush()
                process.stderr.readline()
                process.send_signal(sent)
                self.assertEqual(process.wait(), -sent)
            self.assertEqual(self.path.read_text(), "earlier")

    def test_a_link_and_the_permissions_survive(self):
        link = self.path.with_name("link")
        link.symlink_to(self.path)
        self.path.chmod(0o600)
        self.assertEqual(run("new", "connect4", "-o", link).returncode, 0)
        self.assertIn("game: connect4", self.path.read_text())
        self.assertEqual(self.path.stat().st_mode & 0o777, 0o600)

    def test_a_closed_pipe_ends_the_run_quietly(self):
        with subprocess.Popen([BINARY, *BATCH], **PIPES) as process:
            process.stdout.close()
            process.stdin.write(b"3344\n")
            process.stdin.close()
            self.assertEqual((process.wait(), process.stderr.read()), (-signal.SIGPIPE, b""))


class Terminal(unittest.TestCase):
    def test_progress_then_ctrl_c_gives_bounds(self):
        ours, theirs = pty.openpty()
        command = [BINARY, "solve", "--game", "connect4", "--size", "9x7", "--json", "--threads=1"]
        environment = {**os.environ, "TERM": "xterm"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environment) as p:
            os.close(theirs)
            progress = os.read(ours, 1000)
            p.send_signal(signal.SIGINT)
            result = json.loads(p.stdout.read())
        os.close(ours)
        self.assertIn(b"nodes/s", progress)
        self.assertEqual(
            (p.returncode, result["exact"], result["score"]), (-signal.SIGINT, False, None)
        )

    def test_it_asks_for_a_file_and_honours_no_color(self):
        for no_color in ("", "1"):
            ours, theirs = pty.openpty()
            os.write(ours, f"'{SAMPLE}' \n".encode())
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
            streams = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.PIPE}
            done = subprocess.run([BINARY, "solve"], env=environment, check=True, **streams)
            shown = b""
            while b"Line:" not in shown:
                shown += os.read(ours, 4096)
            os.close(ours)
            os.close(theirs)
            self.assertIn(b"File to solve", done.stderr)
            self.assertEqual(b"\x1b[" in shown, not no_color)


if __name__ == "__main__":
    unittest.main()
