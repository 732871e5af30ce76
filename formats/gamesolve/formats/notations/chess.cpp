#include "gamesolve/formats/notations/chess.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/notations/fen.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"
#include "gamesolve/games/chess/chess.hpp"

namespace gamesolve::chess {
namespace {

using detail::in_quotes;
using detail::parse_integer;

Result<void> read_line(const Token& line, const GameInfo& /*info*/, Setup& setup) {
  if (starts_with_board(line.text)) return read_fen(line, setup);
  return detail::read_pgn_line(line, setup);
}

Result<LabelledLine> split_label(std::string_view line) {
  if (starts_with_board(line)) return split_fen(line);
  return detail::split_pgn_line(line);
}

/// `bm` gives moves, or `#N` as mate collections write it; `dm N` is a mate too; a number alone is
/// a score.
Result<Claim> read_label(std::string_view label) {
  const auto operations = read_operations(label);
  if (!operations) return operations.error();
  Claim claim;
  for (const auto& [name, operands] : *operations) {
    if (operands.empty() && parse_integer(name)) claim.score = parse_integer(name);
    const bool is_mate = detail::same_letters(name, "dm");
    if (!is_mate && !detail::same_letters(name, "bm")) continue;
    for (const std::string& operand : operands) {
      if (!is_mate && !operand.starts_with('#')) {
        claim.best_moves.push_back(operand);
        continue;
      }
      claim.mate = parse_integer(std::string_view(operand).substr(is_mate ? 0 : 1));
      if (!claim.mate) return Error{in_quotes(operand) + " is not a number of moves to mate"};
    }
  }
  return claim;
}

/// Other games join rows by `/` too, so unless chess was named the board must be spelled as one.
bool is_fen(std::string_view line, bool named) {
  const std::string_view board = line.substr(0, line.find_first_of(" \t"));
  if (named) return std::count(board.begin(), board.end(), '/') >= 4;
  return starts_with_board(line) && board.find_first_of("KkQqRrNnPp") != std::string_view::npos &&
         std::count(board.begin(), board.end(), '/') >= 6;
}

bool owns_record(const Options& tags, std::string_view first_move) {
  const auto fen = tags.find("fen");
  if (fen != tags.end()) return starts_with_board(fen->second.text);
  return !first_move.empty() && game().start()->play(first_move);
}

Result<void> check_tags(const Options& tags) {
  if (const auto variant = tags.find("variant"); variant != tags.end()) {
    const std::string name = detail::lowercase(variant->second.text);
    if (name != "standard" && name != "chess" && name != "normal" && name != "from position") {
      return Error{"only standard chess is supported, not " + in_quotes(variant->second.text),
                   variant->second.place};
    }
  }
  return {};
}

}  // namespace

Notation notation() {
  return detail::with_pgn_files({.line_example = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1",
                                 .move_example = "Kc7",
                                 .read_line = read_line,
                                 .write_line = write_fen,
                                 .split_label = split_label,
                                 .read_label = read_label},
                                {"chess", is_fen, read_fen, owns_record, check_tags});
}

}  // namespace gamesolve::chess
