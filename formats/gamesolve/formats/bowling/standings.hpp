#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "gamesolve/formats/bowling/league_row.hpp"

namespace gamesolve::bowling {

/// Complete games, added up.
struct Pinfall {
  long long games = 0;
  long long scratch = 0;
  long long with_handicap = 0;
};

/// A bowler's games of one week, or of one row.
struct Series : Pinfall {
  std::string week;
};

struct Bowler : Pinfall {
  std::string name;
  std::string team;
  int high = 0;
  bool has_handicap = false;
  std::vector<Series> series;

  /// The most pins in a series, by one of Pinfall's counts.
  long long high_series(long long Pinfall::*pins) const;
};

/// A name in any Unicode form, letter case or spacing is one bowler. On two teams it is two.
class Standings {
 public:
  /// Counts a complete game. Gives its series so far, if it is in one, until the next call.
  const Series* add(const LeagueRow& row, int total);
  /// Line numbers begin again.
  void begin_file() { latest_line_ = 0; }
  /// In order of first appearance.
  const std::vector<Bowler>& bowlers() const { return bowlers_; }

 private:
  Bowler& bowler_of(const std::string& name, std::string_view team);
  Series& series_of(Bowler& bowler, const LeagueRow& row);

  std::vector<Bowler> bowlers_;
  std::unordered_map<std::string, std::size_t> by_name_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> series_by_week_;
  std::size_t latest_ = 0;
  int latest_line_ = 0;
};

}  // namespace gamesolve::bowling
