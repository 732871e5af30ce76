"""Another project builds against an installed copy."""

import json
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from harness import BINARY, ROOT, SANITIZED


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout


@unittest.skipIf(SANITIZED, "the release build covers it")
class Embedding(unittest.TestCase):
    def test_a_custom_game_and_the_manuals_example(self):
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            prefix, project, build = folder / "prefix", folder / "project", folder / "build"
            call("cmake", "--install", pathlib.Path(BINARY).parent, "--prefix", prefix)
            shutil.copytree(prefix / "share/gamesolve/samples/custom_game", project)
            example = (ROOT / "docs/library.md").read_text().split("```cpp\n")[1].split("```")[0]
            (project / "example.cpp").write_text(example)
            with (project / "CMakeLists.txt").open("a") as lists:
                lists.write("add_executable(example example.cpp)\n")
                lists.write("target_link_libraries(example gamesolve::gamesolve)\n")
            call("cmake", "-S", project, "-B", build, "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
            call("cmake", "--build", build)

            self.assertIn(call(build / "example", cwd=ROOT).split()[-1], ("2", "5"))
            game = build / "domineering"
            self.assertRegex(call(game), "^X wins in 7 plies")
            call(game, "new", "domineering", "-o", folder / "saved.game")
            after = call(game, "apply", folder / "saved.game", "b2")
            result = json.loads(call(game, "solve", "-", "--json", input=after))
            self.assertEqual((result["turn"], result["exact"]), ("O", True))
            self.assertEqual(call(game, "perft", "--game", "domineering", "--depth", 1), "12\n")


if __name__ == "__main__":
    unittest.main()
