"""The command's JSON, read as attributes."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Literal

from . import _pickling


class Result:
    """An object of the command's JSON output, whose keys are its attributes.

    A key that is listed here but absent from the object reads as None.
    """

    __module__ = "gamesolve"

    game: str
    turn: str
    outcome: Literal["win", "tie", "loss", "unknown"]
    winner: str | None
    exact: bool
    best_move: str | None
    plies: int | None
    score: float | None
    mate: int | None
    reason: str | None
    bounds: Result | None
    plies_at_most: int | None
    estimate: Result | None
    best_line: list[str]
    moves: list[Result]
    tree: Result | None
    nodes: int
    seconds: float
    error: Result | None
    over: bool
    valid: bool

    # Of bounds, estimates and errors. An error's `line` is a number.
    lower: int
    upper: int
    move: str
    line: Any
    depth: int
    expectation: float
    message: str
    column: int | None

    # Of a reviewed move.
    ply: int
    move_number: int | None
    verdict: Literal["best", "inaccuracy", "blunder", "unknown"]
    estimated_verdict: Literal["good", "inaccuracy", "mistake", "blunder"] | None
    before: Result
    after: Result

    # Of Minesweeper and Minefield.
    status: Literal["active", "won", "lost"]
    probabilities: list[list[float | None]] | None
    win_probability: float | None
    layouts: str | None
    safe: list[str] | None
    lives_needed: int | None

    # Of bowling.
    name: str | None
    complete: bool
    rules: str
    marks: str
    total: int
    max_possible: int
    strikes: int
    spares: int
    opens: int
    frames: list[Result]
    rolls: list[int]

    def __init__(self, text: str) -> None:
        self.__dict__["_json"] = text

    def to_dict(self) -> dict[str, Any]:
        """The object as plain dicts and lists."""
        members: dict[str, Any] = json.loads(self.__dict__["_json"])
        return members

    # Hidden, so that a type checker reports a misspelt key.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            # Parsing takes as long as solving a late position, so it waits for the first use.
            known = self.__dict__
            if not name.startswith("_") and "_parsed" not in known:
                known.update((key, _wrapped(value)) for key, value in self.to_dict().items())
                known["_parsed"] = True
            if name in known or name in Result.__annotations__:
                return known.get(name)
            raise AttributeError(f"this result has no key {name!r}", name=name, obj=self)

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError("a result cannot be changed")

    def __dir__(self) -> list[str]:
        return [*self.to_dict(), "to_dict"]

    def __repr__(self) -> str:
        members = (f"{key}={getattr(self, key)!r}" for key in self.to_dict())
        return f"Result({', '.join(members)})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    def __getstate__(self) -> tuple[int, str]:
        return _pickling.state_of(self.__dict__["_json"])

    def __setstate__(self, state: tuple[int, str]) -> None:
        self.__dict__["_json"] = _pickling.text_of(state)


def _wrapped(value: object) -> object:
    if isinstance(value, dict):
        return Result(json.dumps(value))
    return list(map(_wrapped, value)) if isinstance(value, list) else value
