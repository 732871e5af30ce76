#include "gamesolve/formats/bowling/league_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/formats/bowling/ball_cells.hpp"
#include "gamesolve/formats/bowling/grammar.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/bowling/marks_line.hpp"
#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::bowling {
namespace {

using Cells = std::vector<const Token*>;
using Layout = GameColumns::Layout;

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
  if (cell.text.empty()) return;
  row.recorded_total = whole_number(cell.text);
  if (row.error) return;
  const int total = score(*row.game).total;
  if (!row.recorded_total) {
    row.error = Error{fmt::format("the recorded total {} is not a whole number; the marks give {}",
                                  detail::in_quotes(cell.text), total),
                      cell.place};
  } else if (*row.recorded_total != total) {
    row.error =
        Error{fmt::format("the recorded total is {}, but the marks give {}{}", *row.recorded_total,
                          total, row.game->complete() ? "" : " and are unfinished"),
              cell.place};
  }
}

/// Reads `Absent`, or a blind score such as `a132` or `132 (blind)`.
bool take_absence(LeagueRow& row, std::string_view text) {
  if (text.size() > 16) return false;
  std::string word;
  std::string digits;
  for (const char c : text) {
    if (detail::is_digit(c)) {
      digits += c;
    } else if (std::string_view("() .").find(c) == text.npos) {
      word += detail::to_lower(c);
    }
  }
  constexpr std::array words = {"a", "abs", "absent", "b", "blind", "v", "vacant", "dnb", "dns"};
  // With fewer digits, a letter is more likely a mistyped mark.
  const bool is_score = digits.size() == 3 || (digits.size() == 2 && digits[0] > '4');
  if (std::ranges::count(words, word) == 0 || !(digits.empty() || is_score)) return false;
  row.league = LeagueFacts{.absent = true};
  row.recorded_total = detail::parse_integer(digits);
  row.error.reset();
  return true;
}

void read_total(LeagueRow& row, const Token& cell) {
  const std::optional<int> total = cell.text == "-" ? 0 : whole_number(cell.text);
  if (total) return take_total(row, *total, cell.place);
  if (take_absence(row, cell.text)) return;
  row.error = Error{"there are no marks here, and the total " + detail::in_quotes(cell.text) +
                        " is not a whole number",
                    cell.place};
}

void read_balls(LeagueRow& row, const Cells& parts, Layout layout, const LeagueRules& rules) {
  const Result<Game> game = layout == Layout::paired_balls
                                ? read_paired_balls(parts, rules.scoring)
                                : read_numbered_balls(parts, rules.scoring);
  if (!game) {
    row.error = game.error();
    return;
  }
  row.game = *game;
  if (rules.must_be_complete && !game->complete()) {
    row.error = Error{unfinished_error(*game, "").message, parts.back()->place};
  }
}

void read_joined_marks(LeagueRow& row, const Cells& parts, bool by_frame,
                       const LeagueRules& rules) {
  if (by_frame) row.error = check_frame_cells(parts, rules.scoring);
  if (row.error) return;
  std::string marks;
  // The balls of the tenth may have a column each, and are put side by side.
  const std::size_t divided = by_frame ? frames_in_game - 1 : parts.size() - 1;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    marks += parts[i]->text;
    if (i < divided && i + 1 < parts.size()) marks += ',';
  }
  read_game(row, marks, rules);
  if (row.error) row.error->place = place_among(parts, divided, row.error->place.column);
}

}  // namespace

std::optional<int> LeagueRow::final_total() const {
  if (game) return game->complete() ? std::optional(score(*game).total) : std::nullopt;
  return is_total_only && !is_absent() ? recorded_total : std::nullopt;
}

LeagueCells::LeagueCells(std::vector<Token> cells, const LeagueColumns& columns)
    : cells_(std::move(cells)), columns_(columns), last_marks_(columns.count) {
  if (std::ssize(cells_) < columns.count ||
      std::all_of(cells_.begin() + columns.count, cells_.end(), is_empty)) {
    cells_.resize(columns.count,
                  {"", detail::place_after(cells_.back().text, cells_.back().place)});
  }
  surplus_ = static_cast<int>(cells_.size()) - columns.count;
  const std::vector<int>& marks = columns.games.front().marks;
  if (columns.games.size() == 1 && !marks.empty()) last_marks_ = marks.back();
}

std::string LeagueCells::name() const {
  std::string name;
  for (const int column : columns_.name) {
    const std::string& part = (*this)[column].text;
    if (!name.empty() && !part.empty()) name += ' ';
    name += part;
  }
  return name;
}

Cells LeagueCells::marks(const GameColumns& game) const {
  Cells parts;
  parts.reserve(game.marks.size() + surplus_);
  for (const int column : game.marks) parts.push_back(&(*this)[column]);
  for (int extra = 1; extra <= surplus_ && last_marks_ < columns_.count; ++extra) {
    parts.push_back(&cells_[last_marks_ + extra]);
  }
  while (parts.size() > 1 && parts.back()->text.empty()) parts.pop_back();
  return parts;
}

bool LeagueCells::lacks_marks(const GameColumns& game) const {
  const Cells parts = marks(game);
  return parts.empty() || parts.back()->text.empty();
}

void take_total(LeagueRow& row, int total, Place place) {
  constexpr int perfect_game = 300;
  row.error.reset();
  if (total < 0 || total > perfect_game) {
    row.error = Error{fmt::format("a game's total is from 0 to 300, not {}", total), place};
  } else if (total == 0) {
    // Sheets write 0 for a game that was not bowled.
    if (!row.league) row.league.emplace();
    row.league->absent = true;
  } else {
    row.recorded_total = total;
    row.is_total_only = true;
  }
}

LeagueRow read_game_cells(const LeagueCells& cells, int line, const GameColumns& columns,
                          const LeagueRules& rules) {
  LeagueRow row{line, cells.name()};
  const Cells parts = cells.marks(columns);
  const Token* total = columns.total ? &cells[*columns.total] : nullptr;
  const bool has_total = total != nullptr && !total->text.empty();
  const bool has_marks = !parts.empty() && !parts.back()->text.empty();
  const bool is_number =
      columns.layout == Layout::marks_or_number && parts.size() == 1 &&
      (parts[0]->text == "-" ||
       (parts[0]->text.size() <= 6 && whole_number(parts[0]->text).value_or(1000) < 1000));
  if (has_total && (!has_marks || (is_number && parts[0]->text.size() < 3))) {
    read_total(row, *total);
  } else if (is_number && (total == nullptr || parts[0]->text.size() > 2)) {
    read_total(row, *parts[0]);
    if (has_total && row.is_total_only && whole_number(total->text) != row.recorded_total) {
      row.error = Error{"this differs from the game's total of " + parts[0]->text, total->place};
    }
  } else if (!has_marks || is_number) {
    const Token& cell = !parts.empty() ? *parts[0] : total != nullptr ? *total : cells[0];
    row.error = Error{"there are no marks here", cell.place};
  } else {
    if (columns.layout == Layout::paired_balls || columns.layout == Layout::numbered_balls) {
      read_balls(row, parts, columns.layout, rules);
    } else {
      read_joined_marks(row, parts, columns.layout == Layout::frames, rules);
    }
    if (!row.game && parts.size() == 1 && take_absence(row, parts[0]->text)) {
      if (has_total) row.recorded_total = whole_number(total->text);
    } else if (has_total) {
      check_total(row, *total);
    }
  }
  return row;
}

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
      return read_game_cells({*std::move(cells), *columns}, line, columns->games[0], rules);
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

}  // namespace gamesolve::bowling
