#include "gamesolve/games/connect4/connect4.hpp"

#include "gamesolve/games/connect4/openers.hpp"
#include "gamesolve/games/connect4/reading.hpp"

namespace gamesolve::connect4 {
namespace {

Result<Record> open(const Game::Info& info, const Setup& setup) {
  const Result<Size> size = read_size(setup);
  if (!size) return size.error();
  if (*size == Size{7, 6}) return open_standard(info, setup);
  const int bits = size->columns * (size->rows + 1);
  return (bits <= 50 ? open_small : bits <= 64 ? open_one_word : open_two_words)(info, setup);
}

}  // namespace

Game game() {
  return {
      {.name = "connect4",
       .summary = "Connect Four: drop stones into columns and make four in a row",
       .options = {{"size", "columns x rows, from 4x4 until columns x (rows + 1) is 128", "7x6"}},
       .coordinates = Coordinates::column_numbers},
      open};
}

}  // namespace gamesolve::connect4
