"""Positions as values."""

from __future__ import annotations

from typing import Literal, NamedTuple

from . import _native, _pickling
from ._errors import Error
from ._result import Result


class Tile(NamedTuple):
    """One cell as people see it. `owner` is a side's name."""

    kind: Literal["empty", "disc", "glyph", "count", "gap", "dot", "line"]
    text: str
    owner: str | None


class Position:
    """A valid position of any game, with the moves that led to it. `position` and `load` make one.

    It is immutable. Positions for two players are equal if play goes on alike from them, whatever
    their tags and the order of their moves.
    """

    __module__ = "gamesolve"
    __slots__ = ("_game",)

    def __init__(self, game: _native.Game) -> None:
        self._game = game

    @property
    def game(self) -> str:
        """The game's name."""
        return self._game.name()

    @property
    def turn(self) -> str | None:
        """The side to move; None in a game for one player."""
        return self._game.turn()

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves."""
        return tuple(self._game.moves())

    @property
    def history(self) -> tuple[str, ...]:
        """The moves that were played, as far as they are known."""
        return tuple(self._game.history())

    @property
    def tags(self) -> dict[str, str]:
        """What the record says of the game, such as `White` and `Event`."""
        return self._game.tags()

    @property
    def ending(self) -> Result | None:
        """None while the game goes on, else what `gamesolve check --json` prints."""
        status = Result(self._game.status())
        return status if status.over else None

    @property
    def picture(self) -> tuple[tuple[Tile, ...], ...]:
        """The board's rows from the top; none in a game for one player."""
        return tuple(tuple(map(Tile._make, row)) for row in self._game.tiles())

    def after(self, *moves: str | int) -> Position:
        """The position after these moves, written in any way that the game reads."""
        game = self._game
        for move in moves:
            game = game.after(str(move))
        return Position(game)

    def at_ply(self, plies: int) -> Position:
        """The position after the first so many plies of the game."""
        if plies < 0:
            raise Error(f"there is no ply {plies}")
        return Position(self._game.at_ply(plies))

    def line(self) -> str:
        """The one-line form, which `position` reads."""
        return self._game.line()

    def dumps(self, *, json: bool = False) -> str:
        """The game file or its JSON form, which `loads` reads."""
        return self._game.file(json)

    def svg(self) -> str:
        """The picture that a notebook shows."""
        return self._game.drawing(True)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._game.drawing(False).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Position {self.game} {self.line()!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._game.equals(other._game)

    def __hash__(self) -> int:
        return hash(self._game.appearance())

    def __getstate__(self) -> tuple[int, str]:
        return _pickling.state_of(self.dumps(json=True))

    def __setstate__(self, state: tuple[int, str]) -> None:
        self._game = _native.Given(None, {}, "utf-8").read_bytes(_pickling.text_of(state).encode())
