"""The engine protocols, as a client sees them.

No test measures time. Where one checks a limit, the other limits are so long that ignoring it would
hang the test.
"""

import os
import queue
import re
import shutil
import signal
import subprocess
import threading
import unittest

from harness import BINARY, json_lines, run

PATIENCE = 120
MONTH_MS = 30 * 24 * 3600 * 1000
MATE_IN_2 = "fen k7/8/2K5/8/8/8/8/1R6 w - - 0 1"
RHINO = shutil.which("gtp-rhino", path=f"{os.environ['PATH']}:/usr/games")


class Conversation(unittest.TestCase):
    def start(self, *arguments, program=(BINARY, "engine")):
        """An engine that is killed after the test, and whose lines are read as they come."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        engine = subprocess.Popen([*program, *arguments], text=True, bufsize=1, **pipes)
        engine.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [*map(engine.lines.put, engine.stdout)])
        reader.start()
        for step in (engine.stdin.close, engine.stdout.close, reader.join, engine.wait):
            self.addCleanup(step)
        self.addCleanup(engine.kill)
        return engine

    def ask(self, engine, text, until):
        """The lines up to the first that matches."""
        print(text, file=engine.stdin)
        lines = []
        while not lines or not re.match(until, lines[-1]):
            lines.append(engine.lines.get(timeout=PATIENCE).rstrip("\n"))
        return lines

    def answers(self, arguments, *lines):
        done = run("engine", *arguments.split(), stdin="\r\n".join(lines) + "\r\n")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout


class Uci(Conversation):
    def setUp(self):
        self.engine = self.start("uci", "--time", "700h")

    def go(self, position, limits):
        """The move, and the last score and line of each variation."""
        lines = self.ask(self.engine, f"position {position}\ngo {limits}", "bestmove")
        found = re.findall(r"multipv (\d+) score (\w+ -?\d+) .* pv (.*)", "\n".join(lines))
        last = {number: (score, line.split()) for number, score, line in found}
        for _, line in last.values():
            self.assert_legal(position, line)
        return lines[-1].split()[1], list(last.values())

    def assert_legal(self, position, moves):
        line = " ".join([position, *([] if "moves" in position else ["moves"]), *moves])
        self.assertRegex(" ".join(moves) + " ", "^([a-h][1-8][a-h][1-8][qrbn]? )+$")
        self.assertEqual(run("check", "--game", "chess", "--position", line).returncode, 0, line)

    def test_it_names_its_options(self):
        text = "\n".join(self.ask(self.engine, "uci", "uciok"))
        self.assertRegex(text, "^id name gamesolve ")
        names = re.findall(r"option name (.*) type spin default \d+ min \d+ max \d+", text)
        self.assertEqual(names, ["Hash", "Threads", "MultiPV", "Move Overhead"])

    def test_a_mate_comes_with_its_line(self):
        for limits in ("mate 2", "mate 9", "depth 4", "nodes 100000", f"movetime {MONTH_MS}"):
            with self.subTest(limits):
                move, [(score, line)] = self.go(MATE_IN_2, limits)
                self.assertEqual((move, score, len(line)), ("c6c7", "mate 2", 3))
        self.assertEqual(self.go(f"{MATE_IN_2} moves c6c7", "depth 4")[1][0][0], "mate -1")

    def test_no_mate_is_claimed_without_a_proof(self):
        for position, limits in [
            ("startpos", "mate 2"),
            ("fen k7/8/2K5/8/8/8/8/1R6 w - - 99 80", "depth 5"),
        ]:
            with self.subTest(position):
                self.assertRegex(self.go(position, limits)[1][0][0], r"^cp -?\d+$")

    def test_castling_promotion_and_en_passant_are_written_by_squares(self):
        position = "fen 4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1"
        for move in ("e1g1", "e1c1", "b7b8n", "e5d6"):
            self.assertEqual(self.go(position, f"searchmoves {move} nodes 2000")[0], move)

    def test_variations_come_best_first(self):
        self.ask(self.engine, "setoption name multipv value 3\nisready", "readyok")
        position = "fen 7k/8/6K1/8/8/8/PPP5/1Q3R2 w - - 0 1"
        move, variations = self.go(position, "nodes 20000")
        self.assertEqual((move, variations[0][0]), ("f1f8", "mate 1"))
        self.assertEqual(len({line[0] for _, line in variations}), 3)

    def test_a_proven_stalemate_ranks_below_a_likely_win(self):
        position = "fen 7k/8/8/8/8/8/PP6/KQ6 w - - 0 1"
        self.assertEqual(self.go(position, "nodes 2000 searchmoves b1g6 a2a3")[0], "a2a3")

    def test_each_limit_ends_a_search(self):
        for position, limits in [
            ("startpos", f"wtime 300 btime {MONTH_MS} binc {MONTH_MS}"),
            ("startpos moves e2e4", f"wtime {MONTH_MS} btime 300 movestogo 1"),
            ("startpos", f"wtime 300 winc {MONTH_MS}"),
            ("startpos", "wtime -20"),
            ("startpos", f"movetime 50 wtime {MONTH_MS}"),
            ("startpos", "depth 3"),
            ("startpos", "nodes 5000"),
            ("fen 8/8/8/3k4/8/2r5/8/KQ6 w - - 0 1", "wtime 2000"),
            ("fen 7k/7p/8/8/8/8/1q6/K6R w - - 0 1", f"wtime {MONTH_MS}"),
        ]:
            with self.subTest(limits):
                self.assert_legal(position, [self.go(position, limits)[0]])

    def test_an_infinite_search_answers_isready_and_waits_for_stop(self):
        for position, sign in [("startpos", "info depth"), (MATE_IN_2, "info .* mate 2")]:
            lines = self.ask(self.engine, f"position {position}\ngo infinite", sign)
            lines += self.ask(self.engine, "setoption name Hash value 8\nisready", "readyok")
            self.assertNotIn("bestmove", "".join(lines))
            self.assert_legal(position, self.ask(self.engine, "stop", "bestmove")[-1].split()[1:])

    def test_it_moves_where_a_draw_could_be_claimed_or_has_come(self):
        for rounds in (2, 4):
            position = "startpos moves" + " g1f3 g8f6 f3g1 f6g8" * rounds
            lines = self.ask(self.engine, f"position {position}\ngo depth 2", "bestmove")
            self.assert_legal("startpos", lines[-1].split()[1:])

    def test_there_is_no_move_after_mate_or_a_bad_position(self):
        mated = "position startpos moves f2f3 e7e5 g2g4 d8h4\ngo"
        self.assertEqual(
            self.ask(self.engine, mated, "bestmove"), ["info depth 0 score mate 0", "bestmove 0000"]
        )
        for position in ("startpos moves e2e5", "fen 8/8/8/8 w", ""):
            remark, move = self.ask(self.engine, f"position {position}\ngo", "bestmove")
            self.assertEqual((remark[:12], move), ("info string ", "bestmove 0000"))

    def test_faults_are_passed_over(self):
        faults = ["what", "stop", "setoption", "setoption name Hash value x", "x" * (2 << 20)]
        lines = self.answers("uci", *faults, "joho \t isready").splitlines()
        self.assertEqual([line[:11] for line in lines], ["info string"] * 4 + ["readyok"])

    def test_quit_the_end_of_input_and_ctrl_c_end_a_search(self):
        for last in (["go infinite"], ["go depth 99"], ["go infinite", "quit", "isready"]):
            self.assertRegex(self.answers("uci", *last), r"bestmove \w{4}\n$")
        self.ask(self.engine, "go infinite", "info depth")
        self.engine.send_signal(signal.SIGINT)
        self.assertEqual(self.engine.wait(PATIENCE), -signal.SIGINT)


def board(own, opponents):
    return ["BOARD", *(f"{c},1" for c in own), *(f"{c},2" for c in opponents), "DONE"]


class Gomocup(Conversation):
    def replies(self, *lines):
        return self.answers("gomocup --time 700h", "INFO max_depth 2", *lines).splitlines()

    def test_it_wins_or_blocks_with_either_colour(self):
        four = ["16,2", "17,2", "18,2", "19,2"]
        far = ["0,0", "0,5", "0,9", "5,9"]
        for own, opponents in [(four, far), (four, [*far, "9,9"]), (far, four), (far[1:], four)]:
            self.assertEqual(
                self.replies("RECTSTART 20,10", *board(own, opponents)), ["OK", "15,2"]
            )

    def test_six_in_a_row_win_only_in_freestyle(self):
        own = ["0,0", "1,0", "2,0", "4,0", "5,0"]
        position = board(own, ["0,9", "1,9", "2,9", "3,9", "9,5"])
        replies = self.replies("START 15", *position, "INFO rule 1", *position)
        self.assertEqual(replies, ["OK", "3,0", "4,9"])

    def test_two_engines_play_a_game_to_its_end(self):
        engines = [self.start("gomocup"), self.start("gomocup")]
        for engine in engines:
            limits = "INFO max_node 500\nINFO max_memory 1\nINFO thread_num 2"
            self.assertEqual(self.ask(engine, f"{limits}\nSTART 7", ""), ["OK"])
        moves, command = [], "BEGIN"
        while "," in (reply := self.ask(engines[len(moves) % 2], command, "")[0]):
            x, y = map(int, reply.split(","))
            moves.append(f"{'abcdefg'[x]}{7 - y}")
            command = f"TURN {reply}"
        self.assertEqual(reply, "ERROR the game is over")
        game = ["--game", "gomoku", "--size", "7x7", "--position", " ".join(moves)]
        self.assertTrue(json_lines(run("check", *game, "--json").stdout)[0]["over"])

    def test_each_limit_ends_a_search(self):
        for limit in ("timeout_turn 50", "timeout_turn 0", "timeout_match 500", "time_left -3"):
            lines = [f"INFO timeout_turn {MONTH_MS}", f"INFO {limit}", "START 20", "TURN 9,9"]
            self.assertRegex(self.answers("gomocup", *lines), r"^OK\n\d+,\d+\n$")

    def test_a_fault_changes_nothing(self):
        talk = [
            ("BEGIN", "ERROR START"),
            ("START 99", "ERROR"),
            ("START x", "ERROR"),
            ("start 15", "OK"),
            ("PLAY 3,4", "3,4"),
            ("TURN 3,4", "ERROR 3,4 is taken"),
            ("TURN 15,0", "ERROR 15,0 is not on"),
            ("TURN 1", "ERROR"),
            ("BOARD\n1,1,1\n2,2,7\n3,3,2\nDONE", "ERROR a stone"),
            ("BOARD\n1,1,1\n2,2,1\nDONE", "ERROR it cannot be the turn"),
            ("SWAP2BOARD\n7,7\nDONE", "UNKNOWN"),
            ("INFO rule 8\nINFO folder /x y\nINFO\nTURN 0,0", "ERROR rule 8"),
            ("hello", "UNKNOWN"),
            ("BOARD\nABOUT", 'name="gamesolve", version="'),
            ("TAKEBACK 3,4", "OK"),
            ("TAKEBACK 3,4", "ERROR 3,4 is empty"),
            ("RESTART", "OK"),
        ]
        replies = self.replies(*(line for line, _ in talk), "END", "ABOUT")
        for (line, start), reply in zip(talk, replies, strict=True):
            self.assertEqual(reply[: len(start)], start, line)


class Gtp(Conversation):
    def check(self, game, *talk):
        """Each command gets a response that matches its pattern."""
        text = self.answers(f"gtp --time 700h --game {game}", *(line for line, _ in talk))
        for (line, pattern), response in zip(talk, text.split("\n\n")[:-1], strict=True):
            self.assertRegex(response.rstrip(), f"^(?s:{pattern})$", line)

    def test_the_frame_of_the_protocol(self):
        self.check(
            "othello",
            ("\n# a comment\n7 protocol_version # another", "=7 2"),
            ("na\x01me", "= gamesolve"),
            ("known_command\tgenmove", "= true"),
            ("known_command loadsgf", "= false"),
            ("list_commands", "= .*\nclear_board\n.*"),
            ("12 what", r"\?12 unknown command"),
            ("x" * (2 << 20), r"\? unknown command"),
            ("play black", r"\? syntax error"),
            ("genmove red", r"\? syntax error"),
            ("time_settings 1 x 1", r"\? syntax error"),
            ("boardsize 19", r"\? unacceptable size"),
            ("play b a1", r"\? illegal move"),
            ("play w e3", r"\? illegal move"),
            ("play b pass", r"\? illegal move"),
            ("genmove w", r"\? it is the other side's turn"),
            ("undo", r"\? cannot undo"),
            ("final_score", r"\? cannot score"),
            ("list_games", "= Othello"),
            ("set_game Othello", "="),
            ("set_game Go", r"\? unsupported game"),
            ("komi 6.5", "="),
            ("showboard", "= \n.*O +X.*"),
            ("quit\nname", "="),
        )

    def test_a_forced_pass_may_be_left_out(self):
        moves = "d3 c3 b3 b2 f5 a3 a1 c1".split()
        opening = [(f"play {'bw'[i % 2]} {move.upper()}", "=") for i, move in enumerate(moves)]
        self.check(
            "othello",
            *opening,
            ("play w e3", "="),
            ("undo", "="),
            ("genmove b", "= pass"),
            ("undo", "="),
            ("play b PASS", "="),
            ("play w e3", "="),
        )

    def test_hex_is_won_and_resigned(self):
        self.check(
            "hex",
            ("boardsize 3 2", "="),
            ("all_legal_moves", "= (?:[a-c][12] ?){6}"),
            ("play black a1", "="),
            ("play white c2", "="),
            ("reg_genmove black", "= a2"),
            ("genmove black", "= a2"),
            ("genmove white", "= resign"),
            ("final_score", r"= B\+"),
        )

    def test_a_side_passes_while_the_other_moves_again(self):
        self.check(
            "kalah",
            ("play b 3", "="),
            ("genmove w", "= pass"),
            ("play w pass", "="),
            ("play b 1", "="),
            ("play w pass", r"\? illegal move"),
        )

    def test_each_clock_ends_a_search(self):
        for clock in (
            "1 0 0",
            "0 1 10",
            "9999999 0 0\ntime_left b 1 0",
            "0 999999 1\ntime_left b 0 1",
        ):
            text = self.answers("gtp --game hex --time 700h", f"time_settings {clock}", "genmove b")
            self.assertRegex(text, r"^(= \n\n)+= [a-k]\d+\n\n$")

    def test_settings_that_mean_no_limit_leave_time_for_a_proof(self):
        for clock in ("0 0 0", "0 1 0"):
            talk = [(f"time_settings {clock}", "="), ("genmove b", "= (?:a4|b3|c2|d1)")]
            self.check("hex --size 4x4", *talk)

    def test_every_game_for_two_is_played(self):
        played = 0
        for game in json_lines(run("games", "--json").stdout):
            done = run("engine", "gtp", "--game", game["game"], "--time", "20ms", stdin="genmove b")
            if done.returncode == 2:
                self.assertIn("not a game for two players", done.stderr)
            elif game["game"] == "chess":
                self.assertEqual(done.stdout, "? it is the other side's turn\n\n")
            else:
                legal = run("moves", "--game", game["game"]).stdout.split()
                self.assertIn(done.stdout.removeprefix("= ").strip(), legal)
                played += 1
        self.assertGreater(played, 8)

    def test_the_command_line_is_checked(self):
        for flags in ("", "--game go", "--game hex --size 99x99", "--game hex --k 3"):
            self.assertEqual(run("engine", "gtp", *flags.split()).returncode, 2, flags)

    @unittest.skipUnless(RHINO, "gtp-rhino is not installed")
    def test_a_game_of_othello_against_rhino(self):
        engines = [self.start("gtp", "--game", "othello", "--time", "20ms")]
        engines.append(self.start("--level=1", program=[RHINO]))

        def ask(engine, command):
            response = self.ask(engine, command, "$")[0]
            self.assertEqual(response[0], "=", (command, response))
            return response[1:].strip()

        side = passes = 0
        while passes < 2:
            forced = ask(engines[0], "all_legal_moves") in ("", "pass")
            passes = passes + 1 if forced else 0
            if not forced:
                move = ask(engines[side], f"genmove {'bw'[side]}")
                ask(engines[1 - side], f"play {'bw'[side]} {move}")
            elif passes == 1:
                ask(engines[0], f"play {'bw'[side]} pass")
            side = 1 - side
        ours, theirs = (ask(engine, "final_score") for engine in engines)
        self.assertEqual(ours[0], theirs[0])


if __name__ == "__main__":
    unittest.main()
