"""Othello endgames on one thread beside Zebra and Edax; then two threads against one.

gamesolve is timed as a whole process. A peer is given the time that it reports itself, which leaves
out its start-up. Each peer runs in its own folder, where it must find its weights: Edax without
them is several times slower, and is no fair comparison, so its node count is shown.
"""

import argparse
import pathlib
import re
import tempfile
from dataclasses import dataclass

from . import frame

SETS = ["20-39", "40-44"]


@dataclass
class Run:
    scores: list[int]
    seconds: float
    nodes: int

    def cell(self) -> str:
        return f"{frame.show_seconds(self.seconds)}, {self.nodes / 1e6:.0f} M nodes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="*", help=f"default: {' '.join(SETS)} threads")
    parser.add_argument("--zebra", type=pathlib.Path, help="scrzebra, beside coeffs2.bin")
    parser.add_argument("--edax", type=pathlib.Path, help="Edax 4.6, beside data/eval.dat")


def reported(pattern: str, timing: frame.Timing) -> tuple[str, ...]:
    found = re.search(pattern, timing.output)
    if found is None:
        raise frame.Failure(f"no line like '{pattern}' in:\n{timing.output[-2000:]}")
    return found.groups()


def run_gamesolve(program: pathlib.Path, positions: list[str], threads: int = 1) -> Run:
    # A batch would give each thread positions of its own, so these are solved one at a time.
    options = ["--game", "othello", "--json", "--no-book", "--threads", threads]
    timings = [frame.timed([program, "batch", *options], f"{line}\n") for line in positions]
    results = [timing.json_lines()[0] for timing in timings]
    return Run(
        [result["score"] for result in results],
        sum(timing.seconds for timing in timings),
        sum(result["nodes"] for result in results),
    )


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
    lines = [line.split(";") for line in frame.data_lines(arguments, f"othello/fforum-{name}.obf")]
    return [line[0] for line in lines], [int(line[1].partition(":")[2]) for line in lines]


def checked(who: str, done: Run, scores: list[int]) -> Run:
    if done.scores != scores:
        raise frame.Failure(f"{who} gives the scores {done.scores}, not {scores}")
    return done


def compare(arguments: argparse.Namespace, name: str) -> None:
    positions, scores = problems_of(arguments, name)
    ours = checked("gamesolve", run_gamesolve(arguments.gamesolve, positions), scores)
    cells, times = [], []
    for program, run_peer in ((arguments.zebra, run_zebra), (arguments.edax, run_edax)):
        if program is None:
            cells.append("")
            continue
        with tempfile.TemporaryDirectory() as folder:
            theirs = run_peer(program.absolute(), positions, pathlib.Path(folder))
        cells.append(checked(program.name, theirs, scores).cell())
        times.append(theirs.seconds)
    frame.print_row(name, ours.cell(), *cells, f"{min(times) / ours.seconds:.1f}" if times else "")


def threads(arguments: argparse.Namespace) -> None:
    positions, scores = problems_of(arguments, "40-44")

    def median_seconds(count: int) -> float:
        runs = [run_gamesolve(arguments.gamesolve, positions, count) for _ in range(3)]
        return sorted(checked("gamesolve", done, scores).seconds for done in runs)[1]

    one, two = median_seconds(1), median_seconds(2)
    print(f"\n40-44: {one:.2f} s on one thread, {two:.2f} s on two: {one / two:.2f} times")


def run(arguments: argparse.Namespace) -> None:
    frame.print_header("Problems", "gamesolve", "Zebra", "Edax", "Times as fast")
    for name in arguments.rows or [*SETS, "threads"]:
        if name == "threads":
            threads(arguments)
        else:
            compare(arguments, name)
