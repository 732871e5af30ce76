"""The searches. Each releases the interpreter's lock, and Ctrl-C ends it."""

import dataclasses
import json
import math
import os
from collections.abc import Generator, Iterable, Iterator
from typing import Literal

from . import _native
from ._errors import Error
from ._position import Position
from ._reading import Option, Path, existing, given
from ._result import Result


def _search(
    time: float | str | None, memory: int | str | None, threads: int | None, book: bool | Path
) -> _native.Search:
    search = _native.Search()
    search.set_limits(
        None if time is None or time == math.inf else str(time),
        None if memory is None else str(memory),
        threads,
    )
    search.set_stored(book is not False, None if isinstance(book, bool) else existing(book))
    return search


def _game_of(position: object) -> _native.Game:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not a {type(position).__name__}")
    return position._game


def solve(
    position: Position,
    *,
    all: bool = False,
    weak: bool = False,
    mate: int | None = None,
    threats: Literal["fours", "threes"] | None = None,
    estimate: bool | None = None,
    best_line: bool = True,
    trust_flags: bool = False,
    time: float | str | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
    tree: bool = False,
    proof: Path | None = None,
) -> Result:
    """The best move and the outcome that it forces, as `gamesolve solve --json` gives them.

    The keywords are the command's options. `time` is in seconds or as "500ms", and `memory` in
    bytes or as "64M". Where `time` ends the proof, the result is not `exact` and has an `estimate`.
    """
    search = _search(time, memory, threads, book)
    search.set_question(all, weak, best_line, mate, threats, estimate, trust_flags)
    proof_path = None if proof is None else os.fsencode(proof)
    return Result(_native.solve(_game_of(position), search, tree, proof_path))


def solve_many(
    positions: Iterable[Position | str],
    *,
    game: str | None = None,
    strict: bool = True,
    all: bool = False,
    weak: bool = False,
    mate: int | None = None,
    threats: Literal["fours", "threes"] | None = None,
    estimate: bool | None = None,
    best_line: bool = False,
    trust_flags: bool = False,
    time: float | str | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
    **options: Option,
) -> Generator[Result, None, None]:
    """A result for each position, in order, from all cores and in constant memory.

    A string is a one-line position of `game` under `options`. Unless `strict`, a bad one gives a
    result that has only `error`. `time` is for each position, and `memory` for all together.
    """
    if isinstance(positions, str):
        raise TypeError("expected an iterable of positions, not one str")
    if options and game is None:
        raise TypeError(f"{', '.join(options)}: not a keyword of solve_many, and there is no game=")
    known = given(game, options)
    search = _search(time, memory, threads, book)
    search.set_question(all, weak, best_line, mate, threats, estimate, trust_flags)
    return _results(iter(positions), search, known, strict)


def _results(
    positions: Iterator[Position | str], search: _native.Search, known: _native.Given, strict: bool
) -> Generator[Result, None, None]:
    batch = _native.Batch(positions, search, known)
    # The batch gives the commonest attributes ready, so most callers never parse the JSON.
    new, assign = object.__new__, object.__setattr__
    try:
        while (answers := batch.advance()) is not None:
            for answer in answers:
                if isinstance(answer, dict):
                    result = new(Result)
                    assign(result, "__dict__", answer)
                    yield result
                elif strict or not isinstance(answer, Error):
                    raise answer
                else:
                    place = {"line": answer.line, "column": answer.column}
                    yield Result(json.dumps({"error": {"message": answer.message, **place}}))
        batch.finish()
    finally:
        batch.close()


@dataclasses.dataclass(frozen=True)
class Review:
    """A result for each move, and the same as the command's table and as a web page."""

    __module__ = "gamesolve"

    moves: tuple[Result, ...]
    text: str = dataclasses.field(repr=False)
    html: str = dataclasses.field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


def review(
    position: Position,
    *,
    weak: bool = False,
    time: float | str | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    book: bool | Path = True,
) -> Review:
    """Judges each move that led to a position.

    `time` is for each position. By default a game of 40 moves takes about a minute; `math.inf`
    lifts the limit.
    """
    search = _search(time, memory, threads, book)
    search.set_question(False, weak, True, None, None, False, False)
    lines, text, html = _native.review(_game_of(position), search, time is not None)
    return Review(tuple(map(Result, lines.splitlines())), text, html)
