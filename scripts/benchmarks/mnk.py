"""m,n,k: the outcomes of empty boards, on one thread with nothing stored."""

import argparse

from . import frame

BOARDS = [
    ("4x3", 3, "win"),
    ("4x4", 3, "win"),
    ("6x5", 4, "win"),
    ("4x4", 4, "tie"),
    ("5x5", 4, "tie"),
    ("7x4", 4, "tie"),
    ("6x6", 5, "tie"),
    ("7x7", 5, "tie"),
]
SLOW_BOARDS = [("8x7", 5, "tie")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--slow", action="store_true", help="8x7 with k = 5 too")


def run(arguments: argparse.Namespace) -> None:
    frame.print_header("Board", "k", "First player", "Nodes", "Time")
    for size, k, outcome in BOARDS + (SLOW_BOARDS if arguments.slow else []):
        game = ["--game", "mnk", "--size", size, "--k", k]
        search = ["--weak", "--no-book", "--threads", 1, "--json"]
        timing = frame.timed([arguments.gamesolve, "solve", *game, *search])
        (result,) = timing.json_lines()
        if result["outcome"] != outcome:
            raise frame.Failure(f"{size} with k = {k} is a {outcome}, not a {result['outcome']}")
        frame.print_row(
            size, k, outcome, f"{result['nodes']:,}", frame.show_seconds(timing.seconds)
        )
