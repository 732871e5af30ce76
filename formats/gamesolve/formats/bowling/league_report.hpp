#pragma once

#include <string>

#include "gamesolve/formats/bowling/standings.hpp"
#include "gamesolve/formats/text/json_writer.hpp"

namespace gamesolve::bowling {

/// Adds a row's game, its recorded total and its error to the open object.
void write_row(gamesolve::detail::JsonWriter& json, const LeagueRow& row);

/// Writes each game as it comes, and at the end each bowler's series, average and high game.
class LeagueReport {
 public:
  enum class Form { table, csv, json };

  /// Appends to `text`, which the caller may empty at any time.
  /// With `names_files`, each game tells the file that it is from. `raw` is as in CsvWriter.
  LeagueReport(Form form, std::string& text, bool names_files = false, bool raw = false);

  void begin_file(const std::string& name);

  void add(const LeagueRow& row);
  void finish();

 private:
  void begin(bool is_league);
  void add_table_row(const LeagueRow& row, int total);
  void add_csv_row(const LeagueRow& row, int total, const Series* series);
  void add_table_series();
  void add_table_standing(const Bowler& bowler);
  void add_csv_standing(const Bowler& bowler);
  void add_json_standing(const Bowler& bowler);

  Form form_;
  std::string& text_;
  bool names_files_;
  bool raw_;
  bool begun_ = false;
  bool has_league_columns_ = false;  ///< in a CSV
  bool has_teams_ = false;
  bool has_handicaps_ = false;
  bool has_series_ = false;
  std::string file_;
  Standings standings_;
};

}  // namespace gamesolve::bowling
