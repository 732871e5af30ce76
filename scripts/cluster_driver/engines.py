"""Hands tasks to GNU parallel or to Slurm, which place, retry and log them."""

import argparse
import contextlib
import hashlib
import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Sequence

from .folder import Failure, Folder


def wait_for(command: Sequence[str], folder: Folder, seconds: float | None) -> None:
    """Raises TimeoutExpired or KeyboardInterrupt only once the engine has stopped."""
    if shutil.which(command[0]) is None:
        raise Failure(f"{command[0]} is not installed")
    # Standard output is for the answer alone.
    with subprocess.Popen(command, cwd=folder.path, stdin=subprocess.DEVNULL, stdout=2) as engine:
        try:
            engine.wait(seconds)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            # At this signal GNU parallel ends its tasks, and then itself.
            engine.send_signal(signal.SIGTERM)
            engine.wait()
            raise


class Parallel:
    def __init__(self, options: argparse.Namespace, folder: Folder) -> None:
        self.options = options
        self.folder = folder
        self.is_remote = options.sshloginfile is not None

    def usual_tasks(self) -> int:
        """A few for each worker, so that the quick ones fill in round the slow."""
        if self.is_remote:
            return 256
        return 4 * int(self.options.workers or len(os.sched_getaffinity(0)))

    def run(self, name: str, tasks: Sequence[str], suffix: str, seconds: float | None) -> None:
        (self.folder.path / f"tasks/{name}.list").write_text("".join(f"{t}\n" for t in tasks))
        command = ["parallel", "--joblog", f"+logs/{name}.log", "--arg-file", f"tasks/{name}.list"]
        command += ["--retries", str(self.options.retries + 1)]
        if self.options.workers:
            command += ["--jobs", str(self.options.workers)]
        if self.is_remote:
            command += self.transfers(name, suffix)
        wait_for([*command, *self.options.engine_option, "sh tasks/{}.sh"], self.folder, seconds)

    def transfers(self, name: str, suffix: str) -> list[str]:
        """The machines need no folder in common: each task travels, and its results come back."""
        place = hashlib.sha256(f"{socket.gethostname()}:{self.folder.path}".encode()).hexdigest()
        words = ["--sshloginfile", str(self.options.sshloginfile.resolve()), "--cleanup"]
        words += ["--workdir", f".gamesolve-cluster/{place[:16]}", "--transferfile", "tasks/{}.sh"]
        words += ["--return", "results/{}" + suffix, "--return", "results/{}.exit"]
        if name == "batch":
            words += ["--basefile", str(self.folder.batch_input.relative_to(self.folder.path))]
        return words


class Slurm:
    """The folder and the program must have the same paths on every node."""

    is_remote = False

    def __init__(self, options: argparse.Namespace, folder: Folder) -> None:
        self.options = options
        self.folder = folder

    def usual_tasks(self) -> int:
        return 4 * int(self.options.workers or 64)

    def run(self, name: str, tasks: Sequence[str], _suffix: str, seconds: float | None) -> None:
        # Slurm requeues a task by itself only if its node fails or it is preempted.
        (self.folder.path / f"tasks/{name}.sbatch").write_text(
            "#!/bin/sh\n"
            f"set -- {' '.join(tasks)}\n"
            'shift "$SLURM_ARRAY_TASK_ID"\n'
            'sh "tasks/$1.sh" && exit\n'
            f'if [ "${{SLURM_RESTART_COUNT:-0}}" -lt {self.options.retries} ]; then\n'
            '  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" && sleep 60\n'
            "fi\n"
            "exit 1\n"
        )
        job_name = f"gamesolve-{name}-{os.urandom(4).hex()}"
        limit = f"%{self.options.workers}" if self.options.workers else ""
        command = ["sbatch", "--wait", "--quiet", "--requeue", f"--job-name={job_name}"]
        command += [f"--array=0-{len(tasks) - 1}{limit}", f"--cpus-per-task={self.options.threads}"]
        command += [f"--output=logs/{name}-%a.log", "--open-mode=append"]
        command += [*self.options.engine_option, f"tasks/{name}.sbatch"]
        try:
            wait_for(command, self.folder, seconds)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            with contextlib.suppress(OSError):
                subprocess.run(["scancel", f"--name={job_name}"], check=False)
            raise


Engine = Parallel | Slurm
