"""Signals, threads and forks, each in a process of its own round a search that would never end."""

import subprocess
import sys
import textwrap

from support import Case

PRELUDE = """
import math, os, signal, threading, time
import gamesolve
hard = gamesolve.position("othello", "f5 d6")
easy = gamesolve.position("connect4", "3344")
"""
ENDLESS = [
    "gamesolve.solve(hard)",
    "list(gamesolve.solve_many([easy, hard, hard]))",
    "gamesolve.review(hard, time=math.inf)",
]


class Process(Case):
    def output_of(self, script: str) -> str:
        done = subprocess.run(
            [sys.executable, "-c", PRELUDE + textwrap.dedent(script)],
            cwd=self.path("").resolve(),
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout.strip()

    def test_another_thread_runs_during_a_search_and_its_ctrl_c_ends_it(self) -> None:
        for call in ENDLESS:
            script = f"""
                signal.signal(signal.SIGINT, signal.default_int_handler)
                try:
                    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
                    {call}
                except KeyboardInterrupt:
                    print("interrupted, then", gamesolve.solve(easy).outcome)
            """
            with self.subTest(call):
                self.assertEqual(self.output_of(script), "interrupted, then win")

    def test_a_program_may_end_during_a_search(self) -> None:
        script = """
            results = gamesolve.solve_many([easy, hard])
            threading.Thread(target=gamesolve.solve, args=(hard,), daemon=True).start()
            time.sleep(0.1)
            print(next(results).outcome)
        """
        self.assertEqual(self.output_of(script), "win")

    def test_a_forked_pool_can_solve_after_its_parent_has(self) -> None:
        script = """
            import multiprocessing, warnings
            warnings.simplefilter("ignore", DeprecationWarning)
            gamesolve.solve(easy)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                results = pool.map(gamesolve.solve, [easy, easy.after("5")])
            print([result.score for result in results])
        """
        self.assertEqual(self.output_of(script), "[18, -18]")
