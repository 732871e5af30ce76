"""Minesweeper on expert with a safe first click, on one thread: wins, and games per CPU second.

The peer is a program that is run as `PEER GAMES SEED`. It warms up, plays that many games, and
prints as its last line the number that it won and the CPU seconds that they took. David Hill's
solver needs a few lines round its BulkPlayer. The boards differ, so each win rate is checked
against the published record instead.
"""

import argparse
import json
import math
import pathlib

from . import frame

RECORD = 0.4113


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hill", type=pathlib.Path, help="David Hill's Java solver")
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--peer-games", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)


def report(who: str, games: int, won: int, cpu_seconds: float) -> float:
    """Prints a row, and gives the games per CPU second."""
    rate = won / games
    error = math.sqrt(RECORD * (1 - RECORD) / games)
    if not RECORD - 4 * error < rate < RECORD + 0.01 + 4 * error:
        raise frame.Failure(f"{who} won {rate:.2%} of {games} games, which is not credible")
    speed = games / cpu_seconds
    frame.print_row(who, f"{games:,}", f"{rate:.2%} ± {1.96 * error:.2%}", f"{speed:,.0f}")
    return speed


def run(arguments: argparse.Namespace) -> None:
    frame.print_header("Solver", "Games", "Won (95% interval)", "Games per CPU second")
    command = [arguments.gamesolve, "simulate", "minesweeper", "--level", "expert", "--json"]
    counts = ["--games", arguments.games, "--seed", arguments.seed, "--threads", 1]
    timing = frame.timed([*command, *counts])
    result = json.loads(timing.output)
    ours = report("gamesolve", result["games"], result["won"], timing.cpu_seconds)
    if arguments.hill is not None:
        timing = frame.timed([arguments.hill, arguments.peer_games, arguments.seed])
        won, seconds = timing.output.splitlines()[-1].split()
        theirs = report("David Hill's", arguments.peer_games, int(won), float(seconds))
        print(f"\n{ours / theirs:.1f} times as many games per CPU second")
