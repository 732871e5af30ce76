"""The examples, links and paths of README.md and docs/.

A page's shell examples run in order, in a folder of their own that holds the samples. Output that
is shown after `$ command` is compared. A block that is slow, or needs other machines, has the line
`<!-- not run -->` above it, and only its flags are checked.
"""

import dataclasses
import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import tempfile
import textwrap
import unittest

import jsonschema
from harness import BINARY, ROOT, command_paths, flags_of, help_of, json_lines, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = r"^```(?P<language>\w*)\n(?P<fenced>(?s:.*?))^```$"
INDENTED = r"(?<=\n\n)(?P<indented> {4}.*\n(?:\n* {4}.*\n)*)"
BLOCK = re.compile(rf"(?P<mark>^<!-- not run -->\n+)?(?:{FENCED}|{INDENTED})", re.MULTILINE)
# These build, test or install, which the rest of CI does.
SETS_UP = re.compile(r"^(sudo|apt|git|cmake|cpack|ctest|build/|scripts/(?!cluster))", re.MULTILINE)


@dataclasses.dataclass
class Block:
    place: str
    language: str
    text: str
    marked: bool


def blocks_of(page):
    text = page.read_text()
    for found in BLOCK.finditer(text):
        body = found["fenced"] or textwrap.dedent(found["indented"])
        language = found["language"] or "text"
        if body.startswith("$ "):
            language = "console"
        elif language == "text" and re.match(r"(.*\| )?(gamesolve |scripts/)", body):
            language = "sh"
        elif language == "text" and body.startswith('{"'):
            language = "json"
        line = text.count("\n", 0, found.start()) + 1
        yield Block(f"{page.relative_to(ROOT)}:{line}", language, body, bool(found["mark"]))


def all_blocks(*languages):
    return [block for page in PAGES for block in blocks_of(page) if block.language in languages]


def prose_of(page):
    return BLOCK.sub("", page.read_text())


def spans_of(page):
    return [span.replace("\n", " ") for span in re.findall(r"`([^`]+)`", prose_of(page))]


def steps_of(block):
    """Each command with the output that is shown for it, if any is."""
    if block.language == "sh":
        return [(block.text, None)]
    return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE)


def calls_in(script, program):
    """The arguments of each call of a program."""
    for line in script.replace("\\\n", "").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        for call in re.split(r"\0[|;&<>()]+\0", "\0".join(lexer)):
            first, *arguments = call.split("\0")
            if first == program:
                yield arguments


def comparable(output):
    """Without times, and without the line breaks that fit JSON to the page."""
    output = re.sub(r',\n +(?=["{])', ",", output)
    return re.sub(r'"seconds":[-\d.e]+| in [\d.]+ s \(.*?/s\)| +$', "", output, flags=re.MULTILINE)


