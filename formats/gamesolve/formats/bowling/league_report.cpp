#include "gamesolve/formats/bowling/league_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/bowling/json.hpp"
#include "gamesolve/formats/bowling/put.hpp"
#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/diagnostics.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::bowling {
namespace {

// The table streams, so its columns cannot be fitted to what is in them.
constexpr int line_width = 7;
constexpr int name_width = 20;
constexpr int total_width = 5;

void append_right(std::string& text, int number, int width) {
  const fmt::format_int digits(number);
  text.append(std::max(width - static_cast<int>(digits.size()), 0), ' ');
  text.append(digits.data(), digits.size());
}

void append_name(std::string& text, const std::string& name) {
  const bool plain = std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
  text += plain ? name : detail::printable(name);
  text.append(std::max(name_width - detail::character_count(name), 0), ' ');
}

Scores scores_of(const LeagueRow& row) {
  return row.game ? score(*row.game) : Scores{};
}

std::optional<int> handicap_total(const LeagueRow& row) {
  if (!row.league || !row.league->handicap) return std::nullopt;
  const std::optional<int> total = row.final_total();
  return total ? std::optional(*total + *row.league->handicap) : std::nullopt;
}

std::string average(long long pins, long long games) {
  const long long hundredths = (200 * std::abs(pins) + games) / (2 * games);
  return fmt::format("{}{}.{:02}", pins < 0 ? "-" : "", hundredths / 100, hundredths % 100);
}

std::string or_blank(std::optional<int> number) {
  return number ? std::to_string(*number) : "";
}

/// What a bowler has only on some sheets. Each is empty on the others.
struct LeagueFigures {
  std::string handicap_average;
  std::string high_series;
  std::string high_handicap_series;

  explicit LeagueFigures(const Bowler& bowler) {
    if (bowler.has_handicap) handicap_average = average(bowler.with_handicap, bowler.games);
    if (bowler.series.empty()) return;
    high_series = std::to_string(bowler.high_series(&Pinfall::scratch));
    if (bowler.has_handicap) {
      high_handicap_series = std::to_string(bowler.high_series(&Pinfall::with_handicap));
    }
  }
};

/// Text with no leading zero that a spreadsheet keeps as it is, such as a week's number.
bool is_count(std::string_view text) {
  return text.size() < 10 && !text.starts_with('0') && std::ranges::all_of(text, detail::is_digit);
}

void write_scored_row(detail::JsonWriter& json, const LeagueRow& row, const Scores& scores) {
  if (row.game) {
    write_game(json, *row.game, scores, row.name);
  } else {
    if (!row.name.empty()) json.field("name", row.name);
    json.field("valid", row.is_total_only || row.is_absent());
    if (row.final_total()) json.field("complete", true).field("total", row.final_total());
    if (row.is_absent()) json.field("complete", false).field("absent", true);
  }
  if (const std::optional<LeagueFacts>& facts = row.league) {
    if (!facts->team.empty()) json.field("team", facts->team);
    if (!facts->week.empty()) json.field("week", facts->week);
    if (facts->handicap) json.field("handicap", facts->handicap);
    if (const auto total = handicap_total(row)) json.field("handicap_total", total);
  }
  if (row.recorded_total) json.field("recorded_total", *row.recorded_total);
  if (row.error) detail::write_error(json, *row.error);
}

}  // namespace

void write_row(detail::JsonWriter& json, const LeagueRow& row) {
  write_scored_row(json, row, scores_of(row));
}

LeagueReport::LeagueReport(Form form, std::string& text, bool names_files, bool raw)
    : form_(form), text_(text), names_files_(names_files), raw_(raw) {
  if (form == Form::table) {
    text += fmt::format("{:>{}}  {:<{}}  {:>{}}  Marks\n", "Line", line_width, "Bowler", name_width,
                        "Total", total_width);
  }
}

/// The first game shows which columns a CSV needs. Of several files, a later one may need them all.
void LeagueReport::begin(bool is_league) {
  begun_ = true;
  if (form_ != Form::csv) return;
  has_league_columns_ = is_league || names_files_;
  text_ += "kind,line_number,name,marks,valid,complete,total,max_possible,recorded_total,error,";
  text_ += "games,average,high";
  if (has_league_columns_) {
    text_ += ",team,week,absent,handicap,handicap_total,series,handicap_series,handicap_average,";
    text_ += "high_series,high_handicap_series";
  }
  text_ += names_files_ ? ",file\n" : "\n";
}

