"""Includes point one way."""

import graphlib
import re
import unittest

from harness import ROOT

# What each folder of lib may include, besides itself. Games may not include each other, but
# share the files that lie directly in games/.
SEARCH = {"core", "platform", "search", "tablebase", "book", "learning"}
MAY_USE = {
    "core": set(),
    "platform": {"core"},
    "learning": {"core", "platform"},
    "bowling": {"core"},
    "minefield": {"core"},
    "minesweeper": {"core", "platform", "learning"},
}
READS_OR_WRITES = r"<(iostream|fstream|cstdio|filesystem|unistd\.h)>|platform/(files|process)"


def sources(folder):
    return {
        path.relative_to(ROOT): re.findall(r"^#include (\S+)", path.read_text(), re.MULTILINE)
        for path in (ROOT / folder).rglob("*.[ch]pp")
    }


def ours(includes):
    return [name.strip('"').removeprefix("gamesolve/") for name in includes if name[0] == '"']


def folder_of(name):
    parts = name.split("/")[:-1] or [name]
    return "/".join(parts[: 2 if parts[0] == "games" else 1])


class Layers(unittest.TestCase):
    def test_a_folder_of_lib_uses_only_those_below_it(self):
        for path, includes in sources("lib").items():
            own = folder_of(str(path.relative_to("lib/gamesolve")))
            used = set(map(folder_of, ours(includes)))
            allowed = SEARCH | {"games"} if own.startswith("games/") else MAY_USE.get(own, SEARCH)
            self.assertLessEqual(used - {own}, allowed, path)

    def test_lib_neither_reads_nor_writes(self):
        for path, includes in sources("lib").items():
            if path.parts[2] != "platform":
                self.assertNotRegex(" ".join(includes), READS_OR_WRITES, path)

    def test_formats_know_no_command(self):
        for path, includes in sources("formats").items():
            self.assertNotIn("cli", map(folder_of, ours(includes)), path)

    def test_no_command_names_a_board_game(self):
        for path, includes in sources("apps/gamesolve").items():
            self.assertNotRegex(" ".join(includes), "/games/", path)

    def test_no_header_comes_back_to_itself(self):
        found = sources("lib") | sources("formats")
        graph = {"/".join(path.parts[2:]): ours(names) for path, names in found.items()}
        self.assertIn("core/position.hpp", list(graphlib.TopologicalSorter(graph).static_order()))


if __name__ == "__main__":
    unittest.main()
