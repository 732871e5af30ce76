#include "gamesolve/formats/notations/pgn_file.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/notations/pgn.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

/// Removes lines up to the next that is neither blank nor a comment, and gives that one.
std::string_view take_content(std::string_view& text, std::vector<std::string>* comments = {}) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (!is_remark(line)) return line;
    if (!line.empty() && comments != nullptr) comments->emplace_back(trim(line.substr(1)));
  }
  return {};
}

/// The FEN that a file begins with, perhaps under a title. `text` loses all up to its end.
std::string_view take_fen(const PgnDialect& dialect, std::string_view& text, bool named,
                          std::vector<std::string>* comments = {}) {
  while (true) {
    const std::string_view line = take_content(text, comments);
    if (dialect.is_fen(line, named)) return line;
    if (!could_be_title(line)) return {};
  }
}

bool recognises_file(const PgnDialect& dialect, std::string_view text, bool named) {
  if (std::string_view rest = text; !take_fen(dialect, rest, named).empty()) return true;
  PgnGame record;
  // Its beginning tells what a file is.
  (void)read_pgn(text.substr(0, 1 << 16), record);
  std::string_view first = take_content(text);
  while (could_be_title(first) && !first.starts_with("1.")) first = take_content(text);
  // Braces alone are mistyped JSON, which must not pass for a comment on the starting position.
  const bool has_moves =
      (first.starts_with("1.") || first.starts_with('{')) && !record.moves.empty();
  if (record.tags.empty() && !has_moves) {
    return named && first.starts_with('[');
  }
  return named ||
         dialect.owns_record(record.tags, record.moves.empty() ? "" : record.moves[0].text);
}

Result<void> read_record(const PgnDialect& dialect, std::string_view text, Setup& setup) {
  PgnGame record;
  if (auto done = read_pgn(text, record); !done) return done;
  if (auto standard = dialect.check_tags(record.tags); !standard) return standard;
  setup.moves = std::move(record.moves);
  const auto fen = record.tags.find("fen");
  return fen == record.tags.end() ? Result<void>() : dialect.read_fen(fen->second, setup);
}

Result<void> read_file(const PgnDialect& dialect, std::string_view text, Setup& setup) {
  std::string_view rest = text;
  std::vector<std::string> comments;
  const std::string_view fen = take_fen(dialect, rest, true, &comments);
  if (fen.empty()) return read_record(dialect, text, setup);
  Locator locator(text);
  if (auto done = dialect.read_fen(locator.token(fen), setup); !done) return done;
  if (const std::string_view more = take_content(rest, &comments); !more.empty()) {
    return Error{dialect.is_fen(more, true)
                     ? "a second position begins here; `batch --game " + dialect.game +
                           "` reads a list of them"
                     : "nothing may follow the FEN; for keys or moves, write `position:` before it",
                 locator.place(more.data())};
  }
  setup.comments = std::move(comments);
  return {};
}

}  // namespace

Notation with_pgn_files(Notation notation, const PgnDialect& dialect) {
  notation.split_moves = [](const Token& text, const Setup&) { return read_pgn_moves(text); };
  notation.recognises_file = [dialect](std::string_view text, bool named) {
    return recognises_file(dialect, text, named);
  };
  notation.read_file = [dialect](std::string_view text, Setup& setup) {
    return read_file(dialect, text, setup);
  };
  return notation;
}

bool counter_can_matter(const Position& position) {
  constexpr int longest_provable_win = 253;  // the most that a tablebase can hold
  const int plies = *position.plies_left();
  return plies <= longest_provable_win || plies > default_plies_left;
}

Result<void> read_pgn_line(const Token& line, Setup& setup) {
  Result<std::vector<Token>> moves = read_pgn_moves(line);
  if (moves && moves->empty() && !trim(line.text).empty()) {
    return Error{"there are no moves here; the starting position is 'start'", line.place};
  }
  return append_moves(std::move(moves), setup);
}

LabelledLine split_pgn_line(std::string_view line) {
  std::size_t end = line.find(';');
  if (end == std::string_view::npos) {
    const std::size_t last = line.find_last_of(" \t", line.find_last_not_of(" \t"));
    if (last == std::string_view::npos || !parse_integer(trim(line.substr(last)))) {
      return LabelledLine{line, {}};
    }
    end = last;
  }
  return LabelledLine{line.substr(0, end), trim(line.substr(end + 1))};
}

}  // namespace gamesolve::detail
