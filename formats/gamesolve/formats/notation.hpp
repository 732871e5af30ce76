#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/game.hpp"
#include "gamesolve/formats/records/record_format.hpp"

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

/// What it means if the numbers beside a board's rows run against the game's own.
enum class RowLabels {
  name_cells,    ///< the rows are in the other order
  name_ranks,    ///< the same, but only a header tells whether the board is mirrored or turned
  name_nothing,  ///< nothing, unless the header runs backwards too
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
  /// In place of that, where moves have marks and results of their own, as in PGN.
  std::function<Result<std::vector<Token>>(const Token& text, Annotations&)> read_annotated_moves;
  /// Mends a setup just before the game opens it, as by writing out implied passes.
  std::function<Result<void>(const Game&, Setup&)> complete;

  /// Error columns count from the start of `line`.
  std::function<Result<LabelledLine>(std::string_view line)> split_label;
  std::function<Result<Claim>(std::string_view label)> read_label;
  /// What starts a comment line in a batch, besides `#`.
  std::string comment_marks;

  /// More spellings of cells, as in CellInfo::aliases.
  std::vector<std::pair<std::string, char>> cell_aliases;
  /// Rearranges a board that was drawn as text, where the places of its cells say how it lies.
  std::function<void(Setup&)> arrange_board;
  RowLabels row_labels = RowLabels::name_cells;
  /// Each move adds one stone, X's or O's, and a board may show that O began.
  bool either_may_begin = false;

  /// Refuses tags that state other rules.
  std::function<Result<void>(const Annotations&)> check_tags;
  /// The kinds of file that are the game's own, in the order in which they are tried.
  std::vector<RecordFormat> formats;
};

/// Whether a line is rows joined by `/`, or one row.
bool is_rows_line(std::string_view line, const GameInfo& info);

/// Reads rows joined by `/` and then perhaps the side, or else a list of moves.
Result<void> read_common_line(const Token& line, const GameInfo& info, Setup& setup);

/// `XX./OO./... X`
std::string write_rows_line(const Position& position);

}  // namespace gamesolve
