#include "gamesolve/cli/checkpointing.hpp"
#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/evidence.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// A usage error if a flag is given that is for one position only.
Result<void> allow_several(const Arguments& arguments) {
  for (const std::string flag : {"svg", "html", "proof", "checkpoint"}) {
    if (!arguments.has(flag)) continue;
    return usage_error("--" + flag + " is for one position, so give one file");
  }
  return {};
}

/// Solves one input after another, and prints each answer in the invocation's form.
class Answerer {
 public:
  Answerer(Invocation& invocation, const Search& search, std::optional<ProofOrder> proof,
           std::shared_ptr<CheckpointStore> checkpoint)
      : invocation_(invocation),
        search_(search),
        proof_(std::move(proof)),
        checkpoint_(std::move(checkpoint)),
        solver_(search.options) {}

  Result<void> answer(const Input& input) {
    if (auto one =
            refuse_for_many(invocation_.arguments, input, {"svg", "html", "proof", "checkpoint"});
        !one)
      return one;
    if (answers_ > 0) {
      if (Result<void> allowed = allow_several(invocation_.arguments); !allowed) return allowed;
    }
    const Result<Answer> found = input.solo ? answer_solo(input) : answer_record(input);
    if (!found) return found.error();
    if (!found->exact) invocation_.note_inexact();
    print(*found, input);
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
    if (invocation_.form() == Form::html || proof_ || invocation_.arguments.has("tree")) {
      return usage_error("--proof, --tree and --html are for games of two players");
    }
    if (checkpoint_) return usage_error("--checkpoint is for games of two players");
    const SoloGame& game = *input.entry->solo;
    const Result<SoloQuery> query = solo_query(invocation_, search_, game);
    if (!query) return query.error();
    const Result<Report> report = solve_solo(*input.solo, *query);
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
    const Result<Solution> solution =
        checkpoint_
            ? solve_with_checkpoint(invocation_, solver_, *position, search_.query, checkpoint_)
            : solver_.solve(*position, search_.query);
    if (!solution) return solution.error();
    Evidence evidence(invocation_, solver_, search_.query, *position, *solution);
    // The answer is worth having without its proof.
    const Result<void> saved = proof_ ? evidence.save_proof(*proof_) : Result<void>();
    if (!saved) invocation_.report_aside(saved.error());
    Result<std::string> text =
        invocation_.form() == Form::html
            ? evidence.page(input)
            : solution_text(invocation_, *position, *solution, search_.query, search_.mate);
    if (text && invocation_.arguments.has("tree")) text = evidence.with_tree(*text);
    if (!text) return text.error();
    return Answer{*text, solution->is_answered(), solution_columns(search_.query)};
  }

  void print(Answer answer, const Input& input) {
    std::string lead;
    if (invocation_.form() == Form::json)
      return invocation_.print_object(input.with_record(answer.body), input.name);
    if (invocation_.form() == Form::csv) {
      if (input.in_collection) answer.columns.insert(answer.columns.begin(), "record");
      if (answer.columns != columns_) lead = "file," + joined(answer.columns, ",") + '\n';
      columns_ = answer.columns;
      CsvWriter(lead).text(input.name).plain("");
      if (input.in_collection) lead += std::to_string(input.number) + ',';
    } else if (invocation_.form() == Form::text &&
               (invocation_.names_files || input.is_one_of_many)) {
      lead = (answers_ > 0 ? "\n" : "") + input.heading() + ":\n";
    }
    invocation_.print_line(lead + answer.body);
  }

  Invocation& invocation_;
  const Search& search_;
  std::optional<ProofOrder> proof_;
  std::shared_ptr<CheckpointStore> checkpoint_;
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
  if (asking) invocation.ask("File to solve: ");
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
      invocation.names_files = invocation.form() != Form::text || !first || names->has_more();
      for_each_record(invocation, name, [&](const Input& input) { return answerer.answer(input); });
    }
    invocation.flush();
    if (asking) break;
  }
  if (count > 0 || invocation.should_stop()) return {};
  return usage_error("no file to solve: give a FILE, or see `" + invocation.program.name +
                     " --help`");
}

Result<void> solve(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  if (arguments.operands.size() > 1) {
    if (Result<void> allowed = allow_several(arguments); !allowed) return allowed;
  }
  const Result<std::optional<ProofOrder>> proof = read_proof_flags(arguments, search->options);
  if (!proof) return proof.error();
  const Result<Estimating> estimating = read_estimating(arguments);
  if (!estimating) return estimating.error();
  search->query.estimating = *estimating;
  const auto checkpoint = read_checkpoint_flags(arguments);
  if (!checkpoint) return checkpoint.error();
  Answerer answerer(invocation, *search, *proof, *checkpoint);
  if (arguments.operands.empty() && !arguments.has("game") && !arguments.has("position")) {
    return solve_named_files(invocation, answerer);
  }
  for_each_input(invocation, [&](const Input& input) { return answerer.answer(input); });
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
          .flags = {question_flags(catalog), threat_flags(catalog), estimate_flags(),
                    solo_flags(catalog), resource_flags(), book_flags(), checkpoint_flags(),
                    input_flags(catalog),
                    output_flags({Form::json, Form::csv, Form::svg, Form::html}), proof_flags()},
          .examples = {"solve puzzle.game", "solve --game {game} --position {position} --all",
                       "solve puzzle.game --proof win.proof",
                       "solve --game {game} --weak --time 10s --json",
                       "solve puzzle.game --checkpoint puzzle.checkpoint"},
          .run = solve};
}

}  // namespace gamesolve::cli
