"""Runs tasks on Slurm. The folder and the program must have the same paths on every node."""

import argparse
import collections
import functools
import os
import re
import subprocess
import time
from collections.abc import Sequence

from .engine import Engine, output_of, require, stop
from .folder import Failure, Folder, say

USUAL_WORKERS = 64
USUAL_MAX_ARRAY_SIZE = 1001
ENDED = {"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL"}
ENDED |= {"OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"}


class Slurm(Engine):
    def __init__(self, options: argparse.Namespace, folder: Folder) -> None:
        super().__init__(options, folder)
        require("sbatch")
        self._name = f"gamesolve-{os.urandom(4).hex()}"
        self._cluster: list[str] = []
        self._ids: dict[str, str] = {}
        self._tries: collections.Counter[str] = collections.Counter()
        self._missed: set[str] = set()
        self._start = self._last_look = time.monotonic()

    def workers(self) -> int:
        return int(self.options.workers or USUAL_WORKERS)

    def usual_shards(self) -> int:
        return min(4 * self.workers(), self._array_limit)

    @functools.cached_property
    def _array_limit(self) -> int:
        config = output_of(["scontrol", "show", "config"]) or ""
        limits = re.findall(r"(?:MaxArraySize *= *|max_array_tasks=)(\d+)", config)
        return max(min(map(int, limits), default=USUAL_MAX_ARRAY_SIZE), 1)

    def _ask(self, program: str, *words: str) -> str | None:
        # These variables would hide jobs, or ask the user.
        own = {k: v for k, v in os.environ.items() if not k.startswith(("SQUEUE_", "SCANCEL_"))}
        return output_of([program, *self._cluster, *words], own)

    def _sbatch(self, script: str, *words: str) -> str:
        """The array's id."""
        # Slurm keeps a copy of the script.
        self.folder.draft.write_text(f"#!/bin/sh\n{script}")
        command = ["sbatch", "--parsable", "--requeue", "--open-mode=append", *words]
        command += [f"--cpus-per-task={self.options.threads}", *self.options.engine_option]
        command += [f"--job-name={self._name}", str(self.folder.draft)]
        with subprocess.Popen(
            command, cwd=self.folder.path, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        ) as process:
            try:
                said = process.communicate()[0].decode(errors="replace")
            except KeyboardInterrupt:
                stop(process)
                self.close()
                raise
        found = re.search(r"^(\d+)(?:;(\S+))?$", said, re.MULTILINE)
        if found is None:
            if process.returncode == 0:
                return ""
            raise Failure(
                "Slurm refused the submission, for the reason above. If it is too large, give a "
                "smaller --tasks. The same folder goes on from here."
            )
        self._cluster = [f"--clusters={found[2]}"] if found[2] else []
        return found[1]

    def run_shards(self, tasks: Sequence[str], suffix: str) -> None:
        # Where the array may not be as long as the list, an element has several shards.
        size = min(len(tasks), self._array_limit, self.options.tasks or len(tasks))
        shares = "".join(f"{i}) set -- {' '.join(tasks[i::size])} ;;\n" for i in range(size))
        # Slurm requeues a task by itself only if its node fails or it is preempted.
        script = (
            f'case "$SLURM_ARRAY_TASK_ID" in\n{shares}esac\n'
            "failed=\n"
            'for task; do [ -s "results/$task.exit" ] || sh "tasks/$task.sh" || failed=1; done\n'
            '[ -z "$failed" ] && exit\n'
            f'if [ "${{SLURM_RESTART_COUNT:-0}}" -lt {self.options.retries} ]; then\n'
            '  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" && sleep 60\n'
            "fi\n"
            "exit 1\n"
        )
        limit = f"%{self.options.workers}" if self.options.workers else ""
        array = f"--array=0-{size - 1}{limit}"
        self._sbatch(script, "--wait", array, "--output=logs/batch-%a.log")

    def submit(self, tasks: Sequence[str]) -> None:
        for first in range(0, len(tasks), self._array_limit):
            part = tasks[first : first + self._array_limit]
            script = f'set -- {" ".join(part)}\nshift "$SLURM_ARRAY_TASK_ID"\nsh "tasks/$1.sh"\n'
            words = [f"--array=0-{len(part) - 1}", "--output=logs/slurm-%A-%a.log"]
            array = self._sbatch(script, *words)
            self._ids |= {task: f"{array}_{index}" for index, task in enumerate(part)}
            self._tries.update(part)

    def drop(self, tasks: Sequence[str]) -> None:
        for task in tasks:
            self.folder.void_task(task)
        self._ask("scancel", "--quiet", *(self._ids[task] for task in tasks))

    def given_up(self, unfinished: set[str]) -> set[str]:
        # Results show in the folder, so the controller is asked seldom, as its manual wants.
        now = time.monotonic()
        if now - self._last_look < min(max((now - self._start) / 20, 2), 30):
            return set()
        self._last_look = now
        words = ["--noheader", "--all", "--array", "--states=all", "--format=%i %T"]
        listing = self._ask("squeue", f"--name={self._name}", *words)
        if listing is None:
            return set()
        rows = re.findall(r"^(\S+) (\S+)$", listing, re.MULTILINE)
        alive = {job for job, state in rows if state not in ENDED}
        missed = {task for task in unfinished if self._ids[task] not in alive}
        # Missed twice, since a network file system may show a result late.
        failed, self._missed = missed & self._missed, missed - self._missed
        again = sorted(task for task in failed if self._tries[task] <= self.options.retries)
        for task in again:
            say(f"{task} has failed as Slurm's job {self._ids[task]}, and goes out again")
        self.submit(again)
        return failed.difference(again)

    def close(self, gently: bool = False) -> None:
        self._ask("scancel", "--quiet", f"--name={self._name}")
