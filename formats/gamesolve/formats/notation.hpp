#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/game.hpp"

namespace gamesolve {

/// A line of a batch, divided. Both parts are views into it.
struct LabelledLine {
  std::string_view position;
  std::string_view label;
};

/// What a label claims, for the side to move.
struct Claim {
  std::optional<Score> score;
  std::optional<int> mate;              ///< in moves; negative for being mated
  std::vector<std::string> best_moves;  ///< any of them is right
};

/// The ways of writing that are a game's own. Every member is optional: without them, a line is
/// `start`, rows joined by `/`, or a list of moves. Text arrives as UTF-8 with `\n` line ends.
struct Notation {
  std::string line_example;
  std::string move_example;

  /// Adds a one-line position, which begins at `line.place`, to a setup that may already hold
  /// options. `start` never gets here. Use read_common_line for whatever is not the game's own.
  std::function<Result<void>(const Token& line, const GameInfo&, Setup&)> read_line;
  std::function<std::string(const Position&)> write_line;
  /// For games whose line is a list of moves: writes moves that lead from the start to a position.
  std::function<std::string(const std::vector<std::string>&, const Position&)> write_moves;
  /// Divides the text of `moves:`, where spaces and commas are not all there is to it.
  std::function<Result<std::vector<Token>>(const Token& text, const Setup&)> split_moves;
  /// Mends a setup just before the game opens it, as by writing out implied passes.
  std::function<Result<void>(const Game&, Setup&)> complete;

  /// Error columns count from the start of `line`.
  std::function<Result<LabelledLine>(std::string_view line)> split_label;
  std::function<Result<Claim>(std::string_view label)> read_label;
  /// What starts a comment line in a batch, besides `#`.
  std::string comment_marks;

  /// Whether a whole file is in a format of this game's own, such as PGN. It must not claim
  /// another game's files; `named` tells that the user asked for this game.
  std::function<bool(std::string_view text, bool named)> recognises_file;
  std::function<Result<void>(std::string_view text, Setup&)> read_file;
};

/// Reads rows joined by `/` and then perhaps the side, or else a list of moves.
Result<void> read_common_line(const Token& line, const GameInfo& info, Setup& setup);

/// `XX./OO./... X`
std::string write_rows_line(const Position& position);

}  // namespace gamesolve
