"""Endgame tables: building them in an empty cache, and answering from them.

Checkers is checked against checkers/endgame_classes.tsv: every class's totals, and the length of
its longest win and loss. Chess is checked by its longest mates.
"""

import argparse
import csv
import os
import statistics
import tempfile
from typing import Any

from . import frame

LONGEST_MATES = {"KQvK": 10, "KRvK": 16, "KBNvK": 33, "KQvKR": 35, "KRvKN": 40, "KPvKR": 43}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--six", action="store_true", help="6-piece checkers too: minutes, 4 GB")


def build(
    arguments: argparse.Namespace, cache: str, game: str, pieces: int, threads: int
) -> dict[str, Any]:
    """Prints a row, and gives the tables by name."""
    command = [arguments.gamesolve, "tables", "build", game, "--pieces", pieces, "--json"]
    timing = frame.timed([*command, "--threads", threads], env=with_cache(cache))
    tables = {table["table"]: table for table in timing.json_lines()}
    frame.print_row(
        f"{game}, up to {pieces} pieces",
        threads,
        f"{sum(table['positions'] for table in tables.values()):,}",
        f"{sum(table['bytes'] for table in tables.values()) / 2**20:,.0f} MiB",
        frame.show_seconds(timing.seconds),
    )
    return tables


def with_cache(cache: str) -> dict[str, str]:
    return {**os.environ, "XDG_CACHE_HOME": cache}


def known_classes(arguments: argparse.Namespace) -> list[list[str]]:
    lines = frame.data_lines(arguments, "checkers/endgame_classes.tsv")
    return list(csv.reader(lines[1:], delimiter="\t"))


def check_totals(classes: list[list[str]], tables: dict[str, Any]) -> None:
    for row in classes:
        men, kings, their_men, their_kings = map(int, row[:4])
        name = f"{'K' * kings}{'M' * men}v{'K' * their_kings}{'M' * their_men}"
        keys = ["positions", "wins", "ties", "losses", "longest_win", "longest_loss"]
        found = [-1 if tables[name][key] is None else tables[name][key] for key in keys]
        if found != [int(field) for field in [*row[4:9], row[10]]]:
            raise frame.Failure(f"the totals of {name} are {found}")


def check_mates(tables: dict[str, Any]) -> None:
    for name, moves in LONGEST_MATES.items():
        if tables[name]["longest_win"] != 2 * moves - 1:
            raise frame.Failure(f"the longest mate in {name} is not in {moves}")


def time_answers(arguments: argparse.Namespace, cache: str) -> list[float]:
    """Solves each class's longest win and loss, with its whole line, in a process of its own."""
    seconds = []
    for row in known_classes(arguments):
        for outcome, plies, fen in (("win", *row[8:10]), ("loss", *row[10:12])):
            if fen == "-":
                continue
            command = [arguments.gamesolve, "solve", "--game", "checkers", "--position", fen]
            timing = frame.timed([*command, "--json"], env=with_cache(cache))
            [result] = timing.json_lines()
            if (result["outcome"], result["plies"]) != (outcome, int(plies)):
                raise frame.Failure(f"{fen} is not a {outcome} in {plies} plies")
            seconds.append(timing.seconds)
    return seconds


def run(arguments: argparse.Namespace) -> None:
    classes = known_classes(arguments)
    frame.print_header("Tables", "Threads", "Positions", "On disk", "Time")
    for threads in (1, 2):
        with tempfile.TemporaryDirectory() as cache:
            check_totals(classes, build(arguments, cache, "checkers", 5, threads))
            seconds = time_answers(arguments, cache)
    with tempfile.TemporaryDirectory() as cache:
        check_mates(build(arguments, cache, "chess", 4, 2))
    if arguments.six:
        with tempfile.TemporaryDirectory() as cache:
            check_totals(classes, build(arguments, cache, "checkers", 6, 2))
    print(
        f"\n{len(seconds)} stored answers, start-up and best line included: "
        f"median {1000 * statistics.median(seconds):.1f} ms, slowest {1000 * max(seconds):.1f} ms"
    )
