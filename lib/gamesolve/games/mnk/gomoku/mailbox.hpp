#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "gamesolve/core/grid.hpp"
#include "gamesolve/core/score.hpp"
#include "gamesolve/games/placement.hpp"

namespace gamesolve::gomoku {

enum class Rule : std::uint8_t {
  freestyle,  ///< five or more win
  standard,   ///< exactly five win
  renju,      ///< Black needs exactly five and has forbidden points; White needs five or more
};

enum class Stone : std::uint8_t { none, black, white, wall };

constexpr Stone stone_of(Player side) {
  return side == Player::first ? Stone::black : Stone::white;
}

/// A point of the board: its row from the top times `stride`, plus its column.
using Point = int;
inline constexpr int stride = 32;
inline constexpr int most_rows = 20;
/// From a point to the next one on each of its four lines.
inline constexpr std::array<int, 4> steps = {1, stride, stride + 1, stride - 1};
/// No rule looks further from a point along a line.
inline constexpr int horizon = 5;

constexpr Point point_at(Cell cell) {
  return cell.row.index * stride + cell.column.index;
}
constexpr Cell cell_at(Point point) {
  return {Row{point / stride}, Column{point % stride}};
}

inline std::string name_of(Point point, Size size) {
  return detail::cell_name(cell_at(point), size, Coordinates::rows_from_bottom);
}

/// A value for each point, and for those up to `horizon` steps off the board.
template <class T>
class PointMap {
 public:
  explicit PointMap(const T& value = {}) { values_.fill(value); }
  T& operator[](Point point) { return values_[point + margin]; }
  const T& operator[](Point point) const { return values_[point + margin]; }

 private:
  static constexpr int margin = (horizon + 1) * stride;
  std::array<T, most_rows * stride + 2 * margin> values_;
};

/// The stones, inside a wall.
class Mailbox : public PointMap<Stone> {
 public:
  explicit Mailbox(Size size) : PointMap(Stone::wall) {
    for (int row = 0; row < size.rows; ++row)
      std::fill_n(&(*this)[row * stride], size.columns, Stone::none);
  }

  /// The length of the row that a stone on `point` would stand in.
  int run(Point point, int step, Stone stone) const {
    int length = 1;
    for (Point next = point + step; (*this)[next] == stone; next += step) ++length;
    for (Point next = point - step; (*this)[next] == stone; next -= step) ++length;
    return length;
  }
};

constexpr bool needs_exactly_five(Rule rule, Stone stone) {
  return rule == Rule::standard || (rule == Rule::renju && stone == Stone::black);
}

/// Whether a stone on `point` wins.
inline bool makes_five(const Mailbox& board, Point point, Stone stone, Rule rule) {
  for (const int step : steps) {
    const int length = board.run(point, step, stone);
    if (length == 5 || (length > 5 && !needs_exactly_five(rule, stone))) return true;
  }
  return false;
}

}  // namespace gamesolve::gomoku
