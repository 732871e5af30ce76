"""Checkpoints: what two kills cost a solve, and what a save costs.

kills   one thread and nothing stored, with a save every tenth of the plain solve's time and
        SIGKILL after each of two thirds of its CPU time; the work is the CPU time of all three runs
save    a full table under the default --memory, from SIGTERM until the file has been replaced
"""

import argparse
import os
import pathlib
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence

from . import frame

DEFAULT_INTERVAL = 300
# By name, the options of each solve. Hex has no hints, so it learns a guide.
PROBLEMS = {
    "connect4": "--game connect4",
    "othello": "--game othello",
    "kalah": "--game kalah --capture empty",
    "hex": "--game hex --size 5x4 --weak --all",
    "moves": "--game connect4 --position 444 --all",
    "mate": "--game chess --mate 7",
}
ITALIAN_GAME = "r1bqk2r/pppp1ppp/2n2n2/2b1p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w KQkq - 0 5"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", nargs="*", help=f"default: {' '.join(PROBLEMS)} save")
    parser.add_argument("--fill", type=float, default=20, help="CPU seconds before the timed save")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_for(
    command: Sequence[object], cpu_seconds: float, end: Callable[[subprocess.Popen[bytes]], None]
) -> float:
    """Calls `end` once the process has had so much CPU time, and gives all that it took."""
    before = children_cpu_seconds()
    quiet = subprocess.DEVNULL
    with subprocess.Popen([str(word) for word in command], stdout=quiet, stderr=quiet) as process:
        stat = pathlib.Path(f"/proc/{process.pid}/stat")
        while process.poll() is None:
            ticks = stat.read_text().rpartition(")")[2].split()[11:13]
            if sum(map(int, ticks)) >= cpu_seconds * os.sysconf("SC_CLK_TCK"):
                end(process)
                break
            time.sleep(0.01)
    if process.returncode > 0:
        raise frame.Failure(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return children_cpu_seconds() - before


def answer_of(timing: frame.Timing) -> list[object]:
    (result,) = timing.json_lines()
    valued = [result, *result.get("moves", [])]
    return [(each["outcome"], each["score"], each["plies"]) for each in valued]


def kills(arguments: argparse.Namespace, name: str, file: pathlib.Path) -> None:
    options = [*PROBLEMS[name].split(), "--threads", 1, "--no-book", "--json"]
    if name == "othello":
        problem = frame.data_lines(arguments, "othello/fforum-40-59.obf")[48 - 40]
        options += ["--position", problem.partition(";")[0]]
    elif name == "mate":
        options += ["--position", ITALIAN_GAME]
    command = [arguments.gamesolve, "solve", *options]
    plain = frame.timed(command)
    command += ["--checkpoint", file, "--checkpoint-every", f"{plain.seconds / 10:.3f}s"]
    work = sum(run_for(command, plain.cpu_seconds / 3, subprocess.Popen.kill) for _ in range(2))
    last = frame.timed(command)
    if answer_of(last) != answer_of(plain):
        raise frame.Failure(f"{name}: {answer_of(last)} after two kills, not {answer_of(plain)}")
    work += last.cpu_seconds
    times = map(frame.show_seconds, (plain.cpu_seconds, work))
    frame.print_row(name, *times, f"{work / plain.cpu_seconds - 1:+.0%}")


def save(arguments: argparse.Namespace, file: pathlib.Path) -> None:
    command = [arguments.gamesolve, "solve", "--game", "connect4", "--size", "9x7", "--threads", 1]
    command += ["--no-estimate", "--checkpoint", file]
    seconds = 0.0

    def terminate(process: subprocess.Popen[bytes]) -> None:
        nonlocal seconds
        first, start = file.stat().st_size, time.perf_counter()
        process.send_signal(signal.SIGTERM)
        while file.stat().st_size == first and process.poll() is None:
            time.sleep(0.002)
        seconds = time.perf_counter() - start

    run_for(command, arguments.fill, terminate)
    loading = frame.timed([*command, "--time", "1ms"], exits=(3,))
    print(
        f"\nA save of {file.stat().st_size / 2**20:.0f} MiB took {frame.show_seconds(seconds)}, "
        f"{seconds / DEFAULT_INTERVAL:.2%} of the default interval. "
        f"Loading it took {frame.show_seconds(loading.seconds)}."
    )


def run(arguments: argparse.Namespace) -> None:
    rows = arguments.rows or [*PROBLEMS, "save"]
    if unknown := set(rows) - {*PROBLEMS, "save"}:
        raise frame.Failure(f"there is no row {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        frame.print_header("Solve", "Plain", "Killed twice", "More work")
        for name in PROBLEMS:
            if name in rows:
                kills(arguments, name, pathlib.Path(folder) / name)
        if "save" in rows:
            save(arguments, pathlib.Path(folder) / "save")
