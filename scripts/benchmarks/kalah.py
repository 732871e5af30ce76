"""Kalah: the margins of starting positions, on one thread with nothing stored.

The peer is Geoffrey Irving's kalah, which plays `capture: empty` on six pits. Its endgame table is
built afresh in a temporary folder, and that time counts, as it does for gamesolve.
"""

import argparse
import pathlib
import re
import tempfile

from . import frame

# Six pits of four stones.
USUAL_MARGINS = {"standard": 8, "empty": 10}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--girving", type=pathlib.Path, help="the folder of kalah-s and generator")
    parser.add_argument("--girving-stones", type=int, default=20, help="in its endgame table")
    parser.add_argument("--all-starts", action="store_true", help="kalah/start_values.txt too")


def solve(
    arguments: argparse.Namespace, capture: str, pits: int, stones: int, margin: int
) -> tuple[int, float]:
    game = ["--game", "kalah", "--capture", capture, "--pits", pits, "--stones", stones]
    search = ["--no-book", "--threads", 1, "--json"]
    timing = frame.timed([arguments.gamesolve, "solve", *game, *search])
    (result,) = timing.json_lines()
    if result["score"] != margin:
        raise frame.Failure(
            f"{pits} pits of {stones}, {capture} captures: {result['score']}, not {margin}"
        )
    return result["nodes"], timing.seconds


def run_girving(programs: pathlib.Path, stones: int) -> tuple[float, float]:
    """The seconds for its table and for its search."""
    with tempfile.TemporaryDirectory() as folder:
        table = frame.timed([programs / "generator"], f"4\nc {stones}\nq\n", cwd=folder)
        search = frame.timed([programs / "kalah-s", "-t", 24, "-e", stones, "s", 4], cwd=folder)
    found = re.search(r"^Move: .*, r (-?\d+),", search.output, re.MULTILINE)
    if not found or int(found[1]) != USUAL_MARGINS["empty"]:
        raise frame.Failure(f"kalah-s did not give the margin:\n{search.output[-2000:]}")
    return table.seconds, search.seconds


def run(arguments: argparse.Namespace) -> None:
    frame.print_header("Work", "Nodes", "gamesolve", "girving/kalah", "Times as fast")
    for capture, margin in USUAL_MARGINS.items():
        nodes, seconds = solve(arguments, capture, 6, 4, margin)
        peer = ratio = ""
        if capture == "empty" and arguments.girving:
            times = run_girving(arguments.girving.resolve(), arguments.girving_stones)
            peer = " + ".join(map(frame.show_seconds, times))
            ratio = f"{sum(times) / seconds:.1f}"
        work = f"6 pits, 4 stones, {capture}"
        frame.print_row(work, f"{nodes:,}", frame.show_seconds(seconds), peer, ratio)

    if arguments.all_starts:
        lines = frame.data_lines(arguments, "kalah/start_values.txt")
        rows = [line.split() for line in lines if not line.startswith("#")]
        costs = [solve(arguments, row[0], *map(int, row[1:])) for row in rows]
        nodes, seconds = sum(cost[0] for cost in costs), sum(cost[1] for cost in costs)
        frame.print_row(f"{len(rows)} starts", f"{nodes:,}", frame.show_seconds(seconds), "", "")
