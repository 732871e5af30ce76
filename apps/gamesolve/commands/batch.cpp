#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/formats/escape.hpp"
#include "gamesolve/formats/line_reader.hpp"
#include "gamesolve/formats/results.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// Answers the lines of a batch, one after another.
class Batch {
 public:
  Batch(Session& session, const Search& search, const Given& given)
      : session_(session),
        search_(search),
        entry_(*given.game),
        options_(given.options),
        solver_(search.options),
        columns_(entry_.solo ? entry_.solo->columns : solution_columns(search.query)) {
    if (session.form() != Form::csv) return;
    session.print("line_number,input," + joined(columns_, ",") + ",error\n");
  }

  /// Fails if the flags are wrong for the very first position, and so most likely for all.
  Result<void> take(const Line& line, const Source& source) {
    if (!line.error && is_skipped_line(entry_, line.text)) return {};
    const Result<LabelledLine> parts = line.error ? *line.error : split_label(entry_, line.text);
    const std::string_view input = parts ? parts->position : line.text;
    const Result<void> answered = parts ? answer(input, line, source) : parts.error();
    const bool first = std::exchange(first_, false);
    if (answered) return {};
    Error error = answered.error();
    if (error.fault == Fault::usage && first) return error;
    if (error.fault == Fault::usage) error.fault = Fault::input;
    error.place.line = line.number;
    session_.report(error, source, false);
    const std::vector<std::string> blanks(columns_.size());
    print(
        input, line, error.message, [&](JsonWriter& json) { write_error(json, error); },
        [&](CsvWriter& csv) { write_row(csv, blanks); }, [] { return "error"; });
    return {};
  }

 private:
  static void write_row(CsvWriter& csv, const std::vector<std::string>& row) {
    for (const std::string& field : row) csv.text(field);
  }

  Result<void> answer(std::string_view input, const Line& line, const Source& source) {
    const Token token = Locator(line.text, {line.number, 1}).token(input);
    const Result<SavedGame> game = read_position_line(entry_, token, options_);
    if (!game) return game.error();
    if (game->solo) return answer_solo(*game->solo, input, line);
    for (const Error& warning : game->record->warnings) session_.warn(warning, source);
    const Result<Position> position = search_.posed(game->record->position);
    if (!position) return position.error();
    const Result<Solution> solution = solver_.solve(*position, search_.query);
    if (!solution) return solution.error();
    if (!solution->exact) session_.note_inexact();
    const auto write = [&](auto& writer) {
      write_solution(writer, *position, *solution, search_.query);
    };
    print(input, line, "", write, write, [&] { return table_row(*solution); });
    return {};
  }

  Result<void> answer_solo(const SoloPosition& position, std::string_view input, const Line& line) {
    const Result<Report> report = position.solve(solo_query(session_, search_, *entry_.solo));
    if (!report) return report.error();
    if (!report->exact) session_.note_inexact();
    print(
        input, line, "", [&](JsonWriter& json) { json.members_of(report->body); },
        [&](CsvWriter& csv) { write_row(csv, report->row); },
        [&] { return joined(report->row, "\t"); });
    return {};
  }

  std::string table_row(const Solution& solution) const {
    const auto shown = [](std::optional<int> n) { return n ? std::to_string(*n) : "-"; };
    std::string row = std::string(outcome_name(solution.outcome)) + '\t' + shown(solution.score) +
                      '\t' + shown(solution.plies) + '\t' + solution.best_move.value_or("-");
    if (search_.query.best_line) row += '\t' + joined(solution.best_line, " ");
    for (const MoveValuation& move : solution.moves) {
      row += '\t' + move.move + '=' +
             (move.score ? shown(move.score) : std::string(outcome_name(move.outcome)));
    }
    return row;
  }

  void print(std::string_view input, const Line& line, const std::string& error,
             const auto& as_json, const auto& as_csv, const auto& as_text) {
    text_.clear();
    if (session_.form() == Form::json) {
      JsonWriter json(text_);
      as_json(json.begin_object().field("input", input).field("line_number", line.number));
      json.end_object();
    } else if (session_.form() == Form::csv) {
      CsvWriter csv(text_);
      as_csv(csv.number(line.number).text(input, true));
      csv.text(error);
    } else {
      text_ = printable(input) + '\t' + as_text();
    }
    session_.print_line(text_);
  }

  Session& session_;
  const Search& search_;
  const CatalogEntry& entry_;
  const Options& options_;
  Solver solver_;
  std::vector<std::string> columns_;
  std::string text_;
  bool first_ = true;
};

Result<void> run_batch(Session& session) {
  const Result<Given> given = given_game(session);
  if (!given) return given.error();
  if (given->game == nullptr) return usage_error("batch needs --game");
  if (Result<void> known = check_option_flags(session, *given->game, given->options); !known) {
    return known;
  }
  Result<Search> search = read_search_flags(session);
  if (!search) return search.error();
  search->query.best_line = session.arguments.has("best-line");
  const std::vector<std::string>& operands = session.arguments.operands;
  Result<LineReader> lines = LineReader::open(operands.empty() ? "-" : operands[0]);
  if (!lines) return lines.error();

  Batch batch(session, *search, *given);
  auto flushed = std::chrono::steady_clock::now();
  while (const std::optional<Line> line = session.should_stop() ? std::nullopt : lines->next()) {
    if (line->error && line->error->fault == Fault::system) return *line->error;
    if (Result<void> taken = batch.take(*line, lines->source(*line)); !taken) return taken;
    const auto now = std::chrono::steady_clock::now();
    if (lines->would_wait() || now - flushed > std::chrono::milliseconds(20)) {
      session.flush();
      flushed = now;
    }
  }
  return {};
}

}  // namespace

Command batch_command(const Catalog& catalog) {
  const Flag best_line = {.name = "best-line", .help = "Give the best line too", .group = "Search"};
  return {
      .name = "batch",
      .summary = "Solve one position a line, in order",
      .operands = {"[FILE]",
                   "Standard input by default. Blank lines, lines that start with # and a label "
                   "after a position are skipped.",
                   0, 1},
      .flags = {question_flags(catalog),
                {best_line},
                resource_flags(),
                input_flags(catalog, false),
                output_flags({Form::json, Form::csv})},
      .examples = {"batch --game connect4 positions.txt --json -o results.jsonl"},
      .run = run_batch};
}

}  // namespace gamesolve::cli
