#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/grid.hpp"

// The rules of Minefield: cross a board past hidden mines before the lives run out.
namespace gamesolve::minefield {

enum class Direction : std::uint8_t { up, down, left, right };

inline constexpr std::array directions = {Direction::up, Direction::down, Direction::left,
                                          Direction::right};

std::string_view name_of(Direction direction);
/// Reads `up`, `down`, `left`, `right` or `w`, `s`, `a`, `d`, in any letter case.
std::optional<Direction> parse_direction(std::string_view text);
/// The next square that way, which may lie off the board.
Cell next_to(Cell square, Direction direction);

std::string column_name(Column column);
/// As on a chessboard: `A1` is at the bottom left.
std::string square_name(Cell square, Size size);
/// The square may lie off the board.
std::optional<Cell> parse_square(std::string_view text, Size size);

/// A game before its first move.
struct Field {
  Grid<bool> mines;
  Cell start;
  std::optional<Cell> goal;  ///< without one, any square of the top row will do
  int lives = 1;

  /// The goal square that is the fewest moves from `square`.
  Cell nearest_goal(Cell square) const { return goal.value_or(Cell{Row{0}, square.column}); }
  /// How many moves that is.
  int distance_to_goal(Cell square) const;
  int mine_count() const;
  bool operator==(const Field&) const = default;
};

enum class Event : std::uint8_t { moved, exploded, out_of_bounds };

struct Stride {
  Direction direction;
  Event event;
  bool operator==(const Stride&) const = default;
};

enum class Status { active, won, lost };

/// A game at some moment. Immutable.
class Walk {
 public:
  /// A mine under the start counts as spent.
  explicit Walk(Field field);

  const Field& field() const { return *field_; }
  Size size() const { return field_->mines.size(); }
  Cell at() const { return at_; }
  int lives() const { return lives_; }
  /// The score. Tries to leave the board do not count.
  int moves() const { return moves_; }
  const std::vector<Stride>& history() const { return history_; }
  Status status() const;
  bool is_spent(Cell square) const { return spent_.contains(square); }
  bool has_live_mine(Cell square) const { return field_->mines.at(square) && !is_spent(square); }
  /// What is left to do, as a game of its own.
  Field remainder() const;

  /// A finished game stays as it is.
  [[nodiscard]] Walk after(Direction direction) const& { return Walk(*this).after(direction); }
  /// The same without copying the history, so that a long game replays in linear time.
  [[nodiscard]] Walk after(Direction direction) &&;

 private:
  std::shared_ptr<const Field> field_;
  Cell at_;
  int lives_;
  int moves_ = 0;
  std::set<Cell> spent_;
  std::vector<Stride> history_;
};

}  // namespace gamesolve::minefield
