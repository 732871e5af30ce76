#include <set>

#include "support/minimax.hpp"
#include "support/reading.hpp"

namespace gamesolve::test {
namespace {

Position after(const std::string& moves) {
  return read_position("ultimate", moves)->position;
}

// X wins the centre board along its top row, and O's last move sends X there.
const std::string centre_won = "d6 b8 e6 e8 f6 h8";

TEST_CASE("perft gives the published counts") {
  int plies = 0;
  for (const std::uint64_t count : {81, 720, 6336, 55080, 473256, 4020960})
    CHECK(after("start").perft(++plies) == count);
}

TEST_CASE("a won board is closed, and being sent there frees the move") {
  CHECK(after("d6 b8").legal_moves().size() == 8);
  CHECK(after(centre_won).legal_moves().size() == 81 - 9 - 3);
  check_refused(read_position("ultimate", centre_won + " e5"), "centre board, which is won");
  check_refused(read_position("ultimate", "d6 e5"), "must be in the top left board");
}

TEST_CASE("only three won boards in a line win, and every position reads back") {
  Random random(1);
  std::set<Outcome> outcomes;
  for (int round = 0; round < 40; ++round) {
    Position position = after("start");
    for (; !position.ending(); position = after_random_moves(position, 1, random)) {
      if (round < 10) check_reads_back(position);
    }
    check_reads_back(position);
    const Grid<Block> blocks = position.picture().blocks;
    std::optional<Player> winner;
    for (const auto& [first, step] :
         {std::pair{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}}) {
      const auto owner = [&](int board) { return blocks.at(blocks.size().cell_at(board)).owner; };
      if (owner(first) && owner(first) == owner(first + step) &&
          owner(first) == owner(first + 2 * step)) {
        winner = owner(first);
      }
    }
    CHECK((position.ending()->winner == winner));
    outcomes.insert(position.ending()->outcome);
  }
  CHECK(outcomes.size() == 2);
}

/// A board of which the last rows are empty.
Result<Record> board(std::vector<std::string> rows) {
  rows.resize(9, ".........");
  std::string text = "game: ultimate\n";
  for (const std::string& row : rows) text += row + '\n';
  return read_game(text);
}

TEST_CASE("marks are needed only where the stones do not show the board to play in") {
  CHECK((board({".X......."})->position == after("b9")));
  CHECK((board({".X.*....."})->position == after("b9")));
  CHECK((board({".X.O....."})->position == after("b9 d9")));
  // Either of X's stones may have begun this cycle of four boards.
  check_refused(board({".X...O...", "......X..", ".........", "O........"}), "put * in the ");
  check_refused(board({".X....*.."}),
                "2:7 no last move fits these marks: * belongs in the top board");
}

TEST_CASE("what cannot be is refused") {
  check_refused(board({"XX......."}), "X has 2 stones and O has 0");
  check_refused(board({".X......O"}), "no game leads here");
  check_refused(board({"XXX......", "OOO......"}), "2:1 play went on in the top left board");
  check_refused(board({"XXXXXXXXX", "OO.OO.OO.", "O..O..O.."}), "X has three boards in a line");
  check_refused(read_position("ultimate", "X../.../..."), "must be 9x9");
}

}  // namespace
}  // namespace gamesolve::test
