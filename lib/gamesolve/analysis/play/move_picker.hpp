#pragma once

#include <string>
#include <vector>

#include "gamesolve/core/position.hpp"

namespace gamesolve::play {

/// Turns the tiles that a player points at, one after another, into a move.
class MovePicker {
 public:
  explicit MovePicker(const Position& position);

  /// The moves that this tile completes: none while more tiles are needed, and several if tiles
  /// cannot tell them apart, as with promotions. A tile that fits no move is an error with the
  /// reason. Pointing at the latest tile again ends the move there, or else lets go of it.
  Result<std::vector<std::string>> point_at(Cell cell);

  /// The tiles of the move so far.
  const std::vector<Cell>& path() const { return path_; }
  /// The tiles that may come next.
  std::vector<Cell> targets() const;

 private:
  struct Option {
    std::string move;
    std::vector<Cell> cells;
  };

  std::vector<const Option*> continuing(const std::vector<Cell>& path) const;
  std::vector<std::string> finish();
  Cell meant_by(Cell cell) const;
  Error refusal(Cell cell) const;

  Position position_;
  std::vector<Option> options_;
  std::vector<Cell> path_;
};

}  // namespace gamesolve::play
