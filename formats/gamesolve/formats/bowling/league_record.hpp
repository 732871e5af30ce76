#pragma once

#include <string_view>
#include <vector>

#include "gamesolve/formats/bowling/league_row.hpp"

namespace gamesolve::bowling {

/// Appends the games of a row under a header. A row that only sums up others has none.
void read_league_record(std::string_view text, int line, const LeagueColumns& columns,
                        const LeagueRules& rules, std::vector<LeagueRow>& games);

}  // namespace gamesolve::bowling
