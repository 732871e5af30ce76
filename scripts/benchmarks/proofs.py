"""Proofs and reviews: sizes and times.

Writes and verifies a proof for each of the first positions of connect4/Test_L2_R2, whose outcome
must agree with the set's score. Then reviews whole 7x6 games: a perfect one, and seeded careless
ones.
"""

import argparse
import pathlib
import random
import statistics
import tempfile

from . import frame

OUTCOMES = {1: "win", 0: "tie", -1: "loss"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--positions", type=int, default=100, help="how many to prove")
    parser.add_argument("--games", type=int, default=5, help="how many careless games to review")


def connect4(
    arguments: argparse.Namespace, command: str, moves: str, *flags: object
) -> frame.Timing:
    position = ["--game", "connect4", "--position", moves or "start"]
    return frame.timed([arguments.gamesolve, command, *position, *flags])


def measure_proof(arguments: argparse.Namespace, line: str, path: pathlib.Path) -> list[float]:
    moves, score = line.split()
    written = connect4(arguments, "solve", moves, "--threads", 1, "--proof", path)
    checked = frame.timed([arguments.gamesolve, "verify", path, "--json"])
    claim = checked.json_lines()[0]
    if claim["outcome"] != OUTCOMES[(int(score) > 0) - (int(score) < 0)]:
        raise frame.Failure(f"{moves} scores {score}, but a {claim['outcome']} was proven")
    return [claim["nodes"], path.stat().st_size / 1e6, written.cpu_seconds, checked.cpu_seconds]


def measure_proofs(arguments: argparse.Namespace) -> None:
    lines = frame.data_lines(arguments, "connect4/Test_L2_R2")[: arguments.positions]
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure_proof(arguments, line, pathlib.Path(folder, "proof")) for line in lines]
    frame.print_header(f"{len(rows)} proofs", "Nodes", "File", "Solve and write", "Verify")
    for name, pick in [("Median", 0.5), ("90th percentile", 0.9), ("Largest", 1.0)]:
        nodes, size, *times = (
            sorted(each)[round(pick * (len(rows) - 1))] for each in zip(*rows, strict=True)
        )
        frame.print_row(name, f"{nodes:,}", f"{size:.3g} MB", *map(frame.show_seconds, times))


def careless_game(arguments: argparse.Namespace, seed: int) -> str:
    """Ten random moves, then best play."""
    chance = random.Random(seed)
    moves = ""
    while len(moves) < 10 and (legal := connect4(arguments, "moves", moves).output.split()):
        moves += chance.choice(legal)
    return played_out(arguments, moves)


def played_out(arguments: argparse.Namespace, moves: str) -> str:
    return moves + "".join(
        connect4(arguments, "solve", moves, "--json").json_lines()[0]["best_line"]
    )


def measure_reviews(arguments: argparse.Namespace) -> None:
    def review(moves: str, careless: int) -> float:
        timing = connect4(arguments, "review", moves, "--threads", 1, "--json")
        if {move["verdict"] for move in timing.json_lines()[careless:]} - {"best"}:
            raise frame.Failure(f"the review of {moves} faults the solver's own moves")
        return timing.cpu_seconds

    frame.print_header("Review of a whole 7x6 game", "Time")
    frame.print_row("Perfect play", frame.show_seconds(review(played_out(arguments, ""), 0)))
    times = [review(careless_game(arguments, seed), 10) for seed in range(arguments.games)]
    for name, seconds in [("median", statistics.median(times)), ("slowest", max(times))]:
        frame.print_row(
            f"Ten random moves first, {name} of {len(times)}", frame.show_seconds(seconds)
        )


def run(arguments: argparse.Namespace) -> None:
    if arguments.positions > 0:
        measure_proofs(arguments)
    if arguments.games > 0:
        print()
        measure_reviews(arguments)
