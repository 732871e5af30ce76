"""No command loses a file, a move or a value that it was given."""

import os
import pathlib
import shlex
import signal
import subprocess
import tempfile
import unittest

from harness import BINARY, command_paths, help_of, json_lines, run

GAME = "# Ann against Ben\ngame: connect4\nmoves: 3 3 4 4\n"
PGN = '[Event "Club"]\n\n1. e4 {best by test} (1. d4) e5 *\n'


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def read(self, name):
        return (self.folder / name).read_text()

    def run_line(self, line, code=0, **options):
        done = run(*shlex.split(line), cwd=self.folder, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, line, **options):
        with self.subTest(line):
            earlier = self.contents()
            self.run_line(line, code=2, **options)
            self.assertEqual(self.contents(), earlier)

    def moves_in(self, name):
        return json_lines(self.run_line(f"convert {name} --to json").stdout)[0]["moves"]


class Inputs(Case):
    def test_no_result_replaces_what_it_was_made_from(self):
        for name, text in {"a": GAME, "b": GAME, "lines": "3344\n", "league": "X\n"}.items():
            self.write(name, text)
        (self.folder / "link").symlink_to("a")
        self.run_line("solve a --proof proof")
        self.run_line("book build --game connect4 --size 4x4 --plies 1 book")
        self.run_line("batch --game connect4 lines --shard 1/1 -o shard")
        self.run_line("split a --dir work")
        for line in [
            *(f"{command} a -o a" for command in ("solve", "show", "moves", "check", "review")),
            "solve b a -o ./a",
            "solve link -o a",
            "solve a -o link",
            "solve a --proof a",
            "solve a --proof new -o ./new",
            "perft a --depth 1 -o a",
            "generate a -o a",
            "convert a --to line -o a",
            "split a --dir other -o a",
            "split --dir work -o work/plan.json",
            "merge --dir work --json -o work/results/all.jsonl",
            "batch --game connect4 lines -o lines",
            "batch --game connect4 lines -o lines --resume",
            "bowling score --file a --file league -o league",
            "verify proof -o proof",
            "merge shard -o shard",
            "book info book -o book",
            "solve --game connect4 --size 4x4 --book book -o book",
        ]:
            self.assert_refused(line)
        self.assert_refused("solve -o a", stdin="b\na\n")

    def test_nor_one_that_comes_as_standard_input(self):
        self.write("a", "3344\n")
        for words in (["batch"], ["solve", "-"], ["convert", "-", "--to=line"]):
            with (self.folder / "a").open() as file:
                command = [BINARY, *words, "--game=connect4", "-o", "a"]
                done = subprocess.run(
                    command, stdin=file, cwd=self.folder, capture_output=True, check=False
                )
            self.assertEqual((done.returncode, self.read("a")), (2, "3344\n"))

    def test_a_game_is_rewritten_only_if_it_keeps_everything(self):
        fen = "4k3/8/8/8/8/8/8/4K1N1 w - -"
        labelled = [
            f'{fen} id "study";\n',
            f'game: chess\nposition: {fen} id "study";\n',
            f'{{"game":"chess","position":"{fen} bm Nf3;"}}',
            "game: chess\nposition: 1. e4 {best by test} e5\n",
            PGN + PGN,
        ]
        annotated = [PGN, "game: chess\nmoves: 1. e4 {best by test} e5\n"]
        for text in labelled + annotated:
            for line in ("apply g Nf3 -o g", "convert g --to text -o g", "play g --save g"):
                self.write("g", text)
                with self.subTest(text=text, line=line):
                    done = run(*line.split(), cwd=self.folder)
                    if text in annotated and not line.startswith("play"):
                        self.assertEqual(done.returncode, 0)
                        self.assertIn("{best by test}", self.read("g"))
                    else:
                        self.assertNotEqual(done.returncode, 0)
                        self.assertEqual(self.read("g"), text)
        self.write("g", "# ours\ngame: chess\nmoves: 1. e2e4 e7e5\n")
        self.run_line("convert g --to json -o g")
        self.run_line("apply g Nf3 -o g")
        self.assertEqual(self.moves_in("g"), ["e4", "e5", "Nf3"])
        self.assertIn("# ours", self.read("g"))

    def test_every_new_game_may_be_rewritten(self):
        for game in json_lines(run("games", "--json").stdout):
            self.run_line(f"new {game['game']} -o g")
            move = self.run_line("moves g").stdout.split()[0]
            self.run_line(f"apply g {move} -o g")
            self.run_line("convert g --to json -o g")
            self.run_line("convert g --to text -o g")


