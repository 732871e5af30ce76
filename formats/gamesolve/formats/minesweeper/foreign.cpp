#include "gamesolve/formats/minesweeper/foreign.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/board.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/minesweeper/options.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

namespace x3 = boost::spirit::x3;
using namespace gamesolve::detail;

/// Columns, rows and mines.
std::optional<std::vector<unsigned>> parse_header(std::string_view line) {
  const auto times = x3::lit('x') | 'X' | "\u00d7";
  const auto blank = x3::lit(' ') | '\t' | ',' | ';' | '"';
  std::vector<unsigned> numbers;
  const bool parsed =
      x3::phrase_parse(line.begin(), line.end(), (x3::uint_ % times) >> x3::eoi, blank, numbers);
  if (!parsed || numbers.size() != 3) return std::nullopt;
  return numbers;
}

/// The next line that is more than blanks and a comment, or an empty one at the end.
std::string_view take_content(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view content = parse_file_line(take_line(text)).content;
    if (content.find_first_not_of(" \t,;") != std::string_view::npos) return content;
  }
  return {};
}

std::string_view take_header(std::string_view& text) {
  constexpr int most_title_lines = 3;
  for (int line = 0; line <= most_title_lines; ++line) {
    if (const std::string_view content = take_content(text); parse_header(content)) return content;
  }
  return {};
}

}  // namespace

bool is_mine_text(std::string_view text) {
  return !take_header(text).empty();
}

Result<void> read_mine_text(std::string_view text, Setup& setup) {
  const CellInfo cells = {.symbols = "?!012345678", .aliases = {{"HM", '?'}, {"F", '!'}}};
  Locator locator(text);
  const Token header = locator.token(take_header(text));
  const auto numbers = parse_header(header.text);
  if (!numbers) return Error{"a .mine file starts with columns x rows x mines, such as 9x9x10"};
  const unsigned rows = (*numbers)[1];
  setup.options["size"] = {std::to_string((*numbers)[0]) + 'x' + std::to_string(rows),
                           header.place};
  setup.options["mines"] = {std::to_string((*numbers)[2]), header.place};
  std::vector<Token> lines;
  unsigned rows_read = 0;
  for (std::string_view line; !(line = take_content(text)).empty();) {
    const bool is_edge = is_frame_line(line) || column_header_width(line);
    if (!is_edge && rows_read++ >= rows && !read_cells({std::string(line)}, cells)) break;
    lines.push_back(locator.token(line));
  }
  if (lines.empty()) return Error{"the board is missing after this line", header.place};
  const Result<Size> size = parse_size(*setup.option("size"));
  if (!size) return size.error();
  Result<std::vector<Cells>> board = read_board(
      std::move(lines), {.cells = cells, .coordinates = Coordinates::rows_from_top}, *size);
  if (!board) return board.error();
  setup.rows = *std::move(board);
  return {};
}

std::optional<Result<Setup>> read_mbf(std::string_view bytes) {
  constexpr std::size_t header = 4;
  if (bytes.size() < header) return std::nullopt;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  const Size size{byte(0), byte(1)};
  const int count = byte(2) * 256 + byte(3);
  // Two bytes can show UTF-16 only by being its byte-order mark.
  if (!wide_encoding_of(bytes.substr(0, 2)).empty() || size.cells() == 0 || count > size.cells())
    return std::nullopt;
  if (bytes.size() != header + 2 * static_cast<std::size_t>(count)) {
    if (byte(2) >= '\t') return std::nullopt;
    return Error{"this looks like an MBF board with " + counted(count, "mine") + ", which takes " +
                 std::to_string(header + 2 * count) + " bytes, not " +
                 std::to_string(bytes.size())};
  }
  const auto is_binary = [](unsigned char c) { return c < '\t'; };
  if (std::ranges::none_of(bytes, is_binary)) return std::nullopt;

  Grid<bool> mines(size);
  for (int i = 0; i < count; ++i) {
    const Cell cell{Row{byte(header + 2 * i + 1)}, Column{byte(header + 2 * i)}};
    const std::string which =
        "mine " + std::to_string(i + 1) + " of this MBF board, at " + name_of(cell);
    if (!size.contains(cell))
      return Error{which + ", is outside its " + to_string(size) + " cells"};
    if (mines.at(cell)) return Error{which + ", is listed twice"};
    mines.set(cell, true);
  }
  Setup setup{.game = info().name, .options = {{"mines", {std::to_string(count)}}}};
  setup.draw(size, [&](Cell cell) { return mines.at(cell) ? '*' : '?'; });
  return setup;
}

}  // namespace gamesolve::minesweeper::detail
