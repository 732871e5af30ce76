"""The strength and the calibration of estimates, on one thread.

tactics      chess puzzles in the CSV form of lichess, at 200 ms: the share of first moves found
stockfish    a chess match at 200 ms against Stockfish at UCI_Elo 2000
othello      the discs that a move of 20 ms loses, with 20 to 22 empty squares
zebra        an Othello match at 100 ms against Zebra at depth 8
connect4     the moves of 10 ms, with no book, that keep a win or a tie, from 6 to 12 stones
checkers, gomoku, kalah      `play` at 100 ms against that of another build
rapfi        a gomoku match at 100 ms against Rapfi
calibration  self-play at 10 ms: the points that each expectation came to
"""

import argparse
import csv
import json
import pathlib
import random
import subprocess
from typing import Any

from . import frame, matches
from .matches import Game

OPENING_PLIES = {"chess": 4, "othello": 8, "connect4": 4, "checkers": 3, "kalah": 3}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="+", help="any of those above")
    parser.add_argument("--count", type=int, default=100, help="positions or games for each row")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--puzzles", type=pathlib.Path)
    parser.add_argument("--stockfish", type=pathlib.Path)
    parser.add_argument("--zebra", type=pathlib.Path, help="zebra, beside coeffs2.bin")
    parser.add_argument("--rapfi", type=pathlib.Path, help="pbrain-rapfi, beside its config.toml")
    parser.add_argument("--release", type=pathlib.Path, help="the other build of gamesolve")
    parser.add_argument("--games", nargs="+", default=[*OPENING_PLIES, "gomoku"])


def needed(arguments: argparse.Namespace, name: str) -> pathlib.Path:
    path: pathlib.Path | None = getattr(arguments, name)
    if path is None:
        raise frame.Failure(f"this row needs --{name}")
    return path.absolute()


def openings(arguments: argparse.Namespace, name: str, count: int, plies: object = 0) -> list[Game]:
    if name == "gomoku":
        # Near an edge, the first move is no sure win.
        chance = random.Random(arguments.seed)
        cells = [f"{column}{row}" for column in "abcdef" for row in range(1, 7)]
        return [Game(arguments.gamesolve, name, chance.sample(cells, 3)) for _ in range(count)]
    options = ["--plies", plies or OPENING_PLIES[name], "--count", count, "--seed", arguments.seed]
    made = frame.timed([arguments.gamesolve, "generate", "--game", name, "--json", *options])
    return [Game(arguments.gamesolve, name, each["moves"]) for each in made.json_lines()]


def report_match(row: str, results: tuple[int, int, int]) -> None:
    wins, ties, losses = results
    share = (wins + ties / 2) / sum(results)
    frame.print_row(row, f"{share:.0%} of the points: +{wins} ={ties} -{losses}")


def tactics(arguments: argparse.Namespace) -> None:
    with needed(arguments, "puzzles").open() as file:
        rows = [row for row in csv.reader(file) if "/" in row[1]][: arguments.count]
    found = 0
    for row in rows:
        theirs, ours = row[2].split()[:2]
        given = ["--game", "chess", "--json", "--position", f"{row[1]} moves {theirs}"]
        key = frame.timed([arguments.gamesolve, "apply", *given, ours]).json_lines()[0]["moves"][-1]
        limits = ["--time", "200ms", "--threads", 1, "--estimate"]
        done = frame.timed([arguments.gamesolve, "solve", *given, *limits], exits=(0, 3))
        result = done.json_lines()[0]
        move = result["estimate"]["move"] if "estimate" in result else result["best_move"]
        found += move == key or move.endswith("#")
    frame.print_row("tactics", f"{found} of {len(rows)}")


