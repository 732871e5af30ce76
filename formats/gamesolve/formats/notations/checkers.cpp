#include "gamesolve/formats/notations/checkers.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/notations/pdn_fen.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"

namespace gamesolve::checkers {
namespace {

constexpr std::string_view english_game_type = "21";

/// A result such as `1/2-1/2` has slashes too.
bool is_rows(std::string_view line) {
  return std::ranges::count(line, '/') > 2;
}

/// A colon early in a line that does not begin with a move is a FEN gone wrong.
bool is_meant_as_fen(std::string_view line) {
  line = detail::trim(line);
  return starts_like_fen(line) || line.starts_with('[') ||
         (line.size() > 1 && !detail::is_digit(line[0]) && line[1] == ':');
}

Result<void> read_line(const Token& line, const GameInfo& info, Setup& setup) {
  if (is_meant_as_fen(line.text)) return read_fen(line, setup);
  if (is_rows(line.text)) return read_common_line(line, info, setup);
  return detail::read_pgn_line(line, setup);
}

Result<LabelledLine> split_label(std::string_view line) {
  std::size_t end = fen_length(line);
  if (end == 0) return detail::split_pgn_line(line);
  // In a line with no other blank, the 1 of `W:WK5:B 1` is a score after an empty list.
  const std::size_t blank = line.find_first_of(" \t");
  if (blank != 0 && blank + 2 == end && detail::is_letter(line[blank - 1]) &&
      line[end - 1] == '1') {
    end = blank;
  }
  std::string_view label = line.substr(end);
  // What touches the FEN is a mistake in it, which its reader will name.
  if (!label.empty() && label.find_first_of(" \t;") != 0) return LabelledLine{line, {}};
  label = detail::trim(label);
  if (label.starts_with(';')) label = detail::trim(label.substr(1));
  return LabelledLine{line.substr(0, end), label};
}

/// With its tag, a FEN is a record.
bool is_bare_fen(std::string_view line, bool /*named*/) {
  return starts_like_fen(line) && !line.starts_with('[');
}

bool owns_record(const Options& tags, std::string_view first_move) {
  if (tags.contains("gametype")) return true;
  if (const auto fen = tags.find("fen"); fen != tags.end()) {
    return starts_like_fen(fen->second.text);
  }
  const std::size_t dash = first_move.find('-');
  return dash != std::string_view::npos && detail::parse_integer(first_move.substr(0, dash)) > 0 &&
         detail::parse_integer(first_move.substr(dash + 1)) > 0;
}

Result<void> check_tags(const Options& tags) {
  const auto type = tags.find("gametype");
  if (type == tags.end()) return {};
  const std::string_view text = type->second.text;
  if (detail::trim(text.substr(0, text.find(','))) == english_game_type) return {};
  return Error{"only English draughts is supported: GameType 21, not " + detail::in_quotes(text),
               type->second.place};
}

/// The result of a game that both sides forfeit. In chess it is castling, so the reader kept it.
Result<void> drop_forfeit(const Game& /*game*/, Setup& setup) {
  if (!setup.moves.empty() && setup.moves.back().text == "0-0") setup.moves.pop_back();
  return {};
}

}  // namespace

Notation notation() {
  return detail::with_pgn_files({.line_example = "B:W18,K10:B12,K22",
                                 .move_example = "11-15",
                                 .read_line = read_line,
                                 .write_line = write_fen,
                                 .complete = drop_forfeit,
                                 .split_label = split_label},
                                {"checkers", is_bare_fen, read_fen, owns_record, check_tags});
}

}  // namespace gamesolve::checkers
