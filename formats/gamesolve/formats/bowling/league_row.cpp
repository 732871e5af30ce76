#include "gamesolve/formats/bowling/league_row.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/formats/bowling/grammar.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/bowling/marks_line.hpp"
#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::bowling {
namespace {

using Cells = std::vector<const Token*>;

bool is_empty(const Token& cell) {
  return cell.text.empty();
}

/// Sets the row's game and error, with the error's place still within `marks`.
void read_game(LeagueRow& row, std::string_view marks, const LeagueRules& rules) {
  const Result<Game> game = read_marks(marks, rules.scoring);
  if (!game) {
    row.error = game.error();
  } else if (game->balls().empty()) {
    row.error = Error{"there are no marks here", {1, 1}};
  } else {
    row.game = *game;
    if (rules.must_be_complete && !game->complete()) row.error = unfinished_error(*game, marks);
  }
}

/// Where a column of the cells' joined text is in the file. A comma follows the first `divided`.
Place place_among(const Cells& cells, std::size_t divided, int column) {
  std::size_t i = 0;
  for (; i + 1 < cells.size(); ++i) {
    const int width = detail::character_count(cells[i]->text) + (i < divided ? 1 : 0);
    if (column <= width) break;
    column -= width;
  }
  return {cells[i]->place.line, cells[i]->place.column + column - 1};
}

/// Where each frame has a column, a gap or a crowded cell would shift the frames after it.
std::optional<Error> check_frame_cells(const Cells& cells, Scoring scoring) {
  for (int index = 0; index < frames_in_game - 1 && index < std::ssize(cells); ++index) {
    const Token& cell = *cells[index];
    const auto fault = [&](std::string_view reason) {
      return Error{fmt::format("frame {}: {}", index + 1, reason), cell.place};
    };
    if (cell.text.empty() && cells.size() > 1) return fault("its cell is empty; two misses are --");
    const auto marks = detail::parse_marks(cell.text, scoring).marks;
    if (marks.size() > 2 || (marks.size() == 2 && marks[0].ball.pins >= strike_pins(scoring))) {
      return fault("its cell holds more than one frame");
    }
  }
  return std::nullopt;
}

void check_total(LeagueRow& row, const Token& cell) {
  std::string_view text = cell.text;
  if (text.empty()) return;
  // A column with a number format gives 167.0 or 167,00.
  const std::size_t point = text.find_first_of(".,");
  if (point != text.npos && text.size() - point <= 3 &&
      text.find_first_not_of('0', point + 1) == text.npos) {
    text = text.substr(0, point);
  }
  row.recorded_total = detail::parse_integer(text);
  if (row.error) return;
  const int total = score(*row.game).total;
  if (!row.recorded_total) {
    row.error = Error{fmt::format("the recorded total {} is not a whole number; the marks give {}",
                                  detail::in_quotes(cell.text), total),
                      cell.place};
  } else if (*row.recorded_total != total) {
    row.error = Error{fmt::format("the recorded total is {}, but the marks give {}{}", text, total,
                                  row.game->complete() ? "" : " and are unfinished"),
                      cell.place};
  }
}

LeagueRow read_cells(std::vector<Token> cells, int line, const LeagueColumns& columns,
                     const LeagueRules& rules) {
  if (std::ssize(cells) < columns.count ||
      std::all_of(cells.begin() + columns.count, cells.end(), is_empty)) {
    cells.resize(columns.count, {"", detail::place_after(cells.back().text, cells.back().place)});
  }
  // Surplus cells are marks whose dividers were not quoted.
  const int surplus = static_cast<int>(cells.size()) - columns.count;
  const int last_marks = columns.marks.back();
  const auto cell = [&](int column) -> const Token& {
    return cells[column > last_marks ? column + surplus : column];
  };

  LeagueRow row{line};
  for (const int column : columns.name) {
    if (!row.name.empty() && !cell(column).text.empty()) row.name += ' ';
    row.name += cell(column).text;
  }
  Cells parts;
  parts.reserve(columns.marks.size() + surplus);
  for (const int column : columns.marks) parts.push_back(&cell(column));
  for (int extra = 1; extra <= surplus; ++extra) parts.push_back(&cells[last_marks + extra]);
  while (parts.size() > 1 && parts.back()->text.empty()) parts.pop_back();

  if (columns.marks.size() > 1) row.error = check_frame_cells(parts, rules.scoring);
  if (!row.error) {
    std::string marks;
    // The balls of the tenth may have a column each, and are put side by side.
    const std::size_t divided = columns.marks.size() > 1 ? frames_in_game - 1 : parts.size() - 1;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      marks += parts[i]->text;
      if (i < divided && i + 1 < parts.size()) marks += ',';
    }
    read_game(row, marks, rules);
    if (row.error) row.error->place = place_among(parts, divided, row.error->place.column);
  }
  if (columns.total) check_total(row, cell(*columns.total));
  return row;
}

}  // namespace

LeagueRow read_marks_line(std::string_view text, int line, const LeagueRules& rules) {
  const NamedMarks parts = split_name(text);
  LeagueRow row{line, std::string(parts.name)};
  read_game(row, parts.marks, rules);
  if (row.error) row.error = placed_within(*row.error, parts.marks, text, {line, 1});
  return row;
}

LeagueRow read_league_line(std::string_view text, int line, const LeagueRules& rules) {
  LeagueRow row = read_marks_line(text, line, rules);
  if (row.game) return row;
  // Commas come last, since they may be dividing the frames.
  for (const char delimiter : {'\t', ';', ','}) {
    if (text.find(delimiter) == text.npos) continue;
    auto cells = detail::read_csv_record(text, delimiter, line);
    if (!cells) continue;
    while (cells->size() > 1 && is_empty(cells->back())) cells->pop_back();
    if (const auto columns = guess_league_columns(*cells)) {
      return read_cells(*std::move(cells), line, *columns, rules);
    }
  }
  // A spreadsheet quotes a lone column of marks that have commas.
  if (const auto cells = detail::read_csv_record(text, ',', line); cells && cells->size() == 1) {
    const Token& cell = cells->front();
    row = read_marks_line(cell.text, line, rules);
    if (row.error) row.error->place.column += cell.place.column - 1;
  }
  return row;
}

LeagueRow read_league_record(std::string_view text, int line, const LeagueColumns& columns,
                             const LeagueRules& rules) {
  auto cells = detail::read_csv_record(text, columns.delimiter, line);
  if (!cells) return {.line = line, .error = cells.error()};
  return read_cells(*std::move(cells), line, columns, rules);
}

}  // namespace gamesolve::bowling
