"""Positions from lines, texts and files."""

import functools
import os
import warnings
from collections.abc import Iterator, Mapping

from . import _native
from ._errors import Error
from ._position import Position

Path = str | os.PathLike[str]
Option = str | int | bool


def given(
    game: str | None, options: Mapping[str, Option], encoding: str | None = None
) -> _native.Given:
    """What is known besides the input, with each option as a file would write it."""
    written = {
        name.replace("_", "-"): "yes" if value is True else "no" if value is False else str(value)
        for name, value in options.items()
    }
    return _native.Given(game, written, encoding)


def existing(path: Path) -> bytes:
    """Raises Python's own errors, such as FileNotFoundError."""
    os.stat(path)
    name = os.fsencode(path)
    # The library takes "-" for standard input.
    return b"./-" if name == b"-" else name


@functools.lru_cache(maxsize=64, typed=True)
def _remembered(game: str, /, **options: Option) -> _native.Given:
    return given(game, options)


def position(game: str, line: str = "start", **options: Option) -> Position:
    """Reads a position on one line: `position("connect4", "2233", size="6x5")`."""
    return Position(_remembered(game, **options).read_line(line))


def loads(
    text: str | bytes, *, game: str | None = None, encoding: str | None = None, **options: Option
) -> Position:
    """Reads one game in any form. `game` is for a text that does not name its own."""
    if isinstance(text, str):
        text, encoding = text.encode(), "utf-8"
    return Position(given(game, options, encoding).read_bytes(text))


def load(
    path: Path,
    *,
    record: int | None = None,
    game: str | None = None,
    encoding: str | None = None,
    **options: Option,
) -> Position:
    """Reads a file's only game, or that with the number `record`, counted from 1."""
    reader = _native.Records(existing(path), given(game, options, encoding))
    count = 0
    while reader.next():
        count += 1
        if record is None and reader.is_collection():
            raise Error(f"{path} holds several games: pick one with record=N, or use records()")
        if record in (None, count) or reader.has_failed():
            return Position(reader.open())
    raise Error(f"there is no record {record}: {path} has {count}")


def records(
    path: Path,
    *,
    strict: bool = True,
    game: str | None = None,
    encoding: str | None = None,
    **options: Option,
) -> Iterator[Position]:
    """The last position of each game of a file, in constant memory.

    Unless `strict`, a bad record is skipped with a warning.
    """
    return _stream(_native.Records(existing(path), given(game, options, encoding)), strict)


def read_batch(
    path: Path,
    game: str,
    *,
    column: str = "",
    strict: bool = True,
    encoding: str | None = None,
    **options: Option,
) -> Iterator[Position]:
    """The same for what `gamesolve batch` reads: plain lines, JSON Lines, CSV or records.

    A row's `label` and `id` become tags.
    """
    return _stream(_native.Rows(existing(path), given(game, options, encoding), column), strict)


def _stream(reader: _native.Records | _native.Rows, strict: bool) -> Iterator[Position]:
    while reader.next():
        try:
            game = reader.open()
        except Error as error:
            if strict:
                raise
            warnings.warn(str(error), stacklevel=2)
        else:
            yield Position(game)
