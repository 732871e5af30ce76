#include "gamesolve/formats/bowling/league_report.hpp"

#include <fmt/format.h>

#include <algorithm>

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

void write_scored_row(detail::JsonWriter& json, const LeagueRow& row, const Scores& scores) {
  if (row.game) {
    write_game(json, *row.game, scores, row.name);
  } else {
    if (!row.name.empty()) json.field("name", row.name);
    json.field("valid", false);
  }
  if (row.recorded_total) json.field("recorded_total", *row.recorded_total);
  if (row.error) detail::write_error(json, *row.error);
}

}  // namespace

void write_row(detail::JsonWriter& json, const LeagueRow& row) {
  write_scored_row(json, row, scores_of(row));
}

LeagueReport::LeagueReport(Form form, std::string& text, bool names_files)
    : form_(form), text_(text), names_files_(names_files) {
  if (form == Form::table) {
    text += fmt::format("{:>{}}  {:<{}}  {:>{}}  Marks\n", "Line", line_width, "Bowler", name_width,
                        "Total", total_width);
  } else if (form == Form::csv) {
    text += "kind,line_number,name,marks,valid,complete,total,max_possible,recorded_total,error,";
    text += names_files ? "games,average,high,file\n" : "games,average,high\n";
  }
}

void LeagueReport::begin_file(const std::string& name) {
  file_ = name;
  if (names_files_ && form_ == Form::table) text_ += detail::printable(name) + ":\n";
}

LeagueReport::Bowler& LeagueReport::bowler_named(const std::string& name) {
  if (bowlers_.empty() || bowlers_[latest_].name != name) {
    latest_ =
        by_lowercase_name_.try_emplace(detail::lowercase(name), bowlers_.size()).first->second;
    if (latest_ == bowlers_.size()) bowlers_.push_back({name});
  }
  return bowlers_[latest_];
}

void LeagueReport::add(const LeagueRow& row) {
  const Scores scores = scores_of(row);
  const int total = scores.total;
  if (row.game && row.game->complete()) {
    Bowler& bowler = bowler_named(row.name);
    ++bowler.games;
    bowler.pins += total;
    bowler.high = std::max(bowler.high, total);
  }
  if (form_ == Form::table) return add_table_row(row, total);
  if (form_ == Form::csv) return add_csv_row(row, total);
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
  } else {
    text_ += fmt::format("  {:>{}}  invalid", "", total_width);
  }
  if (row.error) text_ += "  (" + detail::printable(row.error->message) + ')';
  text_ += '\n';
}

void LeagueReport::add_csv_row(const LeagueRow& row, int total) {
  detail::CsvWriter csv(text_);
  csv.plain("game").number(row.line).text(row.name, true);
  if (row.game) {
    // Marks never need quotes, and are guarded unless they begin with a letter. Laid out directly
    // for speed.
    const bool complete = row.game->complete();
    const Ball& first = row.game->balls().front();
    std::array<char, longest_marks + 32> fields;
    char* out = put(fields.data(), ",'") - (first.pins == all_pins || first.note != Note::none);
    out = put(put_marks(out, *row.game), complete ? ",true,true," : ",true,false,");
    out = put(put_small_number(out, total), ",");
    out = put_small_number(out, complete ? total : max_possible(*row.game));
    text_.append(fields.data(), out - fields.data());
  } else {
    text_ += ",,false,,,";
  }
  csv.plain(row.recorded_total ? std::to_string(*row.recorded_total) : "");
  csv.text(row.error ? std::string_view(row.error->message) : "");
  text_ += ",,,";
  if (names_files_) csv.text(file_);
  csv.end_row();
}

void LeagueReport::add_standing(const Bowler& bowler) {
  const long long hundredths = (200 * bowler.pins + bowler.games) / (2 * bowler.games);
  const std::string average = fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
  if (form_ == Form::table) {
    append_name(text_, bowler.name.empty() ? "(no name)" : bowler.name);
    text_ += fmt::format("  {:>7}  {:>7}  {:>4}\n", bowler.games, average, bowler.high);
  } else if (form_ == Form::csv) {
    detail::CsvWriter csv(text_);
    csv.plain("bowler").plain("").text(bowler.name, true);
    text_ += ",,,,,,,";
    csv.number(bowler.games).plain(average).number(bowler.high);
    if (names_files_) csv.plain("");
    csv.end_row();
  } else {
    detail::JsonWriter json(text_);
    json.begin_object().field("bowler", bowler.name).field("games", bowler.games);
    json.key("average").raw(average).field("high", bowler.high).end_object();
    text_ += '\n';
  }
}

void LeagueReport::finish() {
  if (form_ == Form::table && !bowlers_.empty()) {
    text_ += fmt::format("\n{:<{}}    Games  Average  High\n", "Bowler", name_width);
  }
  for (const Bowler& bowler : bowlers_) {
    // A script that gave bare games gets exactly one result for each.
    if (form_ == Form::table || !bowler.name.empty()) add_standing(bowler);
  }
}

}  // namespace gamesolve::bowling
