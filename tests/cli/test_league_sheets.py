"""League sheets: balls, series, teams, handicaps and absences."""

import csv
import io
import unittest

from harness import run
from test_bowling import ANN, BEN, SAMPLES, cells, league, score

# Ben's game of 144.
PAIRED = "0,7,8,0,9,1,10,,10,,6,3,7,3,8,2,9,0,7,2,"
BALLS = [(frame, ball) for frame in range(1, 11) for ball in (1, 2)] + [(10, 3)]
NUMBERED = ",".join(f"Ball {n}" for n in range(1, 22))
FRAMES = ",".join(map(str, range(1, 11)))


def totals(text, *arguments):
    code, games, _ = league(text, *arguments)
    return code, [game.get("total") for game in games]


class Layouts(unittest.TestCase):
    def test_a_column_for_each_ball(self):
        styles = ("f{}_t{}", "Frame {} Throw {}", "{}-{}", "{}")
        headers = [",".join(style.format(*ball) for ball in BALLS) for style in styles]
        rows = (PAIRED, PAIRED.replace(",,", ",0,") + "0", "-,7,8,-,9,/,,X,X,,6,3,7,/,8,/,9,-,7,2,")
        cases = [(header, row) for header in headers for row in rows]
        cases += [(NUMBERED, PAIRED), (NUMBERED, PAIRED.replace(",,", ",") + ",,")]
        cases += [[",".join(reversed(text.split(","))) for text in (headers[0], PAIRED)]]
        for header, row in cases:
            with self.subTest(header=header, row=row):
                code, games, _ = league(f"Name,{header},Score\nBen,{row},144\n")
                self.assertEqual((code, [game["marks"] for game in games]), (0, [BEN]))

    def test_balls_that_must_not_pass(self):
        paired = ",".join("f{}_t{}".format(*ball) for ball in BALLS)
        for header, row, words in (
            (paired, "10,3,4,4", "a strike has no second ball"),
            (paired, "7,,4,4", "cell is empty"),
            (paired, "7,4", "frame 1"),
            (paired, "7,q", "neither"),
            (NUMBERED, "10,0" + ",1" * 18 + ",0", None),
            (NUMBERED, "10,0" + ",1" * 17 + ",0,0", "could be a miss or no ball"),
        ):
            code, [game], _ = league(f"Name,{header}\nBen,{row}\n")
            self.assertEqual(code, int(words is not None), row)
            self.assertIn(words or "", game.get("error", {}).get("message", ""))

    def test_several_games_to_a_row(self):
        for text in (
            f"Name,Game,Game\nAl,{ANN},{BEN}",
            f"Name,Marks 1,Score 1,Marks 2,Score 2\nAl,{ANN},167,{BEN},144",
            f"Name,G1,G2,G3,Series\nAl,167,{BEN},,311\nTeam total,167,144,,311",
            "Name,1,2,Total\nAl,167,144.0,311\nName,1,2,Total",
            f"Name,{FRAMES},{FRAMES}\nAl,{cells(ANN)},{cells(BEN)}",
            "Name,Game,Score\nAl,1,167\nAl,2,144",
            "Name,Hdcp,Total\nAl,10,177\nAl,10,154",
        ):
            self.assertEqual(totals(text), (0, [167, 144]), text)

    def test_wrong_sums(self):
        for text in (
            "Name,G1,G2,Series\nAl,167,144,312",
            "Name,G1,G2,Series\nAl,,,311",
            "Name,G1,G2\nAl,167,301",
            "Name,G1,G2\nAl,167,144,150",
            f"Name,Marks,Score,Hdcp,Total\nAl,{ANN},167,10,178",
        ):
            self.assertEqual(league(text)[0], 1, text)

    def test_a_no_tap_tenth_is_no_total(self):
        code, [game], _ = league("Al,8/,9,X,X,F/,7/,X,X,-8,981", "--rules", "no-tap")
        self.assertEqual((code, game["complete"]), (0, True))

    def test_rolls_as_a_list(self):
        self.assertEqual(score("--rolls", "[10, 7, 3, 9, 0]")["total"], 48)


class Standings(unittest.TestCase):
    def test_series_and_handicaps(self):
        code, games, (ann, ben) = league((SAMPLES / "recap.csv").read_text())
        self.assertEqual((code, games[0]["handicap_total"], games[5]["absent"]), (0, 207, True))
        self.assertEqual((ann["average"], ann["handicap_average"]), (174.33, 214.33))
        series = {"week": "1", "games": 3, "total": 523, "handicap_total": 643}
        self.assertEqual(ann["series"], [series])
        self.assertEqual((ben["games"], ben["average"]), (2, 142.5))

    def test_a_handicap_for_the_series(self):
        _, _, [al] = league("Name,G1,G2,Series,Hdcp,Total\nAl,100,100,200,41,241")
        self.assertEqual(al["high_handicap_series"], 241)

    def test_a_week_is_a_series(self):
        _, _, [al] = league("Week,Name,Score\n1,Al,100\n,Al,110\n2,Al,150\n1,Al,120\n2,Al,Absent")
        self.assertEqual([s["total"] for s in al["series"]], [330, 150])

    def test_who_is_one_bowler(self):
        names = ("A,Zo\u00e9 Roy", "a,ZOE\u0301  ROY", "B,Zo\u00e9 Roy")
        _, _, bowlers = league("Team,Name,Score\n" + "".join(f"{name},100\n" for name in names))
        self.assertEqual([(b["team"], b["games"]) for b in bowlers], [("A", 2), ("B", 1)])

    def test_our_own_csv_reads_back(self):
        for name in ("league.csv", "recap.csv"):
            for flags in ((), ("--raw",)):
                output = run("bowling", "score", "--csv", *flags, "--file", SAMPLES / name).stdout
                self.assertEqual(len({len(row) for row in csv.reader(io.StringIO(output))}), 1)
                self.assertEqual(league(output)[::2], league((SAMPLES / name).read_text())[::2])
        output = run("bowling", "score", "--csv", "--file", "-", stdin="Al,X 55,167").stdout
        self.assertEqual(league(output)[::2], (1, []))


if __name__ == "__main__":
    unittest.main()
