"""Games between programs. gamesolve referees, and every player is asked one move at a time."""

import collections
import json
import pathlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any

from . import frame

LONGEST_GAME = 300  # plies; a longer one is a tie


@dataclass
class Game:
    referee: pathlib.Path
    name: str
    moves: list[str]
    # The side to move and its expectation, wherever a player gave an estimate.
    forecasts: list[tuple[str, float]] = field(default_factory=list)

    def text(self) -> str:
        return json.dumps({"game": self.name, "moves": self.moves})

    def ask(self, command: str, *options: object) -> str:
        words = [self.referee, command, "-", *options]
        return frame.timed(words, self.text(), exits=(0, 3)).output.strip()

    def result(self, command: str, *options: object) -> Any:
        return json.loads(self.ask(command, "--json", *options))

    def line(self) -> str:
        """The position alone, with no history."""
        options = ["--draws", "none"] if self.name == "chess" else []
        return self.ask("convert", "--to", "line", *options).removesuffix(" draws none;")


Player = Callable[[Game], str]


def estimating(milliseconds: int, *options: str) -> Player:
    def choose(game: Game) -> str:
        limits = ["--time", f"{milliseconds}ms", "--threads", "1", *options]
        result = game.result("solve", "--estimate", *limits)
        if "estimate" not in result:
            return str(result["best_move"] or game.ask("moves").split()[0])
        if result["outcome"] == "unknown":
            game.forecasts.append((result["turn"], result["estimate"]["expectation"]))
        return str(result["estimate"]["move"])

    return choose


def playing(program: pathlib.Path, milliseconds: int, *options: str) -> Player:
    """`play` at full strength, which moves and then finds the end of its input."""

    def choose(game: Game) -> str:
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            file.write(game.text())
            file.flush()
            first = Game(game.referee, game.name, []).result("check")["turn"]
            side = "second" if game.result("check")["turn"] == first else "first"
            limits = ["--time", f"{milliseconds}ms", "--threads", "1", *options]
            output = frame.timed([program, "play", file.name, "--side", side, *limits]).output
        played = re.search(r" plays (\S+)", output)
        if played is None:
            raise frame.Failure(f"{program} made no move:\n{output}")
        return played[1]

    return choose


@contextmanager
def uci(program: pathlib.Path, milliseconds: int, options: dict[str, object]) -> Iterator[Player]:
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        commands: IO[str] = engine.stdin
        answers: IO[str] = engine.stdout
        commands.write("uci\n")
        for name, value in options.items():
            commands.write(f"setoption name {name} value {value}\n")

        def choose(game: Game) -> str:
            commands.write(f"position fen {game.line()}\ngo movetime {milliseconds}\n")
            return next(line for line in answers if line.startswith("bestmove")).split()[1]

        yield choose


@contextmanager
def gomocup(program: pathlib.Path, milliseconds: int) -> Iterator[Player]:
    streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([program], cwd=program.parent, bufsize=1, **streams) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        commands: IO[str] = engine.stdin
        answers: IO[str] = engine.stdout
        commands.write(f"START 15\nINFO rule 0\nINFO timeout_turn {milliseconds}\n")

        def choose(game: Game) -> str:
            commands.write("BOARD\n")
            for ply, move in enumerate(game.moves):
                owner = 1 + (len(game.moves) - ply) % 2
                commands.write(f"{ord(move[0]) - ord('a')},{int(move[1:]) - 1},{owner}\n")
            commands.write("DONE\n")
            column, row = next(line for line in answers if line[0].isdigit()).split(",")
            return f"{chr(ord('a') + int(column))}{int(row) + 1}"

        yield choose
        commands.write("END\n")


def play_out(game: Game, players: dict[str, Player]) -> str | None:
    """Plays to the end or to a threefold repetition, and gives the winner."""
    seen: collections.Counter[str] = collections.Counter()
    while not (status := game.result("check"))["over"]:
        if game.name in ("chess", "checkers"):
            position = " ".join(game.line().split()[:4])
            seen[position] += 1
            if seen[position] == 3 or len(game.moves) >= LONGEST_GAME:
                return None
        game.moves.append(players[status["turn"]](game))
    return None if status["winner"] is None else str(status["winner"])


def sides_of(game: Game) -> tuple[str, str]:
    start = Game(game.referee, game.name, [])
    first = start.result("check")["turn"]
    others = {"X": "O", "white": "black", "black": "white", "south": "north"}
    return first, others[first]


def match(openings: list[Game], ours: Player, theirs: Player) -> tuple[int, int, int]:
    """Our wins, ties and losses, playing each opening from both sides."""
    results: collections.Counter[int] = collections.Counter()
    for opening in openings:
        first, second = sides_of(opening)
        for we, they in ((first, second), (second, first)):
            game = Game(opening.referee, opening.name, list(opening.moves))
            winner = play_out(game, {we: ours, they: theirs})
            results[0 if winner is None else 1 if winner == we else -1] += 1
        print(f"+{results[1]} ={results[0]} -{results[-1]}", end="\r", file=sys.stderr)
    return results[1], results[0], results[-1]