def stockfish(arguments: argparse.Namespace) -> None:
    options = {"UCI_LimitStrength": "true", "UCI_Elo": 2000}
    with matches.uci(needed(arguments, "stockfish"), 200, options) as theirs:
        games = openings(arguments, "chess", arguments.count // 2)
        report_match("stockfish", matches.match(games, matches.estimating(200), theirs))


def zebra(arguments: argparse.Namespace) -> None:
    program = needed(arguments, "zebra")

    def theirs(game: Game) -> str:
        legal = game.ask("moves").split()
        if len(legal) == 1:
            return legal[0]
        levels = "8 8 8 0" if game.result("check")["turn"] == "X" else "0 8 8 8"
        played = "".join(move for move in game.moves if move != "pass")
        options = f"-l {levels} -b 0 -e 1 -n 1 -h 16 -seq {played}".split()
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        with subprocess.Popen([program, *options], cwd=program.parent, **streams) as engine:
            assert engine.stdout is not None
            line = next(line for line in engine.stdout if line.startswith(b"PV: "))
            engine.kill()
        return str(line.split()[1].decode())

    games = openings(arguments, "othello", arguments.count // 2)
    report_match("zebra", matches.match(games, matches.estimating(100), theirs))


def rapfi(arguments: argparse.Namespace) -> None:
    with matches.gomocup(needed(arguments, "rapfi"), 100) as theirs:
        games = openings(arguments, "gomoku", arguments.count // 2)
        ours = matches.playing(arguments.gamesolve, 100)
        report_match("rapfi", matches.match(games, ours, theirs))


def loss_of(game: Game, move: str, *options: str) -> tuple[int, int]:
    """The exact score, or its sign under --weak, and how much of it the move gives away."""

    def value(result: dict[str, object]) -> int:
        signs = {"win": 1, "tie": 0, "loss": -1}
        return signs[str(result["outcome"])] if options else int(json.dumps(result["score"]))

    before = game.result("solve", "--threads", 1, *options)
    if move == before["best_move"]:
        return value(before), 0
    after = Game(game.referee, game.name, [*game.moves, move])
    return value(before), value(before) + value(after.result("solve", "--threads", 1, *options))


def othello(arguments: argparse.Namespace) -> None:
    games = openings(arguments, "othello", arguments.count, "38-40")
    losses = [loss_of(game, matches.estimating(20)(game))[1] for game in games]
    frame.print_row("othello", f"{sum(losses) / len(losses):.2f} discs a move, in {len(losses)}")


def connect4(arguments: argparse.Namespace) -> None:
    choose = matches.estimating(10, "--no-book")
    games = openings(arguments, "connect4", arguments.count, "6-12")
    judged = [loss_of(game, choose(game), "--weak") for game in games]
    losses = [loss for value, loss in judged if value >= 0]
    frame.print_row("connect4", f"{losses.count(0)} of the {len(losses)} that are not lost")


def against_release(arguments: argparse.Namespace, name: str) -> None:
    ours = matches.playing(arguments.gamesolve, 100)
    theirs = matches.playing(needed(arguments, "release"), 100)
    report_match(name, matches.match(openings(arguments, name, arguments.count // 2), ours, theirs))


def calibration(arguments: argparse.Namespace) -> None:
    edges = (0.5, 0.6, 0.7, 0.8, 0.9, 1.01)
    for name in arguments.games:
        seen = []
        for game in openings(arguments, name, arguments.count):
            player = matches.estimating(10, "--no-book")
            winner = matches.play_out(game, dict.fromkeys(matches.sides_of(game), player))
            for side, expected in game.forecasts:
                points = 0.5 if winner is None else float(winner == side)
                seen.append((expected, points) if expected >= 0.5 else (1 - expected, 1 - points))
        cells = []
        for low, high in zip(edges, edges[1:], strict=False):
            if some := [pair for pair in seen if low <= pair[0] < high]:
                said, came = (sum(column) / len(some) for column in zip(*some, strict=True))
                cells.append(f"{said:.2f} → {came:.2f}")
        frame.print_row(f"calibration, {name}", ", ".join(cells))


def run(arguments: argparse.Namespace) -> None:
    measures = (tactics, stockfish, zebra, rapfi, othello, connect4, calibration)
    rows = {each.__name__: each for each in measures}
    frame.print_header("Row", "Result")
    for name in arguments.rows:
        if name in rows:
            rows[name](arguments)
        elif name in ("checkers", "gomoku", "kalah"):
            against_release(arguments, name)
        else:
            raise frame.Failure(f"there is no row {name}")
