"""What the driver asks of GNU parallel and of Slurm, which place, retry and log the tasks."""

import abc
import argparse
import shutil
import subprocess
from collections.abc import Sequence

from .folder import Failure, Folder


class Engine(abc.ABC):
    is_remote = False  # some tasks may run on a machine without the folder

    def __init__(self, options: argparse.Namespace, folder: Folder) -> None:
        self.options = options
        self.folder = folder

    @abc.abstractmethod
    def workers(self) -> int:
        """How many tasks can run at once."""

    @abc.abstractmethod
    def usual_shards(self) -> int:
        """A few for each worker, so that the quick ones fill in round the slow."""

    @abc.abstractmethod
    def run_shards(self, tasks: Sequence[str], suffix: str) -> None:
        """Returns when all have ended."""

    @abc.abstractmethod
    def submit(self, tasks: Sequence[str]) -> None:
        """Adds jobs to those that are out."""

    @abc.abstractmethod
    def drop(self, tasks: Sequence[str]) -> None:
        """Ends jobs, whether they run or wait."""

    @abc.abstractmethod
    def given_up(self, unfinished: set[str]) -> set[str]:
        """Those that will not run again. It is called often while jobs are out."""

    @abc.abstractmethod
    def close(self, gently: bool = False) -> None:
        """Ends all jobs; `gently` gives them a moment to clear up on other machines."""


def require(program: str) -> None:
    if shutil.which(program) is None:
        raise Failure(f"{program} is not installed")


def stop(process: subprocess.Popen[bytes]) -> None:
    # At this signal GNU parallel ends its tasks, and then itself.
    process.terminate()
    process.wait()


def output_of(command: Sequence[str], environment: dict[str, str] | None = None) -> str | None:
    """None if it fails."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False
        )
    except OSError:
        return None
    return done.stdout.decode(errors="replace") if done.returncode == 0 else None
