#include "gamesolve/formats/notations/chess.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/notations/fen.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/games/chess/chess.hpp"

namespace gamesolve::chess {
namespace {

using detail::in_quotes;
using detail::parse_integer;

/// Removes a word from the front of a line, if it stands there.
bool take_word(std::string_view& line, std::string_view word) {
  const std::string_view text = detail::trim(line);
  if (!detail::same_letters(text.substr(0, text.find_first_of(" \t")), word)) return false;
  line = detail::trim(text.substr(word.size()));
  return true;
}

/// What follows `position fen` or `position startpos moves` in UCI's command. Either word
/// `position` or `fen` may be missing.
std::optional<std::string_view> after_uci_words(std::string_view line) {
  take_word(line, "position");
  if (take_word(line, "fen") && starts_with_board(line)) return line;
  if (take_word(line, "startpos") && (line.empty() || take_word(line, "moves"))) return line;
  return std::nullopt;
}

Result<void> read_position(const Token& line, Setup& setup) {
  if (const auto rest = after_uci_words(line.text)) {
    if (rest->empty()) return {};
    return read_position(detail::Locator(line.text, line.place).token(*rest), setup);
  }
  if (starts_with_board(line.text)) return read_fen(line, setup);
  return detail::read_pgn_line(line, detail::MovetextStyle::chess, setup);
}

Result<void> read_line(const Token& line, const GameInfo& /*info*/, Setup& setup) {
  return read_position(line, setup);
}

/// A line of an EPD file, whose operations become tags.
Result<void> read_epd(const Token& line, Draft& draft) {
  if (Result<void> read = read_position(line, draft.setup); !read) return read;
  if (!starts_with_board(line.text)) return {};
  const auto operations = read_operations(split_fen(line.text).label);
  for (const auto& [name, operands] : operations ? *operations : std::vector<Operation>()) {
    const auto in_name = [](char c) { return detail::is_letter(c) || detail::is_digit(c); };
    if (operands.empty() || option_set_by(name) || !std::ranges::all_of(name, in_name) ||
        detail::same_letters(name, "FEN") || draft.annotations.tags.size() == detail::max_tags) {
      continue;
    }
    draft.annotations.add_tag(name, {detail::joined(operands, " "), line.place});
  }
  return {};
}

Result<LabelledLine> split_label(std::string_view line) {
  const std::string_view rest = after_uci_words(line).value_or(line);
  if (!starts_with_board(rest)) return detail::split_pgn_line(line);
  const LabelledLine parts = split_fen(rest);
  return LabelledLine{{line.data(), parts.position.data() + parts.position.size()}, parts.label};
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
  if (after_uci_words(line)) return true;
  const std::string_view board = line.substr(0, line.find_first_of(" \t_"));
  if (line.starts_with('[')) return false;
  if (named) return std::count(board.begin(), board.end(), '/') >= 4;
  return starts_with_board(line) && board.find_first_of("KkQqRrNnPp") != std::string_view::npos &&
         std::count(board.begin(), board.end(), '/') >= 6;
}

Result<Record> open(const Setup& setup) {
  static const Game chess = game();
  return chess.open(setup);
}

/// PGN is chess's own, so a record that says nothing of its game is chess too.
bool owns_record(const detail::Movetext& record) {
  if (record.fen) return starts_with_board(record.fen->text);
  if (record.moves.empty() || record.annotations.tag("Variant") != nullptr) return true;
  return record.moves[0].text == "--" || open({.moves = {record.moves[0]}});
}

Result<void> check_tags(const Annotations& tags) {
  for (const char* name : {"Variant", "VariantName", "Rules", "RuleVariants", "GameType"}) {
    const Result<void> standard = detail::allow_only(
        tags, name,
        {"standard", "chess", "normal", "from position", "fromposition", "fide", "orthodox", "0"},
        "standard chess");
    if (!standard) return standard;
  }
  return {};
}

void pass_turn(Setup& setup) {
  const bool was_white = setup.turn->text == "white";
  setup.turn = Token{was_white ? "black" : "white"};
  setup.options.erase("en-passant");
  const auto count_on = [&](const char* option, int fallback) {
    setup.options[option] = {std::to_string(*setup.number(option, fallback, 0, 1 << 30) + 1)};
  };
  count_on("halfmove-clock", 0);
  if (!was_white) count_on("move-number", 1);
}

std::string write_plain_fen(const Position& position) {
  const std::string fen = write_fen(position);
  const std::string_view last_field = detail::parse_words(fen)[5];
  return {fen.data(), last_field.data() + last_field.size()};
}

}  // namespace

Notation notation() {
  Notation chess = {.line_example = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1",
                    .move_example = "Kc7",
                    .read_line = read_line,
                    .write_line = write_fen,
                    .split_label = split_label,
                    .read_label = read_label,
                    .row_labels = RowLabels::name_ranks,
                    .formats = {detail::position_list_format(is_fen, read_epd)}};
  for (char32_t figurine = U'\u2654'; const char piece : std::string_view("KQRBNPkqrbnp"))
    detail::append_utf8(chess.cell_aliases.emplace_back("", piece).first, figurine++);
  return detail::with_pgn(chess, {.name = "pgn",
                                  .style = detail::MovetextStyle::chess,
                                  .owns_record = owns_record,
                                  .read_fen = read_fen,
                                  .write_fen = write_plain_fen,
                                  .check_tags = check_tags,
                                  .open = open,
                                  .pass_turn = pass_turn,
                                  .roster = {{"Event", "?"},
                                             {"Site", "?"},
                                             {"Date", "????.??.??"},
                                             {"Round", "?"},
                                             {"White", "?"},
                                             {"Black", "?"}}});
}

}  // namespace gamesolve::chess
