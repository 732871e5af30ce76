#include "gamesolve/formats/notations/checkers.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/notations/pdn_fen.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"
#include "gamesolve/games/checkers/checkers.hpp"

namespace gamesolve::checkers {
namespace {

using detail::MovetextStyle;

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
  return detail::read_pgn_line(line, MovetextStyle::draughts, setup);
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

bool owns_record(const detail::Movetext& record) {
  if (record.fen) return starts_like_fen(record.fen->text);
  const std::string_view move = record.moves.empty() ? "" : std::string_view(record.moves[0].text);
  const std::size_t dash = move.find_first_of("-x");
  const Token* type = record.annotations.tag("GameType");
  return (type != nullptr && detail::is_digit(type->text[0])) || !record.setups.empty() ||
         (dash != std::string_view::npos && detail::parse_integer(move.substr(0, dash)) > 0 &&
          detail::parse_integer(move.substr(dash + 1)) > 0);
}

/// GameType is the variant's number, and perhaps who begins, the board's width and height, how its
/// squares are named and whether its corner is dark.
Result<void> check_tags(const Annotations& tags) {
  if (const Token* type = tags.tag("GameType")) {
    std::string text = detail::lowercase(type->text);
    std::erase(text, ' ');
    if (!std::string_view("21,b,8,8,n1,0,").starts_with(text + ',')) {
      return Error{"only English draughts is supported: GameType 21 or 21,B,8,8,N1,0, not " +
                       detail::in_quotes(type->text),
                   type->place};
    }
  }
  for (const char* name : {"Variant", "Rules"}) {
    const Result<void> english = detail::allow_only(
        tags, name,
        {"english", "american", "checkers", "english draughts", "american checkers", "standard"},
        "English draughts");
    if (!english) return english;
  }
  return {};
}

Result<Record> open(const Setup& setup) {
  static const Game checkers = game();
  return checkers.open(setup);
}

std::string write_plain_fen(const Position& position) {
  const std::string fen = write_fen(position);
  return fen.substr(0, fen.find(":P"));
}

/// The result of a game that both sides forfeit. In chess it is castling, so the reader kept it.
Result<void> drop_forfeit(const Game& /*game*/, Setup& setup) {
  if (!setup.moves.empty() && setup.moves.back().text == "0-0") setup.moves.pop_back();
  return {};
}

}  // namespace

Notation notation() {
  const auto read_position = [](const Token& line, Draft& draft) {
    return read_fen(line, draft.setup);
  };
  return detail::with_pgn({.line_example = "B:W18,K10:B12,K22",
                           .move_example = "11-15",
                           .read_line = read_line,
                           .write_line = write_fen,
                           .complete = drop_forfeit,
                           .split_label = split_label,
                           .row_labels = RowLabels::name_nothing,
                           .formats = {detail::position_list_format(is_bare_fen, read_position)}},
                          {.name = "pdn",
                           .style = MovetextStyle::draughts,
                           .owns_record = owns_record,
                           .read_fen = read_fen,
                           .write_fen = write_plain_fen,
                           .check_tags = check_tags,
                           .open = open,
                           .roster = {{"Event", "?"}, {"GameType", "21"}}});
}

}  // namespace gamesolve::checkers