void LeagueReport::begin_file(const std::string& name) {
  file_ = name;
  standings_.begin_file();
  if (names_files_ && form_ == Form::table) text_ += detail::printable(name) + ":\n";
}

void LeagueReport::add(const LeagueRow& row) {
  if (!begun_) begin(row.league.has_value());
  const Scores scores = scores_of(row);
  const int total = row.game ? scores.total : row.final_total().value_or(0);
  const bool counts = row.game ? row.game->complete() : total > 0;
  const Series* series = counts ? standings_.add(row, total) : nullptr;
  if (form_ == Form::table) return add_table_row(row, total);
  if (form_ == Form::csv) return add_csv_row(row, total, series);
  detail::JsonWriter json(text_);
  json.begin_object();
  if (names_files_) json.field("file", file_);
  write_scored_row(json.field("line_number", row.line), row, scores);
  json.end_object();
  text_ += '\n';
}

void LeagueReport::add_table_row(const LeagueRow& row, int total) {
  append_right(text_, row.line, line_width);
  append_name(text_ += "  ", row.name);
  if (row.game) {
    append_right(text_, total, total_width + 2);
    std::array<char, longest_marks + 2> marks;
    text_.append(marks.data(), put_marks(put(marks.data(), "  "), *row.game) - marks.data());
    if (!row.game->complete() && !row.error) {
      text_ += fmt::format("  (unfinished, best possible {})", max_possible(*row.game));
    }
  } else if (total > 0) {
    append_right(text_, total, total_width + 2);
  } else {
    text_ += fmt::format("  {:>{}}  {}", "", total_width, row.is_absent() ? "absent" : "invalid");
  }
  if (row.error) text_ += "  (" + detail::printable(row.error->message) + ')';
  text_ += '\n';
}

void LeagueReport::add_csv_row(const LeagueRow& row, int total, const Series* series) {
  detail::CsvWriter csv(text_, raw_);
  csv.plain("game").number(row.line).text(row.name, true);
  if (row.game) {
    // Marks never need quotes, and are guarded unless they begin with a letter. Laid out directly
    // for speed.
    const bool complete = row.game->complete();
    const Ball& first = row.game->balls().front();
    std::array<char, longest_marks + 32> fields;
    char* out =
        put(fields.data(), ",'") - (raw_ || first.pins == all_pins || first.note != Note::none);
    out = put(put_marks(out, *row.game), complete ? ",true,true," : ",true,false,");
    out = put(put_small_number(out, total), ",");
    out = put_small_number(out, complete ? total : max_possible(*row.game));
    text_.append(fields.data(), out - fields.data());
  } else if (total > 0) {
    text_ += fmt::format(",,true,true,{0},{0}", total);
  } else {
    text_ += row.is_absent() ? ",,true,false,," : ",,false,,,";
  }
  csv.plain(row.recorded_total ? std::to_string(*row.recorded_total) : "");
  csv.text(row.error ? std::string_view(row.error->message) : "");
  text_ += ",,,";
  if (has_league_columns_) {
    const LeagueFacts facts = row.league.value_or(LeagueFacts{});
    csv.text(facts.team, !is_count(facts.team)).text(facts.week, !is_count(facts.week));
    csv.plain(facts.absent ? "true" : "false").plain(or_blank(facts.handicap));
    csv.plain(or_blank(handicap_total(row))).plain(series ? std::to_string(series->scratch) : "");
    csv.plain(series && facts.handicap ? std::to_string(series->with_handicap) : "");
    text_ += ",,,";
  }
  if (names_files_) csv.text(file_);
  csv.end_row();
}

