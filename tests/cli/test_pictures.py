"""Boards that are no plain table of squares: as text, as SVG and in a real terminal."""

import unittest
from xml.etree import ElementTree

from harness import run
from window import WindowTest

DOTS = ("--game", "dots", "--size", "2x2", "--position", "b5 a4 c4 b3 d1")
HEX = ("--game", "hex", "--size", "3x3", "--position", "b2 c1")
# X has won the centre board, and must play in the top left one.
ULTIMATE = ("--game", "ultimate", "--position", "d6 b8 e6 e8 f6 h8 b2 d9")


def shapes(game, kind):
    svg = ElementTree.fromstring(run("show", *game, "--svg").stdout)
    return svg.findall("{http://www.w3.org/2000/svg}" + kind)


class Text(unittest.TestCase):
    def assert_drawn(self, game, *lines):
        self.assertEqual(run("show", *game).stdout.splitlines()[: len(lines)], list(lines))

    def test_a_lattice_has_edges_and_owned_boxes(self):
        self.assert_drawn(
            DOTS,
            "5 +---+ . +",
            "4 | O |   .",
            "3 +---+ . +",
            "2 .   .   .",
            "1 + . +---+",
            "  a b c d e",
        )

    def test_hexagons_make_a_rhombus_with_sides(self):
        self.assert_drawn(
            HEX,
            "  a b c",
            " +-- X --+",
            "1 \\ . . O \\",
            " 2 \\ . X . \\",
            "  3 \\ . . . \\",
            "     +-- X --+",
        )

    def test_blocks_show_their_winner_and_where_to_play(self):
        self.assert_drawn(
            ULTIMATE,
            "  +---------+---------+---------+",
            "9 | *  *  * | O  .  . | .  .  . |",
            "8 | *  O  * | .  O  . | .  O  . |",
            "7 | *  *  * | .  .  . | .  .  . |",
            "  +---------+--- X ---+---------+",
            "6 | .  .  . | X  X  X | .  .  . |",
        )

    def test_the_best_move_is_marked_and_a_margin_is_in_boxes(self):
        text = run("solve", "--game", "dots", "--position", "+-+-+/|...|/+-+-+").stdout
        self.assertIn("2 |  [.]  |", text)
        self.assertIn("X wins by 2 boxes", text)


class Svg(unittest.TestCase):
    def test_a_lattice(self):
        self.assertEqual(len(shapes(DOTS, "circle")), 9)
        self.assertEqual([r.get("fill") for r in shapes(DOTS, "rect")].count("#222"), 5)
        self.assertIn("O", [text.text for text in shapes(DOTS, "text")])

    def test_neighbouring_hexagons_share_two_corners(self):
        cells = [set(polygon.get("points").split()) for polygon in shapes(HEX, "polygon")]
        self.assertEqual([len(cell & cells[4]) for cell in cells], [0, 2, 2, 2, 6, 2, 2, 2, 0])
        sides = [line.get("stroke") for line in shapes(HEX, "polyline")[1::2]]
        self.assertEqual(sides, ["#fff", "#fff", "#222", "#222"])

    def test_blocks(self):
        blocks = [r.get("fill") for r in shapes(ULTIMATE, "rect") if r.get("width") == "144"]
        self.assertEqual([fill != "none" for fill in blocks], [i in (0, 4) for i in range(9)])


class Screen(WindowTest):
    def test_a_click_plays_the_cell_under_it(self):
        for game, start, column, move in [
            (DOTS, "3 +", 8, "d3"),
            (HEX, "  3 \\", 10, "c3"),
            (ULTIMATE, "7 |", 10, "c7"),
        ]:
            with self.subTest(game[1]):
                window = self.open(*game, "--side", "both")
                lines = window.text().split("\n")
                window.click(column, [line.startswith(start) for line in lines].index(True))
                window.wait_for(f"X plays {move}")

    def test_a_window_too_small_for_the_shape_gets_a_table_that_scrolls(self):
        window = self.open("hex", "--side", "both", size=(30, 12), ready="X to move")
        self.assertNotIn("\\", window.text())
        window.press(*["Down"] * 5, "Enter")
        window.wait_for("X plays f11")


if __name__ == "__main__":
    unittest.main()
