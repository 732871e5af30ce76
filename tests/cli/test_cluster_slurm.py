"""scripts/cluster on a real Slurm. It submits jobs, so it runs only if GAMESOLVE_SLURM is set.

TMPDIR and the build must be on a file system that the nodes share.
"""

import os
import unittest

from clusters import BATCH, LINES, POSITION, Case, scores


@unittest.skipUnless(os.environ.get("GAMESOLVE_SLURM"), "GAMESOLVE_SLURM is not set")
class OnSlurm(Case):
    def test_a_solve_survives_a_killed_worker(self):
        done = self.cluster("solve", *POSITION, "--json", "--engine=slurm", "--workers=1")
        self.assertIn("goes out again", done.stderr)
        self.assert_solved(done.stdout)

    def test_a_batch_survives_a_killed_worker(self):
        results = self.cluster(*BATCH, "--engine=slurm", stdin=LINES).stdout
        self.assertTrue((self.folder / "killed").exists())
        self.assertEqual(scores(results), [18, -18])

    def test_a_refusal_is_told(self):
        flags = ("--engine=slurm", "--engine-option=--partition=no-such-partition")
        self.assertIn("Slurm refused", self.cluster(*BATCH, *flags, stdin=LINES, code=4).stderr)


if __name__ == "__main__":
    unittest.main()
