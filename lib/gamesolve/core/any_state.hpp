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
#include "gamesolve/core/setup.hpp"

namespace gamesolve {
struct SolverOptions;
}

namespace gamesolve::detail {

class AnyEngine;
class AnyHints;
class TablebaseRules;
class ThreatSpace;
class ZoneRules;

/// A game with its options settled.
struct Variant {
  Variant(std::shared_ptr<const GameInfo> game, Options chosen, Scoring scale);

  std::shared_ptr<const GameInfo> info;
  Options options;
  Scoring scoring;
  std::string name;
  bool can_cycle = false;
  std::optional<DrawRules> draw_rules;
};

/// A state and its rules, with their types erased. Position adds the turn counter and the history.
class AnyState {
 public:
  using Pointer = std::shared_ptr<const AnyState>;
  struct Next {
    std::string move;
    Pointer state;
    bool zeroing = false;  ///< it resets the halfmove clock
  };

  virtual ~AnyState() = default;

  virtual const Variant& variant() const = 0;
  virtual std::vector<std::string_view> hints() const = 0;
  virtual Pointer start() const = 0;
  virtual Player turn() const = 0;
  /// The value of a finished game.
  virtual std::optional<Score> final_value() const = 0;
  /// Whether the draw rules know that nobody can win.
  virtual bool is_dead() const = 0;
  virtual Setup setup() const = 0;
  virtual Picture picture() const = 0;
  virtual std::string key() const = 0;
  /// The state itself: equal bytes are one state, whatever key() says.
  virtual std::string bytes() const = 0;
  /// The state that a board stands for under these same rules.
  virtual Result<Pointer> read(const Setup& setup) const = 0;
  virtual std::optional<std::vector<std::string>> moves_reaching() const = 0;
  /// Under Scoring::speed, the length of a game that ends with this score.
  virtual int plies_to_end(Score score) const = 0;
  virtual std::optional<std::uint64_t> perft(int plies,
                                             const std::function<bool()>& stop) const = 0;
  virtual std::unique_ptr<AnyEngine> make_engine(const SolverOptions& options) const = 0;
  /// These two are null in a game that has none.
  virtual std::unique_ptr<ThreatSpace> make_threat_space(std::size_t memory) const = 0;
  virtual std::unique_ptr<ZoneRules> make_zone_rules() const = 0;
  /// The hints, prepared for this state and those that follow it.
  virtual std::unique_ptr<AnyHints> make_hints() const = 0;
  /// Null in a game without endgame tables. It lasts no longer than this state.
  virtual std::shared_ptr<const TablebaseRules> tablebase_rules() const = 0;
  /// The class of the endgame table that holds it, if one does.
  virtual std::optional<int> material() const = 0;

  // Not asked of a finished game:
  virtual std::vector<std::string> legal_moves() const = 0;
  virtual std::vector<Next> successors() const = 0;
  virtual int move_count() const = 0;
  /// One of successors(), without the cost of the others.
  virtual Next successor(int index) const = 0;
  virtual Result<Next> play(std::string_view move) const = 0;
  /// Nothing if the game leaves that to the pictures.
  virtual std::optional<std::vector<Cell>> move_cells(std::string_view move) const = 0;
};

bool differs_only_in_case(std::string_view name, std::string_view text);
Error move_after_the_end(std::string_view move);
Error no_such_move(std::string_view move, const std::vector<std::string>& legal);
/// Refuses options that the game does not have.
Result<void> check_option_names(const GameInfo& info, const Setup& setup, bool has_counter,
                                bool has_draw_rules);
/// Refuses a `turn` that is not the side to move.
Result<void> check_turn(const GameInfo& info, const Setup& setup, Player turn);

}  // namespace gamesolve::detail
