"""Games without hints, on one thread with nothing kept, and with learning counted in the time.

solve   samples/plain_games, built against this library and against another
large   boards that only a guide brings within reach
train   matches at 100 ms between `play` after a minute of `train` and `play` before it
"""

import argparse
import math
import os
import pathlib
import tempfile

from . import estimates, frame, matches

# The game, its size, and whether the outcome is enough.
PLAIN = [
    ("domineering", "6x6", True),
    ("four", "6x5", True),
    ("hex", "5x4", True),
    ("boxes", "7x7", False),
    ("reversi", "8x4", True),
    ("breakthrough", "4x5", False),
    ("clobber", "6x4", True),
    ("chomp", "13x11", True),
    ("dodgem", "5x4", True),
    # These two had no part in tuning the guide.
    ("konane", "6x6", True),
    ("knights", "5x7", True),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="+", choices=["solve", "large", "train"])
    parser.add_argument("--plain", type=pathlib.Path, help="plain_games, on this library")
    parser.add_argument("--release", type=pathlib.Path, help="plain_games, on the other")
    parser.add_argument("--games", nargs="+", help="only these")
    parser.add_argument("--count", type=int, default=40, help="games in a match")
    parser.add_argument("--seed", type=int, default=1)


def solved(
    program: pathlib.Path, game: str, size: str, weak: bool, time: str
) -> tuple[object, int, float]:
    """The answer, if there was time for one, the nodes and the seconds of CPU time."""
    options = ["--size", size, "--threads", 1, "--no-book", "--json", *["--weak"] * weak]
    timing = frame.timed([program, "solve", "--game", game, "--time", time, *options], exits=(0, 3))
    (result,) = timing.json_lines()
    answer = result["outcome"] if weak else (result["score"], result["plies"])
    return answer if result["exact"] else None, result["nodes"], timing.cpu_seconds


def solve(arguments: argparse.Namespace) -> None:
    programs = [estimates.needed(arguments, name) for name in ("plain", "release")]
    frame.print_header("Game", "Nodes", "Time", "Other's nodes", "Other's time", "Times as fast")
    ratios = []
    for game, size, weak in PLAIN:
        if arguments.games and game not in arguments.games:
            continue
        ours, theirs = (solved(program, game, size, weak, "2m") for program in programs)
        if ours[0] is None or theirs[0] not in (ours[0], None):
            raise frame.Failure(f"{game} {size}: {ours[0]} here, and {theirs[0]} there")
        ratio = theirs[2] / ours[2]
        if theirs[0] is not None:
            ratios.append(ratio)
        costs = [(f"{nodes:,}", frame.show_seconds(time)) for _, nodes, time in (ours, theirs)]
        shown = f"{ratio:.2f}" if theirs[0] is not None else f"over {ratio:.0f}, not counted"
        frame.print_row(f"{game} {size}", *costs[0], *costs[1], shown)
    frame.print_row("Geometric mean", *[""] * 4, f"{math.prod(ratios) ** (1 / len(ratios)):.2f}")


def large(arguments: argparse.Namespace) -> None:
    frame.print_header("Game", "Nodes", "Time")
    for program, game, size, weak, truth in (
        (arguments.gamesolve, "hex", "5x5", True, "win"),
        (estimates.needed(arguments, "plain"), "domineering", "7x7", True, "win"),
        (estimates.needed(arguments, "plain"), "boxes", "9x7", True, "tie"),
        (arguments.gamesolve, "dots", "4x3", True, "tie"),
    ):
        if arguments.games and game not in arguments.games:
            continue
        answer, nodes, seconds = solved(program, game, size, weak, "2m")
        if answer not in (truth, None):
            raise frame.Failure(f"{game} {size}: {answer}, not {truth}")
        time = frame.show_seconds(seconds) if answer else "unsolved in two minutes"
        frame.print_row(f"{game} {size}", f"{nodes:,}", time)


def train(arguments: argparse.Namespace) -> None:
    frame.print_header("Game", "Trained against untrained")
    for game in arguments.games or ("hex", "ultimate"):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["XDG_CACHE_HOME"] = cache
            limits = ["--time", "1m", "--threads", 1]
            frame.timed([arguments.gamesolve, "train", "--game", game, *limits])
            ours = matches.playing(arguments.gamesolve, 100)
            theirs = matches.playing(arguments.gamesolve, 100, "--no-book")
            openings = estimates.openings(arguments, game, arguments.count // 2, 2)
            estimates.report_match(game, matches.match(openings, ours, theirs))


def run(arguments: argparse.Namespace) -> None:
    for row in (solve, large, train):
        if row.__name__ in arguments.rows:
            row(arguments)
