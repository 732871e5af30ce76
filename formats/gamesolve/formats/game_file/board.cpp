#include "gamesolve/formats/game_file/board.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/lattice.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using Lines = std::vector<Token>;
using Board = std::vector<Cells>;
using Compartments = std::vector<std::string_view>;
constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t widest_drawn_row = 1 << 13;

/// Rows that have lost their numbers.
struct Unnumbered {
  Lines rows;
  int first;
  int step;
};

/// What the labels round a board said.
struct Labels {
  std::optional<int> columns;  ///< how many a header names
  bool columns_reversed = false;
  int first_row = 0;
  int row_step = 0;  ///< 0 without numbers
};

bool has_any(const Token& line, std::string_view characters) {
  return line.text.find_first_of(characters) != none;
}

bool is_ruling(const Token& line) {
  return is_frame_line(line.text) ||
         (line.text.find("---") != none && line.text.find_first_not_of("-|: \t") == none);
}

bool is_all_own(std::string_view text, const CellInfo& info) {
  while (!text.empty()) {
    const char* begin = text.data();
    take_character(text);
    if (!is_own({begin, text.data()}, info)) return false;
  }
  return true;
}

void remove_frame(Lines& lines, const CellInfo& info) {
  const auto is_barred = [&](const Token& line) {
    return !is_own("|", info) && has_any(line, "|");
  };
  const bool has_bars = std::ranges::any_of(lines, is_barred);
  // A line of the game's own symbols is a row, unless it closes a frame of bars.
  const auto is_row = [&](const Token& line) {
    if (has_bars && !is_barred(line) && line.text.find("---") != none) return false;
    const std::vector<std::string_view> words = parse_row(line.text, info);
    return !words.empty() && std::ranges::all_of(words, [&](std::string_view word) {
      return is_all_own(word, info);
    });
  };
  std::erase_if(lines,
                [&](const Token& line) { return is_frame_line(line.text) && !is_row(line); });
  // A run of dashes is a row of empty cells, unless the other rows write those another way.
  bool dots = false;
  for (const Token& line : lines) {
    if (is_ruling(line)) continue;
    if (has_any(line, "-")) return;
    dots = dots || has_any(line, ".0_?");
  }
  if (dots)
    std::erase_if(lines, [&](const Token& line) { return is_ruling(line) && !is_row(line); });
}

/// Whether a board of compartments has cells left of its first bar and right of its last.
std::pair<bool, bool> open_edges(const Lines& lines, const std::vector<Compartments>& rows) {
  const auto holds_cells = [&](bool left) {
    bool any = false;
    bool numbers = true;
    for (const Compartments& row : rows) {
      const std::string_view edge = trim(left ? row.front() : row.back());
      any = any || !edge.empty();
      numbers = numbers && parse_integer(edge);
    }
    return any && !numbers;
  };
  const bool is_open = holds_cells(true) || holds_cells(false) || rows[0].size() == 3 ||
                       std::ranges::any_of(lines, [&](const Token& line) {
                         return is_ruling(line) && trim(line.text).starts_with('-') &&
                                line.text.find('-') < rows[0].front().size();
                       });
  const auto is_labelled = [&](bool left) {
    return !holds_cells(left) && !trim(left ? rows[0].front() : rows[0].back()).empty();
  };
  return {is_open && !is_labelled(true), is_open && !is_labelled(false)};
}

/// Writes a dot into each blank between bars, where every row has its cells between bars.
void fill_blank_cells(Lines& lines) {
  std::vector<Token*> barred;
  std::vector<Compartments> rows;
  for (Token& line : lines) {
    if (is_ruling(line) || column_header_width(line.text)) continue;
    if (line.text.size() > widest_drawn_row) return;
    const Compartments& row = rows.emplace_back(parse_compartments(line.text));
    const auto is_cell = [](std::string_view part) {
      return !part.empty() && character_count(trim(part)) <= 1;
    };
    if (row.size() < 3 || row.size() != rows[0].size() ||
        !std::all_of(row.begin() + 1, row.end() - 1, is_cell)) {
      return;
    }
    barred.push_back(&line);
  }
  if (rows.empty()) return;
  const auto [left, right] = open_edges(lines, rows);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    std::string text = barred[index]->text;
    const Compartments& row = rows[index];
    for (std::size_t part = row.size() - (right ? 0 : 1); part-- > (left ? 0 : 1);) {
      if (!trim(row[part]).empty()) continue;
      text.replace(row[part].data() - barred[index]->text.data(), row[part].empty() ? 0 : 1, ".");
    }
    barred[index]->text = std::move(text);
  }
}

