"""Runs tasks on GNU parallel."""

import argparse
import contextlib
import fcntl
import functools
import hashlib
import os
import pathlib
import re
import signal
import socket
import subprocess
import termios
import time
from collections.abc import Sequence

from .engine import Engine, output_of, require, stop
from .folder import Failure, Folder

# An empty line of input is no task.
TASK = '{= $_ eq "" and skip() =}'
TASK_IN_COMMAND = re.compile(rb"tasks/(job-\d+)\.sh")
LOGIN = re.compile(r"(?:@[^/]*/)?(?:(\d+)/)?(.*)")
PATIENCE = 0.25  # seconds


class Parallel(Engine):
    def __init__(self, options: argparse.Namespace, folder: Folder) -> None:
        super().__init__(options, folder)
        require("parallel")
        if "GNU parallel" not in (output_of(["parallel", "--plain", "--version"]) or ""):
            raise Failure(
                "the `parallel` on the PATH is not GNU parallel, but perhaps that of moreutils; "
                "install the package parallel"
            )
        self.is_remote = options.sshloginfile is not None
        self._queue: subprocess.Popen[bytes] | None = None
        self._log = folder.path / f"logs/jobs-{folder.next_job()}.log"
        self._log_read = 0
        self._ended: set[str] = set()
        self._last_input = 0.0

    def workers(self) -> int:
        return self._slots

    @functools.cached_property
    def _slots(self) -> int:
        if not self.is_remote:
            return int(self.options.workers or len(os.sched_getaffinity(0)))
        lines = [line.strip() for line in self.options.sshloginfile.read_text().splitlines()]
        logins = [
            login
            for line in lines
            if line and not line.startswith("#")
            for login in re.split(r"(?<![\\,]),(?!,)", line)
        ]
        if not logins:
            raise Failure(f"{self.options.sshloginfile} names no machine", 2)
        return sum(self.options.workers or self._cores_of(login) for login in logins)

    @staticmethod
    def _cores_of(login: str) -> int:
        if (found := LOGIN.fullmatch(login)) and found[1]:
            return max(int(found[1]), 1)
        said = output_of(["parallel", "--nonall", "--sshlogin", login, "nproc"]) or ""
        return sum(int(word) for word in said.split() if word.isdecimal()) or 1

    def usual_shards(self) -> int:
        return 256 if self.is_remote else 4 * self.workers()

    def _start(self, log: str, suffix: str, *words: str) -> subprocess.Popen[bytes]:
        command = ["parallel", "--joblog", f"+logs/{log}.log", *words]
        # It counts tries, takes none to mean no end of them, and sees a skipped line as a failure.
        command += ["--retries", f"{{= $_ = $_ ? {self.options.retries + 1} : 1 =}}"]
        if self.options.workers:
            command += ["--jobs", str(self.options.workers)]
        task = f"sh tasks/{TASK}.sh"
        if self.is_remote:
            # The machines need no folder in common: each task travels, and its results come back.
            place = hashlib.sha256(f"{socket.gethostname()}:{self.folder.path}".encode())
            command += ["--sshloginfile", str(self.options.sshloginfile.resolve()), "--cleanup"]
            command += ["--workdir", f".gamesolve-cluster/{place.hexdigest()[:16]}"]
            command += ["--transferfile", 'tasks/{= $_ .= ".sh" if $_ =}']
            command += ["--return", "results/{}" + suffix, "--return", "results/{}.exit"]
            # Nothing travels for the login `:`, whose empty work folder lies inside ours.
            task = f"test -d tasks || cd ../..; {task}"
        command += [*self.options.engine_option, task]
        # Standard output is for the answer alone.
        return subprocess.Popen(
            command, cwd=self.folder.path, stdin=subprocess.PIPE, stdout=2, bufsize=0
        )

    def run_shards(self, tasks: Sequence[str], suffix: str) -> None:
        (self.folder.path / "tasks/batch.list").write_text("".join(f"{t}\n" for t in tasks))
        words = ["--arg-file", "tasks/batch.list"]
        if self.is_remote:
            words += ["--basefile", str(self.folder.batch_input.relative_to(self.folder.path))]
        with self._start("batch", suffix, *words) as process:
            try:
                process.communicate()
            except KeyboardInterrupt:
                stop(process)
                raise

    def submit(self, tasks: Sequence[str]) -> None:
        spare = 0
        if self._queue is None:
            self._queue = self._start(self._log.stem, ".jsonl", "--ungroup")
            # It starts nothing until it has read a line for each slot.
            spare = max(self.workers() - len(tasks), 0)
        self._write([*tasks, *[""] * spare])

    def _write(self, lines: Sequence[str]) -> None:
        assert self._queue and self._queue.stdin
        with contextlib.suppress(BrokenPipeError):
            self._queue.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self._last_input = time.monotonic()

    def _running(self) -> dict[str, int]:
        """The process group of each task, which for another machine holds its ssh."""
        groups = {}
        for place in pathlib.Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                parent, group = (place / "stat").read_bytes().rpartition(b")")[2].split()[1:3]
                if self._queue and int(parent) == self._queue.pid and group.decode() == place.name:
                    if found := TASK_IN_COMMAND.search((place / "cmdline").read_bytes()):
                        groups[found[1].decode()] = int(group)
        return groups

    def drop(self, tasks: Sequence[str]) -> None:
        # GNU parallel can take no task back, and tries a killed one again.
        for task in tasks:
            self.folder.void_task(task)
        for task, group in self._running().items():
            if task in tasks:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(group, signal.SIGTERM)

    def given_up(self, unfinished: set[str]) -> set[str]:
        assert self._queue
        if self._queue.poll() is not None:
            raise Failure(f"GNU parallel has ended with exit code {self._queue.returncode}")
        if time.monotonic() - self._last_input > PATIENCE:
            self._wake(unfinished)
        with contextlib.suppress(FileNotFoundError), self._log.open("rb") as log:
            log.seek(self._log_read)
            rows = b"".join(log.read().rpartition(b"\n")[:2])
            self._log_read += len(rows)
            self._ended |= {task.decode() for task in TASK_IN_COMMAND.findall(rows)}
        self._ended &= unfinished
        return self._ended

    def _wake(self, unfinished: set[str]) -> None:
        """While a slot is free it waits for input, and neither retries nor logs a failed task."""
        assert self._queue and self._queue.stdin
        unread = any(fcntl.ioctl(self._queue.stdin, termios.FIONREAD, bytes(4)))
        running = self._running()
        is_stuck = not unread and not unfinished <= running.keys()
        self._write([""] * (max(self.workers() - len(running), 0) + 1) if is_stuck else [])

    def close(self, gently: bool = False) -> None:
        if self._queue is None:
            return
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._queue.communicate(timeout=10 if gently else 0)
        finally:
            stop(self._queue)
