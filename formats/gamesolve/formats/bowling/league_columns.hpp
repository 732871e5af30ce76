#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

// Which cells of a league's CSV hold what.
namespace gamesolve::bowling {

/// Where one game of a row is.
struct GameColumns {
  enum class Layout {
    marks,
    marks_or_number,  ///< headed `Game`, and so perhaps the game's total or its number
    frames,           ///< one for each frame, and perhaps more for the fill balls
    paired_balls,
    numbered_balls,
  };

  Layout layout = Layout::marks;
  std::vector<int> marks;  ///< none where a sheet has only totals
  std::optional<int> total;
};

struct LeagueColumns {
  char delimiter = ',';
  int count = 0;
  std::vector<int> name;  ///< none, one, or a first and a last name
  std::vector<GameColumns> games;
  std::optional<int> team;
  std::optional<int> week;
  std::optional<int> handicap;
  std::optional<int> absent;
  std::vector<int> sums;  ///< a row's series, and its total with handicap
  /// Of our own results.
  std::optional<int> kind;
  std::optional<int> valid;
  /// A warning that totals or marks may be under a heading that is not known.
  std::optional<Error> doubt;

  bool has_league_facts() const { return team || week || handicap || absent || games.size() > 1; }
};

/// Nothing if the record is no header; an error if it is one, but does not tell where the marks
/// are.
std::optional<Result<LeagueColumns>> read_league_header(std::string_view record, int line);

/// The columns of a row that has no header above it, if it begins with a name or ends with a total.
std::optional<LeagueColumns> guess_league_columns(const std::vector<Token>& cells);

}  // namespace gamesolve::bowling
