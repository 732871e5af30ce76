#include "gamesolve/formats/game_file/board.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using Lines = std::vector<Token>;
using Board = std::vector<Cells>;
constexpr std::size_t none = std::string_view::npos;

bool has_any(const Token& line, std::string_view characters) {
  return line.text.find_first_of(characters) != none;
}

void remove_frame(Lines& lines) {
  std::erase_if(lines, [](const Token& line) { return is_frame_line(line.text); });
  // A run of dashes is a row of empty cells, unless the other rows write those another way.
  const auto is_dashes = [](const Token& line) {
    return line.text.find("---") != none && line.text.find_first_not_of("-|: \t") == none;
  };
  bool dots = false;
  for (const Token& line : lines) {
    if (is_dashes(line)) continue;
    if (has_any(line, "-")) return;
    dots = dots || has_any(line, ".0_?");
  }
  if (dots) std::erase_if(lines, is_dashes);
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
std::optional<Lines> without_numbers(const Lines& rows, bool from_left) {
  const int count = static_cast<int>(rows.size());
  for (const auto& [first, step] : {std::pair{count, -1}, {1, 1}, {count - 1, -1}, {0, 1}}) {
    Lines bare;
    for (Token row : rows) {
      if (!remove_number(row, first + step * static_cast<int>(bare.size()), from_left)) break;
      bare.push_back(std::move(row));
    }
    if (bare.size() == rows.size()) return bare;
  }
  return std::nullopt;
}

/// Each way to take row numbers off the rows, the most thorough first.
std::vector<Lines> unnumbered(const Lines& rows) {
  const std::optional<Lines> left = without_numbers(rows, true);
  std::vector<Lines> ways;
  for (const auto& way :
       {left ? without_numbers(*left, false) : std::nullopt, left, without_numbers(rows, false)}) {
    if (way) ways.push_back(*way);
  }
  return ways;
}

bool has_width(const Result<Board>& board, int width) {
  return board &&
         std::ranges::all_of(*board, [&](const Cells& row) { return std::ssize(row) == width; });
}

/// Removes a column header from the top and the bottom, and gives its width.
std::optional<int> remove_headers(Lines& lines, const CellInfo& info, std::optional<Size> size) {
  std::optional<int> found;
  for (const bool top : {true, false}) {
    if (lines.size() < 2) break;
    const auto line = top ? lines.begin() : lines.end() - 1;
    const std::optional<int> width = column_header_width(line->text);
    if (!width) continue;
    if (read_cells(*line, info)) {
      // `1 2 3` could be a row. It is not if the board is too tall, or wider by its row numbers.
      const Result<Cells> neighbour = read_cells(top ? line[1] : line[-1], info);
      const bool stands_out = neighbour ? std::ssize(*neighbour) > *width : *width > 3;
      if (size ? std::ssize(lines) <= size->rows : !stands_out) continue;
    }
    found = width;
    lines.erase(line);
  }
  return found;
}

/// A spreadsheet saves a blank first cell as a comma, which must not pass for a narrower row.
Result<void> check_left_edge(const Lines& rows) {
  const auto blanks = [](const Token& row) {
    const std::string edge = row.text.substr(0, row.text.find_first_not_of(" \t,;"));
    return std::ranges::count_if(edge, [](char c) { return c == ',' || c == ';'; });
  };
  const auto [least, most] = std::ranges::minmax_element(rows, {}, blanks);
  if (rows.empty() || blanks(*least) == blanks(*most)) return {};
  return Error{"a cell is left blank here, but every cell must be written", most->place};
}

}  // namespace

std::optional<int> column_header_width(std::string_view line) {
  std::string letters;
  const std::vector<std::string_view> words = parse_row(line);
  for (const std::string_view word : words) letters += lowercase(word);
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

Result<Board> read_board(Lines lines, const CellInfo& info, std::optional<Size> size) {
  const Place place = lines.empty() ? Place{} : lines.front().place;
  remove_frame(lines);
  if (lines.empty()) return Error{"this board has no cells", place};
  const std::optional<int> header = remove_headers(lines, info, size);
  if (Result<void> edge = check_left_edge(lines); !edge) return edge.error();
  Result<Board> plain = read_rows(lines, info);

  if (header || size) {
    const int width = header ? *header : size->columns;
    if (has_width(plain, width)) return plain;
    const Lines* closest = plain ? &lines : nullptr;
    plain = Board();  // two of the largest boards would not fit in a small container
    const std::vector<Lines> ways = unnumbered(lines);
    for (const Lines& rows : ways) {
      Result<Board> board = read_rows(rows, info);
      if (has_width(board, width)) return board;
      if (closest == nullptr) closest = &rows;
    }
    Result<Board> board = read_rows(closest != nullptr ? *closest : lines, info);
    if (!header || !board || !has_width(board, static_cast<int>(board->front().size()))) {
      return board;
    }
    return Error{"the header names " + counted(width, "column") + ", but the rows have " +
                     std::to_string(board->front().size()),
                 place};
  }

  const std::vector<Lines> ways = lines.size() > 1 ? unnumbered(lines) : std::vector<Lines>{};
  if (ways.empty()) return plain;
  const auto has_digits = [](const Token& row) { return has_any(row, "0123456789"); };
  if (!info.numbers && !has_digits({info.symbols}) && std::ranges::none_of(ways[0], has_digits)) {
    Result<Board> board = read_rows(ways[0], info);
    if (board || !plain) return board;
  }
  if (plain) return plain;
  return Error{
      "these rows seem to be numbered, but their cells are digits too: add a header that names "
      "the columns, or a size",
      lines.front().place};
}

}  // namespace gamesolve::detail