/// Removes `number` from one end of a row. False if it is not there.
bool remove_number(Token& row, int number, bool from_left) {
  const std::string digits = std::to_string(number);
  const std::vector<std::string_view> words = parse_row(row.text);
  if (words.empty()) return false;
  if (!from_left) {
    if (!words.back().ends_with(digits)) return false;
    row.text.resize(words.back().data() + words.back().size() - digits.size() - row.text.data());
    return true;
  }
  if (!words.front().starts_with(digits)) return false;
  std::size_t length = words.front().data() + digits.size() - row.text.data();
  if (words.front() == digits + ')' || (words.front() == digits + '.' && words.size() > 1))
    ++length;
  row.place = place_after(std::string_view(row.text).substr(0, length), row.place);
  row.text.erase(0, length);
  return true;
}

/// The rows without the numbers, counting up or down, that stand at one end of every one.
std::optional<Unnumbered> without_numbers(const Lines& rows, bool from_left) {
  const int count = static_cast<int>(rows.size());
  for (const auto& [first, step] : {std::pair{count, -1}, {1, 1}, {count - 1, -1}, {0, 1}}) {
    Lines bare;
    for (Token row : rows) {
      if (!remove_number(row, first + step * static_cast<int>(bare.size()), from_left)) break;
      bare.push_back(std::move(row));
    }
    if (bare.size() == rows.size()) return Unnumbered{bare, first, step};
  }
  return std::nullopt;
}

/// Each way to take row numbers off the rows, the most thorough first.
std::vector<Unnumbered> unnumbered(const Lines& rows) {
  const std::optional<Unnumbered> left = without_numbers(rows, true);
  std::vector<Unnumbered> ways;
  for (const auto& way : {left ? without_numbers(left->rows, false) : std::nullopt, left,
                          without_numbers(rows, false)}) {
    if (way) ways.push_back(*way);
  }
  return ways;
}

bool has_width(const Result<Board>& board, int width) {
  return board &&
         std::ranges::all_of(*board, [&](const Cells& row) { return std::ssize(row) == width; });
}

/// The width of a header such as `h g f e d c b a`.
std::optional<int> reversed_header_width(std::string_view line) {
  const std::string backwards(line.rbegin(), line.rend());
  const std::vector<std::string_view> words = parse_row(line);
  const bool is_letters = !words.empty() && is_letter(words[0][0]) && is_ascii(line);
  return is_letters ? column_header_width(backwards) : std::nullopt;
}

/// Removes a column header from the top and the bottom.
Labels remove_headers(Lines& lines, const CellInfo& info, std::optional<Size> size) {
  Labels found;
  for (const bool top : {true, false}) {
    if (lines.size() < 2) break;
    const auto line = top ? lines.begin() : lines.end() - 1;
    const std::optional<int> forwards = column_header_width(line->text);
    const std::optional<int> width = forwards ? forwards : reversed_header_width(line->text);
    if (!width) continue;
    if (read_cells(*line, info)) {
      // `1 2 3` could be a row. It is not if the board is too tall, or wider by its row numbers.
      const Result<Cells> neighbour = read_cells(top ? line[1] : line[-1], info);
      const bool stands_out = neighbour ? std::ssize(*neighbour) > *width : *width > 3;
      if (size ? std::ssize(lines) <= size->rows : !stands_out) continue;
    }
    found = {width, !forwards};
    lines.erase(line);
  }
  return found;
}

/// A spreadsheet saves a blank first cell as a comma, which must not pass for a narrower row.
Result<void> check_left_edge(const Lines& rows, const CellInfo& info) {
  const auto blanks = [&](const Token& row) {
    const std::string edge = row.text.substr(0, row.text.find_first_not_of(" \t,;"));
    return std::ranges::count_if(
        edge, [&](char c) { return c == ',' || c == ';' || (c == '\t' && info.numbers); });
  };
  const auto [least, most] = std::ranges::minmax_element(rows, {}, blanks);
  if (rows.empty() || is_own(",", info) || is_own(";", info) || blanks(*least) == blanks(*most))
    return {};
  return Error{"a cell is left blank here, but every cell must be written", most->place};
}

