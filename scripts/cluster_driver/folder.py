"""The folder of one run: tasks/NAME.sh writes results/NAME.*, and the engine writes logs/."""

import fcntl
import pathlib
import shlex
import sys
from collections.abc import Sequence

# The exit codes of `gamesolve batch` that another try would only repeat.
FINAL_EXITS = (0, 1, 3)


class Failure(Exception):
    def __init__(self, message: str, code: int = 4) -> None:
        super().__init__(message)
        self.code = code


def say(message: str) -> None:
    print(f"cluster: {message}", file=sys.stderr, flush=True)


class Folder:
    def __init__(self, path: pathlib.Path) -> None:
        self.path = path.resolve()
        for name in ("tasks", "results", "logs"):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        self._lock = (self.path / "lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"another run is using {path}") from None

    def exit_code(self, task: str) -> int | None:
        """None until the task has finished."""
        try:
            return int((self.path / "results" / f"{task}.exit").read_text())
        except (FileNotFoundError, ValueError):
            return None

    def next_round(self) -> int:
        rounds = (int(task.stem.split("-")[1]) for task in self.path.glob("tasks/round-*-*.sh"))
        return 1 + max(rounds, default=0)

    def write_task(self, task: str, command: Sequence[str], output: str, jobs: str = "") -> None:
        """A script that runs in this folder, or in a copy, and goes on from its last try."""
        words = shlex.join([*command, "--resume", "-o", f"results/{output}"])
        if jobs:
            words += f" <<'END_OF_JOBS'\n{jobs}END_OF_JOBS"
        (self.path / "tasks" / f"{task}.sh").write_text(
            f"mkdir -p results\n{words}\nstatus=$?\n"
            f'case $status in {"|".join(map(str, FINAL_EXITS))}) ;; *) exit "$status" ;; esac\n'
            f'echo "$status" >results/{task}.exit && rm -f results/{output}.resume\n'
        )
