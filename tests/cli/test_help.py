"""Help, the man page and the completions, each read by the program that it is for."""

import os
import pathlib
import pty
import re
import select
import shutil
import subprocess
import tempfile
import unittest

from harness import BINARY, command_paths, flags_of, json_lines, run

# What is typed before Tab, and the line that results.
COMPLETED = {
    "sol": "solve",
    "--vers": "--version",
    "my.g": "my.game",
    "my.game --wea": "my.game --weak",
    "solve --proof-l": "solve --proof-limit",
    "solve --game oth": "solve --game othello",
    "solve --game=oth": "solve --game=othello",
    "solve --all my.g": "solve --all my.game",
    "solve -o my.g": "solve -o my.game",
    "solve --time my.g": "solve --time my.g",
    "new kalah --capture em": "new kalah --capture empty",
    "simulate minesweeper --level ex": "simulate minesweeper --level expert",
    "new kal": "new kalah",
    "new my.g": "new my.g",
    "moves --wea": "moves --wea",
    "play kal": "play kalah",
    "play my.g": "play my.game",
    "play --strength med": "play --strength medium",
    "convert my.game --to j": "convert my.game --to json",
    "book bu": "book build",
    "book build --nod": "book build --nodes",
    "book info my.g": "book info my.game",
    "bowling score --rules wo": "bowling score --rules world",
    "merge --dir my": "merge --dir my-work",
    "completions fi": "completions fish",
}


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


class Help(unittest.TestCase):
    def test_help_fits_a_terminal_and_has_examples(self):
        self.assertIn(("book", "info"), command_paths())
        for path in command_paths():
            text = run(*path, "--help").stdout
            prose, examples = text.split("Examples:\n")
            self.assertIn(" ".join(["gamesolve", *path]), examples)
            self.assertNotIn("{", examples)
            self.assertLessEqual(max(map(len, prose.splitlines())), 80, path)
            self.assertEqual(run("help", *path).stdout, text)

    def test_the_program_goes_by_the_name_it_was_given(self):
        with tempfile.TemporaryDirectory() as folder:
            link = pathlib.Path(folder, "my-game")
            link.symlink_to(BINARY)
            for arguments, expected in [
                (["new", "--help"], "Usage: my-game new"),
                (["manual"], ".TH MY\\-GAME 1"),
                (["completions", "bash"], "complete -F _my_game my-game"),
            ]:
                self.assertIn(expected, subprocess.check_output([link, *arguments], text=True))


class Manual(unittest.TestCase):
    def test_it_has_every_command_flag_and_game(self):
        roff = run("manual").stdout.replace("\\-", "-")
        for path in command_paths():
            self.assertIn(" ".join(["gamesolve", *path]), roff)
            for flag in flags_of(*path):
                self.assertRegex(roff, rf"\.TP\n\\fB(-\w, )?{flag}\b")
        for game in json_lines(run("games", "--json").stdout):
            self.assertIn(f'.SS "{game["game"]}"', roff)

    @needs("man")
    def test_man_shows_it_without_a_warning(self):
        done = subprocess.run(
            ["man", "--warnings=w", "-l", "-"],
            input=run("manual").stdout,
            env={**os.environ, "MANWIDTH": "80", "LC_ALL": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        self.assertEqual(done.stderr, "")
        self.assertIn('gamesolve bowling score "X 7/ 9- X -8', done.stdout)


class Completions(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        (self.folder / "my.game").touch()
        (self.folder / "my-work").mkdir()
        self.environment = {"PATH": os.environ["PATH"], "HOME": folder.name, "TERM": "dumb"}

    def save(self, shell, name):
        self.assertEqual(run("completions", shell, "-o", self.folder / name).returncode, 0)

    def check_with_tab_key(self, command, set_up):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        shell = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, start_new_session=True, **streams
        )
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        os.close(theirs)

        def enter(keys):
            os.write(ours, keys.encode() + b"\n")
            shown = ""
            while not (found := re.search(r"<<(.*?)/?>>.*ready>", shown, re.DOTALL)):
                self.assertTrue(select.select([ours], [], [], 60)[0], shown)
                shown += os.read(ours, 4096).decode()
            return found[1]

        enter(f"""{set_up}; PS1=ready'>'; gamesolve() {{ echo '<'"<$*>"'>'; }}; gamesolve""")
        self.assertEqual({typed: enter(f"gamesolve {typed}\t") for typed in COMPLETED}, COMPLETED)

    def test_bash(self):
        self.save("bash", "script")
        self.check_with_tab_key(["bash", "--norc", "-i"], "source ./script")

    @needs("zsh")
    def test_zsh_from_fpath_and_sourced(self):
        self.save("zsh", "_gamesolve")
        start = "autoload compinit; compinit -u -D"
        self.check_with_tab_key(["zsh", "-f", "-i"], f"fpath+=$PWD; {start}")
        self.check_with_tab_key(["zsh", "-f", "-i"], f"{start}; source ./_gamesolve")

    @needs("fish")
    def test_fish(self):
        self.save("fish", "script")
        asked = "".join(f"; complete -C 'gamesolve {typed}'; echo ==" for typed in COMPLETED)
        shown = subprocess.check_output(
            ["fish", "--no-config", "-c", "source script" + asked],
            cwd=self.folder,
            env=self.environment,
            text=True,
        )
        found = {}
        for typed, offers in zip(COMPLETED, shown.split("==\n")[:-1], strict=True):
            *before, last = typed.split()
            # Fish also offers what only resembles the word.
            words = re.findall(rf"^({re.escape(last)}\S*?)/?(?:\t|$)", offers, re.MULTILINE)
            found[typed] = " ".join(before + (words or [last]))
        self.assertEqual(found, COMPLETED)


if __name__ == "__main__":
    unittest.main()
