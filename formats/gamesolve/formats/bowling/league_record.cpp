#include "gamesolve/formats/bowling/league_record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/bowling/ball_cells.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::bowling {
namespace {

constexpr int most_handicap = 1000;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return detail::same_letters(text, word); });
}

bool sums_up(const LeagueRow& row) {
  return !row.game && is_one_of(row.name, {"total", "totals", "team total", "team totals",
                                           "scratch total", "handicap", "hdcp", "handicap total"});
}

Result<std::optional<int>> number_in(const Token& cell, std::string_view what, int most) {
  if (cell.text.empty() || cell.text == "-") return std::optional<int>();
  const std::optional<int> number = whole_number(cell.text);
  if (number && *number >= -most && *number <= most) return number;
  return Error{fmt::format("the {} {} is not a whole number up to {}", what,
                           detail::in_quotes(cell.text), most),
               cell.place};
}

/// Holds a sum that the row states to its games. Sheets differ in whether a sum has the handicap
/// and an absent bowler's scores, and in whether the handicap is for a game or for the series.
Result<void> check_sum(const Token& cell, std::span<LeagueRow> games, bool may_be_scratch) {
  const auto stated = number_in(cell, "sum", 1'000'000);
  if (!stated) return stated.error();
  if (!*stated) return {};
  const int handicap = games[0].league->handicap.value_or(0);
  std::string given;
  for (const bool with_absent : {false, true}) {
    int pins = 0;
    int count = 0;
    for (const LeagueRow& game : games) {
      const auto total = with_absent && game.is_absent() ? game.recorded_total : game.final_total();
      pins += total.value_or(0);
      count += int{total.has_value()};
    }
    if (count == 0 || *stated == pins + count * handicap || (may_be_scratch && *stated == pins)) {
      return {};
    }
    if (*stated == pins + handicap && count == std::ssize(games)) {
      for (int i = 0; i < count; ++i) {
        games[i].league->handicap = handicap * (i + 1) / count - handicap * i / count;
      }
      return {};
    }
    given = std::to_string(pins);
    if (handicap != 0) given += fmt::format(", or {} with handicap", pins + count * handicap);
  }
  return Error{fmt::format("the recorded sum is {}, but the row gives {}", **stated, given),
               cell.place};
}

Result<void> add_league_facts(const LeagueCells& cells, const LeagueColumns& columns,
                              std::span<LeagueRow> games) {
  const auto text = [&](std::optional<int> column) { return column ? cells[*column].text : ""; };
  const auto handicap = columns.handicap
                            ? number_in(cells[*columns.handicap], "handicap", most_handicap)
                            : std::optional<int>();
  const bool is_absent = is_one_of(
      text(columns.absent), {"true", "yes", "y", "x", "1", "a", "absent", "blind", "vacant"});
  for (LeagueRow& game : games) {
    const bool absent = game.is_absent() || (is_absent && !game.game);
    if (absent) game.error.reset();
    game.league = {.team = text(columns.team),
                   .week = text(columns.week),
                   .handicap = handicap ? *handicap : std::nullopt,
                   .absent = absent,
                   .row_is_series = columns.games.size() > 1};
  }
  if (!handicap) return handicap.error();
  LeagueRow& first = games[0];
  if (games.size() == 1 && !columns.games[0].total && !columns.sums.empty() && first.error &&
      !first.game && cells.lacks_marks(columns.games[0])) {
    // Only the total with handicap is there.
    const std::optional<int> sum = whole_number(cells[columns.sums[0]].text);
    if (sum && *sum >= 0) take_total(first, *sum - handicap->value_or(0), first.error->place);
  }
  const auto has_error = [](const LeagueRow& game) { return game.error.has_value(); };
  if (std::ranges::any_of(games, has_error)) return {};
  for (const int column : columns.sums) {
    const bool may_be_scratch = columns.games.size() > 1 || !columns.games[0].total;
    if (Result<void> sum = check_sum(cells[column], games, may_be_scratch); !sum) return sum;
    if (games.front().league->handicap != *handicap) break;
  }
  return {};
}

}  // namespace

void read_league_record(std::string_view text, int line, const LeagueColumns& columns,
                        const LeagueRules& rules, std::vector<LeagueRow>& games) {
  auto fields = detail::read_csv_record(text, columns.delimiter, line);
  if (!fields) return games.push_back({.line = line, .error = fields.error()});
  const LeagueCells cells(*std::move(fields), columns);
  if (columns.kind && cells[*columns.kind].text == "bowler") return;

  const std::size_t first = games.size();
  const bool are_several = columns.games.size() > 1;
  for (const GameColumns& game : columns.games) {
    if (are_several && cells.lacks_marks(game) &&
        (!game.total || cells[*game.total].text.empty())) {
      continue;
    }
    games.push_back(read_game_cells(cells, line, game, rules));
  }
  if (games.size() == first) {
    LeagueRow& row = games.emplace_back(LeagueRow{line, cells.name()});
    const bool has_sum = !columns.sums.empty() && whole_number(cells[columns.sums[0]].text) > 0;
    if (row.name.empty() || has_sum) {
      row.error = Error{"there are no games here", cells[columns.games[0].marks[0]].place};
    } else {
      row.league = LeagueFacts{.absent = true};
    }
  }
  if (sums_up(games[first])) return games.resize(first);

  Result<void> sound;
  if (columns.has_league_facts())
    sound = add_league_facts(cells, columns, std::span(games).subspan(first));
  if (are_several && cells.surplus() > 0) {
    sound =
        Error{"this row has more cells than the header; put quotes round marks that hold commas",
              cells[columns.count - 1].place};
  }
  LeagueRow& last = games.back();
  if (columns.valid && cells[*columns.valid].text == "false") {
    last.recorded_total.reset();
    last.error = Error{"this game was not valid when it was scored", cells[*columns.valid].place};
  }
  if (!sound && !last.error) last.error = sound.error();
}

}  // namespace gamesolve::bowling
