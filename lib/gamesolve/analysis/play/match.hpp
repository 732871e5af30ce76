#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "gamesolve/core/game.hpp"

namespace gamesolve::play {

/// A two-player game in progress, whose moves can be taken back.
class Match {
 public:
  /// The record's own moves can be taken back too.
  explicit Match(const Record& record);

  const Record& record() const { return record_; }
  /// The record's position, over also if it is dead, a draw was claimed, or the match has lasted as
  /// long as the default turn counter allows.
  const Position& position() const { return position_; }
  /// The tiles of the latest move.
  std::vector<Cell> last_move_cells() const;

  /// An illegal move changes nothing.
  Result<void> play(std::string_view move);
  /// Ends the game, if the side to move may claim a draw.
  Result<void> claim_draw();
  /// Goes back to the latest earlier turn of a side that `stops_at` accepts, and gives the moves
  /// taken back in playing order. Without such a turn it changes nothing.
  std::vector<std::string> undo(const std::function<bool(Player)>& stops_at);
  /// Plays again what the latest undo() took back, unless another move was made since.
  std::vector<std::string> redo();

 private:
  void settle();

  Record record_;
  Position position_;
  std::vector<std::vector<std::string>> undone_;
  std::size_t opening_plies_;      ///< the moves that were played before the match
  std::vector<Position> earlier_;  ///< the position before each move
};

}  // namespace gamesolve::play
