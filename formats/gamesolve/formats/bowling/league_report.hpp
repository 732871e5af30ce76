#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gamesolve/formats/bowling/league_row.hpp"
#include "gamesolve/formats/text/json_writer.hpp"

namespace gamesolve::bowling {

/// Adds a row's game, its recorded total and its error to the open object.
void write_row(gamesolve::detail::JsonWriter& json, const LeagueRow& row);

/// Writes each game as it comes, and at the end each bowler's games, average and high game.
class LeagueReport {
 public:
  enum class Form { table, csv, json };

  /// Appends to `text`, which the caller may empty at any time.
  /// With `names_files`, each game tells the file that it is from.
  LeagueReport(Form form, std::string& text, bool names_files = false);

  void begin_file(const std::string& name);

  void add(const LeagueRow& row);
  void finish();

 private:
  /// Only complete games count.
  struct Bowler {
    std::string name;
    long long games = 0;
    long long pins = 0;
    int high = 0;
  };

  Bowler& bowler_named(const std::string& name);
  void add_table_row(const LeagueRow& row, int total);
  void add_csv_row(const LeagueRow& row, int total);
  void add_standing(const Bowler& bowler);

  Form form_;
  std::string& text_;
  bool names_files_;
  std::string file_;
  std::vector<Bowler> bowlers_;  ///< in order of first appearance
  std::unordered_map<std::string, std::size_t> by_lowercase_name_;
  std::size_t latest_ = 0;
};

}  // namespace gamesolve::bowling
