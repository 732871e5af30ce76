#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

// Which cells of a league's CSV hold what.
namespace gamesolve::bowling {

struct LeagueColumns {
  char delimiter = ',';
  int count = 0;
  std::vector<int> name;   ///< none, one, or a first and a last name
  std::vector<int> marks;  ///< one, or one for each frame and perhaps more for the fill balls
  std::optional<int> total;
  /// A warning that the totals may be under a heading that is not known.
  std::optional<Error> doubt;
};

/// Nothing if the record is no header; an error if it is one, but does not tell where the marks
/// are.
std::optional<Result<LeagueColumns>> read_league_header(std::string_view record, int line);

/// The columns of a row that has no header above it, if it begins with a name or ends with a total.
std::optional<LeagueColumns> guess_league_columns(const std::vector<Token>& cells);

}  // namespace gamesolve::bowling
