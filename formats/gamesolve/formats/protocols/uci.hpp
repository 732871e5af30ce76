#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/search/solver.hpp"

// The Universal Chess Interface of April 2006: its commands, moves and scores.
namespace gamesolve::uci {

inline constexpr std::string_view game_name = "chess";

/// The commands that have no arguments, or none that matter.
enum class Signal { uci, isready, ucinewgame, stop, ponderhit, quit, ignored };

struct SetOption {
  std::string name;  ///< in small letters, with single spaces
  std::string value;
};

struct SetPosition {
  std::string text;  ///< from `startpos` or `fen` on
};

struct Go {
  /// White's, then Black's.
  std::array<std::optional<Seconds>, 2> time, increment;
  std::optional<Seconds> move_time;
  std::optional<int> moves_to_go, depth, mate;
  std::optional<std::uint64_t> nodes;
  bool infinite = false;
  bool ponder = false;
  /// Those of `searchmoves`.
  std::vector<std::string> moves;
};

using Command = std::variant<Signal, SetOption, SetPosition, Go>;

/// Unknown words are skipped, as the protocol asks, so that `go` is always answered. Nothing if the
/// line holds no command.
std::optional<Command> read_command(std::string_view line);

/// A game that only the draw rules have ended goes on, since it is the client that judges.
Result<Position> position_of(const SetPosition& command, const Catalog& catalog);

/// Legal moves in a row, as `e2e4` and `e7e8q`.
std::vector<std::string> write_moves(Position position, const std::vector<std::string>& moves);

/// `mate N` if a mate in at most N moves is proven, and otherwise `cp N`.
std::string write_score(const Valuation& valuation);

}  // namespace gamesolve::uci
