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
    parser.add_argument("--release", type=pathlib.Path, help="the program of gamesolve 1.0")
    parser.add_argument(
        "--five", metavar="MEMORY", help="ten minutes on five stones a pit, in 16G, say"
    )
    parser.add_argument("--girving", type=pathlib.Path, help="the folder of kalah-s and generator")
    parser.add_argument("--girving-stones", type=int, default=20, help="in its endgame table")
    parser.add_argument("--all-starts", action="store_true", help="kalah/start_values.txt too")


def solve(
    program: pathlib.Path, capture: str, pits: int, stones: int, margin: int
) -> tuple[int, float]:
    game = ["--game", "kalah", "--capture", capture, "--pits", pits, "--stones", stones]
    search = ["--no-book", "--threads", 1, "--json"]
    timing = frame.timed([program, "solve", *game, *search])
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


def five_stones(program: pathlib.Path, memory: str) -> None:
    game = ["--game", "kalah", "--stones", 5, "--no-book", "--threads", 1, "--memory", memory]
    command = [program, "solve", *game, "--time", "10m", "--no-estimate", "--json"]
    timing = frame.timed(command, exits=(0, 3))
    (result,) = timing.json_lines()
    found = {key: result.get(key) for key in ("score", "bounds", "best_move", "nodes")}
    print(f"\n6 pits, 5 stones, standard, after {frame.show_seconds(timing.seconds)}: {found}")


def run(arguments: argparse.Namespace) -> None:
    frame.print_header("Work", "Nodes", "gamesolve", "gamesolve 1.0", "girving/kalah")
    for capture, margin in USUAL_MARGINS.items():
        nodes, seconds = solve(arguments.gamesolve, capture, 6, 4, margin)
        release = [solve(arguments.release, capture, 6, 4, margin)[1]] if arguments.release else []
        peer: list[float] = []
        if capture == "empty" and arguments.girving:
            peer += run_girving(arguments.girving.resolve(), arguments.girving_stones)
        cells = [
            f"{' + '.join(map(frame.show_seconds, times))}: {sum(times) / seconds:.1f} times"
            if times
            else ""
            for times in (release, peer)
        ]
        work = f"6 pits, 4 stones, {capture}"
        frame.print_row(work, f"{nodes:,}", frame.show_seconds(seconds), *cells)

    if arguments.all_starts:
        lines = frame.data_lines(arguments, "kalah/start_values.txt")
        rows = [line.split() for line in lines if not line.startswith("#")]
        costs = [solve(arguments.gamesolve, row[0], *map(int, row[1:])) for row in rows]
        nodes, seconds = sum(cost[0] for cost in costs), sum(cost[1] for cost in costs)
        frame.print_row(f"{len(rows)} starts", f"{nodes:,}", frame.show_seconds(seconds), "", "")
    if arguments.five:
        five_stones(arguments.gamesolve, arguments.five)
