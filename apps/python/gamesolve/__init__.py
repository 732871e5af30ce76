"""Exact solver for board games.

>>> import gamesolve
>>> gamesolve.solve(gamesolve.position("connect4", "3344")).outcome
'win'
"""

from ._errors import Error
from ._position import Position, Tile
from ._reading import load, loads, position, read_batch, records
from ._result import Result
from ._solving import Review, review, solve, solve_many

__all__ = [
    "Error",
    "Position",
    "Result",
    "Review",
    "Tile",
    "load",
    "loads",
    "position",
    "read_batch",
    "records",
    "review",
    "solve",
    "solve_many",
]
