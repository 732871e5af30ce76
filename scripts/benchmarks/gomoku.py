"""Gomoku: random openings proven in 2 s, beside those in which Rapfi announces a result.

Each opening has a new process and one thread. An opening is six stones at random in the middle five
rows and columns. With --verify, each of gamesolve's results is also written out and verified.
"""

import argparse
import pathlib
import random
import re
import subprocess
import tempfile

from . import frame

RULES = {"freestyle": 0, "standard": 1, "renju": 4}
SECONDS = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rapfi", type=pathlib.Path, help="pbrain-rapfi, beside its config.toml")
    parser.add_argument("--rule", choices=RULES, default="freestyle")
    parser.add_argument("--count", type=int, default=50, help="fresh openings")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verify", action="store_true")


def fresh_openings(count: int, seed: int) -> list[str]:
    chance = random.Random(seed)
    cells = [f"{column}{row}" for column in "fghij" for row in range(6, 11)]
    return [" ".join(chance.sample(cells, 6)) for _ in range(count)]


def announced(rapfi: pathlib.Path, opening: str, rule: str) -> str:
    """What Rapfi thinks when its time is up."""
    moves = opening.split()
    stones = "".join(
        f"{ord(move[0]) - ord('a')},{int(move[1:]) - 1},{1 + (len(moves) - ply) % 2}\n"
        for ply, move in enumerate(moves)
    )
    settings = (
        f"INFO rule {RULES[rule]}\nINFO timeout_turn {SECONDS * 1000}\nINFO timeout_match 0\n"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([rapfi], cwd=rapfi.parent, stdin=pipe, stdout=pipe, text=True) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        engine.stdin.write(f"START 15\n{settings}BOARD\n{stones}DONE\n")
        engine.stdin.flush()
        value = ""
        for line in engine.stdout:
            if line[0].isdigit():
                break
            if found := re.search(r"Eval (\S+)", line):
                value = found[1]
        engine.stdin.write("END\n")
    return {"+M": "win", "-M": "loss"}.get(value[:2], "unknown")


def proven(arguments: argparse.Namespace, opening: str) -> str:
    game = ["--game", "gomoku", "--rule", arguments.rule, "--position", opening]
    solve = [arguments.gamesolve, "solve", *game, "--weak", "--threads", 1, "--json"]
    (result,) = frame.timed([*solve, "--time", f"{SECONDS}s"], exits=(0, 3)).json_lines()
    if arguments.verify and result["exact"]:
        with tempfile.TemporaryDirectory() as folder:
            frame.timed([*solve, "--proof", f"{folder}/proof"])
            frame.timed([arguments.gamesolve, "verify", f"{folder}/proof"])
    return str(result["outcome"])


def run(arguments: argparse.Namespace) -> None:
    listed = [line.split("\t")[0] for line in frame.data_lines(arguments, "gomoku/openings.tsv")]
    sets = {"openings.tsv": listed, "fresh": fresh_openings(arguments.count, arguments.seed)}
    frame.print_header("Openings", "Count", "gamesolve proves", "Rapfi announces", "Both")
    for name, openings in sets.items():
        ours = theirs = both = 0
        for opening in openings:
            outcome = proven(arguments, opening)
            rapfi = arguments.rapfi
            claim = announced(rapfi.absolute(), opening, arguments.rule) if rapfi else "unknown"
            if {outcome, claim} == {"win", "loss"}:
                raise frame.Failure(f"{opening} is a {outcome}, but Rapfi announces a {claim}")
            ours += outcome != "unknown"
            theirs += claim != "unknown"
            both += outcome == claim != "unknown"
        frame.print_row(name, len(openings), ours, *([theirs, both] if arguments.rapfi else "--"))
