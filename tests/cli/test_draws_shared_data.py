"""The fifty-move rule against the labels of the Syzygy tables."""

import unittest

from harness import SHARED, json_lines, run


class Clocks(unittest.TestCase):
    @unittest.skipUnless(SHARED.exists(), "needs ../shared/data")
    def test_the_published_clocks(self):
        lines = (SHARED / "chess/clocks.tsv").read_text().splitlines()
        fens, outcomes = zip(*(line.split("\t") for line in lines), strict=True)
        results = json_lines(
            run("batch", "--game", "chess", "--json", stdin="\n".join(fens)).stdout
        )
        self.assertEqual(tuple(result["outcome"] for result in results), outcomes)
        self.assertTrue(all(result["exact"] for result in results))


if __name__ == "__main__":
    unittest.main()
