#include "gamesolve/games/connect4/reading.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/connect4/board.hpp"

namespace gamesolve::connect4 {
namespace {

using WideBoard = Board<AnyShape<128>>;
using detail::counted;

Bits128 tops(const WideBoard& board, Bits128 filled) {
  return (filled + board.layout.bottom) >> 1 & filled;
}

/// The top stones of `last` without which he has no four: those that he can have played last.
Bits128 possible_last_moves(const WideBoard& board, Bits128 last, Bits128 filled) {
  Bits128 possible = 0;
  for (Bits128 rest = tops(board, filled) & last; rest != 0; rest &= rest - 1) {
    if (!board.fours(last ^ lowest(rest)).any()) possible |= lowest(rest);
  }
  return possible;
}

/// Takes stones off by turns until the board is empty.
class Unstacker {
 public:
  explicit Unstacker(Size size) : board_(size) {}

  bool unstack(Bits128 last, Bits128 filled) {
    if (filled == 0) return true;
    if (tried_.size() >= most_tries || !tried_.insert(filled).second) return false;
    // Tall columns first, which keeps the most stones within reach.
    std::vector<Bits128> cells;
    for (Bits128 rest = possible_last_moves(board_, last, filled); rest != 0; rest &= rest - 1) {
      cells.push_back(lowest(rest));
    }
    std::ranges::stable_sort(cells, std::greater{}, [&](Bits128 cell) {
      return lowest_index(cell) % board_.layout.stride;
    });
    for (const Bits128 cell : cells) {
      if (!unstack(last ^ filled, filled ^ cell)) continue;
      moves.push_back(board_.column_of(cell));
      return true;
    }
    return false;
  }

  std::vector<std::uint8_t> moves;

 private:
  static constexpr std::size_t most_tries = 1 << 20;  // more than 7x6 has ways to be stacked

  WideBoard board_;
  std::set<Bits128> tried_;
};

}  // namespace

Result<Size> read_size(const Setup& setup) {
  Result<Size> size = setup.size({7, 6}, {4, 4}, {25, 31});
  if (!size || size->columns * (size->rows + 1) <= 128) return size;
  const Token* stated = setup.option("size");
  return Error{"a " + to_string(*size) + " board is too large: columns x (rows + 1) is at most 128",
               stated != nullptr ? stated->place : setup.board_place()};
}

Result<WideStones> read_stones(const Setup& setup, Size size) {
  const WideBoard board(size);
  const auto token = [&](Cell cell) -> const Token& {
    return setup.rows[cell.row.index][cell.column.index];
  };
  const auto first_of = [&](Bits128 cells) -> const Token& {
    int index = 0;
    while ((board.bit_of(size.cell_at(index)) & cells) == 0) ++index;
    return token(size.cell_at(index));
  };

  Bits128 xs = 0;
  Bits128 os = 0;
  for (int index = 0; index < size.cells(); ++index) {
    const Cell cell = size.cell_at(index);
    const std::string& text = token(cell).text;
    if (text == "X" || text == "O") {
      (text == "X" ? xs : os) |= board.bit_of(cell);
    } else if (text != ".") {
      return Error{"a cell is X, O or ., not " + detail::in_quotes(text), token(cell).place};
    }
  }
  const Bits128 filled = xs | os;
  if (const Bits128 floating = filled & ~(filled << 1) & ~board.layout.bottom; floating != 0) {
    return Error{"this " + first_of(floating).text + " has no stone under it",
                 first_of(floating).place};
  }

  const int lead = count(xs) - count(os);
  const std::string counts =
      "X has " + counted(count(xs), "stone") + " and O has " + std::to_string(count(os));
  if (lead != 0 && lead != 1) {
    return Error{counts + ", but X moves first, so X must have as many as O or one more",
                 first_of(lead > 0 ? xs : os).place};
  }
  const std::string mover_name = lead == 0 ? "X" : "O";
  const std::string last_name = lead == 0 ? "O" : "X";
  const auto stated = stated_turn(setup);
  if (!stated) return stated.error();
  if (*stated && **stated != static_cast<Player>(lead)) {
    return Error{counts + ", so it is " + mover_name + "'s turn, not " + last_name + "'s",
                 setup.turn->place};
  }

  const Bits128 mover = lead == 0 ? xs : os;
  const Bits128 mover_fours = board.cells_of(board.fours(mover));
  const Bits128 last_fours = board.cells_of(board.fours(mover ^ filled));
  if (mover_fours != 0) {
    return Error{last_fours != 0
                     ? "both X and O have four in a row, but the first four ends the game"
                     : mover_name + " has four in a row, but " + last_name + " has moved since",
                 first_of(mover_fours).place};
  }
  if (last_fours != 0 && possible_last_moves(board, mover ^ filled, filled) == 0) {
    return Error{last_name + " had four in a row before the last move, which ended the game then",
                 first_of(last_fours).place};
  }
  return WideStones{mover, filled};
}

Result<int> parse_column(std::string_view text, int columns) {
  // A batch reads millions of single digits.
  const bool is_digit = text.size() == 1 && detail::is_digit(text[0]);
  const auto number = is_digit ? text[0] - '0' : detail::parse_integer(text);
  if (number && *number >= 1 && *number <= columns) return *number - 1;
  return Error{detail::in_quotes(text) + " is not a column: they are numbered 1 to " +
               std::to_string(columns)};
}

Error full_column(int column) {
  return {"column " + std::to_string(column + 1) + " is full"};
}

std::optional<std::vector<std::uint8_t>> order_of_moves(const WideStones& stones, Size size) {
  Unstacker unstacker(size);
  if (!unstacker.unstack(stones.mover ^ stones.filled, stones.filled)) return std::nullopt;
  return std::move(unstacker.moves);
}

}  // namespace gamesolve::connect4
