"""Another project gets the library, from an installed copy or by FetchContent."""

import json
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from harness import ROOT, SANITIZED
from installing import call, install

# With this before it, the sample's find_package is served from the sources.
FETCH = """
include(FetchContent)
FetchContent_Declare(gamesolve SOURCE_DIR "{}" OVERRIDE_FIND_PACKAGE)
enable_testing()
"""


@unittest.skipIf(SANITIZED, "the release build covers it")
class Embedding(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.build = self.folder / "build"

    def test_a_custom_game_builds_against_an_installed_copy(self):
        prefix = install(self.folder / "first").rename(self.folder / "moved since")
        project = prefix / "share/gamesolve/samples/custom_game"
        self.assertLess(sum(len(f.read_text().splitlines()) for f in project.iterdir()), 100)
        call("cmake", "-S", project, "-B", self.build, "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
        call("cmake", "--build", self.build)

        game, saved = self.build / "domineering", self.folder / "saved.game"
        self.assertRegex(call(game), "^X wins in 7 plies")
        call(game, "new", "domineering", "-o", saved)
        after = call(game, "apply", saved, "b2")
        result = json.loads(call(game, "solve", "-", "--json", input=after))
        self.assertEqual((result["turn"], result["exact"]), ("O", True))
        self.assertEqual(call(game, "perft", "--game", "domineering", "--depth", 1), "12\n")
        self.assertIn("no broken promise in all", call(game, "selftest", "--game", "domineering"))

        source = project / "main.cpp"
        source.write_text(source.read_text().replace("<< 16 | state.o", "<< 16"))
        call("cmake", "--build", self.build)
        self.check_a_bad_key_is_shown(game)

    def check_a_bad_key_is_shown(self, game):
        def failing(*words):
            command = [game, *words, "--game", "domineering"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 1, words)
            return done

        solve = failing("solve")
        self.assertEqual(solve.stdout, "")
        self.assertIn("key() is the same for two positions", solve.stderr)
        shown = re.sub(" +\n", "\n", failing("selftest").stdout)
        self.assertIn(f"```text\n{shown}```", (ROOT / "docs/commands.md").read_text())
        report = json.loads(failing("selftest", "--json").stdout)
        self.assertEqual((report["ok"], report["broken"]["member"]), (False, "key"))
        for example in report["broken"]["examples"]:
            self.assertIn(f"After {' '.join(example['moves'])}, {example['turn']} to move", shown)

    def test_fetch_content_brings_no_tests_and_no_flags(self):
        """Only the plan is read, since the build would take minutes."""
        (self.folder / "fetch.cmake").write_text(FETCH.format(ROOT))
        call(
            *("cmake", "-S", ROOT / "samples/custom_game", "-B", self.build, "-GNinja"),
            f"-DCMAKE_PROJECT_domineering_INCLUDE={self.folder / 'fetch.cmake'}",
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        )
        self.assertIn("Total Tests: 0", call("ctest", "--test-dir", self.build, "-N"))
        plan = json.loads((self.build / "compile_commands.json").read_text())
        commands = {entry["file"]: entry["command"].split() for entry in plan}

        theirs = commands.pop(str(ROOT / "samples/custom_game/main.cpp"))
        self.assertEqual([w for w in theirs if w.startswith(("-W", "-w", "-m", "-O", "-I"))], [])
        ours = {file: words for file, words in commands.items() if file.endswith(".cpp")}
        folders = {pathlib.Path(file).relative_to(ROOT).parts[0] for file in ours}
        self.assertEqual(folders, {"apps", "formats", "lib"})
        for file, words in ours.items():
            self.assertLessEqual({"-w", "-O3"}, set(words), file)


if __name__ == "__main__":
    unittest.main()
