#include <doctest/doctest.h>

#include "gamesolve/gamesolve.hpp"
#include "gamesolve/minesweeper.hpp"

namespace gamesolve {
namespace {

TEST_CASE("the value of a failure throws its message") {
  CHECK_THROWS_WITH_AS(*Result<int>(Error{"no luck"}), "no luck", std::runtime_error);
}

TEST_CASE("a game for one player is read and solved like the others") {
  const auto field = read_solo_game("game: minefield\nsize: 3x3\nmines: 0\nseed: 1\n");
  CHECK((*field)->solve({.form = ReportForm::json})->body.starts_with(R"({"game":"minefield")"));
  CHECK(read_solo_game("game: chess\n").error().message == "chess is not a game for one player");
}

TEST_CASE("a Minesweeper view is read from a line or a file, and hides the mines") {
  const minesweeper::View view = *minesweeper::read_view("121/???", {{"mines", "2"}});
  CHECK(view.faces.at({Row{0}, Column{1}}) == minesweeper::Face::two);
  CHECK((*minesweeper::read_view("game: minesweeper\n\n121\n*?*\n") == view));
  CHECK_FALSE(minesweeper::read_view("121/???", {{"mines", "3"}}));
  CHECK_FALSE(minesweeper::read_view("game: chess\n"));
}

TEST_CASE("a large Minesweeper board opens without a full count, which check and solve then make") {
  // Each number has eight cells of its own, so only the total of mines is wrong.
  std::string text = "game: minesweeper\nmines: 1\n\n";
  for (int row = 0; row < 360; ++row) {
    for (int box = 0; box < 120; ++box) text += row % 3 == 1 ? "?4?" : "???";
    text += '\n';
  }
  const auto board = *read_solo_game(text);
  CHECK(board->check({}).error().message == "the numbers need at least 57600 mines, not 1");
  CHECK_FALSE(board->solve({}));
}

}  // namespace
}  // namespace gamesolve