Result<Board> read_labelled(Lines lines, const CellInfo& info, std::optional<Size> size,
                            Labels& labels) {
  const Place place = lines.empty() ? Place{} : lines.front().place;
  if (info.symbols.starts_with('.') && !is_own("|", info)) fill_blank_cells(lines);
  remove_frame(lines, info);
  if (lines.empty()) return Error{"this board has no cells", place};
  labels = remove_headers(lines, info, size);
  const std::optional<int> header = labels.columns;
  const auto take = [&](const Unnumbered& way) {
    labels.first_row = way.first;
    labels.row_step = way.rows.size() > 1 ? way.step : 0;
  };
  if (Result<void> edge = check_left_edge(lines, info); !edge) return edge.error();
  Result<Board> plain = read_rows(lines, info);

  if (header || size) {
    const int width = header ? *header : size->columns;
    if (has_width(plain, width)) return plain;
    const Lines* closest = plain ? &lines : nullptr;
    plain = Board();  // two of the largest boards would not fit in a small container
    const std::vector<Unnumbered> ways = unnumbered(lines);
    for (const Unnumbered& way : ways) {
      Result<Board> board = read_rows(way.rows, info);
      if (has_width(board, width)) {
        take(way);
        return board;
      }
      if (closest != nullptr) continue;
      closest = &way.rows;
      take(way);
    }
    Result<Board> board = read_rows(closest != nullptr ? *closest : lines, info);
    if (!header || !board || !has_width(board, static_cast<int>(board->front().size()))) {
      return board;
    }
    return Error{"the header names " + counted(width, "column") + ", but the rows have " +
                     std::to_string(board->front().size()),
                 place};
  }

  const std::vector<Unnumbered> ways =
      lines.size() > 1 ? unnumbered(lines) : std::vector<Unnumbered>{};
  if (ways.empty()) return plain;
  const auto has_digits = [](const Token& row) { return has_any(row, "0123456789"); };
  if (!info.numbers && !has_digits({info.symbols}) &&
      std::ranges::none_of(ways[0].rows, has_digits)) {
    Result<Board> board = read_rows(ways[0].rows, info);
    if (board) take(ways[0]);
    if (board || !plain) return board;
  }
  if (plain) return plain;
  return Error{
      "these rows seem to be numbered, but their cells are digits too: add a header that names "
      "the columns, or a size",
      lines.front().place};
}

}  // namespace

std::optional<int> column_header_width(std::string_view line) {
  std::string letters;
  const std::vector<std::string_view> words = parse_row(line);
  for (const std::string_view word : words) letters += lowercase(word);
  // A chat writes its digits as keycaps.
  for (const std::string_view mark : {"\ufe0f", "\u20e3"}) {
    for (auto at = letters.find(mark); at < 256; at = letters.find(mark, at))
      letters.erase(at, mark.size());
  }
  if (letters.empty()) return std::nullopt;
  const int first = letters[0] == '0' ? 0 : 1;
  // Past nine columns a header may show only the last digit.
  for (const bool last_digit : {false, true}) {
    std::string_view rest = letters;
    for (int width = 0;; ++width) {
      if (rest.empty()) return width;
      const std::string label = letters[0] == 'a' ? column_letters(Column{width})
                                : last_digit      ? std::to_string((first + width) % 10)
                                                  : std::to_string(first + width);
      if (!rest.starts_with(label)) break;
      rest.remove_prefix(label.size());
    }
  }
  return std::nullopt;
}

bool seems_labelled(const Board& rows, const CellInfo& info) {
  if (rows.empty()) return false;
  Cells left;
  Cells right;
  for (const Cells& row : rows) {
    left.push_back(row.front());
    right.push_back(row.back());
  }
  const auto counts = [&](const Cells& edge) {
    const auto count = std::ssize(edge);
    bool up = true;
    bool down = true;
    for (int i = 0; i < count; ++i) {
      up = up && parse_integer(edge[i].text) == i + 1;
      down = down && parse_integer(edge[i].text) == count - i;
    }
    return (up || down) && count >= (info.numbers ? 2 : 3);
  };
  return counts(left) || counts(right) || counts(rows.front()) || counts(rows.back());
}

Result<Board> read_board(Lines lines, const GameInfo& game, std::optional<Size> size,
                         RowLabels meaning) {
  if (game.tiling == Tiling::lattice) {
    spell_out_lattice(lines);
    size.reset();  // it counts boxes
  }
  Labels labels;
  Result<Board> board = read_labelled(std::move(lines), game.cells, size, labels);
  if (!board) return board;
  const Coordinates coordinates = game.coordinates;
  const int own_step = coordinates == Coordinates::rows_from_bottom ? -1
                       : coordinates == Coordinates::rows_from_top  ? 1
                                                                    : 0;
  const bool contrary = own_step != 0 && labels.row_step == -own_step;
  // Numbers from 0 are a program's indices, and name no cell.
  const bool from_one = labels.first_row == (labels.row_step > 0 ? 1 : std::ssize(*board));
  const Place place = board->front().front().place;
  if (meaning == RowLabels::name_ranks && contrary && from_one && !labels.columns) {
    return Error{
        "these rows are numbered from the far side, so the files could run from a to h or "
        "from h to a: add a header that names them",
        place};
  }
  if (meaning != RowLabels::name_cells && labels.columns_reversed && labels.row_step == 0)
    return Error{"the columns run backwards, so number the rows too", place};
  if (contrary && from_one && (meaning != RowLabels::name_nothing || labels.columns_reversed))
    std::ranges::reverse(*board);
  if (labels.columns_reversed) {
    for (Cells& row : *board) std::ranges::reverse(row);
  }
  return board;
}

}  // namespace gamesolve::detail
