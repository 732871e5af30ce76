"""The folder of one run: tasks/NAME.sh writes results/NAME.*, and the engine writes logs/.

The folder may hold its user's files too, so no name is taken that is already in use.
"""

import fcntl
import json
import pathlib
import re
import shlex
import sys
from collections.abc import Sequence

# The exit codes of `gamesolve batch` that another try would only repeat.
FINAL_EXITS = (0, 1, 3)

# Holds the lock, and a batch's input and plan.
STATE = ".gamesolve-run"
# What a batch writes, and what a solve does.
BATCH_FILES = re.compile(
    r"tasks/(shard-\d+\.sh|batch\.(list|sbatch))|logs/batch(-\d+)?\.log"
    r"|results/shard-\d+\.(jsonl|csv|txt|exit)(\.resume)?"
)
JOB_FILES = re.compile(r"(?:tasks/job|results/job|logs/jobs)-(\d+)[-.].*")


class Failure(Exception):
    def __init__(self, message: str, code: int = 4) -> None:
        super().__init__(message)
        self.code = code


def say(message: str) -> None:
    print(f"cluster: {message}", file=sys.stderr, flush=True)


class Folder:
    def __init__(self, path: pathlib.Path) -> None:
        self.path = path.resolve()
        self.given_path = path
        # The program on this machine, and on one that a task has travelled to.
        self.program = "gamesolve"
        self.remote_program: str | None = None
        for name in ("tasks", "results", "logs", STATE):
            if (self.path / name).exists() and not (self.path / name).is_dir():
                raise Failure(f"{path / name} is in the way; move it or use another folder", 2)
        for name in ("tasks", "results", "logs", STATE):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        self._lock = (self.path / STATE / "lock").open("a")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"another run is using {path}") from None
        # Version 1.0 kept a batch's input and plan at the top.
        home = self.path if self._has_plan_at_top() else self.path / STATE
        self.batch_input = home / "input"
        self.batch_plan = home / "batch.json"
        self.draft = self.path / STATE / "draft"

    def _has_plan_at_top(self) -> bool:
        if (self.path / STATE / "batch.json").exists() or not (self.path / "input").is_file():
            return False
        try:
            plan = json.loads((self.path / "batch.json").read_bytes())
        except (OSError, ValueError):
            return False
        return isinstance(plan, dict) and set(plan) == {"format", "options", "shards"}

    def _names(self) -> list[str]:
        return sorted(
            f"{name}/{entry.name}"
            for name in ("tasks", "results", "logs")
            for entry in (self.path / name).iterdir()
        )

    def check_room_for_batch(self) -> None:
        if taken := next(filter(BATCH_FILES.fullmatch, self._names()), None):
            raise Failure(f"{self.path / taken} is in the way; move it or use another folder", 2)

    def is_state(self, file: pathlib.Path) -> bool:
        """Whether a run may need the file, or give its name to one of its own."""
        file = file.resolve()
        name = f"{file.parent.name}/{file.name}"
        return (
            file in (self.batch_input, self.batch_plan, self.path / "plan.json")
            or file.parent == self.path / STATE
            or (file.parent == self.path / "results" and file.name.startswith("round-"))
            or (
                file.parent.parent == self.path
                and bool(BATCH_FILES.fullmatch(name) or JOB_FILES.fullmatch(name))
            )
        )

    def exit_code(self, task: str) -> int | None:
        """None until the task has finished."""
        try:
            return int((self.path / "results" / f"{task}.exit").read_text())
        except (FileNotFoundError, ValueError):
            return None

    def has_result(self, task: str) -> bool:
        try:
            return (self.path / "results" / f"{task}.jsonl").stat().st_size > 0
        except FileNotFoundError:
            return False

    def failure(self, failed: Sequence[str], tasks: int) -> Failure:
        return Failure(
            f"{len(failed)} of {tasks} tasks failed, first {failed[0]}; "
            f"see {self.given_path}/logs. The same command goes on from here."
        )

    def next_job(self) -> int:
        """A job number that no file has, whoever made it."""
        taken = (int(found[1]) for found in map(JOB_FILES.fullmatch, self._names()) if found)
        return 1 + max(taken, default=0)

    def write_task(self, task: str, words: Sequence[str], output: str, jobs: str = "") -> None:
        """A `batch` that runs in this folder, or in a copy, and goes on from its last try."""
        script = f"program={shlex.quote(self.program)}\n"
        if self.remote_program:
            script += f"[ -e {STATE}/lock ] || program={shlex.quote(self.remote_program)}\n"
        script += 'mkdir -p results\n"$program" '
        script += shlex.join(["batch", *words, "--resume", "-o", f"results/{output}"])
        if jobs:
            script += f" <<'END_OF_JOBS'\n{jobs}END_OF_JOBS"
        (self.path / "tasks" / f"{task}.sh").write_text(
            f"{script}\nstatus=$?\n"
            f'case $status in {"|".join(map(str, FINAL_EXITS))}) ;; *) exit "$status" ;; esac\n'
            f'echo "$status" >results/{task}.exit && rm -f results/{output}.resume\n'
        )

    def void_task(self, task: str) -> None:
        """From now on it succeeds at once, and leaves the files that an engine will fetch."""
        self.draft.write_text(f"mkdir -p results\ntouch results/{task}.jsonl results/{task}.exit\n")
        self.draft.replace(self.path / "tasks" / f"{task}.sh")

    def forget_task(self, task: str) -> None:
        """Of a finished job only the result is kept, since there may be very many."""
        for name in (f"tasks/{task}.sh", f"results/{task}.exit"):
            (self.path / name).unlink(missing_ok=True)
