"""Keeps an engine fed with the jobs that `split` prints, until it prints none."""

import itertools
import time
from collections.abc import Callable, Sequence

from .engine import Engine
from .folder import Failure, Folder, say

SECONDS_BETWEEN_REPORTS = 10


class Feed:
    def __init__(self, engine: Engine, folder: Folder, worker: Sequence[str]) -> None:
        """`worker` are the options of `batch` for a job."""
        self._engine = engine
        self._folder = folder
        self._worker = worker
        self._names = (f"job-{number}" for number in itertools.count(folder.next_job()))
        self._out: dict[str, str] = {}  # the task of each job
        self._done = 0
        self._dropped = 0
        self._next_report = 0.0

    def run(self, jobs: list[str], split: Callable[[], list[str]], deadline: float | None) -> bool:
        """False if the time ran out."""
        try:
            while jobs:
                self._hand_out(jobs)
                finished = self._wait(deadline)
                if not finished:
                    return False
                jobs = split()
                for job in finished.intersection(jobs):
                    raise Failure(f"{self._out[job]} has brought no result")
                for job in finished:
                    self._folder.forget_task(self._out.pop(job))
                self._done += len(finished)
            self._hand_out([])
            return True
        finally:
            self._engine.close(gently=not jobs)

    def _hand_out(self, jobs: list[str]) -> None:
        # A job may have ended while `split` was reading.
        spare = [self._out.pop(job) for job in self._out.keys() - set(jobs)]
        dropped = [task for task in spare if not self._folder.has_result(task)]
        if dropped:
            self._engine.drop(dropped)
        self._done += len(spare) - len(dropped)
        self._dropped += len(dropped)
        fresh = {job: next(self._names) for job in jobs if job not in self._out}
        for job, task in fresh.items():
            self._folder.write_task(task, self._worker, f"{task}.jsonl", job)
        self._out |= fresh
        if fresh:
            self._engine.submit(list(fresh.values()))
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS
            say(f"jobs: {len(self._out)} out, {self._done} done, {self._dropped} dropped")

    def _wait(self, deadline: float | None) -> set[str]:
        """The jobs that have finished; none if the time runs out first."""
        start = time.monotonic()
        given_up: set[str] = set()
        while deadline is None or time.monotonic() < deadline:
            done = {job for job, task in self._out.items() if self._is_finished(task)}
            if failed := sorted(task for task in given_up if not self._is_finished(task)):
                raise self._folder.failure(failed, len(self._out))
            if done:
                return done
            given_up = self._engine.given_up(set(self._out.values()))
            time.sleep(min(0.005 + (time.monotonic() - start) / 20, 1))
        return set()

    def _is_finished(self, task: str) -> bool:
        return self._folder.exit_code(task) is not None
