#include "gamesolve/formats/game_file/cells.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

std::optional<char> exact_symbol_of(char32_t character, const CellInfo& info) {
  if (character < 0x80 && info.symbols.find(static_cast<char>(character)) != std::string::npos) {
    return static_cast<char>(character);
  }
  if (character == '_' && info.symbols.find(' ') != std::string::npos) return ' ';
  std::string spelling;
  append_utf8(spelling, character);
  for (const auto& [spellings, symbol] : info.aliases) {
    if (spellings.find(spelling) != std::string::npos) return symbol;
  }
  return std::nullopt;
}

Error not_a_cell(std::string_view text, Place place, const CellInfo& info) {
  std::string listed;
  for (const char symbol : info.symbols) listed += {' ', symbol == ' ' ? '_' : symbol};
  for (const std::string& word : info.words) listed += ' ' + word;
  const std::string allowed = !info.numbers    ? "one of" + listed
                              : listed.empty() ? "a whole number"
                                               : "a whole number or one of" + listed;
  return {in_quotes(text) + " is not a cell: write " + allowed, place};
}

/// Whether the gap between two cells is a spreadsheet's or a table's way to show a blank one.
bool hides_a_cell(std::string_view gap) {
  // One bar may have a column of its own.
  if (const auto bar = gap.find('|'); bar != std::string_view::npos && bar == gap.rfind('|'))
    return hides_a_cell(gap.substr(0, bar)) || hides_a_cell(gap.substr(bar + 1));
  return std::ranges::any_of(std::string_view(",;\t|"),
                             [&](char mark) { return gap.find(mark) != gap.rfind(mark); });
}

}  // namespace

std::optional<char> symbol_of(char32_t character, const CellInfo& info) {
  if (const auto symbol = exact_symbol_of(character, info)) return symbol;
  // What word processors and other programs' pictures put for a dot or a dash.
  if (character == U'\u00b7') return exact_symbol_of('.', info);
  if (character == U'\u2013' || character == U'\u2212') return exact_symbol_of('-', info);
  if (info.case_matters || character >= 0x80) return std::nullopt;
  const char c = static_cast<char>(character);
  return exact_symbol_of(c == to_lower(c) ? to_upper(c) : to_lower(c), info);
}

bool is_in_cells(char32_t character, const CellInfo& info) {
  std::string spelling;
  append_utf8(spelling, character);
  return symbol_of(character, info) || is_own(spelling, info);
}

bool is_row_with_hashes(std::string_view line, const CellInfo& info) {
  if (line.find('#') == std::string_view::npos || !symbol_of('#', info)) return false;
  int cells = 0;
  for (std::string_view word : parse_row(line, info)) {
    for (; !word.empty(); ++cells) {
      const bool is_number = info.numbers && is_digit(word[0]);
      const char32_t c = take_character(word);
      if (!is_number && !is_in_cells(c, info) && c != '9' && c != '/') return false;
    }
  }
  return cells > 1;
}

Result<Cells> read_cells(const Token& row, const CellInfo& info) {
  const std::vector<std::string_view> words = parse_row(row.text, info);
  std::size_t count = 0;
  for (const std::string_view word : words) count += info.numbers ? 1 : character_count(word);
  Cells cells;
  cells.reserve(std::min(count, max_items));
  Locator locator(row.text, row.place);
  const char* gap = nullptr;
  for (std::string_view word : words) {
    if (gap != nullptr && hides_a_cell({gap, word.data()})) {
      return Error{"a cell is left blank here, but every cell must be written", locator.place(gap)};
    }
    gap = word.data() + word.size();
    const bool is_one_cell = (info.numbers && std::ranges::all_of(word, is_digit)) ||
                             std::ranges::find(info.words, word) != info.words.end();
    while (!word.empty()) {
      const char* begin = word.data();
      const Place place = locator.place(begin);
      if (cells.size() >= max_items) return too_many("cells", place);
      if (is_one_cell) {
        cells.push_back({std::string(word), place});
        break;
      }
      const char32_t character = take_character(word);
      if (character == U'\ufe0f' || character == U'\ufe0e') continue;  // how to draw an emoji
      const bool ellipsis = character == U'\u2026';
      const std::optional<char> symbol = symbol_of(ellipsis ? U'.' : character, info);
      if (!symbol) {
        const bool by_words = info.numbers || !info.words.empty();
        return not_a_cell({begin, by_words ? gap : word.data()}, place, info);
      }
      cells.insert(cells.end(), ellipsis ? 3 : 1, {std::string(1, *symbol), place});
    }
  }
  return cells;
}

Result<std::vector<Cells>> read_rows(const std::vector<Token>& rows, const CellInfo& info) {
  std::vector<Cells> board;
  std::size_t count = 0;
  for (const Token& row : rows) {
    Result<Cells> cells = read_cells(row, info);
    if (!cells) return cells.error();
    if (cells->empty()) return Error{"this row has no cells", row.place};
    count += cells->size();
    if (count > max_items) return too_many("cells", row.place);
    board.push_back(*std::move(cells));
  }
  return board;
}

bool needs_gaps(const std::vector<Cells>& rows, const CellInfo& info) {
  const auto is_no_symbol = [&](const Token& cell) {
    return cell.text.size() != 1 || info.symbols.find(cell.text[0]) == std::string::npos;
  };
  return info.numbers || !info.words.empty() || std::ranges::any_of(rows, [&](const Cells& row) {
           return std::ranges::any_of(row, is_no_symbol);
         });
}

std::string write_cells(const Cells& row, std::string_view between) {
  std::string text;
  for (const Token& cell : row) {
    if (!text.empty()) text += between;
    text += cell.text == " " ? "_" : cell.text;
  }
  return text;
}

std::optional<std::string> side_named(std::string_view word, const GameInfo& info) {
  const auto symbol = word.size() == 1 ? symbol_of(word[0] & 0x7F, info.cells) : std::nullopt;
  for (const std::string& player : info.players) {
    if (same_letters(word, player) || (symbol && player == std::string(1, *symbol))) return player;
  }
  return std::nullopt;
}

}  // namespace gamesolve::detail