void LeagueReport::add_table_series() {
  text_ += fmt::format("\n{:<{}}", "Series", name_width);
  if (has_teams_) text_ += fmt::format("  {:<{}}", "Team", name_width);
  text_ += has_handicaps_ ? "    Games  Scratch  With hdcp  Week\n" : "    Games  Scratch  Week\n";
  for (const Bowler& bowler : standings_.bowlers()) {
    for (const Series& series : bowler.series) {
      append_name(text_, bowler.name);
      if (has_teams_) append_name(text_ += "  ", bowler.team);
      text_ += fmt::format("  {:>7}  {:>7}", series.games, series.scratch);
      if (has_handicaps_) text_ += fmt::format("  {:>9}", series.with_handicap);
      text_ += series.week.empty() ? "\n" : "  " + detail::printable(series.week) + '\n';
    }
  }
}

void LeagueReport::add_table_standing(const Bowler& bowler) {
  append_name(text_, bowler.name.empty() ? "(no name)" : bowler.name);
  if (has_teams_) append_name(text_ += "  ", bowler.team);
  text_ += fmt::format("  {:>7}  {:>7}  {:>4}", bowler.games, average(bowler.scratch, bowler.games),
                       bowler.high);
  if (has_series_) text_ += fmt::format("  {:>11}", LeagueFigures(bowler).high_series);
  if (has_handicaps_) text_ += fmt::format("  {:>12}", average(bowler.with_handicap, bowler.games));
  text_ += '\n';
}

void LeagueReport::add_csv_standing(const Bowler& bowler) {
  detail::CsvWriter csv(text_, raw_);
  csv.plain("bowler").plain("").text(bowler.name, true);
  text_ += ",,,,,,,";
  csv.number(bowler.games).plain(average(bowler.scratch, bowler.games)).number(bowler.high);
  if (has_league_columns_) {
    const LeagueFigures figures(bowler);
    csv.text(bowler.team, !is_count(bowler.team));
    text_ += ",,,,,,";
    csv.plain(figures.handicap_average)
        .plain(figures.high_series)
        .plain(figures.high_handicap_series);
  }
  if (names_files_) csv.plain("");
  csv.end_row();
}

void LeagueReport::add_json_standing(const Bowler& bowler) {
  detail::JsonWriter json(text_);
  json.begin_object().field("bowler", bowler.name);
  if (!bowler.team.empty()) json.field("team", bowler.team);
  json.field("games", bowler.games).key("average").raw(average(bowler.scratch, bowler.games));
  json.field("high", bowler.high);
  const auto add_figure = [&](std::string_view name, const std::string& figure) {
    if (!figure.empty()) json.key(name).raw(figure);
  };
  const LeagueFigures figures(bowler);
  add_figure("handicap_average", figures.handicap_average);
  add_figure("high_series", figures.high_series);
  add_figure("high_handicap_series", figures.high_handicap_series);
  if (!bowler.series.empty()) {
    json.key("series").begin_array();
    for (const Series& series : bowler.series) {
      json.begin_object();
      if (!series.week.empty()) json.field("week", series.week);
      json.field("games", series.games).field("total", series.scratch);
      if (bowler.has_handicap) json.field("handicap_total", series.with_handicap);
      json.end_object();
    }
    json.end_array();
  }
  json.end_object();
  text_ += '\n';
}

void LeagueReport::finish() {
  const std::vector<Bowler>& bowlers = standings_.bowlers();
  for (const Bowler& bowler : bowlers) {
    has_teams_ = has_teams_ || !bowler.team.empty();
    has_handicaps_ = has_handicaps_ || bowler.has_handicap;
    has_series_ = has_series_ || !bowler.series.empty();
  }
  if (form_ == Form::table && !bowlers.empty()) {
    if (has_series_) add_table_series();
    text_ += fmt::format("\n{:<{}}", "Bowler", name_width);
    if (has_teams_) text_ += fmt::format("  {:<{}}", "Team", name_width);
    text_ += fmt::format("    Games  Average  High{}{}\n", has_series_ ? "  High series" : "",
                         has_handicaps_ ? "  Hdcp average" : "");
  }
  for (const Bowler& bowler : bowlers) {
    if (form_ == Form::table) {
      add_table_standing(bowler);
    } else if (!bowler.name.empty()) {
      // A script that gave bare games gets exactly one result for each.
      form_ == Form::csv ? add_csv_standing(bowler) : add_json_standing(bowler);
    }
  }
}

}  // namespace gamesolve::bowling
