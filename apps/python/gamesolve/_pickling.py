"""A pickle holds the number of its format and a JSON text, so later releases can read it."""

from ._errors import Error

FORMAT = 1


def state_of(text: str) -> tuple[int, str]:
    return FORMAT, text


def text_of(state: tuple[int, str]) -> str:
    if state[0] != FORMAT:
        raise Error(
            f"this pickle is in format {state[0]}, "
            f"but this version of gamesolve reads only format {FORMAT}"
        )
    return state[1]
