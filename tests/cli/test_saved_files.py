"""Every format gives the same answer however a person's editor, shell or spreadsheet saved it."""

import dataclasses
import json
import pathlib
import re
import string
import tempfile
import unittest
from collections.abc import Callable

from harness import ROOT, run


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


# Each gives text, which is saved as UTF-8, or bytes.
WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip("\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "latin-1 comment": lambda text: b"# caf\xe9\n" + text.encode(),
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "indent": each_line(lambda line: "  " + line),
    "trailing spaces": each_line(lambda line: line + "  "),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \n"),
    "title": lambda text: "Club night\n" + text,
    "long title": lambda text: "Puzzles for week 3, 12 May 2024\nBoth are from the club\n\n" + text,
}
CASE = ("upper case", "lower case")
TITLES = ("title", "long title")


@dataclasses.dataclass
class Format:
    name: str
    text: str
    answer: Callable  # from the file's path
    # Where letter case carries meaning, or there is no header for a title to stand above.
    spared: tuple = ()


def output(*arguments):
    done = run(*arguments)
    return done.stdout if done.returncode == 0 else f"exit {done.returncode}: {done.stderr}"


def as_game(*flags):
    def answer(path):
        text = output("convert", path, "--to", "text", *flags)
        # Tags and notes keep the letter case that they were typed in.
        text = re.sub(r"(?m)^\[.*|[{(].*", lambda words: words[0].lower(), text)
        return re.sub("(?m)^(#|name:).*\n", "", text)

    return answer


def as_results(*command, without=("line_number", "input", "nodes", "seconds")):
    def answer(path):
        text = output(*command, path, "--json")
        if text.startswith("exit"):
            return text
        rows = [json.loads(line) for line in text.lower().replace("\\t", " ").splitlines()]
        return [{key: row[key] for key in row if key not in without} for row in rows]

    return answer


def as_batch(game, *flags):
    return as_results("batch", "--game", game, "--threads=1", "--no-book", *flags)


def sample(name):
    return (ROOT / "samples" / name).read_text()


# A position of each game whose board differs from its mirror images.
POSITIONS = {
    "connect4": "connect4/four-plies-from-the-end.game",
    "tictactoe": "tictactoe/four-plies-from-the-end.game",
    "mnk": "mnk/two-plies-from-the-end.game",
    "gomoku": "gomoku/one-ply-from-the-end.game",
    "othello": "othello/win-in-4-plies.game",
    "kalah": "kalah/four-plies-from-the-end.game",
    "checkers": "checkers/win-in-1-ply.game",
    "chess": "chess/win-in-1-ply.game",
    "dots": "dots/four-plies-from-the-end.game",
    "hex": "hex/four-plies-from-the-end.game",
    "ultimate": "ultimate/four-plies-from-the-end.game",
    "minesweeper": "minesweeper/safest-is-not-best.game",
    "minefield": "minefield/detour.game",
    "bowling": "bowling/ordinary.game",
}


def game_formats(game, name):
    path = ROOT / "samples" / name
    spared = CASE if game in ("chess", "checkers") else ()
    form = json.loads(output("convert", path, "--to", "json"))
    flags = [f"--{key}={form[key]}" for key in ("k", "mines") if key in form]
    if game == "mnk":
        flags.append(f"--size={form['size']}")
    line = output("convert", path, "--to", "line")
    yield Format(f"{game} text", sample(name), as_game(), spared)
    # JSON allows no tab in a string.
    compact = json.dumps({**form, "comments": []}, indent=1) + "\n"
    yield Format(f"{game} JSON", compact, as_game(), spared + ("tabs",) * (game == "bowling"))
    spared = CASE if game == "chess" else ()
    yield Format(f"{game} line", line, as_game("--game", game, *flags), spared)
    # In a batch a tab starts the label.
    batch = as_batch(game, "--weak", *flags)
    yield Format(f"{game} batch", line * 2, batch, spared + TITLES + ("tabs",))
    yield Format(f"{game} batch CSV", f'id,position\n7,"{line.strip()}"\n', batch, spared)


def foreign_formats():
    for name in (
        "checkers/record.pdn",
        "gomoku/double-three.psq",
        "minesweeper/position.mine",
        "othello/endgame.obf",
    ):
        yield Format(name, sample(name), as_game())
    for name in ("chess/opera-game.pgn", "chess/smothered-mate.epd"):
        yield Format(name, sample(name), as_game(), CASE)
    yield Format("transcript", "f5d6 c3d3c4\nf4\n", as_game("--game=othello"))
    yield Format("PGN without tags", "1. e4 e5\n2. Nf3 *\n", as_game(), CASE)
    yield Format("PDN without tags", "1. 11-15 23-19\n2. 8-11 *\n", as_game())
    league = as_results("bowling", "score", "--file")
    yield Format("league by frames", sample("bowling/league.csv").partition("\n")[2], league)
    marks = "X 7/ 9- X -8 S8/ F6 X X X81"
    yield Format("league by marks", f"Bowler;Marks;Total\nAnn;{marks};167\n", league)
    yield Format("bowling games", f"Ann: {marks}\n{marks}\n", league, TITLES)
    labelled = as_batch("connect4", "--check")
    yield Format("labels", sample("connect4/positions.txt"), labelled, TITLES)
    yield Format("scored moves", sample("othello/endgame.obf"), as_batch("othello"), TITLES)
    yield Format("spreadsheet", ",,\nid,position,score\n,,\n1,3344,18.0\n", labelled)
    lines = '{"id": 1, "position": "3344"}\n{"id": 2, "position": "33445"}\n'
    yield Format("JSON Lines", lines, labelled, TITLES)


