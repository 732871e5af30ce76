"""Checkers: how many published problems are proven in a second, on one thread.

It takes the positions of 7 to 10 pieces from PDN files, such as goulds.pdn and gem.pdn of
github.com/wiegerw/pdn. Each program first stores the five-piece tables in a cache of its own. Two
programs run side by side, so the machine needs two idle cores.
"""

import argparse
import concurrent.futures
import pathlib
import re
import tempfile
from dataclasses import dataclass

from . import frame
from .tables import with_cache


@dataclass
class Problem:
    name: str
    fen: str
    outcome: str  # the book's, for the side to move


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problems", type=pathlib.Path, nargs="+", help="PDN files")
    parser.add_argument("--release", type=pathlib.Path, help="the program of gamesolve 1.0")
    parser.add_argument("--fastest", action="store_true", help="leave out --weak")


def read_problems(path: pathlib.Path) -> list[Problem]:
    if not path.is_file():
        raise frame.Failure(f"{path} is missing")
    problems = []
    for record in re.split(r"(?=\[Event )", path.read_text(encoding="latin-1")):
        tags = dict(re.findall(r'\[(\w+) "([^"]*)"\]', record))
        fen = tags.get("FEN", "").rstrip(".")
        if not 7 <= len(re.findall(r"\d+", fen)) <= 10:
            continue
        winner = {"1-0": "B", "0-1": "W"}.get(tags.get("Result", ""))
        outcome = "tie" if winner is None else "win" if winner == fen[0] else "loss"
        problems.append(Problem(tags.get("Event", fen), fen, outcome))
    return problems


def outcomes(program: pathlib.Path, flags: list[str], problems: list[Problem]) -> list[str]:
    with tempfile.TemporaryDirectory() as cache:
        env = with_cache(cache)
        frame.timed([program, "tables", "build", "checkers", "--threads", 1], env=env)
        command = [program, "solve", "--game", "checkers", "--threads", 1, "--time", "1s", "--json"]
        runs = (
            frame.timed([*command, *flags, "--position", problem.fen], exits=(0, 3), env=env)
            for problem in problems
        )
        return [timing.json_lines()[0]["outcome"] for timing in runs]


def run(arguments: argparse.Namespace) -> None:
    problems = [problem for path in arguments.problems for problem in read_problems(path)]
    weak = [] if arguments.fastest else ["--weak"]
    programs = {"gamesolve": (arguments.gamesolve, [*weak, "--no-estimate"])}
    if arguments.release is not None:
        programs["gamesolve 1.0"] = (arguments.release, weak)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        jobs = {name: pool.submit(outcomes, *how, problems) for name, how in programs.items()}
    found = {name: job.result() for name, job in jobs.items()}

    frame.print_header("Program", "Proven", "Wins and losses", "Ties")
    for name, results in found.items():
        proven = len(results) - results.count("unknown")
        ties = results.count("tie")
        frame.print_row(name, f"{proven} of {len(problems)}", proven - ties, ties)
    for problem, *results in zip(problems, *found.values(), strict=True):
        known = set(results) - {"unknown"}
        if len(known) > 1:
            raise frame.Failure(f"the programs disagree on {problem.fen}")
        for outcome in known - {problem.outcome}:
            print(f"\n{problem.name}, {problem.fen}, is a {outcome} and not a {problem.outcome}")
