"""What `cmake --install` gives, and how a package's program chooses its build."""

import gzip
import json
import os
import pathlib
import re
import shutil
import tempfile
import unittest

from harness import ROOT, SANITIZED, json_lines
from installing import BUILD, call, install

# Where a game has trained weights, its sample is large enough to use them.
ANSWERS = {
    "connect4/win-in-3-plies.game": ("plies", 3),
    "tictactoe/edge-reply-loses.game": ("plies", 5),
    "mnk/four-plies-from-the-end.game": ("plies", 3),
    "gomoku/win-by-threats.game": ("plies", 9),
    "othello/endgame.obf": ("score", 26),
    "kalah/small-start.game": ("score", 6),
    "checkers/win-in-57-plies.game": ("plies", 57),
    "chess/smothered-mate.epd": ("mate", 4),
    "dots/start-2x2.game": ("score", 2),
    "hex/one-ply-from-the-end.game": ("plies", 1),
    "ultimate/one-ply-from-the-end.game": ("plies", 1),
    "minesweeper/safest-is-not-best.game": ("win_probability", 0.375),
    "minefield/detour.game": ("plies", 6),
    "bowling/ordinary.game": ("total", 167),
}


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@unittest.skipIf(SANITIZED, "the release build covers it")
class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.prefix = install(pathlib.Path(tempfile.mkdtemp()))
        cls.addClassCleanup(shutil.rmtree, cls.prefix)

    def gamesolve(self, *words):
        samples = self.prefix / "share/gamesolve/samples"
        environment = {"XDG_CACHE_HOME": str(self.prefix / "cache")}
        return call(self.prefix / "bin/gamesolve", *words, cwd=samples, env=environment)

    def test_it_solves_every_game(self):
        results = json_lines(self.gamesolve("solve", "--json", *ANSWERS))
        for result, (key, value) in zip(results, ANSWERS.values(), strict=True):
            self.assertEqual(result[key], value, result)
        games = json_lines(self.gamesolve("games", "--json"))
        self.assertEqual({r["game"] for r in results}, {g["game"] for g in games})

    def test_it_has_its_book(self):
        result = json.loads(self.gamesolve("solve", "--game", "connect4", "--json", "--threads", 1))
        self.assertEqual(result["score"], 1)
        self.assertLess(result["nodes"], 1_000_000)

    def test_the_cluster_driver_finds_its_program_in_a_moved_tree(self):
        moved = self.prefix.rename(self.prefix.with_name(f"{self.prefix.name} moved"))
        self.addCleanup(moved.rename, self.prefix)
        words = ("solve", "samples/tictactoe/edge-reply-loses.game", "--json", "--dir", "../work")
        answer = call(
            moved / "bin/gamesolve-cluster",
            *words,
            cwd=moved / "share/gamesolve",
            env={"PATH": os.environ["PATH"], "HOME": str(moved)},
        )
        self.assertEqual(json.loads(answer)["plies"], 5)

    def test_schemas_samples_and_docs_are_whole(self):
        for source, installed in [
            ("formats/schemas", "share/gamesolve/schemas"),
            ("samples", "share/gamesolve/samples"),
            ("docs", "share/doc/gamesolve/docs"),
        ]:
            self.assertEqual(files_under(self.prefix / installed), files_under(ROOT / source))

    def test_the_man_page_and_completions_are_the_programs_own(self):
        for path, command in [
            ("man/man1/gamesolve.1.gz", "manual"),
            ("bash-completion/completions/gamesolve", "completions bash"),
            ("zsh/site-functions/_gamesolve", "completions zsh"),
            ("fish/vendor_completions.d/gamesolve.fish", "completions fish"),
        ]:
            installed = (self.prefix / "share" / path).read_bytes()
            if path.endswith(".gz"):
                installed = gzip.decompress(installed)
            self.assertEqual(installed.decode(), self.gamesolve(*command.split()))

    @unittest.skipUnless(
        pathlib.Path("/usr/share/doc/libcli11-dev/copyright").exists(), "not Debian's libraries"
    )
    def test_the_notices_of_compiled_in_libraries_are_whole(self):
        folder = self.prefix / "share/doc/gamesolve/third-party"
        for name, words in [
            ("CLI11", "University of Cincinnati"),
            ("fmt", "Victor Zverovich"),
            ("nlohmann_json", "Niels Lohmann"),
            ("Boost", "Boost Software License"),
            ("ICU", "Unicode, Inc."),
            ("zstd", "Yann Collet"),
        ]:
            notice = (folder / f"{name}.txt").read_text()
            self.assertTrue(words in notice, name)
            for cited in re.findall(r"/usr/share/(common-licenses/[-.\w]*\w)", notice):
                self.assertTrue((folder / cited).is_file(), cited)

    def test_headers_mean_the_same_under_any_march(self):
        """A user's files and ours share these inline functions, but not their compiler flags."""
        headers = list((self.prefix / "include").rglob("*.hpp"))
        self.assertTrue(headers)
        for header in headers:
            found = re.findall(r"__(?:AVX|SSE|BMI|m\d)|vector_size|intrin\.h", header.read_text())
            self.assertEqual(found, [], header)


def processor_runs_x86_64_v3():
    flags = set(pathlib.Path("/proc/cpuinfo").read_text().split())
    return flags >= {"avx2", "fma", "bmi1", "bmi2", "abm", "movbe", "f16c"}


@unittest.skipIf(SANITIZED, "the release build covers it")
class HandingOver(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "bin").mkdir()
        self.program = shutil.copy(BUILD / "tests/handing_over", self.folder / "bin/gamesolve")
        self.faster = self.folder / "faster"
        self.faster.write_text('#!/bin/sh\necho faster "$@"\n')
        self.faster.chmod(0o755)

    def who_answers(self):
        return call(self.program, "--version").split()[0]

    @unittest.skipUnless(processor_runs_x86_64_v3(), "this processor is too old")
    def test_the_faster_build_is_found_through_a_link_on_the_path(self):
        links = self.folder / "else/where"
        links.mkdir(parents=True)
        (links / "gamesolve").symlink_to(self.program)
        output = call("gamesolve", "solve", "a b", env={"PATH": str(links)})
        self.assertEqual(output, "faster solve a b\n")

    def test_the_program_answers_itself_if_the_other_is_broken_or_missing(self):
        self.faster.chmod(0o644)
        self.assertEqual(self.who_answers(), "gamesolve")
        self.faster.unlink()
        self.assertEqual(self.who_answers(), "gamesolve")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_another_owners_file_is_not_run(self):
        os.chown(self.faster, 1, 1)
        self.assertEqual(self.who_answers(), "gamesolve")


if __name__ == "__main__":
    unittest.main()
