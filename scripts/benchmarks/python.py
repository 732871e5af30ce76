"""The rate and memory of the Python module's `solve_many` beside `batch`.

Each reads a file of late Connect Four positions and writes their scores, which must agree.
scripts/test-python makes the default --python. Memory is measured by GNU time, at /usr/bin/time.
"""

import argparse
import json
import pathlib
import tempfile

from . import batch, frame

LABELLER = """
import sys
import gamesolve

with open(sys.argv[1]) as lines, open(1, "w") as scores:
    for result in gamesolve.solve_many({}, threads=int(sys.argv[2])):
        scores.write(f"{{result.score}}\\n")
"""
INPUTS = {
    "strings": "lines, game='connect4'",
    "positions": "(gamesolve.position('connect4', line) for line in lines)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--positions", type=int, default=1_000_000)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--python",
        type=pathlib.Path,
        default=frame.ROOT / "build/python/venv/bin/python",
        help="one that has the module",
    )


def run(arguments: argparse.Namespace) -> None:
    program, count, threads = arguments.gamesolve, arguments.positions, arguments.threads
    late = batch.late_positions(program, count)
    frame.print_header(
        "Program", "Positions", "Time", "CPU time", "Positions a second", "Peak memory"
    )
    with tempfile.TemporaryDirectory() as name:
        source, output = pathlib.Path(name) / "in", pathlib.Path(name) / "out"

        def measure(title: str, command: list[object], size: int) -> list[str]:
            source.write_text("\n".join(late[:size]))
            frame.print_row(title, f"{size:,}", *batch.costs(command, output, size))
            return output.read_text().splitlines()

        command = [program, "batch", *batch.GAME, source, "--json", "--threads", threads]
        scores = [str(json.loads(row)["score"]) for row in measure("`batch`", command, count)]
        for kind, size in ("strings", count), ("positions", count), ("strings", count // 10):
            command = [arguments.python, "-c", LABELLER.format(INPUTS[kind]), source, threads]
            if measure(f"`solve_many` of {kind}", command, size) != scores[:size]:
                raise frame.Failure(f"solve_many of {kind} disagrees with batch")
