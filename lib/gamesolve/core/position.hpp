#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/draw_rules.hpp"
#include "gamesolve/core/game_info.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/core/result.hpp"
#include "gamesolve/core/score.hpp"
#include "gamesolve/core/setup.hpp"

namespace gamesolve {
namespace detail {
class AnyState;
struct History;
}  // namespace detail

struct Successor;

/// How a finished game ended.
struct Ending {
  Outcome outcome;  ///< for the side to move
  std::optional<Player> winner;
  Score score;      ///< for the side to move, as results report it
  Score value;      ///< the same on the search's scale, see Solution::value
  bool by_counter;  ///< a tie because `plies-left` reached zero
  std::optional<DrawRule> draw_rule{};
};

/// A valid position of any two-player game. Immutable, cheap to copy and safe to share.
class Position {
 public:
  /// For the library's own use. A Game makes positions.
  Position(std::shared_ptr<const detail::AnyState> state, std::optional<int> stated_plies_left,
           std::shared_ptr<const detail::History> history = {});

  const GameInfo& info() const;
  Scoring scoring() const;
  /// The game and the options that shape its rules: `connect4 size=7x6`.
  std::string variant() const;
  /// The names of the hints that these rules give the search.
  std::vector<std::string_view> hints() const;
  /// The starting position under the same rules.
  Position start() const;

  Player turn() const;
  /// Nothing while the game goes on.
  std::optional<Ending> ending() const;
  /// The turn counter, in games that can cycle. One that was stated runs down with each move. If
  /// none was, every position has the default, which counts from the position being solved.
  std::optional<int> plies_left() const;
  bool is_counter_stated() const { return plies_left_.has_value(); }
  Position with_plies_left(int plies) const;
  /// The position as a search sees it: below it the turn counter runs down, and a draw that can be
  /// claimed is claimed.
  Position as_root() const;

  /// Whether draws by the halfmove clock and by repetition are in force.
  bool has_draw_rules() const;
  Position without_draw_rules() const;
  /// The draw that the side to move may claim.
  std::optional<DrawRule> claimable_draw() const;
  /// A win of at most so many plies comes before any claim, whatever its moves are.
  int plies_before_claim() const;
  /// Whether the draw rules know that nobody can win. That does not end the game by itself.
  bool is_dead() const;
  /// The game ended here as a tie.
  Position drawn_by(DrawRule rule) const;
  /// The game going on where the draw rules have ended it, as old records do.
  Position played_on() const;

  /// None in a finished game.
  std::vector<std::string> legal_moves() const;
  /// Every legal move with the position after it, in the order of legal_moves().
  std::vector<Successor> successors() const;
  /// Plays a move written in any way that the game reads.
  Result<Successor> play(std::string_view move) const;
  Result<Position> after(std::string_view move) const;
  /// The number of move sequences of exactly `plies` plies. `stop` is asked now and then.
  std::optional<std::uint64_t> perft(int plies, const std::function<bool()>& stop = {}) const;

  /// The game's name, options, turn and board. Record::leading_to keeps repetitions too.
  Setup setup() const;
  Picture picture() const;
  /// The tiles that a player points at to make a legal move, in order; none for a pass.
  std::vector<Cell> move_cells(std::string_view move) const;
  /// Moves that lead here from the start, if the game can find some.
  std::optional<std::vector<std::string>> moves_reaching() const;

  /// Bytes that tell this position from all others of its variant. The turn counter and the history
  /// are left out. They may change with a release, so they are not for storing.
  std::string key() const;
  /// The same for the part of the history that bears on the outcome.
  std::string history_key() const;
  bool operator==(const Position& other) const;

  /// For the library's own use.
  const detail::AnyState& state() const { return *state_; }
  const std::shared_ptr<const detail::AnyState>& shared_state() const { return state_; }
  /// Null in a game that has no draw rules.
  const detail::History* history() const { return history_.get(); }
  Position with_history(std::shared_ptr<const detail::History> history) const;

 private:
  Successor successor(std::string move, std::shared_ptr<const detail::AnyState> next,
                      bool zeroing) const;

  std::shared_ptr<const detail::AnyState> state_;
  std::shared_ptr<const detail::History> history_;
  std::optional<int> plies_left_;  ///< only if stated
  std::optional<DrawRule> drawn_;  ///< the rule that has ended the game
  bool claims_draws_ = false;
};

/// A legal move and where it leads.
struct Successor {
  std::string move;  ///< its canonical name
  Position position;
  Step step;  ///< carries Solution::value across the move
};

}  // namespace gamesolve
