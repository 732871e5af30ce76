#include <algorithm>

#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/solo/extras.hpp"
#include "gamesolve/formats/bowling/json.hpp"
#include "gamesolve/formats/bowling/league_reader.hpp"
#include "gamesolve/formats/bowling/league_report.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/bowling/marks_line.hpp"
#include "gamesolve/formats/bowling/sheet.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::cli {
namespace {

using bowling::LeagueReport;
using bowling::LeagueRow;
using bowling::LeagueRules;

LeagueReport::Form report_form(Form form) {
  if (form == Form::json) return LeagueReport::Form::json;
  return form == Form::csv ? LeagueReport::Form::csv : LeagueReport::Form::table;
}

/// Adds a file's games to the report, which appends them to `text`.
Result<void> add_file(Invocation& invocation, detail::LineReader lines, const LeagueRules& rules,
                      LeagueReport& report, std::string& text) {
  const std::string name = lines.name();
  bowling::LeagueReader reader(
      std::move(lines), rules,
      [&](const Error& warning, const Source& source) { invocation.warn(warning, source); });
  report.begin_file(name);
  bool any = false;
  while (const std::optional<LeagueRow> row = reader.next()) {
    if (row->error && row->error->fault == Fault::system) return *row->error;
    any = true;
    report.add(*row);
    invocation.print(text);
    text.clear();
    if (row->error) invocation.report_aside(*row->error, reader.source());
    if (reader.would_wait()) invocation.flush();
    if (invocation.should_stop()) break;
  }
  if (any || invocation.should_stop()) return {};
  return Error{name + " holds no games"};
}

Result<void> answer_files(Invocation& invocation, const LeagueRules& rules) {
  if (invocation.form() == Form::svg || invocation.arguments.has("trace")) {
    return usage_error("--svg and --trace show one game, so they cannot be used with --file");
  }
  const Result<std::string> encoding = read_encoding(invocation.arguments);
  if (!encoding) return encoding.error();
  const std::vector<std::string>& paths = invocation.arguments.lists.at("file");
  std::string text;
  LeagueReport report(report_form(invocation.form()), text, paths.size() > 1,
                      invocation.arguments.has("raw"));
  for (const std::string& path : paths) {
    auto lines = detail::LineReader::open(path, detail::max_line_bytes, *encoding);
    Result<void> added =
        lines ? add_file(invocation, *std::move(lines), rules, report, text) : lines.error();
    // Averages of part of the games would pass for the whole.
    if (!added || invocation.should_stop()) return added;
  }
  report.finish();
  invocation.print(text);
  return {};
}

/// `--` is a frame of two misses, unless it stands before one argument that holds the whole game.
std::string typed_marks(const std::vector<std::string>& operands) {
  return operands.size() == 2 && operands[0] == "--" ? operands[1] : detail::joined(operands, " ");
}

LeagueRow read_pin_counts(std::string_view text, const LeagueRules& rules) {
  const bowling::NamedMarks parts = bowling::split_name(text);
  LeagueRow row{1, std::string(parts.name)};
  const Result<bowling::Game> game = bowling::read_rolls(parts.marks, rules.scoring);
  if (game) row.game = *game;
  if (!game) {
    row.error = game.error();
  } else if (rules.must_be_complete && !game->complete()) {
    row.error = bowling::unfinished_error(*game, parts.marks);
  }
  if (row.error) row.error = bowling::placed_within(*row.error, parts.marks, text, {1, 1});
  return row;
}

std::string render(const Invocation& invocation, const LeagueRow& row, bool only_verdict) {
  const bool trace = invocation.arguments.has("trace");
  std::string text;
  if (invocation.form() == Form::json) {
    detail::JsonWriter json(text);
    bowling::write_row(json.begin_object(), row);
    if (trace && row.game) bowling::write_trace(json, *row.game);
    json.end_object();
    return text + '\n';
  }
  if (invocation.form() == Form::csv) {
    LeagueReport(LeagueReport::Form::csv, text, false, invocation.arguments.has("raw")).add(row);
    return text;
  }
  if (row.error) return text;
  if (invocation.form() == Form::svg) return bowling::draw_sheet_svg(*row.game, row.name);
  if (only_verdict) {
    if (!row.name.empty()) text = detail::printable(row.name) + ": ";
    return text + "valid, " + bowling::describe(*row.game) + '\n';
  }
  if (trace) text = bowling::draw_trace(*row.game) + '\n';
  return text + bowling::draw_sheet(*row.game, row.name);
}

Result<void> answer(Invocation& invocation, bool checking) {
  const Arguments& arguments = invocation.arguments;
  const Result<bowling::Scoring> scoring =
      bowling::parse_scoring(arguments.text("rules", "traditional"));
  if (!scoring) return usage_error(scoring.error().message);
  const LeagueRules rules{*scoring, checking};
  if (arguments.has("raw") && !arguments.has("csv")) return usage_error("--raw needs --csv");
  const bool by_rolls = arguments.has("rolls");
  if (int{!arguments.operands.empty()} + int{by_rolls} + int{arguments.has("file")} != 1) {
    return usage_error("give one of: marks such as \"X 7/ 9-\", --rolls or --file");
  }
  if (arguments.has("file")) return answer_files(invocation, rules);
  if (arguments.has("trace") &&
      (invocation.form() == Form::svg || invocation.form() == Form::csv)) {
    return usage_error("--trace is shown as text or with --json");
  }

  std::string text =
      detail::decode_text(by_rolls ? arguments.text("rolls") : typed_marks(arguments.operands));
  std::ranges::replace(text, '\n', ' ');
  const LeagueRow row =
      by_rolls ? read_pin_counts(text, rules) : bowling::read_marks_line(text, 1, rules);
  if (const std::string result = render(invocation, row, checking); !result.empty()) {
    invocation.print(result);
  }
  if (row.error) invocation.report_aside(*row.error, {by_rolls ? "<rolls>" : "<marks>", text});
  return {};
}

}  // namespace

Command bowling_command(const Catalog& /*catalog*/) {
  const Operands marks{"[MARKS...]", "A game as a score sheet has it, perhaps after `Name:`.", 0,
                       Operands::many, true};
  const Flags input{
      {"rolls", "PINS", "Pin counts in place of marks, such as \"10 7 3\""},
      {.name = "file",
       .value = "FILE",
       .help = "Many games, one a line or as a league's CSV; - is standard input. May be repeated",
       .repeatable = true},
      encoding_flag(),
      {"raw", "", "With --csv: for programs, so no cell gets an apostrophe"},
      {"rules",
       "RULES",
       "How to score. traditional by default",
       {"traditional", "world", "no-tap"}},
  };
  const Command check{
      .name = "check",
      .summary = "Succeed only for a legal, complete game",
      .operands = marks,
      .flags = {input, output_flags({Form::json, Form::csv})},
      .examples = {"bowling check XXXXXXXXXXXX"},
      .run = [](Invocation& invocation) { return answer(invocation, true); },
  };
  const Command score{
      .name = "score",
      .summary = "Print the score sheet of a game, or the results of a league",
      .operands = marks,
      .flags = {input,
                {{"trace", "", "Show the frames after each roll"}},
                output_flags({Form::json, Form::csv, Form::svg})},
      .examples = {"bowling score \"X 7/ 9- X -8 8/ -6 X X X81\"",
                   "bowling score --rolls \"10 7 3 9 0\"", "bowling score --file league.csv"},
      .run = [](Invocation& invocation) { return answer(invocation, false); },
  };
  return {.name = "bowling",
          .summary = "Validate and score bowling games",
          .subcommands = {check, score}};
}

}  // namespace gamesolve::cli
