"""The exception for bad input."""


class Error(ValueError):
    """A position, a move, a file's content or an option is not valid.

    `line` and `column` count from 1, and are None where the fault has no place.
    """

    # Pickles and tracebacks name the public module.
    __module__ = "gamesolve"

    def __init__(
        self,
        text: str,
        message: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(text)
        self.message = text if message is None else message
        self.line = line
        self.column = column
