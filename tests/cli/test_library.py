"""The installed headers and the examples are as docs/library.md says."""

import pathlib
import re
import tempfile
import unittest

from harness import ROOT, SANITIZED
from installing import call, install

MANUAL = (ROOT / "docs/library.md").read_text()
ROWS = re.findall(r"^\| `gamesolve/(\w+\.hpp)` \|.*\|(.*)\|$", MANUAL, re.MULTILINE)
PARTS = {header: {f"{p}.hpp" for p in re.findall("`(.*?)`", parts)} for header, parts in ROWS}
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

    def reached_from(self, header):
        included = re.findall(r'#include "gamesolve/(.*)"', self.headers[header])
        return {header}.union(*map(self.reached_from, included))

    def test_the_manual_lists_every_header_that_is_not_detail(self):
        public = {name for name in self.headers if "detail/" not in name}
        self.assertEqual(public, set(PARTS).union(*PARTS.values()))

    def test_each_header_brings_its_parts_and_needs_only_installed_ones(self):
        for header, parts in PARTS.items():
            self.assertLessEqual(parts, self.reached_from(header), header)

    def test_a_detail_header_keeps_to_a_detail_namespace(self):
        for name, text in self.headers.items():
            if "detail/" in name:
                self.assertNotRegex(text, r"(?m)^}  // namespace (?!.*detail)", name)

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