class Replacing(Case):
    def test_a_dangling_link_stays_a_link(self):
        (self.folder / "sub").mkdir()
        (self.folder / "sub/link").symlink_to("target")
        self.run_line("new connect4 -o sub/link")
        self.assertTrue((self.folder / "sub/link").is_symlink())
        self.assertIn("connect4", self.read("sub/target"))

    @unittest.skipUnless(os.geteuid() == 0, "only root may give a file away")
    def test_the_owner_stays(self):
        self.write("out", "earlier")
        os.chown(self.folder / "out", 1234, 5678)
        self.run_line("new connect4 -o out")
        status = (self.folder / "out").stat()
        self.assertEqual((status.st_uid, status.st_gid), (1234, 5678))


class Playing(Case):
    def test_saving_replaces_no_other_file(self):
        self.write("club.game", GAME)
        self.write("notes.txt", "milk")
        self.assert_refused("play connect4 --save club.game")
        self.assert_refused("play club.game --save notes.txt")
        typed = "save notes.txt\nsave mine\n1\nsave mine\n"
        done = self.run_line("play club.game --side both", stdin=typed)
        self.assertIn("notes.txt exists already", done.stdout)
        self.assertEqual((self.read("notes.txt"), self.read("club.game")), ("milk", GAME))
        self.assertEqual(self.moves_in("mine"), list("33441"))

    def test_a_kill_loses_no_move(self):
        for sent in (signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
            command = [BINARY, "play", "connect4", "--side=both", "--save", sent.name]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with subprocess.Popen(command, cwd=self.folder, **pipes) as process:
                process.stdin.write("4\n3\n")
                process.stdin.flush()
                next(line for line in process.stdout if "O plays 3" in line)
                process.send_signal(sent)
                self.assertEqual(process.wait(), -sent)
            self.assertEqual(self.moves_in(sent.name), ["4", "3"])


class RepeatedFlags(Case):
    def test_every_league_file_is_scored(self):
        self.write("a", "Ann: XXXXXXXXXXXX\n")
        self.write("b", "Name,Marks\nAnn," + "9-" * 10 + "\n")
        both = "bowling score --file a --file b"
        first, second, bowler = json_lines(self.run_line(both + " --json").stdout)
        found = [(game["file"], game["total"]) for game in (first, second)]
        self.assertEqual((found, bowler["average"]), ([("a", 300), ("b", 90)], 195))
        rows = self.run_line(both + " --csv").stdout.splitlines()
        self.assertEqual(
            [row.split(",")[rows[0].split(",").index("file")] for row in rows],
            ["file", "a", "b", ""],
        )

    def test_no_other_flag_drops_a_value(self):
        checked = 0
        for path in command_paths():
            for flag in ("--position", "--rolls", "--game", "--output", "--save", "--book"):
                if f" {flag} " not in help_of(*path).split("Examples:")[
                    0
                ] or "(required)" in help_of(*path):
                    continue
                done = run(*path, flag, "1", flag, "2", cwd=self.folder)
                self.assertEqual(done.returncode, 2, (path, flag))
                checked += "given twice" in done.stderr
        self.assertGreater(checked, 40)
        self.run_line("perft --game connect4 --depth 1 --depth 1 --json --json")

    def test_an_empty_value_does_not_take_the_next_word(self):
        self.write("a", GAME)
        self.assert_refused("new connect4 --output= a")


if __name__ == "__main__":
    unittest.main()
