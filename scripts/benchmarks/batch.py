"""The rate and memory of `batch` on late Connect Four positions that `generate` makes.

Finished games need no search, so their row times reading and writing alone. Every run must give the
same scores, in the order of its input. Memory is measured by GNU time, at /usr/bin/time.
"""

import argparse
import itertools
import json
import pathlib
import tempfile

from . import frame

GAME = ["--game", "connect4"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--positions", type=int, default=1_000_000)


def late_positions(program: pathlib.Path, count: int) -> list[str]:
    command = [program, "generate", *GAME, "--count", count, "--plies", "24-36"]
    return frame.timed(command).output.splitlines()


def finished_games(program: pathlib.Path, count: int) -> list[str]:
    flags = ["--count", min(count, 20_000), "--plies", "28-36", "--win-in", 1]
    puzzles = frame.timed([program, "generate", *GAME, *flags]).output
    results = frame.timed([program, "batch", *GAME, "--json"], puzzles).json_lines()
    games = [result["input"] + result["best_move"] for result in results]
    return list(itertools.islice(itertools.cycle(games), count))


def costs(command: list[object], results: pathlib.Path, count: int) -> list[str]:
    """The time, CPU time, rate and peak memory of a command that prints so many results."""
    peak = results.with_name("peak")
    # Through a shell's redirection, since -o would add the wait for the disk.
    timed = ["/usr/bin/time", "-f", "%M", "-o", peak, *command]
    timing = frame.timed(["sh", "-c", 'exec "$@" >"$0"', results, *timed])
    return [
        frame.show_seconds(timing.seconds),
        frame.show_seconds(timing.cpu_seconds),
        f"{count / timing.seconds:,.0f}",
        f"{int(peak.read_text()) / 1024:.0f} MB",
    ]


def measure(
    program: pathlib.Path, title: str, lines: list[str], threads: int, scores: dict[str, int]
) -> None:
    with tempfile.TemporaryDirectory() as name:
        source, results = pathlib.Path(name) / "in", pathlib.Path(name) / "out"
        source.write_text("\n".join(lines))
        command = [program, "batch", *GAME, source, "--json", "--threads", threads]
        cells = costs(command, results, len(lines))
        with results.open() as rows:
            for line, result in zip(lines, map(json.loads, rows), strict=True):
                score = scores.setdefault(line, result["score"])
                if (result["input"], result["score"]) != (line, score):
                    raise frame.Failure(f"{line} gave {result}")
        frame.print_row(f"{len(lines):,} {title}", threads, *cells)


def run(arguments: argparse.Namespace) -> None:
    program, count = arguments.gamesolve, arguments.positions
    late = late_positions(program, count)
    scores: dict[str, int] = {}
    frame.print_header("Input", "Threads", "Time", "CPU time", "Lines a second", "Peak memory")
    measure(program, "late positions", late[: count // 10], 1, scores)
    measure(program, "late positions", late, 1, scores)
    measure(program, "late positions", late, 2, scores)
    measure(program, "finished games", finished_games(program, count), 1, scores)
