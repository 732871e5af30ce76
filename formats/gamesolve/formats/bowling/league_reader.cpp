#include "gamesolve/formats/bowling/league_reader.hpp"

#include <utility>

#include "gamesolve/core/ascii.hpp"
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

std::optional<LeagueRow> LeagueReader::next() {
  if (!std::exchange(begun_, true)) skip_titles();
  while (take_record()) {
    const auto& [text, line, error, has_end] = record_;
    if (error) return LeagueRow{.line = line, .error = error};
    if (is_empty_row(text)) continue;
    LeagueRow row = columns_ ? read_league_record(text, line, *columns_, rules_)
                             : read_league_line(text, line, rules_);
    // Under a header, `#1 Ann` may be a name.
    const bool comment = is_comment(text);
    if (row.game && (!comment || (columns_ && row.game->complete()))) return row;

    const auto header = read_league_header(text, line);
    if (header && *header && (!comment || (*header)->count > 1)) {
      columns_ = **header;
      if (columns_->doubt && !std::exchange(warned_, true)) warn_(*columns_->doubt, source());
    } else if (!comment) {
      if (header) row = {.line = line, .error = header->error()};
      return row;
    }
  }
  return std::nullopt;
}

}  // namespace gamesolve::bowling
