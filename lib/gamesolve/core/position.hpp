#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/game_info.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/core/result.hpp"
#include "gamesolve/core/score.hpp"
#include "gamesolve/core/setup.hpp"

namespace gamesolve {
namespace detail {
class AnyState;
}

struct Successor;

/// How a finished game ended.
struct Ending {
  Outcome outcome;  ///< for the side to move
  std::optional<Player> winner;
  Score score;      ///< for the side to move, as results report it
  Score value;      ///< the same on the search's scale, see Solution::value
  bool by_counter;  ///< a tie because `plies-left` reached zero
};

/// A valid position of any two-player game. Immutable, cheap to copy and safe to share.
class Position {
 public:
  /// For the library's own use. A Game makes positions.
  Position(std::shared_ptr<const detail::AnyState> state, std::optional<int> plies_left);

  const GameInfo& info() const;
  Scoring scoring() const;
  /// The game and the options that shape its rules: `connect4 size=7x6`.
  std::string variant() const;
  /// The starting position under the same rules.
  Position start() const;

  Player turn() const;
  /// Nothing while the game goes on.
  std::optional<Ending> ending() const;
  /// The turn counter, in games that can cycle.
  std::optional<int> plies_left() const { return plies_left_; }
  Position with_plies_left(int plies) const;

  /// None in a finished game.
  std::vector<std::string> legal_moves() const;
  /// Every legal move with the position after it, in the order of legal_moves().
  std::vector<Successor> successors() const;
  /// Plays a move written in any way that the game reads.
  Result<Successor> play(std::string_view move) const;
  Result<Position> after(std::string_view move) const;
  /// The number of move sequences of exactly `plies` plies. `stop` is asked now and then.
  std::optional<std::uint64_t> perft(int plies, const std::function<bool()>& stop = {}) const;

  /// The game's name, options, turn and board.
  Setup setup() const;
  Picture picture() const;
  /// The tiles that a player points at to make a legal move, in order; none for a pass.
  std::vector<Cell> move_cells(std::string_view move) const;
  /// Moves that lead here from the start, if the game can find some.
  std::optional<std::vector<std::string>> moves_reaching() const;

  /// Bytes that tell this position from all others of its variant. The turn counter is left out.
  /// They may change with a release, so they are not for storing.
  std::string key() const;
  bool operator==(const Position& other) const;

  /// For the library's own use.
  const detail::AnyState& state() const { return *state_; }

 private:
  Successor successor(std::string move, std::shared_ptr<const detail::AnyState> next) const;

  std::shared_ptr<const detail::AnyState> state_;
  std::optional<int> plies_left_;
};

/// A legal move and where it leads.
struct Successor {
  std::string move;  ///< its canonical name
  Position position;
  Step step;  ///< carries Solution::value across the move
};

}  // namespace gamesolve