def written_formats(folder):
    """What gamesolve writes for itself, but which passes through shells, editors and mail."""
    proof, book, work = folder / "proof", folder / "book", folder / "work"
    output("solve", "samples/connect4/win-in-3-plies.game", "--proof", proof)
    yield Format("proof", proof.read_text(), as_results("verify", without=("file",)), CASE)

    small = ("--game=connect4", "--size=4x4", "--threads=1")
    output("book", "build", *small, book)
    with_book = as_results("solve", *small, "--book", without=("seconds",))
    yield Format("book", book.read_text(), with_book, CASE)

    jobs = output("split", "--game=tictactoe", "--position=b2 a1 a2 c2", "--dir", work, "--depth=1")
    yield Format("jobs", jobs, as_batch("tictactoe"), CASE + TITLES)
    results = run("batch", "--game=tictactoe", "--json", stdin=jobs).stdout
    (work / "results/1.jsonl").write_text(results)
    for name, spared in (("plan.json", ()), ("results/1.jsonl", TITLES + ("tabs",))):

        def merged(path, name=name):
            (work / name).write_bytes(path.read_bytes())
            return run("merge", "--dir", work, "--json").stdout

        yield Format(name, (work / name).read_text(), merged, CASE + spared)

    for form in ("--json", "--csv"):
        batch = ("batch", "--game=connect4", "samples/connect4/positions.txt", form, "--shard")
        other = folder / f"other{form}"
        output(*batch, "2/2", "-o", other)
        # Only a line end shows that a row of a table is whole.
        spared = CASE + ("no last newline",) * (form == "--csv")
        yield Format(
            f"shard {form}",
            output(*batch, "1/2"),
            lambda path, other=other: output("merge", path, other),
            spared,
        )


def labelled_boards(rows, own_step):
    """Each way to label a board, its header and its numbers. `own_step` is how the game counts."""
    count, width = len(rows), len(rows[0])
    headers = [[], string.ascii_lowercase[:width], string.ascii_uppercase[:width]]
    for header in [*headers, range(1, width + 1)]:
        for numbers in (None, range(count, 0, -1), range(1, count + 1)):
            for between in (" ", ",", "\t"):
                drawn = rows[::-1] if numbers and numbers.step == -own_step else rows
                lines = [[numbers[i], *row] if numbers else row for i, row in enumerate(drawn)]
                top = [["", *header] if numbers else header] if header else []
                for board in (top + lines, lines + top) if between == " " else (top + lines,):
                    text = "".join(between.join(map(str, line)) + "\n" for line in board)
                    yield text, header, numbers


class SavedFiles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def answer(self, answer, content):
        path = self.folder / "saved"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return answer(path)

    def check(self, formats):
        for each in formats:
            clean = self.answer(each.answer, each.text)
            self.assertTrue(clean)
            self.assertNotRegex(str(clean), r'^exit|"error"')
            for way, save in WAYS.items():
                if way not in each.spared:
                    with self.subTest(format=each.name, way=way):
                        self.assertEqual(self.answer(each.answer, save(each.text)), clean)
            self.answer(each.answer, each.text)

    def test_each_game_in_each_form(self):
        self.assertEqual(len(POSITIONS), len(output("games", "--json").splitlines()))
        for game, name in POSITIONS.items():
            self.check(game_formats(game, name))

    def test_other_programs_files(self):
        self.check(foreign_formats())

    def test_our_own_files(self):
        self.check(written_formats(self.folder))

    def test_labels_round_a_board(self):
        for game, name in POSITIONS.items():
            form = json.loads(output("convert", ROOT / "samples" / name, "--to", "json"))
            if "board" not in form:
                continue
            text = output("convert", ROOT / "samples" / name, "--to", "text")
            keys = "".join(line + "\n" for line in text.splitlines() if ":" in line)
            clean = self.answer(as_game(), text)
            has_digits = game in ("kalah", "minesweeper")
            steps = dict.fromkeys(("connect4", "kalah", "checkers"), 0)
            steps |= dict.fromkeys(("othello", "hex", "minesweeper"), 1)
            for board, header, numbers in labelled_boards(form["board"], steps.get(game, -1)):
                with self.subTest(game=game, board=board):
                    found = self.answer(as_game(), keys + board)
                    # Among digits, labels on one edge alone could be cells.
                    is_unclear = has_digits and bool(header) != bool(numbers) and found != clean
                    if is_unclear or (game == "chess" and not header and numbers == range(1, 9)):
                        self.assertRegex(found, "^exit 1")
                    else:
                        self.assertEqual(found, clean)


if __name__ == "__main__":
    unittest.main()
