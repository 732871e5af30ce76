"""Othello endgames on one thread beside gamesolve 1.0, Zebra and Edax; then on two.

gamesolve is timed as a whole process. A peer is given the time that it reports itself, which leaves
out its start-up. Each peer runs in its own folder, where it must find its weights: Edax without
them is several times slower, and is no fair comparison, so its node count is shown.
"""

import argparse
import pathlib
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass

from . import frame

# By name: the file of problems, and the lines of it.
PROBLEMS = {
    "20-39": ("fforum-20-39.obf", slice(20)),
    "40-44": ("fforum-40-59.obf", slice(5)),
    "45-49": ("fforum-40-59.obf", slice(5, 10)),
}
ROWS = [*PROBLEMS, "fresh", "threads"]


@dataclass
class Run:
    scores: list[int]
    seconds: float
    nodes: int

    @staticmethod
    def total(runs: Sequence["Run"]) -> "Run":
        scores = [score for run in runs for score in run.scores]
        return Run(scores, sum(run.seconds for run in runs), sum(run.nodes for run in runs))

    def cell(self) -> str:
        return f"{frame.show_seconds(self.seconds)}, {self.nodes / 1e6:.0f} M nodes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="*", help=f"default all: {' '.join(ROWS)}")
    parser.add_argument("--release", type=pathlib.Path, help="the program of gamesolve 1.0")
    parser.add_argument("--seed", type=int, default=1, help="of the fresh endings")
    parser.add_argument("--zebra", type=pathlib.Path, help="scrzebra, beside coeffs2.bin")
    parser.add_argument("--edax", type=pathlib.Path, help="Edax 4.6, beside data/eval.dat")


def reported(pattern: str, timing: frame.Timing) -> tuple[str, ...]:
    found = re.search(pattern, timing.output)
    if found is None:
        raise frame.Failure(f"no line like '{pattern}' in:\n{timing.output[-2000:]}")
    return found.groups()


def run_gamesolve(program: pathlib.Path, position: str, threads: int = 1) -> Run:
    options = ["--game", "othello", "--json", "--no-book", "--threads", threads]
    timing = frame.timed([program, "solve", "--position", position, *options])
    (result,) = timing.json_lines()
    return Run([result["score"]], timing.seconds, result["nodes"])


def run_zebra(program: pathlib.Path, positions: list[str], folder: pathlib.Path) -> Run:
    script, answers = folder / "zebra.scr", folder / "zebra.out"
    script.write_text("".join(f"{line}\n" for line in positions))
    command = [program, "-n", 1, "-e", 0, "-b", 0, "-script", script, answers]
    timing = frame.timed(command, cwd=program.parent)
    counts = re.findall(r"^ *(\d+) - +(\d+)", answers.read_text(), re.MULTILINE)
    scores = [
        (int(black) - int(white)) * (1 if line.endswith("X") else -1)
        for line, (black, white) in zip(positions, counts, strict=False)
    ]
    seconds, nodes = reported(r"Total time: +([\d.]+) s\nTotal nodes: +(\d+)", timing)
    return Run(scores, float(seconds), int(nodes))


def run_edax(program: pathlib.Path, positions: list[str], folder: pathlib.Path) -> Run:
    problems = folder / "edax.obf"
    problems.write_text("".join(f"{line};\n" for line in positions))
    timing = frame.timed([program, "-n", 1, "-l", 60, "-solve", problems], cwd=program.parent)
    scores = re.findall(r"^ *\d+\| *\d+ +([+-]\d+)", timing.output, re.MULTILINE)
    nodes, minutes, seconds = reported(r"(\d+) nodes in +(\d+):([\d.]+) ", timing)
    return Run([int(score) for score in scores], 60 * int(minutes) + float(seconds), int(nodes))


def problems_of(arguments: argparse.Namespace, name: str) -> tuple[list[str], list[int]]:
    """The positions without their labels, and the score of each one's best move."""
    file, part = PROBLEMS[name]
    lines = [line.split(";") for line in frame.data_lines(arguments, f"othello/{file}")[part]]
    return [line[0] for line in lines], [int(line[1].partition(":")[2]) for line in lines]


def fresh_endings(arguments: argparse.Namespace) -> list[str]:
    """Four from random play for each number of empty squares from 20 to 24."""
    command = [arguments.gamesolve, "generate", "--game", "othello", "--seed", arguments.seed]
    lines = frame.timed([*command, "--plies", "36-40", "--count", 200]).output.splitlines()
    by_empties = [[line for line in lines if line.count("-") == count] for count in range(20, 25)]
    return [line for group in by_empties for line in group[:4]]


def checked(who: str, done: Run, scores: list[int]) -> Run:
    if done.scores != scores:
        raise frame.Failure(f"{who} gives the scores {done.scores}, not {scores}")
    return done


def compare(arguments: argparse.Namespace, name: str) -> None:
    positions, known = (
        problems_of(arguments, name) if name in PROBLEMS else (fresh_endings(arguments), [])
    )
    # The two take turns, so that a busy spell of the machine slows both.
    programs = [arguments.gamesolve, *([arguments.release] if arguments.release else [])]
    turns = [[run_gamesolve(program, line) for program in programs] for line in positions]
    ours, *release = [Run.total(runs) for runs in zip(*turns, strict=True)]
    scores = checked("gamesolve", ours, known or ours.scores).scores
    others = [checked("gamesolve 1.0", release[0], scores) if release else None]
    for program, run_peer in ((arguments.zebra, run_zebra), (arguments.edax, run_edax)):
        with tempfile.TemporaryDirectory() as folder:
            theirs = program and run_peer(program.absolute(), positions, pathlib.Path(folder))
        others.append(theirs and checked(program.name, theirs, scores))
    cells = [
        f"{run.cell()}: {run.seconds / ours.seconds:.2f} times" if run else "" for run in others
    ]
    frame.print_row(name, ours.cell(), *cells)


def threads(arguments: argparse.Namespace, name: str) -> None:
    positions, scores = problems_of(arguments, name)

    def seconds(count: int) -> float:
        done = Run.total([run_gamesolve(arguments.gamesolve, line, count) for line in positions])
        return checked("gamesolve", done, scores).seconds

    one, two = frame.medians_by_threads(seconds)
    print(f"\n{name}: {one:.2f} s on one thread, {two:.2f} s on two: {one / two:.2f} times")


def run(arguments: argparse.Namespace) -> None:
    if unknown := set(arguments.rows) - {*ROWS}:
        raise frame.Failure(f"there is no row {min(unknown)}")
    frame.print_header("Problems", "gamesolve", "gamesolve 1.0", "Zebra", "Edax")
    for name in arguments.rows or ROWS:
        if name == "threads":
            threads(arguments, "40-44")
            threads(arguments, "45-49")
        else:
            compare(arguments, name)
