"""Proof-number search on one thread and on several: hard chess mates, checkers and gomoku wins.

The mates are those of the set that take one thread at least 25,000 nodes. A time is the median of
three runs, without the start of the process.
"""

import argparse
import statistics
import tempfile

from . import frame
from .chess import read_problems
from .tables import with_cache

HARD_NODES = 25_000
RUNS = 3
# Random positions of 7 to 9 pieces that Black wins.
CHECKERS = [
    "B:W5,9,15:B3,12,K16,17",
    "B:WK14,17,30:B5,16,26,K28",
    "B:W8,15,21:B7,K20,28,K29",
    "B:WK5,10,18,K24:B1,2,K17,22,K25",
    "B:WK11,15,K21,K25:B2,K8,K13,K26,K28",
]
# Openings that take a million nodes or two.
GOMOKU = ["h8 j13", "h8 k13", "h8 l13", "h8 j12"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--problems", default="chess/mates.epd", help="EPD with `bm #N`")


def prove(
    arguments: argparse.Namespace, cache: str, question: list[object], threads: int
) -> tuple[int, float]:
    """The nodes and the seconds."""
    command = [arguments.gamesolve, "solve", *question, "--weak", "--threads", threads, "--json"]
    (result,) = frame.timed(command, env=with_cache(cache)).json_lines()
    if result["outcome"] != "win":
        raise frame.Failure(f"{' '.join(map(str, question))} is a win, not a {result['outcome']}")
    return result["nodes"], result["seconds"]


def totals(
    arguments: argparse.Namespace, cache: str, questions: list[list[object]], threads: int
) -> tuple[int, float]:
    nodes, seconds = 0, 0.0
    for question in questions:
        runs = [prove(arguments, cache, question, threads) for _ in range(RUNS)]
        nodes += statistics.median_low(run[0] for run in runs)
        seconds += statistics.median(run[1] for run in runs)
    return nodes, seconds


def run(arguments: argparse.Namespace) -> None:
    mates: list[list[object]] = [
        ["--game", "chess", "--position", problem.fen, "--mate", problem.moves, "--no-book"]
        for problem in read_problems(arguments)
    ]
    wins: list[list[object]] = [["--game", "checkers", "--position", fen] for fen in CHECKERS]
    fives: list[list[object]] = [["--game", "gomoku", "--position", line] for line in GOMOKU]
    with tempfile.TemporaryDirectory() as cache:
        frame.timed([arguments.gamesolve, "tables", "build", "checkers"], env=with_cache(cache))
        hard = [mate for mate in mates if prove(arguments, cache, mate, 1)[0] >= HARD_NODES]
        several = f"On {arguments.threads}"
        frame.print_header("Proofs", "Nodes", several, "Time", several, "Times as fast")
        rows = {"chess mates": hard, "checkers wins": wins, "gomoku wins": fives}
        for name, questions in rows.items():
            if not questions:
                continue
            nodes, seconds = totals(arguments, cache, questions, 1)
            shared_nodes, shared_seconds = totals(arguments, cache, questions, arguments.threads)
            frame.print_row(
                f"{len(questions)} {name}",
                f"{nodes:,}",
                f"{shared_nodes:,}",
                frame.show_seconds(seconds),
                frame.show_seconds(shared_seconds),
                f"{seconds / shared_seconds:.2f}",
            )
