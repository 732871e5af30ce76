"""Chess mates: how many problems are proven in a second when told their length, on one thread.

The peers speak UCI: Matefish, which is run with ProofNumberSearch on, and Stockfish. The row
`shortest` counts the problems whose shortest mate gamesolve proves in ten seconds, and `perft`
checks every published count of move sequences.
"""

import argparse
import pathlib
import re
import subprocess
import time
from dataclasses import dataclass

from . import frame

ROWS = ["mates", "shortest", "perft"]
MEMORY = 256  # MiB. Matefish clears its table on its own time, so more would cost it.


@dataclass
class Problem:
    fen: str
    moves: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="*", help=f"any of {' '.join(ROWS)}; default mates")
    parser.add_argument("--matefish", type=pathlib.Path)
    parser.add_argument("--stockfish", type=pathlib.Path)
    parser.add_argument("--problems", default="chess/mates.epd", help="EPD with `bm #N`")


def read_problems(arguments: argparse.Namespace) -> list[Problem]:
    problems = []
    for line in frame.data_lines(arguments, arguments.problems):
        stipulation = re.search(r"bm #(\d+)", line)
        if stipulation is None:
            raise frame.Failure(f"no `bm #N` in {line}")
        problems.append(Problem(" ".join(line.split()[:4]), int(stipulation[1])))
    return problems


def solve(arguments: argparse.Namespace, problem: Problem, weak: bool) -> float | None:
    """The seconds that a proof took, start-up included, if there was one within the limit."""
    command = [arguments.gamesolve, "solve", "--game", "chess", "--position", problem.fen]
    command += ["--mate", problem.moves, "--threads", 1, "--memory", f"{MEMORY}M", "--no-book"]
    command += ["--json", *(["--weak", "--time", "1s"] if weak else ["--time", "10s"])]
    timing = frame.timed(command, exits=(0, 3))
    result = timing.json_lines()[0]
    if result["outcome"] not in ("win", "unknown"):
        raise frame.Failure(f"gamesolve finds no mate in {problem.moves} in {problem.fen}")
    if result["exact"] and not weak and result["mate"] != problem.moves:
        raise frame.Failure(f"gamesolve mates in {result['mate']} in {problem.fen}")
    return timing.seconds if result["exact"] else None


def ask_peer(path: pathlib.Path, options: dict[str, object], problem: Problem) -> float | None:
    """The seconds from `go` to a mate that is short enough, if there was one within the limit."""
    with subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def exchange(commands: list[str], last: str) -> str:
            assert peer.stdin is not None and peer.stdout is not None
            print(*commands, sep="\n", file=peer.stdin, flush=True)
            heard = ""
            for line in peer.stdout:
                heard += line
                if line.startswith(last):
                    return heard
            raise frame.Failure(f"{path} ended before it said {last}")

        settings = [f"setoption name {name} value {value}" for name, value in options.items()]
        exchange([*settings, f"position fen {problem.fen} 0 1", "isready"], "readyok")
        start = time.perf_counter()
        heard = exchange([f"go mate {problem.moves} movetime 1000"], "bestmove")
        seconds = time.perf_counter() - start
        peer.communicate("quit\n")
    if "out of memory" in heard:
        raise frame.Failure(f"{path} ran out of memory, so the comparison is not fair")
    mates = [int(moves) for moves in re.findall(r"score mate (\d+)", heard)]
    return seconds if any(0 < moves <= problem.moves for moves in mates) else None


def report(name: str, limit: int, times: list[float | None]) -> None:
    proven = [seconds for seconds in times if seconds is not None]
    total = sum(proven) + limit * (len(times) - len(proven))
    frame.print_row(name, f"{limit} s", f"{len(proven)} of {len(times)}", frame.show_seconds(total))


def check_perft(arguments: argparse.Namespace) -> None:
    counts = 0
    for name in ("chess/perft.epd", "chess/perft_extra.epd"):
        for line in frame.data_lines(arguments, name):
            command = [arguments.gamesolve, "perft", "--game", "chess", "--position", line]
            for depth, expected in re.findall(r";D(\d+) (\d+)", line):
                if frame.timed([*command, "--depth", depth]).output.strip() != expected:
                    raise frame.Failure(f"perft {depth} differs in {line}")
                counts += 1
    print(f"\nAll {counts} perft counts match")


def run(arguments: argparse.Namespace) -> None:
    rows = arguments.rows or ["mates"]
    if unknown := set(rows) - set(ROWS):
        raise frame.Failure(f"there is no row {min(unknown)}")
    problems = read_problems(arguments)
    frame.print_header("Program", "Limit", "Proven", "Total time")
    if "mates" in rows:
        report("gamesolve --weak", 1, [solve(arguments, each, weak=True) for each in problems])
        peers: list[tuple[str, pathlib.Path | None, dict[str, object]]] = [
            ("Matefish", arguments.matefish, {"ProofNumberSearch": "true", "PNS Hash": MEMORY}),
            ("Stockfish", arguments.stockfish, {"Hash": 64}),
        ]
        for name, path, options in peers:
            if path is not None:
                report(name, 1, [ask_peer(path, options, each) for each in problems])
    if "shortest" in rows:
        report("gamesolve, shortest", 10, [solve(arguments, each, weak=False) for each in problems])
    if "perft" in rows:
        check_perft(arguments)
