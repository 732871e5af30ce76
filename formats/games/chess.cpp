#include "gamesolve/formats/games/chess.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/games/fen.hpp"
#include "gamesolve/formats/games/pgn.hpp"
#include "gamesolve/formats/text.hpp"
#include "gamesolve/games/chess/chess.hpp"

namespace gamesolve::chess {
namespace {

using detail::in_quotes;
using detail::parse_integer;

Result<void> read_line(const Token& line, const GameInfo& /*info*/, Setup& setup) {
  if (starts_with_board(line.text)) return read_fen(line, setup);
  const auto moves = detail::read_pgn_moves(line);
  if (!moves) return moves.error();
  setup.moves.insert(setup.moves.begin(), moves->begin(), moves->end());
  return {};
}

Result<LabelledLine> split_label(std::string_view line) {
  if (starts_with_board(line)) return split_fen(line);
  std::size_t end = line.find(';');
  if (end == std::string_view::npos) {
    const std::size_t last = line.find_last_of(" \t", line.find_last_not_of(" \t"));
    if (last == std::string_view::npos || !parse_integer(detail::trim(line.substr(last)))) {
      return LabelledLine{line, {}};
    }
    end = last;
  }
  return LabelledLine{line.substr(0, end), detail::trim(line.substr(end + 1))};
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

/// Removes lines up to the next that is neither blank nor a comment, and gives that one.
std::string_view take_content(std::string_view& text, std::vector<std::string>* comments = {}) {
  while (!text.empty()) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (!line.empty() && line[0] != '#') return line;
    if (!line.empty() && comments != nullptr && comments->size() < detail::max_items) {
      comments->emplace_back(detail::trim(line.substr(1)));
    }
  }
  return {};
}

/// Other games join rows by `/` too, so unless chess was named the board must be spelled as one.
bool is_fen(std::string_view line, bool named) {
  const std::string_view board = line.substr(0, line.find_first_of(" \t"));
  if (named) return std::count(board.begin(), board.end(), '/') >= 4;
  return starts_with_board(line) && board.find_first_of("KkQqRrNnPp") != std::string_view::npos &&
         std::count(board.begin(), board.end(), '/') >= 6;
}

/// The FEN that a file begins with, perhaps under a title. `text` loses all up to its end.
std::string_view take_fen(std::string_view& text, bool named,
                          std::vector<std::string>* comments = {}) {
  std::string_view line = take_content(text, comments);
  if (is_fen(line, named)) return line;
  line = take_content(text, comments);
  return is_fen(line, named) ? line : std::string_view();
}

bool recognises_file(std::string_view text, bool named) {
  if (std::string_view rest = text; !take_fen(rest, named).empty()) return true;
  detail::PgnGame record;
  // Its beginning tells what a file is.
  (void)detail::read_pgn(text.substr(0, 1 << 16), record);
  const std::string_view first = take_content(text);
  const bool is_numbered = first.starts_with("1.") && !record.moves.empty();
  if (record.tags.empty() && !is_numbered && !first.starts_with('{')) {
    return named && first.starts_with('[') && first.find('"') != std::string_view::npos;
  }
  if (named) return true;
  if (const auto fen = record.tags.find("fen"); fen != record.tags.end()) {
    return starts_with_board(fen->second.text);
  }
  return !record.moves.empty() && !record.moves[0].text.empty() &&
         game().start()->play(record.moves[0].text);
}

Result<void> read_record(std::string_view text, Setup& setup) {
  detail::PgnGame record;
  if (auto done = detail::read_pgn(text, record); !done) return done;
  if (const auto variant = record.tags.find("variant"); variant != record.tags.end()) {
    const std::string name = detail::lowercase(variant->second.text);
    if (name != "standard" && name != "chess" && name != "normal" && name != "from position") {
      return Error{"only standard chess is supported, not " + in_quotes(variant->second.text),
                   variant->second.place};
    }
  }
  // A record has no turn counter, and a very long one must not run out of the default.
  if (std::ssize(record.moves) >= default_plies_left) {
    const auto plies =
        std::min<std::size_t>(record.moves.size() + default_plies_left, max_plies_left);
    setup.options.emplace("plies-left", Token{std::to_string(plies)});
  }
  setup.moves = std::move(record.moves);
  const auto fen = record.tags.find("fen");
  return fen == record.tags.end() ? Result<void>() : read_fen(fen->second, setup);
}

Result<void> read_file(std::string_view text, Setup& setup) {
  std::string_view rest = text;
  std::vector<std::string> comments;
  const std::string_view fen = take_fen(rest, true, &comments);
  if (fen.empty()) return read_record(text, setup);
  detail::Locator locator(text);
  if (auto done = read_fen(locator.token(fen), setup); !done) return done;
  if (const std::string_view more = take_content(rest, &comments); !more.empty()) {
    return Error{is_fen(more, true)
                     ? "a second position begins here; `batch --game chess` reads a list of them"
                     : "nothing may follow the FEN; for keys or moves, write `position:` before it",
                 locator.place(more.data())};
  }
  setup.comments = std::move(comments);
  return {};
}

}  // namespace

Notation notation() {
  return {
      .line_example = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1",
      .move_example = "Kc7",
      .read_line = read_line,
      .write_line = write_fen,
      .split_moves = [](const Token& text, const Setup&) { return detail::read_pgn_moves(text); },
      .split_label = split_label,
      .read_label = read_label,
      .recognises_file = recognises_file,
      .read_file = read_file,
  };
}

}  // namespace gamesolve::chess
