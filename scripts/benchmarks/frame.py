"""What the benchmarks share.

Every other module here is one benchmark, named by its file. It has a docstring,
`add_arguments(parser)` and `run(arguments)`, and raises `Failure` at a wrong answer.
"""

import argparse
import importlib
import json
import pathlib
import pkgutil
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[2]


class Failure(Exception):
    """A wrong answer, or a program or a set that is not there."""


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    output: str
    errors: str

    def json_lines(self) -> list[Any]:
        return [json.loads(line) for line in self.output.splitlines()]


def timed(
    command: Sequence[object],
    stdin: str = "",
    exits: Sequence[int] = (0,),
    **options: Any,
) -> Timing:
    """Runs a whole process, start-up included. `options` go to subprocess.run."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    words = [str(word) for word in command]
    start, cpu_start = time.perf_counter(), cpu()
    try:
        done = subprocess.run(
            words, input=stdin, capture_output=True, text=True, check=False, **options
        )
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
    timing = Timing(time.perf_counter() - start, cpu() - cpu_start, done.stdout, done.stderr)
    if done.returncode not in exits:
        raise Failure(f"{' '.join(words)} exited with {done.returncode}:\n{done.stderr[-2000:]}")
    return timing


def medians_by_threads(seconds: Callable[[int], float]) -> tuple[float, float]:
    """On one thread and on two, of five runs each. They take turns, since speeds drift."""
    runs = [(seconds(1), seconds(2)) for _ in range(5)]
    return statistics.median(run[0] for run in runs), statistics.median(run[1] for run in runs)


def data_lines(arguments: argparse.Namespace, name: str) -> list[str]:
    """The lines of a test set that are not blank."""
    path = arguments.data / name
    if not path.is_file():
        raise Failure(f"{path} is missing; give the folder of test sets with --data")
    return [line for line in path.read_text().splitlines() if line.strip()]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    """Starts a Markdown table."""
    print_row(*titles)
    print("|" + "---|" * len(titles))


def show_seconds(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:.0f} s"


def main(description: str) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=description)
    benchmarks = parser.add_subparsers(required=True, metavar="BENCHMARK")
    for found in pkgutil.iter_modules([str(pathlib.Path(__file__).parent)]):
        module = importlib.import_module(f"{__package__}.{found.name}")
        if not hasattr(module, "add_arguments"):
            continue
        text = module.__doc__ or ""
        own = benchmarks.add_parser(
            found.name,
            help=text.partition("\n")[0],
            description=text,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        own.add_argument("--gamesolve", type=pathlib.Path, help="in place of build/gamesolve")
        own.add_argument(
            "--data", type=pathlib.Path, default=ROOT.parent / "shared/data", help="the test sets"
        )
        module.add_arguments(own)
        own.set_defaults(benchmark=module.run)
    arguments = parser.parse_args()
    try:
        if arguments.gamesolve is None:
            timed([ROOT / "scripts/run", "--version"])
            arguments.gamesolve = ROOT / "build/gamesolve"
        arguments.benchmark(arguments)
    except Failure as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 1
    return 0
