#include "gamesolve/formats/bowling/league_reader.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/bowling/league_record.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::bowling {
namespace {

constexpr std::size_t most_title_lines = 30;
/// Past this, a quote is taken to be a stray one, and the lines after it are games again.
constexpr std::size_t most_lines_in_record = 8;

bool is_empty_row(std::string_view text) {
  return text.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

bool is_comment(std::string_view text) {
  return text[text.find_first_not_of(" \t\"")] == '#';
}

}  // namespace

bool LeagueReader::look_ahead(std::size_t index) {
  while (ahead_.size() <= index) {
    const std::optional<detail::Line> line = lines_.next();
    if (!line) return false;
    ahead_.push_back({std::string(line->text), line->number, line->error});
  }
  return true;
}

void LeagueReader::join_quoted_lines(std::size_t index) {
  std::string joined = ahead_[index].text;
  const char delimiter = columns_ ? columns_->delimiter : detail::csv_delimiter(joined);
  std::size_t end = index + 1;
  while (detail::csv_continues(joined, delimiter)) {
    if (end - index == most_lines_in_record || !look_ahead(end) || ahead_[end].error) return;
    joined += '\n' + ahead_[end++].text;
  }
  ahead_[index].text = std::move(joined);
  ahead_.erase(ahead_.begin() + static_cast<std::ptrdiff_t>(index + 1),
               ahead_.begin() + static_cast<std::ptrdiff_t>(end));
}

bool LeagueReader::take_record() {
  if (ahead_.empty()) {
    std::optional<detail::Line> line = lines_.next();
    if (!line) return false;
    record_ = *std::move(line);
    if (record_.text.find('"') == std::string_view::npos) return true;
    ahead_.push_back({std::string(record_.text), record_.number});
  }
  join_quoted_lines(0);
  record_text_ = std::move(ahead_.front().text);
  record_ = {record_text_, ahead_.front().number, ahead_.front().error};
  ahead_.pop_front();
  return true;
}

// Only a header shows that the lines above it are titles. Without one they are bad games.
void LeagueReader::skip_titles() {
  for (std::size_t index = 0; index < most_title_lines && look_ahead(index); ++index) {
    join_quoted_lines(index);
    const KeptLine& line = ahead_[index];
    if (line.error) return;
    const LeagueRow row = read_league_line(line.text, line.number, rules_);
    // A title may be a date, which can be legal marks, but is too short to be half a game.
    if (row.game && row.game->finished_frames() > frames_in_game / 2) return;
    if (const auto header = read_league_header(line.text, line.number); header && *header) {
      ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(index));
      return;
    }
  }
}

/// A header that is of no use becomes the row's error.
bool LeagueReader::take_header(std::string_view text, int line, bool is_comment) {
  const auto header = read_league_header(text, line);
  if (header && !*header) games_.assign(1, {.line = line, .error = header->error()});
  if (!header || !*header || (is_comment && (*header)->count == 1)) return false;
  columns_ = **header;
  if (!columns_->team) team_.clear();
  if (!columns_->week) week_.clear();
  if (columns_->doubt && !std::exchange(warned_, true)) warn_(*columns_->doubt, source());
  return true;
}

/// A spreadsheet writes a cell that spans several rows only in the first.
void LeagueReader::fill_down() {
  const auto fill = [](std::string& cell, std::string& above) {
    cell.empty() ? cell = above : above = cell;
  };
  for (LeagueRow& game : games_) {
    if (!game.league) continue;
    fill(game.league->team, team_);
    fill(game.league->week, week_);
  }
}

std::optional<LeagueRow> LeagueReader::next() {
  if (!std::exchange(begun_, true)) skip_titles();
  while (games_given_ == games_.size()) {
    games_.clear();
    games_given_ = 0;
    if (!take_record()) return std::nullopt;
    const auto& [text, line, error, has_end] = record_;
    if (error) return LeagueRow{.line = line, .error = error};
    if (is_empty_row(text)) continue;
    const bool comment = is_comment(text);
    if (columns_) {
      read_league_record(text, line, *columns_, rules_, games_);
    } else {
      LeagueRow row = read_league_line(text, line, rules_);
      if (row.game && !comment) return row;
      games_.push_back(std::move(row));
    }
    // Under a header, `#1 Ann` may be a name.
    const auto is_bowled = [&](const LeagueRow& row) {
      return row.is_total_only || (row.game && (!comment || (columns_ && row.game->complete())));
    };
    // A header that repeats may head its games 1, 2 and 3, which would pass for totals.
    const bool may_be_header = std::ranges::none_of(games_, is_bowled) ||
                               (games_.size() > 1 && games_[0].recorded_total == 1);
    if (may_be_header && !games_.empty() && (take_header(text, line, comment) || comment))
      games_.clear();
    fill_down();
  }
  return std::move(games_[games_given_++]);
}

}  // namespace gamesolve::bowling
