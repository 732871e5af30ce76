"""How much sooner simulated workers solve one position than one plain solve does.

The jobs and `split --workers` are real, and the clock counts nodes. Each job has a process and a
table of its own. A dropped job holds its worker until it is dropped. `split` is called as soon as a
job has ended and the last call is over. A call lasts for the nodes of its forecasts and 1/2000 of
the plain solve, and a free worker waits for it.
"""

import argparse
import json
import pathlib
import tempfile
from dataclasses import dataclass
from typing import Any

from . import frame

CALLS_IN_PLAIN_SOLVE = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rows",
        nargs="*",
        help="othello-40 to -59, or connect4-SIZE; default: othello-48 connect4-6x8",
    )
    parser.add_argument("--workers", type=int, nargs="+", default=[64])


def position_of(name: str, arguments: argparse.Namespace) -> tuple[str, list[str], str]:
    """Its title, its game's flags and its line."""
    game, _, which = name.partition("-")
    if game == "connect4":
        size = which or "6x8"
        return f"Connect Four, empty {size}", ["--game", game, "--size", size], "start"
    if game != "othello" or which not in ("", *map(str, range(40, 60))):
        raise frame.Failure(f"there is no row '{name}'")
    number = int(which or 48)
    problem = frame.data_lines(arguments, "othello/fforum-40-59.obf")[number - 40]
    return f"Othello problem {number}", ["--game", game], problem.partition(";")[0]


class Jobs:
    """Solves each job only as far as the clock asks, since a dropped one might take very long."""

    def __init__(self, gamesolve: pathlib.Path, game: list[str], position: str) -> None:
        # Like the jobs, and unlike `solve`, a batch spends no nodes on a best line.
        self._batch = [gamesolve, "batch", *game, "--no-book", "--json", "--threads", 1]
        self.plain = frame.timed(self._batch, position).json_lines()[0]
        self._results: dict[str, Any] = {}

    def result(self, job: str, nodes: int, workers: int) -> Any:
        """It is exact, or else the job takes more than `nodes`."""
        known = self._results.get(job)
        while known is None or (not known["exact"] and known["nodes"] <= nodes):
            seconds = max(
                3 * known["seconds"] if known else 4 * self.plain["seconds"] / workers, 0.1
            )
            timing = frame.timed([*self._batch, "--time", f"{seconds:f}"], job, exits=(0, 3))
            known = self._results[job] = timing.json_lines()[0]
        return known


@dataclass
class Simulation:
    now: int = 0
    work: int = 0
    dropped_work: int = 0
    jobs: int = 0
    forecasts: int = 0
    calls: int = 0
    split_seconds: float = 0

    def run(self, split: list[object], folder: pathlib.Path, jobs: Jobs, workers: int) -> None:
        starts: dict[str, int] = {}

        def result_by(job: str, time: int) -> Any:
            return jobs.result(job, time - starts[job], workers)

        while True:
            timing = frame.timed([*split, "--dir", folder, "--workers", workers])
            forecasts = json.loads((folder / "plan.json").read_text())["feed"]["forecast_nodes"]
            self.now += forecasts - self.forecasts + jobs.plain["nodes"] // CALLS_IN_PLAIN_SOLVE
            self.forecasts = forecasts
            self.calls += 1
            self.split_seconds += timing.cpu_seconds
            listed = timing.output.splitlines()
            if len(listed) > workers:
                raise frame.Failure(f"{len(listed)} jobs are out for {workers} workers")
            for job in starts.keys() - listed:
                spent = min(result_by(job, self.now)["nodes"], self.now - starts.pop(job))
                self.work += spent
                self.dropped_work += spent
            if not listed:
                return
            self.jobs += len(listed) - len(starts)
            starts = {job: starts.get(job, self.now) for job in listed}
            while True:
                results = {job: result_by(job, self.now) for job in starts}
                ends = {job: starts[job] + result["nodes"] for job, result in results.items()}
                if ended := [job for job, end in ends.items() if end <= self.now]:
                    break
                self.now = min(ends.values())
            lines = "".join(json.dumps(results[job]) + "\n" for job in ended)
            (folder / f"results/{self.calls}.jsonl").write_text(lines)
            for job in ended:
                self.work += ends[job] - starts.pop(job)


def run(arguments: argparse.Namespace) -> None:
    titles = ("Position", "Plain solve", "Workers", "Speed-up", "Work", "Dropped", "Jobs")
    frame.print_header(*titles, "Forecasts", "Of the time", "CPU for a `split`")
    for name in arguments.rows or ["othello", "connect4"]:
        title, game, position = position_of(name, arguments)
        jobs = Jobs(arguments.gamesolve, game, position)
        plain = jobs.plain["nodes"]
        for workers in arguments.workers:
            done = Simulation()
            with tempfile.TemporaryDirectory() as folder:
                split = [arguments.gamesolve, "split", *game, f"--position={position}"]
                done.run(split, pathlib.Path(folder), jobs, workers)
                merge = [arguments.gamesolve, "merge", "--dir", folder, "--json"]
                merged = frame.timed(merge).json_lines()[0]
            if merged["score"] != jobs.plain["score"]:
                raise frame.Failure(f"{title}: {merged} differs from {jobs.plain}")
            frame.print_row(
                title,
                f"{plain / 1e6:.1f} M",
                f"{workers:,}",
                f"{plain / done.now:.1f}",
                f"{done.work / plain:.1f}",
                f"{done.dropped_work / done.work:.0%}",
                f"{done.jobs:,}",
                f"{done.forecasts / 1e6:.2f} M",
                f"{done.forecasts / done.now:.0%}",
                f"{done.split_seconds / done.calls * 1000:.0f} ms",
            )
