"""The time and memory of `check` on a large PGN file, beside pgn-extract.

The file repeats games of random legal moves, with seven tags each. Both programs play through every
move and must accept every game. Memory is measured by GNU time, at /usr/bin/time.
"""

import argparse
import itertools
import pathlib
import random
import tempfile

from . import frame

DISTINCT_GAMES = 25
PLIES = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--pgn-extract", type=pathlib.Path, default="/usr/games/pgn-extract")


def random_game(program: pathlib.Path, seed: int) -> str:
    chooser = random.Random(seed)
    moves: list[str] = []
    position = [program, "--game", "chess", "--position", "start"]
    while len(moves) < PLIES:
        if not (legal := frame.timed([program, "moves", *position[1:]]).output.split()):
            break
        moves.append(chooser.choice(legal))
        position[-1] = " ".join(moves)
    return frame.timed([program, "convert", "--to", "pgn", *position[1:]]).output


def measure(title: str, command: list[object], folder: pathlib.Path, games: int) -> str:
    """Prints a row, and gives all that the command printed."""
    printed, peak = folder / "printed", folder / "peak"
    timed = ["/usr/bin/time", "-f", "%M", "-o", peak, *command]
    timing = frame.timed(["sh", "-c", 'exec "$@" >"$0" 2>&1', printed, *timed])
    frame.print_row(
        title,
        frame.show_seconds(timing.seconds),
        frame.show_seconds(timing.cpu_seconds),
        f"{games / timing.cpu_seconds:,.0f}",
        f"{int(peak.read_text()) / 1024:.0f} MB",
    )
    return printed.read_text()


def run(arguments: argparse.Namespace) -> None:
    program, count = arguments.gamesolve, arguments.games
    games = [random_game(program, seed) for seed in range(DISTINCT_GAMES)]
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        source = folder / "games.pgn"
        with source.open("w") as file:
            file.writelines(itertools.islice(itertools.cycle(games), count))
        print(f"{count:,} games, {source.stat().st_size / 1e6:.0f} MB\n")
        frame.print_header("Program", "Time", "CPU time", "Games a CPU second", "Peak memory")
        valid = measure("gamesolve check", [program, "check", source], folder, count)
        if valid.count(": valid chess") != count:
            raise frame.Failure(f"check did not accept all {count} games")
        if arguments.pgn_extract.exists():
            report = measure("pgn-extract -r", [arguments.pgn_extract, "-r", source], folder, count)
            if f"{count} games matched out of {count}" not in report:
                raise frame.Failure(f"pgn-extract did not accept every game:\n{report[-500:]}")
