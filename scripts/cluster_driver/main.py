"""The command line of scripts/cluster, and its two kinds of run."""

import argparse
import filecmp
import json
import os
import pathlib
import re
import shutil
import signal
import subprocess
import sys
import time

from .engine import Engine
from .feed import Feed
from .folder import Failure, Folder, say
from .parallel import Parallel
from .slurm import Slurm

HOME = pathlib.Path(__file__).resolve().parents[1]
MOST_WORKERS = 10_000  # that `split` takes
SECONDS_IN = {"ms": 0.001, "s": 1.0, "": 1.0, "m": 60.0, "h": 3600.0}


def seconds(text: str) -> float:
    found = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?(ms|s|m|h|)", text.lower())
    if found is None:
        raise argparse.ArgumentTypeError(f"'{text}' is not a time such as 500ms, 1.5s, 10m or 2h")
    return float(found[1]) * SECONDS_IN[found[2]]


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def retries(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 0 up")
    return int(text)


def make_parser(description: str) -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("--dir", type=pathlib.Path, required=True, help="holds all state; the same one resumes")
    add("--engine", choices=("parallel", "slurm"), default="parallel")
    add("--workers", type=count, metavar="N", help="tasks at once (GNU parallel: on each machine)")
    add("--tasks", type=count, metavar="N", help="the most jobs out at once, or a batch's shards")
    add("--retries", type=retries, default=2, metavar="N", help="of a failed task; 2 by default")
    add("--sshloginfile", type=pathlib.Path, metavar="FILE", help="GNU parallel's other machines")
    add("--engine-option", action="append", default=[], metavar="WORD", help="for the engine")
    add("--gamesolve", metavar="PATH", help="the program; the driver's own by default")
    add("--remote-gamesolve", default="gamesolve", metavar="PATH", help="on the other machines")
    add("--threads", type=count, default=1, metavar="N", help="for each task; 1 by default")
    add("--memory", metavar="SIZE", help="for each task")
    add("--no-book", action="store_true", help="use no stored answers")
    add("--book", type=pathlib.Path, metavar="FILE", help="must have the same path everywhere")
    add("-o", "--output", metavar="FILE", help="write the results here, whole or not at all")
    form = shared.add_mutually_exclusive_group()
    for flag in ("--json", "--csv"):
        form.add_argument(flag, dest="form", action="store_const", const=[flag], default=[])

    parser = argparse.ArgumentParser(description=description)
    commands = parser.add_subparsers(required=True, metavar="solve|batch")

    def add_command(name: str, summary: str, usual: str) -> argparse.ArgumentParser:
        rest = f"FILE and all other options are those of `gamesolve {usual}`."
        return commands.add_parser(
            name, parents=[shared], allow_abbrev=False, help=summary, epilog=rest
        )

    own = add_command("solve", "solve one position, in jobs", "split")
    own.add_argument("--time", type=seconds, help="give up after so long, and print the bounds")
    own.add_argument("--job-time", type=seconds, metavar="TIME", help="divide a job this slow")
    own.set_defaults(command=solve)
    add_command("batch", "solve one position a line, in shards", "batch").set_defaults(
        command=batch
    )
    return parser


def find_program(options: argparse.Namespace) -> str:
    named = options.gamesolve or os.environ.get("GAMESOLVE")
    if named is None and (HOME / "gamesolve").is_symlink():
        named = os.path.realpath(HOME / "gamesolve")  # the one that was installed with the driver
    elif named is None and (HOME / "run").exists():
        if subprocess.run([HOME / "run", "--version"], stdout=2, check=False).returncode != 0:
            raise Failure("cannot build gamesolve")
        named = HOME.parent / "build/gamesolve"
    found = shutil.which(named or "gamesolve")
    if found is None:
        raise Failure(f"cannot run {named or 'gamesolve'}")
    return os.path.abspath(found)


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        if options.engine == "slurm" and options.sshloginfile:
            raise Failure("--sshloginfile is for GNU parallel, not for Slurm", 2)
        self.options = options
        self.program = find_program(options)
        self.folder = Folder(options.dir)
        kind = Slurm if options.engine == "slurm" else Parallel
        self.engine: Engine = kind(options, self.folder)
        self.folder.program = self.program
        if self.engine.is_remote:
            self.folder.remote_program = options.remote_gamesolve

    def resources(self) -> list[str]:
        options = self.options
        words = ["--quiet", "--threads", str(options.threads)]
        words += ["--memory", options.memory] if options.memory else []
        words += ["--no-book"] if options.no_book else []
        return words + (["--book", str(options.book.resolve())] if options.book else [])

    def gamesolve(self, *words: str, stdin: int | None = None) -> str:
        """Its output. If it fails, it has said why, and this run ends with its exit code."""
        done = subprocess.run(
            [self.program, *words],
            stdin=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode != 0:
            sys.stderr.write(done.stderr)
            raise SystemExit(done.returncode if done.returncode > 0 else 4)
        return done.stdout

    def try_flags(self, *words: str) -> None:
        """Finds a wrong flag here, once, and not on every worker."""
        self.gamesolve("batch", *words, *self.resources(), stdin=subprocess.DEVNULL)

    def check_output(self, *inputs: str) -> None:
        """The results may replace no file that the run reads."""
        if self.options.output in (None, "-"):
            return
        output = pathlib.Path(self.options.output)
        read: list[int | str] = [0 if file == "-" else file for file in inputs]
        read += filter(None, [self.options.book, self.options.sshloginfile])
        if self.folder.is_state(output) or (
            output.is_file()
            and any(os.path.samestat(output.stat(), os.stat(file)) for file in read)
        ):
            raise Failure(f"this run needs {output}, so -o must name another file", 2)

    def answer(self, *words: str) -> int:
        """Runs the command whose output is this run's."""
        output = ["-o", self.options.output] if self.options.output else []
        return subprocess.run([self.program, *words, *output], check=False).returncode


def solve(run: Run, words: list[str]) -> int:
    options = run.options
    run.check_output(*divide_words(run, "split", words)[0])
    place = ["--dir", str(run.folder.path)]
    deadline = None if options.time is None else time.monotonic() + options.time
    workers = min(run.engine.workers(), options.tasks or MOST_WORKERS, MOST_WORKERS)

    def split(*first_words: str) -> list[str]:
        listing = run.gamesolve("split", *first_words, *place, "--workers", str(workers))
        return [f"{line}\n" for line in listing.split("\n") if line]

    if jobs := split(*words):
        flags = ["--game", json.loads(jobs[0])["game"], "--json"]
        flags += ["--time", f"{options.job_time:f}"] if options.job_time else []
        run.try_flags(*flags)
        try:
            if not Feed(run.engine, run.folder, flags + run.resources()).run(jobs, split, deadline):
                say("the time is up. The same command goes on from here.")
        except KeyboardInterrupt:
            run.answer("merge", *place, *options.form)
            raise
    return run.answer("merge", *place, *options.form)


def divide_words(run: Run, command: str, words: list[str]) -> tuple[list[str], list[str]]:
    """The files and the flags. The program's help tells which take a value."""
    valued = re.findall(r"(--[a-z-]+) [A-Z]", run.gamesolve(command, "--help"))
    files, flags = [], []
    rest = iter(words)
    for word in rest:
        if word == "-" or not word.startswith("-"):
            files.append(word)
        else:
            flags += [word, next(rest, "")] if word in valued else [word]
    return files, flags


def take_file(run: Run, words: list[str]) -> tuple[str, list[str]]:
    files, flags = divide_words(run, "batch", words)
    if len(files) > 1:
        raise Failure(f"unexpected argument '{files[1]}'", 2)
    if any(flag.partition("=")[0] == "--shard" for flag in flags):
        raise Failure("the shards are made for you; --tasks sets their number", 2)
    return (files or ["-"])[0], [flag for flag in flags if flag not in ("--resume", "--quiet")]


def keep_input(run: Run, file: str, flags: list[str]) -> int:
    """Copies the input to the folder, or checks that it is the same. Gives the number of shards."""
    draft, kept, plan = run.folder.draft, run.folder.batch_input, run.folder.batch_plan
    if not plan.exists():
        run.folder.check_room_for_batch()
    with sys.stdin.buffer if file == "-" else open(file, "rb") as source, draft.open("wb") as copy:
        shutil.copyfileobj(source, copy)

    def save_plan(shards: int) -> int:
        draft.write_text(json.dumps({"format": 1, "options": flags, "shards": shards}))
        draft.replace(plan)
        return shards

    wanted = run.options.tasks
    if not plan.exists():
        draft.replace(kept)
        return save_plan(wanted or run.engine.usual_shards())
    same_input = filecmp.cmp(draft, kept, shallow=False)
    draft.unlink()
    earlier = json.loads(plan.read_text())
    if not same_input or (earlier["format"], earlier["options"]) != (1, flags):
        what = "options" if same_input else "input"
        raise Failure(f"{run.options.dir} holds a batch with other {what}; use a new folder", 2)
    shards = int(earlier["shards"])
    if not any((run.folder.path / "results").glob("shard-*")):
        return save_plan(wanted or min(shards, run.engine.usual_shards()))
    if wanted not in (None, shards):
        say(f"the batch was begun in {shards} shards, and keeps them")
    return shards


def batch(run: Run, words: list[str]) -> int:
    file, flags = take_file(run, words)
    run.check_output(file)
    flags += run.options.form
    run.try_flags(*flags)
    shards = keep_input(run, file, flags)
    suffix = {"--json": ".jsonl", "--csv": ".csv"}.get(flags[-1], ".txt")
    tasks = [f"shard-{index + 1}" for index in range(shards)]
    kept = str(run.folder.batch_input.relative_to(run.folder.path))
    for index, task in enumerate(tasks):
        command = [kept, *flags, "--shard", f"{index + 1}/{shards}", *run.resources()]
        run.folder.write_task(task, command, task + suffix)
    say(f"{shards} shards")
    if waiting := [task for task in tasks if run.folder.exit_code(task) is None]:
        run.engine.run_shards(waiting, suffix)
    if failed := [task for task in tasks if run.folder.exit_code(task) is None]:
        raise run.folder.failure(failed, len(tasks))
    results = [run.folder.path / "results" / (task + suffix) for task in tasks]
    with results[0].open("rb") as first:
        if suffix == ".csv":
            first.readline()
        if not first.read(1):
            # The input has no position, and `merge` cannot tell such shards from unbegun ones.
            return run.answer("batch", str(run.folder.batch_input), *flags, "--quiet")
    joined = run.answer("merge", *map(str, results))
    codes = {run.folder.exit_code(task) for task in tasks}
    return joined or next((code for code in (1, 3) if code in codes), 0)


def main(description: str) -> int:
    options, words = make_parser(description).parse_known_args()
    stopped_by = signal.SIGINT

    def on_sigterm(_number: int, _frame: object) -> None:
        nonlocal stopped_by
        stopped_by = signal.SIGTERM
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, on_sigterm)
    try:
        code = int(options.command(Run(options), words))
    except Failure as failure:
        say(f"error: {failure}")
        return failure.code
    except OSError as error:
        say(f"error: {error}")
        return 4
    except KeyboardInterrupt:
        say("stopped. The same command goes on from here.")
        # A shell leaves its loop only if the command has died of the signal.
        signal.signal(stopped_by, signal.SIG_DFL)
        signal.raise_signal(stopped_by)
        return 128 + stopped_by
    return code if code >= 0 else 128 - code
