#include "gamesolve/formats/notation.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/first_player.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/records/movetext.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/formats/text/text.hpp"

// The one-line form.
namespace gamesolve {
namespace {

using namespace detail;
constexpr std::size_t none = std::string_view::npos;

Result<std::vector<Token>> split_common_moves(const Token& text) {
  return located_moves(text, parse_move_list(text.text));
}

/// Removes the side from the end of the last row. `X` may instead be that row's last cell.
std::optional<Token> take_side(std::vector<Token>& rows, const GameInfo& info) {
  Token& last = rows.back();
  const std::vector<std::string_view> words = parse_row(last.text, info.cells);
  // A word alone is the side only after the slash that closes a board of one row.
  if (words.empty() || (words.size() == 1 && rows.size() != 2)) return std::nullopt;
  const std::optional<std::string> side = side_named(words.back(), info);
  if (const Result<Cells> whole = read_cells(last, info.cells)) {
    const Result<Cells> first = read_cells(rows.front(), info.cells);
    // Where the first row has its cells run together, a last word that stands apart is no cell.
    const bool spaced = parse_row(rows.front().text, info.cells).size() > 1;
    const bool fits = rows.size() > 1 ? first && first->size() >= whole->size() &&
                                            (words.size() > 1 ? spaced : first->size() == 1)
                                      : words.size() != 2;
    if (!side || fits) return std::nullopt;
  } else if (!side && (words.size() != 2 || info.cells.numbers ||
                       !read_cells({std::string(words[0])}, info.cells))) {
    return std::nullopt;
  }
  Token turn = Locator(last.text, last.place).token(words.back());
  turn.text = side.value_or(turn.text);
  last.text.resize(words.back().data() - last.text.data());
  return turn;
}

Result<void> read_rows_line(const Token& line, const GameInfo& info, Setup& setup) {
  if (is_own("/", info.cells))
    return Error{"'/' is a cell of this game, so it cannot join rows: use a game file", line.place};
  std::vector<Token> rows;
  Locator locator(line.text, line.place);
  for (std::string_view rest = line.text;; rest.remove_prefix(rows.back().text.size() + 1)) {
    if (rows.size() > max_lines) return too_many("rows", line.place, max_lines);
    rows.push_back(locator.token(rest.substr(0, rest.find('/'))));
    if (rows.back().text.size() == rest.size()) break;
  }
  std::optional<Token> side = take_side(rows, info);
  if (rows.size() > 1 && trim(rows.back().text).empty()) rows.pop_back();
  Result<std::vector<Cells>> board = read_rows(rows, info.cells);
  if (!board) return board.error();
  setup.rows = *std::move(board);
  if (side) setup.turn = std::move(side);
  return {};
}

LabelledLine divide_at(std::string_view line, std::size_t at) {
  at = std::min(at, line.size());
  return {line.substr(0, line.substr(0, at).find_last_not_of(" \t") + 1), trim(line.substr(at))};
}

LabelledLine split_common_label(std::string_view line, const GameInfo& info) {
  const std::vector<std::string_view> words =
      parse_words(line.substr(0, is_own(";", info.cells) ? none : line.find(';')));
  if (words.empty()) return {line, {}};
  const auto after = [&](std::size_t word) {
    return divide_at(line, words[word].data() + words[word].size() - line.data());
  };
  const auto is_side = [&](std::size_t word) {
    return word < words.size() && !is_digit(words[word][0]) && side_named(words[word], info);
  };
  const auto is_number = [&](std::size_t word) { return parse_integer(words[word]).has_value(); };
  if (words[0].find('/') != none && !words[0].ends_with('/')) return after(is_side(1) ? 1 : 0);
  for (std::size_t word = 1; word < words.size(); ++word) {
    const std::string_view gap(words[word - 1].data() + words[word - 1].size(), words[word].data());
    const bool is_score = word + 1 == words.size() && is_number(word) && !is_number(word - 1) &&
                          !words[word - 1].ends_with('/');
    if (is_score || gap.find('\t') != none) return after(is_side(word) ? word : word - 1);
    if (info.cells.numbers && info.cells.symbols.empty() && is_side(word)) return after(word);
  }
  return after(words.size() - 1);
}

}  // namespace

bool is_rows_line(std::string_view line, const GameInfo& info) {
  if (!has_board(info)) return false;
  if (line.find('/') != none) return true;
  // A board of one row. Digits alone are moves.
  const std::string_view first = line.substr(0, line.find_first_of(" \t"));
  return first.find_first_not_of("0123456789,;") != none &&
         read_cells({std::string(first)}, info.cells);
}

Result<void> read_common_line(const Token& line, const GameInfo& info, Setup& setup) {
  if (is_rows_line(line.text, info)) return read_rows_line(line, info, setup);
  return append_moves(split_common_moves(line), setup);
}

std::string write_rows_line(const Position& position) {
  const Setup setup = position.setup();
  const bool spaced = needs_gaps(setup.rows, position.info().cells);
  std::vector<std::string> rows;
  rows.reserve(setup.rows.size());
  for (const Cells& row : setup.rows) rows.push_back(write_cells(row, spaced ? " " : ""));
  // Without a slash, one row of digits would be a list of moves.
  const bool needs_slash = rows.size() == 1 && (spaced || !is_rows_line(rows[0], position.info()));
  const std::string end = needs_slash ? " / " : " ";
  return joined(rows, spaced ? " / " : "/") + end + setup.turn->text;
}

Result<void> detail::add_line(const CatalogEntry& entry, const Token& line, Setup& setup) {
  const std::string_view text = trim(line.text);
  if (same_letters(text, "start")) return {};
  if (text.size() != line.text.size()) {
    return add_line(entry, Locator(line.text, line.place).token(text), setup);
  }
  if (entry.notation.read_line)
    return entry.notation.read_line(line, entry.info_for_reading(), setup);
  if (is_rows_line(text, entry.info_for_reading()))
    return read_rows_line(line, entry.info_for_reading(), setup);
  return add_moves(entry, line, setup);
}

Result<void> detail::add_moves(const CatalogEntry& entry, const Token& text, Setup& setup,
                               Annotations* annotations) {
  const Notation& notation = entry.notation;
  const auto split = [&](const Token& words) {
    return notation.split_moves ? notation.split_moves(words, setup) : split_common_moves(words);
  };
  Annotations found;
  const auto read = [&]() -> Result<std::vector<Token>> {
    if (notation.read_annotated_moves) return notation.read_annotated_moves(text, found);
    if (!entry.game || annotations == nullptr || text.text.find_first_of("{($!?") == none)
      return split(text);
    Result<Movetext> annotated = read_annotated_moves(text, MovetextStyle::plain, split);
    if (!annotated) return annotated.error();
    found = std::move(annotated->annotations);
    return std::move(annotated->moves);
  };
  const int before = static_cast<int>(setup.moves.size());
  if (Result<void> added = append_moves(read(), setup); !added || annotations == nullptr)
    return added;
  for (const Tag& tag : found.tags) annotations->add_tag(tag.name, tag.value);
  for (const auto& [ply, note] : found.notes) annotations->add_note(before + ply, note);
  return {};
}

Result<LabelledLine> detail::split_label(const CatalogEntry& entry, std::string_view line) {
  const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
  const std::string_view text = line.substr(indent);
  if (same_letters(text.substr(0, text.find_first_of(" \t;")), "start")) return divide_at(text, 5);
  if (entry.notation.split_label) return entry.notation.split_label(line);
  return split_common_label(text, entry.info_for_reading());
}

bool detail::is_skipped_line(const CatalogEntry& entry, std::string_view line) {
  line = trim(line);
  const CellInfo& cells = entry.info_for_reading().cells;
  if (line.starts_with('#') && line.find('/') != none && is_row_with_hashes(line, cells))
    return false;
  return is_remark(line) || entry.notation.comment_marks.find(line[0]) != none;
}

std::string detail::write_line(const Position& position, const Notation& notation) {
  if (notation.write_line) return notation.write_line(position);
  const auto moves = notation.write_moves ? position.moves_reaching() : std::nullopt;
  if (!moves) return write_rows_line(position);
  return moves->empty() ? "start" : notation.write_moves(*moves, position);
}

std::string detail::write_line(const SavedGame& game) {
  if (game.solo) return game.solo->line();
  const Record& record = *game.record;
  const Notation& notation = game.entry->notation;
  if (notation.write_moves && !record.moves.empty() && record.first == record.first.start() &&
      !is_begun_by_o(record.first.info())) {
    return notation.write_moves(record.moves, record.position);
  }
  return write_line(record.position, notation);
}

}  // namespace gamesolve
