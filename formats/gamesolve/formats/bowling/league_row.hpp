#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/formats/bowling/league_columns.hpp"

namespace gamesolve::bowling {

/// What a league sheet says of a game besides its score.
struct LeagueFacts {
  std::string team;
  std::string week;
  std::optional<int> handicap;
  bool absent = false;  ///< a recorded total is then a blind score, which nobody bowled
  bool row_is_series = false;
};

/// One game of a league file.
struct LeagueRow {
  int line = 0;
  std::string name;
  std::optional<Game> game;  ///< nothing if the marks are not legal, or only a total is given
  std::optional<int> recorded_total;
  /// Why there is no game, or what else is wrong with the row.
  std::optional<Error> error;
  std::optional<LeagueFacts> league;
  bool is_total_only = false;

  bool is_absent() const { return league && league->absent; }
  /// Of a complete game that was bowled.
  std::optional<int> final_total() const;
};

/// A row's cells by the columns of its header.
class LeagueCells {
 public:
  LeagueCells(std::vector<Token> cells, const LeagueColumns& columns);

  const Token& operator[](int column) const {
    return cells_[column > last_marks_ ? column + surplus_ : column];
  }
  /// The cells beyond the header's, which are marks whose dividers were not quoted.
  int surplus() const { return surplus_; }
  std::string name() const;
  /// Without the empty ones at the end, unless all are.
  std::vector<const Token*> marks(const GameColumns& game) const;
  bool lacks_marks(const GameColumns& game) const;

 private:
  std::vector<Token> cells_;
  const LeagueColumns& columns_;
  int surplus_ = 0;
  int last_marks_ = 0;
};

struct LeagueRules {
  Scoring scoring = Scoring::traditional;
  bool must_be_complete = false;
};

/// Reads marks, perhaps after `Name:`, that are all of a line.
LeagueRow read_marks_line(std::string_view text, int line, const LeagueRules& rules);

/// Reads a line that has no header above it: marks alone, or a name, marks and perhaps a total.
LeagueRow read_league_line(std::string_view text, int line, const LeagueRules& rules);

LeagueRow read_game_cells(const LeagueCells& cells, int line, const GameColumns& columns,
                          const LeagueRules& rules);

/// Makes the row a game of which only the total is known.
void take_total(LeagueRow& row, int total, Place place);

}  // namespace gamesolve::bowling
