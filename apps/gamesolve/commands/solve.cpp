#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/evidence.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// Solves one input after another, and prints each answer in the invocation's form.
class Answerer {
 public:
  Answerer(Invocation& invocation, const Search& search)
      : invocation_(invocation), search_(search), solver_(search.options) {}

  /// With `named`, the answer says which file it is for.
  Result<void> answer(const Input& input, bool named) {
    if (answers_ > 0 && invocation_.form() == Form::svg) {
      return usage_error("--svg draws one position, so give one file");
    }
    if (invocation_.form() == Form::html || invocation_.arguments.has("proof")) {
      if (answers_ > 0) return usage_error("--proof and --html are for one position");
      if (input.solo) return usage_error("--proof and --html are for games of two players");
    }
    const Result<Answer> found = input.solo ? answer_solo(input) : answer_record(input);
    if (!found) return found.error();
    if (!found->exact) invocation_.note_inexact();
    print(*found, named ? input.name : "");
    ++answers_;
    return {};
  }

 private:
  struct Answer {
    std::string body;
    bool exact;
    std::vector<std::string> columns;
  };

  Result<Answer> answer_solo(const Input& input) const {
    const SoloGame& game = *input.entry->solo;
    const Result<Report> report = input.solo->solve(solo_query(invocation_, search_, game));
    if (!report) return report.error();
    if (invocation_.form() != Form::csv) return Answer{report->body, report->exact, {}};
    std::string row;
    CsvWriter csv(row);
    for (const std::string& field : report->row) csv.text(field);
    return Answer{row, report->exact, game.columns};
  }

  Result<Answer> answer_record(const Input& input) {
    const Result<Position> position = search_.posed(input.record->position);
    if (!position) return position.error();
    const Result<Solution> solution = solver_.solve(*position, search_.query);
    if (!solution) return solution.error();
    Evidence evidence(invocation_, solver_, search_.query, *position, *solution);
    // The answer is worth having without its proof.
    if (Result<void> saved = evidence.save_proof(); !saved)
      invocation_.report(saved.error(), {}, false);
    const Result<std::string> text =
        invocation_.form() == Form::html ? evidence.page(input) : body(*position, *solution);
    if (!text) return text.error();
    return Answer{*text, solution->exact, solution_columns(search_.query)};
  }

  std::string body(const Position& position, const Solution& solution) const {
    std::string text;
    if (invocation_.form() == Form::json) {
      JsonWriter json(text);
      write_solution(json.begin_object(), position, solution, search_.query);
      json.end_object();
    } else if (invocation_.form() == Form::csv) {
      CsvWriter csv(text);
      write_solution(csv, position, solution, search_.query);
    } else if (invocation_.form() == Form::svg) {
      const std::optional<std::string>& move = solution.best_move;
      const std::string caption = position.ending()
                                      ? describe_status(position)
                                      : (move ? *move + ": " : "") + describe(position, solution);
      text = draw_svg(position.picture(), position.move_cells(move.value_or("")), caption);
    } else {
      text = explain(position, solution, invocation_.colour(), search_.mate);
    }
    return text;
  }

  void print(const Answer& answer, const std::string& file) {
    std::string lead;
    if (invocation_.form() == Form::json)
      return invocation_.print_line(with_file(answer.body, file));
    if (invocation_.form() == Form::csv) {
      if (answer.columns != columns_) lead = "file," + joined(answer.columns, ",") + '\n';
      columns_ = answer.columns;
      CsvWriter(lead).text(file).plain("");
    } else if (invocation_.form() == Form::text && !file.empty()) {
      lead = (answers_ > 0 ? "\n" : "") + printable(file) + ":\n";
    }
    invocation_.print_line(lead + answer.body);
  }

  Invocation& invocation_;
  const Search& search_;
  Solver solver_;
  std::vector<std::string> columns_;
  int answers_ = 0;
};

/// A name as it was typed, or as a terminal quotes a file that is dropped on it.
std::string unquoted(std::string_view name) {
  const bool quoted =
      name.size() > 2 && (name[0] == '\'' || name[0] == '"') && name.back() == name[0];
  return std::string(quoted ? name.substr(1, name.size() - 2) : name);
}

Result<void> solve_named_files(Invocation& invocation, Answerer& answerer) {
  Result<LineReader> names = LineReader::open("-");
  if (!names) return names.error();
  const bool asking = names->file().is_terminal();
  if (asking) static_cast<void>(platform::File::standard_error().write("File to solve: "));
  int count = 0;
  while (const std::optional<Line> line = invocation.should_stop() ? std::nullopt : names->next()) {
    const std::string name = unquoted(trim(line->text));
    if (line->error) invocation.report(*line->error, names->source(*line));
    if (!name.empty()) {
      const bool first = count++ == 0;
      if (first && !names_a_file(name) &&
          (name[0] == '#' || name[0] == '{' || name.find(": ") < 12)) {
        return usage_error("standard input holds a game, not file names: give - as the FILE");
      }
      // One answer for a person needs no heading.
      const bool named = invocation.form() != Form::text || !first || names->has_more();
      if (const std::optional<Input> input = load_input(invocation, name)) {
        const Result<void> answered = answerer.answer(*input, named);
        if (!answered) invocation.report(answered.error(), input->source());
      }
    }
    invocation.flush();
    if (asking) break;
  }
  if (count > 0 || invocation.should_stop()) return {};
  return usage_error("no file to solve: give a FILE, or see `" + invocation.program.name +
                     " --help`");
}

Result<void> solve(Invocation& invocation) {
  const Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  if (Result<void> fit = Evidence::check_flags(invocation.arguments); !fit) return fit;
  Answerer answerer(invocation, *search);
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands.empty() && !arguments.has("game") && !arguments.has("position")) {
    return solve_named_files(invocation, answerer);
  }
  const bool named = arguments.operands.size() > 1 || invocation.form() == Form::csv;
  for_each_input(invocation, [&](const Input& input) { return answerer.answer(input, named); });
  return {};
}

}  // namespace

Command solve_command(const Catalog& catalog) {
  return {.name = "solve",
          .summary = "Find the best move and the outcome that it forces",
          .operands = {"[FILE...]",
                       std::string(file_help) +
                           " With neither, file names are read from standard input, one a line.",
                       0, Operands::many},
          .flags = {question_flags(catalog), resource_flags(), input_flags(catalog),
                    output_flags({Form::json, Form::csv, Form::svg, Form::html}), proof_flags()},
          .examples = {"solve puzzle.game", "solve --game {game} --position {position} --all",
                       "solve puzzle.game --proof win.proof",
                       "solve --game {game} --weak --time 10s --json"},
          .run = solve};
}

}  // namespace gamesolve::cli
