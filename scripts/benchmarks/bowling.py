"""Scores a million bowling games, beside the npm package `bowling`, and compares every total."""

import argparse
import json
import pathlib
import random
import tempfile
from collections.abc import Callable

from . import frame

HERE = pathlib.Path(__file__).resolve().parent
COUNTS = "-123456789"
ReadTotal = Callable[[str], int | None]


def random_rack(chance: random.Random) -> str:
    """The marks of one rack of a league bowler."""
    if chance.random() < 0.25:
        return "X"
    first = chance.choice([0, 3, 5, 6, 7, 7, 8, 8, 9, 9])
    second = chance.randint(0, 10 - first) if chance.random() < 0.6 else 10 - first
    return COUNTS[first] + ("/" if first + second == 10 else COUNTS[second])


def random_game(chance: random.Random) -> str:
    frames = [random_rack(chance) for _ in range(10)]
    if frames[9][-1] in "X/":
        frames[9] = (frames[9] + random_rack(chance) + random_rack(chance))[:3]
    return " ".join(frames)


def timed_totals(
    command: list[object], output: pathlib.Path, total_of: ReadTotal
) -> tuple[float, list[int]]:
    """The command's CPU seconds, and the totals that it printed."""
    # The JSON of a million games is too much to hold in memory.
    seconds = frame.timed(["sh", "-c", 'exec "$@" > "$0"', output, *command]).cpu_seconds
    with output.open() as file:
        return seconds, [total for total in map(total_of, file) if total is not None]


def table_total(line: str) -> int | None:
    words = line.split()
    return int(words[1]) if words and words[0].isdigit() else None


def last_value(key: str) -> Callable[[str], int]:
    """Reads one number from a line of JSON, since parsing it all would take most of the run."""
    decoder = json.JSONDecoder()
    return lambda line: int(decoder.raw_decode(line.rpartition(f'"{key}":')[2])[0])


# A name, our flags, and how to find a total in a line of ours and in one of the peer's.
FORMS: list[tuple[str, list[str], ReadTotal, ReadTotal]] = [
    ("totals", [], table_total, int),
    ("json", ["--json"], last_value("total"), last_value("cumulative")),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--npm-bowling", type=pathlib.Path, help="the package's folder")
    parser.add_argument("--games", type=int, default=1_000_000)


def run(arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        games, output = pathlib.Path(folder, "games.txt"), pathlib.Path(folder, "output")
        chance = random.Random(1)
        games.write_text("".join(random_game(chance) + "\n" for _ in range(arguments.games)))
        frame.print_header("Output", "gamesolve", "npm `bowling`", "Times faster")
        for form, flags, read_ours, read_theirs in FORMS:
            command = [arguments.gamesolve, "bowling", "score", "--file", games, *flags]
            ours, totals = timed_totals(command, output, read_ours)
            if len(totals) != arguments.games:
                raise frame.Failure(f"gamesolve scored {len(totals)} of {arguments.games} games")
            if not arguments.npm_bowling:
                frame.print_row(form, frame.show_seconds(ours), "", "")
                continue
            peer = ["node", HERE / "bowling_peer.js", arguments.npm_bowling.resolve(), games, form]
            theirs, their_totals = timed_totals(peer, output, read_theirs)
            if their_totals != totals:
                raise frame.Failure("the two programs disagree about a total")
            times = map(frame.show_seconds, (ours, theirs))
            frame.print_row(form, *times, f"{theirs / ours:.1f}")
