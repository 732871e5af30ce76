"""Positions as values."""

import pickle
from xml.etree import ElementTree

import gamesolve
from support import SAMPLES, Case, command, command_json

# As the first release of the module wrote them.
STORED = (
    b"ccopy_reg\n_reconstructor\n(cgamesolve\nPosition\nc__builtin__\nobject\nNtR"
    b'(I1\nV{"format":1,"game":"connect4","moves":["3","3","4","4"]}\ntb.'
)


def samples() -> list[tuple[str, gamesolve.Position]]:
    paths = [path for path in sorted(SAMPLES.glob("*/*.game")) if "invalid" not in path.name]
    return [(str(path), gamesolve.load(path)) for path in paths]


class Positions(Case):
    def test_every_sample_is_what_the_command_sees(self) -> None:
        self.assertGreater(len(samples()), 60)
        for path, position in samples():
            with self.subTest(path):
                (status,) = command_json("check", path)
                self.assertEqual(
                    (position.game, position.turn), (status["game"], status.get("turn"))
                )
                ending = position.ending and position.ending.to_dict()
                self.assertEqual(ending, status if status["over"] else None)
                self.assertEqual(list(position.moves), command_json("moves", path)[0]["moves"])
                self.assertEqual(str(position), command("show", path).rstrip("\n"))
                self.assertEqual(
                    position._repr_svg_().strip(), command("show", path, "--svg").strip()
                )

    def test_every_sample_survives_a_pickle_and_a_file(self) -> None:
        for path, position in samples():
            copies = [pickle.loads(pickle.dumps(position)), gamesolve.loads(position.dumps())]
            for copy in copies:
                with self.subTest(path):
                    self.assertEqual((copy, hash(copy)), (position, hash(position)))
                    self.assertEqual(copy.history, position.history)

    def test_a_pickle_keeps_tags_and_repetitions(self) -> None:
        game = gamesolve.loads('[White "Zoë"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 *')
        copy = pickle.loads(pickle.dumps(game))
        self.assertEqual((copy, copy.tags["White"]), (game, "Zoë"))
        fresh = gamesolve.position("chess", halfmove_clock=4).after("Nf3", "Nf6")
        self.assertEqual(copy.picture, fresh.picture)
        self.assertNotEqual(copy, fresh)

    def test_an_old_pickle_is_read_and_a_newer_one_is_refused(self) -> None:
        self.assertEqual(pickle.loads(STORED), gamesolve.position("connect4", "3344"))
        with self.assertRaisesRegex(gamesolve.Error, "format 2"):
            pickle.loads(STORED.replace(b"(I1", b"(I2"))

    def test_equality_is_by_position_and_rules(self) -> None:
        same = {gamesolve.position("connect4", line) for line in ("3344", "4433")}
        self.assertEqual(len(same), 1)
        self.assertNotIn(gamesolve.position("connect4", "3443"), same)
        self.assertNotIn(gamesolve.position("connect4", "3344", size="6x5"), same)
        self.assertNotEqual(gamesolve.position("chess"), gamesolve.position("chess", plies_left=3))

    def test_a_move_gives_a_new_position(self) -> None:
        start = gamesolve.position("tictactoe")
        later = start.after("b2", "a1")
        self.assertEqual((start.history, later.history), ((), ("b2", "a1")))
        self.assertEqual(later.at_ply(1), start.after("b2"))
        self.assertEqual((later.picture[1][1].kind, later.picture[1][1].owner), ("disc", "X"))
        self.assertEqual(sum(tile.kind == "empty" for row in later.picture for tile in row), 7)
        self.assertEqual(gamesolve.position("bowling", "X").after("7", "/").line(), "X 7/")
        with self.assertRaises(AttributeError):
            start.turn = "O"  # type: ignore[misc]
        with self.assertRaisesRegex(gamesolve.Error, "b2"):
            later.after("b2")
        for plies in (-1, 3):
            with self.assertRaisesRegex(gamesolve.Error, f"no ply {plies}"):
                later.at_ply(plies)

    def test_a_name_stays_text_in_a_picture(self) -> None:
        name = "<b>Ann & Ben</b>"
        picture = ElementTree.fromstring(gamesolve.position("bowling", "X", name=name).svg())
        self.assertIn(name, "".join(picture.itertext()))
