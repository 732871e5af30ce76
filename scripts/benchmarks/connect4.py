"""Connect Four, on one thread with 64 MiB and no book; then threads and the book.

A peer is a program that reads one position a line, as columns from 1, and prints each line's score
as its last word. Pascal Pons's c4solver does so as it is; c4 needs a few lines round its library.
Positions without a published score are checked against the peers. The table gives CPU time.
"""

import argparse
import json
import pathlib
import random
from collections.abc import Callable
from dataclasses import dataclass

from . import frame

LIMITS = ["--no-book", "--memory", "64M"]


@dataclass
class Work:
    positions: list[str]
    scores: list[int] | None = None
    size: str = "7x6"
    for_pons: bool = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="*", help=f"default all: {' '.join([*WORK, *EXTRAS])}")
    parser.add_argument("--pons", type=pathlib.Path, help="Pascal Pons's solver")
    parser.add_argument(
        "--c4",
        metavar="PATTERN",
        help="Christophe Steininger's, built for each size, with {} for the size: peers/c4-{}",
    )
    parser.add_argument("--pons-everywhere", action="store_true", help="on the slow 7x6 sets too")
    parser.add_argument("--seed", type=int, default=1, help="of the random positions")


def published(
    arguments: argparse.Namespace, name: str, count: int = 1000, for_pons: bool = True
) -> Work:
    pairs = [line.split() for line in frame.data_lines(arguments, f"connect4/Test_{name}")[:count]]
    scores = [int(score) for _, score in pairs]
    return Work([moves for moves, _ in pairs], scores, for_pons=for_pons)


def random_positions(seed: int, count: int, stones: range, columns: int = 7) -> Work:
    """Random games on six rows, in which the side to move has no four to make at once."""
    generator = random.Random(seed)

    def wins(stones: int, cell: int) -> bool:
        own = stones | 1 << cell
        return any(own & own >> d & own >> 2 * d & own >> 3 * d for d in (1, 6, 7, 8))

    def attempt(length: int) -> str | None:
        heights, sides, moves = [0] * columns, [0, 0], ""
        while True:
            cells = [7 * column + height for column, height in enumerate(heights) if height < 6]
            side = len(moves) % 2
            if len(moves) == length:
                return None if any(wins(sides[side], cell) for cell in cells) else moves
            cell = generator.choice(cells)
            if wins(sides[side], cell):
                return None
            sides[side] |= 1 << cell
            heights[cell // 7] += 1
            moves += str(cell // 7 + 1)

    positions: list[str] = []
    while len(positions) < count:
        if moves := attempt(generator.choice(stones)):
            positions.append(moves)
    return Work(positions, size=f"{columns}x6", for_pons=False)


WORK: dict[str, Callable[[argparse.Namespace], Work]] = {
    "empty": lambda _: Work([""], [1], for_pons=False),
    "L1_R3": lambda arguments: published(arguments, "L1_R3", 20, arguments.pons_everywhere),
    "random": lambda arguments: random_positions(arguments.seed, 50, range(6, 13)),
    "L1_R2": lambda arguments: published(arguments, "L1_R2", 200, arguments.pons_everywhere),
    "L2_R2": lambda arguments: published(arguments, "L2_R2"),
    "L1_R1": lambda arguments: published(arguments, "L1_R1"),
    "L2_R1": lambda arguments: published(arguments, "L2_R1"),
    "L3_R1": lambda arguments: published(arguments, "L3_R1"),
    "6x6": lambda _: Work([""], [-1], "6x6", for_pons=False),
    "9x4": lambda _: Work([""], [-1], "9x4", for_pons=False),
    "6x7": lambda _: Work([""], [1], "6x7", for_pons=False),
    "7x5": lambda _: Work([""], [0], "7x5", for_pons=False),
    "8x5": lambda _: Work([""], [1], "8x5", for_pons=False),
    "8x6": lambda arguments: random_positions(arguments.seed, 20, range(14, 21), columns=8),
}


def check(who: str, work: Work, scores: list[int]) -> None:
    if work.scores is None:
        work.scores = scores
    if len(scores) != len(work.positions):
        raise frame.Failure(f"{who} answered {len(scores)} of {len(work.positions)} positions")
    for position, expected, score in zip(work.positions, work.scores, scores, strict=True):
        if score != expected:
            raise frame.Failure(f"{who} scores '{position}' {score}, not {expected}")


def solve(arguments: argparse.Namespace, work: Work, options: list[str]) -> frame.Timing:
    command = [arguments.gamesolve, "batch", "--game", "connect4", "--size", work.size, "--json"]
    lines = "".join(f"{position or 'start'}\n" for position in work.positions)
    timing = frame.timed([*command, *options], lines)
    check("gamesolve", work, [result["score"] for result in timing.json_lines()])
    return timing


def compare(arguments: argparse.Namespace, name: str) -> None:
    work = WORK[name](arguments)
    ours = solve(arguments, work, [*LIMITS, "--threads", "1"])
    c4 = arguments.c4 and pathlib.Path(arguments.c4.replace("{}", work.size)).absolute()
    cells, times = [], []
    for peer in (c4, arguments.pons if work.for_pons else None):
        if peer is None:
            cells.append("")
            continue
        timing = frame.timed([peer], "".join(f"{position}\n" for position in work.positions))
        check(peer.name, work, [int(line.split()[-1]) for line in timing.output.splitlines()])
        cells.append(frame.show_seconds(timing.cpu_seconds))
        times.append(timing.cpu_seconds)
    nodes = sum(result["nodes"] for result in ours.json_lines())
    # A peer's run is long, and the machine's speed drifts, so ours is timed on both sides of it.
    after = solve(arguments, work, [*LIMITS, "--threads", "1"]) if times else ours
    seconds = (ours.cpu_seconds + after.cpu_seconds) / 2
    ratio = f"{min(times) / seconds:.1f}" if times else ""
    frame.print_row(
        name, len(work.positions), f"{nodes:,}", frame.show_seconds(seconds), *cells, ratio
    )


def threads(arguments: argparse.Namespace) -> None:
    def seconds(count: int) -> float:
        command = [arguments.gamesolve, "solve", "--game", "connect4", "--json", *LIMITS]
        timing = frame.timed([*command, "--threads", count])
        check("gamesolve", Work([""], [1]), [json.loads(timing.output)["score"]])
        return timing.seconds

    one, two = frame.medians_by_threads(seconds)
    print(f"\nEmpty board: {one:.2f} s on one thread, {two:.2f} s on two: {one / two:.2f} times")


def book(arguments: argparse.Namespace) -> None:
    timing = solve(arguments, published(arguments, "L1_R3"), ["--threads", "1"])
    slowest = max(result["seconds"] for result in timing.json_lines())
    print(f"\nAll of L1_R3 with the book: {timing.seconds:.1f} s, the slowest {slowest:.2f} s")


EXTRAS = {"threads": threads, "book": book}


def run(arguments: argparse.Namespace) -> None:
    rows = arguments.rows or [*WORK, *EXTRAS]
    if arguments.c4 and "{}" not in arguments.c4:
        raise frame.Failure("--c4 needs {} where the size goes, as in peers/c4-{}")
    if unknown := set(rows) - {*WORK, *EXTRAS}:
        raise frame.Failure(f"there is no row {min(unknown)}")
    frame.print_header("Work", "Positions", "Nodes", "gamesolve", "c4", "Pons", "Times as fast")
    for name in rows:
        if name in WORK:
            compare(arguments, name)
        else:
            EXTRAS[name](arguments)
