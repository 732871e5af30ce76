"""`review`, and the pages of `--html`, which run in headless Chromium if it is installed."""

import csv
import html
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from harness import json_lines, run

GAME = ["--game", "tictactoe", "--position", "b2 b1 a1 c3 a3 a2 c1"]
FOOLS_MATE = "game: chess\nmoves: f3 e5 g4 Qh4#\n"
HOSTILE = "</script><img src=x onerror=alert(1)> {title} & <!--"


class Review(unittest.TestCase):
    def test_verdicts(self):
        moves = json_lines(run("review", *GAME, "--json").stdout)
        self.assertEqual([move["ply"] for move in moves], list(range(1, 8)))
        self.assertEqual([move["verdict"] for move in moves], ["best", "blunder", *["best"] * 5])
        self.assertIn(moves[1]["best_move"], ["a1", "a3", "c1", "c3"])
        self.assertEqual(moves[1]["before"], {"outcome": "tie", "plies": None, "score": 0})
        self.assertEqual(moves[1]["after"], {"outcome": "loss", "plies": 6, "score": -1})
        self.assertIn("The last blunder was at ply 2: O played b1", run("review", *GAME).stdout)
        rows = list(csv.DictReader(run("review", *GAME, "--csv").stdout.splitlines()))
        self.assertEqual([row["verdict"] for row in rows], [move["verdict"] for move in moves])

    def test_a_slower_win_is_an_inaccuracy_unless_weak(self):
        game = ["--game", "tictactoe", "--position", "b2 b1 a1 c1 a3", "--json"]
        self.assertEqual(json_lines(run("review", *game).stdout)[-1]["verdict"], "inaccuracy")
        self.assertEqual(json_lines(run("review", *game, "--weak").stdout)[-1]["verdict"], "best")

    def test_a_limit_leaves_the_opening_unknown(self):
        done = run("review", "-", "--time", "20ms", "--json", stdin=FOOLS_MATE)
        moves = json_lines(done.stdout)
        self.assertEqual((done.returncode, len(moves)), (3, 4))
        self.assertEqual((moves[0]["verdict"], moves[0]["best_move"]), ("unknown", None))
        self.assertEqual((moves[-1]["verdict"], moves[-1]["after"]["mate"]), ("best", 1))

    def test_records(self):
        for name in [
            "chess/opera-game.pgn",
            "checkers/record.pdn",
            "gomoku/double-three.psq",
            "othello/transcript.game",
        ]:
            done = run("review", f"samples/{name}", "--time", "10ms", "--json", "--no-book")
            self.assertIn(done.returncode, [0, 3], done.stderr)
            self.assertEqual(json_lines(done.stdout)[0]["ply"], 1)

    def test_nothing_to_review(self):
        for words in [["--game", "tictactoe"], ["samples/bowling/perfect.game"]]:
            self.assertEqual(run("review", *words).returncode, 1)


class Pages(unittest.TestCase):
    def browse(self, page, script):
        """What the script returns, run in the page."""
        if not shutil.which("chromium"):
            self.skipTest("Chromium is not installed")
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        probe = f"""<script>
            const one = (selector) => document.querySelector(selector);
            const press = (key) => dispatchEvent(new KeyboardEvent("keydown", {{key}}));
            const said = () => one("#caption").textContent;
            document.body.dataset.result = JSON.stringify((() => {{ {script} }})());
        </script></body>"""
        (folder / "page.html").write_text(page.replace("</body>", probe))
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
        flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        # Chromium does not start as root with its sandbox.
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}/profile"]
        command = ["chromium", *flags, "--dump-dom", (folder / "page.html").as_uri()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
        return json.loads(html.unescape(re.search('data-result="(.*?)"', done.stdout)[1]))

    def test_users_text_stays_text_and_nothing_is_fetched(self):
        for command in ["solve", "review"]:
            game = f"# {HOSTILE}\ngame: tictactoe\nmoves: b2 b1\n"
            page = run(command, "-", "--html", stdin=game).stdout
            self.assertIn(HOSTILE, html.unescape(page))
            self.assertNotIn("<img", page)
            self.assertEqual(page.count("</script>"), 2)
            self.assertEqual(set(re.findall(r"https?://[\w.]+", page)), {"http://www.w3.org"})

    def test_stepping_through_a_review(self):
        seen = self.browse(
            run("review", *GAME, "--html").stdout,
            """const seen = [];
            const discs = () => document.querySelectorAll("#board circle").length;
            const note = () => seen.push([said(), discs()]);
            press("ArrowRight"); note();
            one("#forward").click(); note();
            press("End"); note();
            one("#plot [data-step='3'] rect").dispatchEvent(new Event("click", {bubbles: true}));
            note();
            one("tr[data-step='5'] button").click(); note();
            return seen;""",
        )
        self.assertEqual([stones for _, stones in seen], [1, 2, 7, 3, 5])
        self.assertIn("2. O plays b1: blunder", seen[1][0])

    def test_every_defence_is_refuted(self):
        endings = self.browse(
            run("solve", "--game", "tictactoe", "--position", "b2 b1", "--html").stdout,
            """const endings = [];
            const explore = (picks) => {
              one("[data-strategy]").click();
              for (const pick of picks) one("#choices").children[pick].click();
              const count = one("#choices").children.length;
              if (count === 0) endings.push(said());
              for (let pick = 0; pick < count; ++pick) explore([...picks, pick]);
            };
            explore([]);
            return endings;""",
        )
        self.assertGreater(len(endings), 6)
        self.assertEqual({ending.split(". ")[1] for ending in endings}, {"Game over: X has won."})


if __name__ == "__main__":
    unittest.main()
