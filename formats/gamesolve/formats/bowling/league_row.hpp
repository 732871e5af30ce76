#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/formats/bowling/league_columns.hpp"

namespace gamesolve::bowling {

/// One game of a league file.
struct LeagueRow {
  int line = 0;
  std::string name;
  std::optional<Game> game;  ///< nothing if the marks are not legal
  std::optional<int> recorded_total;
  /// Why there is no game, or what else is wrong with the row.
  std::optional<Error> error;
};

struct LeagueRules {
  Scoring scoring = Scoring::traditional;
  bool must_be_complete = false;
};

/// Reads marks, perhaps after `Name:`, that are all of a line.
LeagueRow read_marks_line(std::string_view text, int line, const LeagueRules& rules);

/// Reads a line that has no header above it: marks alone, or a name, marks and perhaps a total.
LeagueRow read_league_line(std::string_view text, int line, const LeagueRules& rules);

LeagueRow read_league_record(std::string_view text, int line, const LeagueColumns& columns,
                             const LeagueRules& rules);

}  // namespace gamesolve::bowling
