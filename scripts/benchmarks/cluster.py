"""The nodes that scripts/cluster spends on one position, beside those of a single solve.

Each job is a task of its own, so no table is shared between any two. A round lasts as long as its
largest job, so the single solve's nodes divided by those of the largest jobs is the most that any
number of workers can gain.
"""

import argparse
import collections
import json
import pathlib
import tempfile

from . import frame


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="*", help="default: connect4 othello")
    parser.add_argument("--depths", type=int, nargs="+", default=[4])


def position_of(name: str, arguments: argparse.Namespace) -> tuple[str, str]:
    if name == "connect4":
        return "Connect Four, empty 7x6", "start"
    if name != "othello":
        raise frame.Failure(f"there is no row '{name}'")
    problem = frame.data_lines(arguments, "othello/fforum-40-59.obf")[4].partition(";")[0]
    return "Othello problem 44", problem


def job_sizes(folder: pathlib.Path) -> list[list[int]]:
    """The nodes of each job, by round."""
    rounds = collections.defaultdict(list)
    for path in folder.glob("results/round-*.jsonl"):
        for line in path.read_text().splitlines():
            rounds[path.name.split("-")[1]].append(json.loads(line)["nodes"])
    return list(rounds.values())


def run(arguments: argparse.Namespace) -> None:
    titles = ("Position", "Depth", "Single solve", "All jobs", "Ratio", "Jobs", "Rounds")
    frame.print_header(*titles, "Largest job", "Best speed-up")
    for name in arguments.rows or ["connect4", "othello"]:
        title, position = position_of(name, arguments)
        flags = ["--game", name, "--no-book", "--json", "--threads", 1]
        # Like the jobs, and unlike `solve`, a batch spends no nodes on a best line.
        single = frame.timed([arguments.gamesolve, "batch", *flags], position).json_lines()[0]
        for depth in arguments.depths:
            with tempfile.TemporaryDirectory() as folder:
                command = [frame.ROOT / "scripts/cluster", "solve", *flags, "--dir", folder]
                command += [f"--position={position}", "--depth", depth, "--tasks", 1_000_000]
                merged = frame.timed([*command, "--gamesolve", arguments.gamesolve]).json_lines()[0]
                rounds = job_sizes(pathlib.Path(folder))
            if merged["score"] != single["score"]:
                raise frame.Failure(f"{title}: {merged} differs from {single}")
            largest = [max(sizes) for sizes in rounds]
            frame.print_row(
                title,
                depth,
                f"{single['nodes'] / 1e6:.1f} M",
                f"{merged['nodes'] / 1e6:.1f} M",
                f"{merged['nodes'] / single['nodes']:.2f}",
                merged["jobs_done"],
                len(rounds),
                f"{max(largest) / 1e6:.1f} M",
                f"{single['nodes'] / sum(largest):.1f}",
            )