def json_values(text):
    while text := text.strip():
        value, end = json.JSONDecoder().raw_decode(text)
        yield value
        text = text[end:]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(unittest.TestCase):
    maxDiff = None

    def run_step(self, folder, script, shown):
        environment = {
            **os.environ,
            "PATH": f"{pathlib.Path(BINARY).parent}:{os.environ['PATH']}",
            "HOME": folder,
            "XDG_CACHE_HOME": f"{folder}/cache",
        }
        if "--time" in script:
            script = 'gamesolve() { command gamesolve "$@" || [ $? = 3 ]; }\n' + script
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        if shown is None:
            self.assertEqual(done.returncode, 0, done.stdout[-1000:])
        else:
            self.assertEqual(comparable(done.stdout), comparable(shown))

    def test_examples_run_and_print_what_is_shown(self):
        steps = 0
        for page in PAGES:
            with tempfile.TemporaryDirectory() as folder:
                shutil.copytree(ROOT / "samples", f"{folder}/samples")
                os.symlink(ROOT / "scripts", f"{folder}/scripts")
                for block in blocks_of(page):
                    if block.language not in ("sh", "console") or block.marked:
                        continue
                    for script, shown in steps_of(block):
                        if not SETS_UP.search(script):
                            steps += 1
                            with self.subTest(block.place):
                                self.run_step(folder, script, shown)
        self.assertGreater(steps, 25)

    def test_every_example_names_real_commands_and_flags(self):
        scripts = [script for block in all_blocks("sh", "console") for script, _ in steps_of(block)]
        spans = [span for page in PAGES for span in spans_of(page)]
        scripts += [span for span in spans if re.search(r"(^| )gamesolve ", span)]
        scripts += [
            help_of(*path).split("Examples:")[1].split("\n\n")[0] for path in command_paths()
        ]
        script = "\n".join(scripts).replace("\\|", "|")
        script = script.replace("COMMAND", "solve").replace("gamesolve FILE", "")
        for arguments in [*calls_in(script, "gamesolve"), *calls_in(script, "scripts/run")]:
            with self.subTest(arguments):
                # A flag that only names its topic, as `--book` may, takes the first for its value.
                done = run(*arguments, "--help", "--help")
                self.assertEqual((done.returncode, done.stderr), (0, ""))

        driver = (ROOT / "scripts/cluster_driver/main.py").read_text()
        known = {*re.findall(r'"(--[\w-]+)"', driver), *flags_of("split"), *flags_of("batch")}
        for arguments in calls_in(script, "scripts/cluster"):
            flags = {word.partition("=")[0] for word in arguments if word.startswith("--")}
            self.assertLessEqual(flags, known)

    def test_game_files_are_valid(self):
        files = [b for b in all_blocks("text") if re.search("^game: ", b.text, re.MULTILINE)]
        self.assertGreater(len(files), 5)
        for block in files:
            with self.subTest(block.place):
                done = run("check", "-", stdin=block.text)
                self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_json_is_what_the_program_reads_or_writes(self):
        schema = json.loads((ROOT / "formats/schemas/result.schema.json").read_text())
        for block in all_blocks("json"):
            with self.subTest(block.place):
                values = list(json_values(block.text))
                if "exact" in values[0]:
                    jsonschema.validate(values[0], schema)
                elif "format" in values[0]:
                    command = "verify" if values[0].get("kind") == "proof" else "check"
                    done = run(command, "-", stdin="\n".join(map(json.dumps, values)))
                    self.assertEqual((done.returncode, done.stderr), (0, ""))


class Prose(unittest.TestCase):
    def test_links_lead_somewhere_and_reach_every_page(self):
        reached = {PAGES[0]}
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = (page.parent / path).resolve() if path else page
                    reached.add(target)
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))
        self.assertEqual(set(PAGES) - reached, set())

    def test_paths_exist(self):
        folders = "apps|docs|formats|lib|samples|scripts|tests"
        for page in PAGES:
            text = "\n".join([*spans_of(page), *(block.text for block in blocks_of(page))])
            paths = re.findall(rf"(?<![\w/.-])((?:{folders})/[\w./-]*)", text)
            for path in paths:
                # A name in capitals stands for any, and lib/cmake is in an installed copy.
                if not re.search("[A-Z]{3}|^lib/cmake", path):
                    with self.subTest(page=page.name, path=path):
                        self.assertTrue((ROOT / path).exists() or (ROOT / f"{path}.hpp").exists())

    def test_every_command_flag_and_option_is_in_the_manual(self):
        text = "\n".join(page.read_text() for page in PAGES)
        games = json_lines(run("games", "--json").stdout)
        options = {option["name"] for game in games for option in game["options"]}
        words = set(re.findall(r"--[\w-]+", text))
        words |= {f"--{name}" for name in options if re.search(rf"\b{name}(`|: )", text)}
        for path in command_paths():
            self.assertIn(" ".join(path), text)
            self.assertEqual(flags_of(*path) - words, set(), path)


if __name__ == "__main__":
    unittest.main()
