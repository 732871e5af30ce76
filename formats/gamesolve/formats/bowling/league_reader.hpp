#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/bowling/league_row.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::bowling {

/// Reads many games in constant memory: one a line, or a CSV. It forgives titles above a header,
/// headers that repeat, empty rows, `#` comments, and commas, semicolons or tabs between cells.
class LeagueReader {
 public:
  using Warn = std::function<void(const Error&, const gamesolve::detail::Source&)>;

  LeagueReader(gamesolve::detail::LineReader lines, LeagueRules rules, Warn warn)
      : lines_(std::move(lines)), rules_(rules), warn_(std::move(warn)) {}

  std::optional<LeagueRow> next();
  /// The text of the latest row, for its error to point into.
  gamesolve::detail::Source source() const { return lines_.source(record_); }
  bool would_wait() {
    return games_given_ == games_.size() && ahead_.empty() && lines_.would_wait();
  }

 private:
  /// A line that was read before its turn.
  struct KeptLine {
    std::string text;
    int number = 0;
    std::optional<Error> error;
  };

  bool look_ahead(std::size_t index);
  void join_quoted_lines(std::size_t index);
  bool take_record();
  void skip_titles();
  bool take_header(std::string_view text, int line, bool is_comment);
  void fill_down();

  gamesolve::detail::LineReader lines_;
  LeagueRules rules_;
  Warn warn_;
  std::optional<LeagueColumns> columns_;
  std::vector<LeagueRow> games_;  ///< of the latest row
  std::size_t games_given_ = 0;
  std::string team_;
  std::string week_;
  std::deque<KeptLine> ahead_;
  gamesolve::detail::Line record_;
  std::string record_text_;
  bool begun_ = false;
  bool warned_ = false;
};

}  // namespace gamesolve::bowling
