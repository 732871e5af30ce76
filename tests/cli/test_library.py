"""The installed headers and the examples are as docs/library.md says."""

import pathlib
import re
import subprocess
import tempfile
import unittest

from harness import ROOT, SANITIZED
from installing import call, install

MANUAL = (ROOT / "docs/library.md").read_text()
SHOWN = {
    name
    for page in (ROOT / "docs").rglob("*.md")
    for name in re.findall(r"[`<]gamesolve/([\w/]+\.hpp)", page.read_text())
}
EXAMPLES = re.findall(r"```cpp\n(.*?)```\s*```text\n(.*?)```", MANUAL, re.DOTALL)


@unittest.skipIf(SANITIZED, "the release build covers it")
class Library(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix = cls.folder / "prefix"
        install(cls.prefix)
        root = cls.prefix / "include/gamesolve"
        cls.headers = {str(p.relative_to(root)): p.read_text() for p in root.rglob("*.hpp")}

    def test_every_header_that_the_manual_shows_is_installed_with_all_that_it_needs(self):
        self.assertGreater(len(SHOWN), 5)
        included = re.findall(r'#include "gamesolve/(.*)"', "".join(self.headers.values()))
        self.assertLessEqual(SHOWN | set(included), set(self.headers))

    def test_a_hint_with_the_wrong_signature_is_named(self):
        source = (ROOT / "samples/custom_game/main.cpp").read_text()
        source = source.replace("struct Domineering {", "struct Domineering { int evaluate(int);")
        (self.folder / "wrong.cpp").write_text(source)
        command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{self.prefix}/include", "wrong.cpp"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertIn("Score evaluate(const State&) const", done.stderr)

    def test_no_header_needs_another_library(self):
        for name, text in self.headers.items():
            self.assertNotRegex(text, r"#include <.*[./]", name)

    def test_the_examples_print_what_the_manual_says(self):
        self.assertEqual(len(EXAMPLES), MANUAL.count("```cpp"))
        lists = ["cmake_minimum_required(VERSION 3.22)", "project(examples CXX)"]
        lists += ["find_package(gamesolve REQUIRED)", "link_libraries(gamesolve::gamesolve)"]
        for number, (code, _) in enumerate(EXAMPLES):
            (self.folder / f"example{number}.cpp").write_text(code)
            lists.append(f"add_executable(example{number} example{number}.cpp)")
        # The other two headers must compile alone as well.
        for name in ("make_game", "command_line"):
            (self.folder / f"{name}.cpp").write_text(f"#include <gamesolve/{name}.hpp>\n")
            lists.append(f"add_library({name} OBJECT {name}.cpp)")
        (self.folder / "CMakeLists.txt").write_text("\n".join(lists))
        build = self.folder / "build"
        found = f"-DCMAKE_PREFIX_PATH={self.prefix}"
        call("cmake", "-S", self.folder, "-B", build, "-GNinja", found)
        call("cmake", "--build", build, "-j1")
        for number, (_, output) in enumerate(EXAMPLES):
            self.assertEqual(call(build / f"example{number}"), output)


if __name__ == "__main__":
    unittest.main()
