#include <filesystem>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/cli/printing.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/batch/job_folder.hpp"
#include "gamesolve/formats/batch/shards.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

void print_answer(Invocation& invocation, const SplitPosition& split, const Standing& standing) {
  const Position& position = split.record.position;
  const Query query{.weak = split.plan.weak, .all = split.plan.all, .best_line = false};
  const std::string answer = solution_text(invocation, position, standing.solution, query);
  if (invocation.form() == Form::csv) invocation.print_line(joined(solution_columns(query), ","));
  if (invocation.form() == Form::json) {
    std::string text;
    JsonWriter json(text);
    json.begin_object().members_of(answer).field("jobs_done", standing.results);
    json.field("jobs_needed", standing.needed.size());
    if (split.plan.workers > 0) json.field("forecast_nodes", split.feed.forecast_nodes);
    json.end_object();
    invocation.print_line(text);
  } else {
    invocation.print_line(answer);
  }
  invocation.flush();
}

void say_missing(Invocation& invocation, const std::vector<Job>& needed,
                 const std::string& folder) {
  constexpr std::size_t most_listed = 10;
  invocation.say("Missing: " + counted(std::ssize(needed), "job") + ", which `split --dir " +
                 folder + "` prints. Their results may call for more.");
  for (std::size_t i = 0; i < std::min(needed.size(), most_listed); ++i) {
    invocation.say("  after " + joined(needed[i].moves, " "));
  }
  if (needed.size() > most_listed) invocation.say("  ...");
}

Result<void> merge_jobs(Invocation& invocation, const std::string& folder) {
  if (auto safe = check_outside_state(folder, invocation.arguments.text("output", "-")); !safe)
    return safe;
  const Result<std::optional<SplitPosition>> split = load_plan(invocation.catalog, folder);
  if (!split) return split.error();
  if (!*split) return usage_error(folder + " has no plan.json; `split --dir` makes one");
  const Result<Standing> standing = gather_results(folder, **split);
  if (!standing) return standing.error();
  print_answer(invocation, **split, *standing);
  if (standing->needed.empty()) return {};
  say_missing(invocation, standing->needed, folder);
  invocation.note_inexact();
  return {};
}

Result<void> merge(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::vector<std::string>& files = arguments.operands;
  if (arguments.has("dir") != files.empty()) {
    return usage_error("give --dir FOLDER, or the files of a batch's shards");
  }
  if (files.empty()) return merge_jobs(invocation, arguments.text("dir"));
  std::error_code problem;
  if (files.size() == 1 && std::filesystem::is_directory(files[0], problem)) {
    return merge_jobs(invocation, files[0]);
  }
  if (invocation.form() != Form::text) {
    return usage_error(
        "shards keep the form they were written in: give --json or --csv to `batch`");
  }
  return join_shards(files, [&](std::string_view line) {
    invocation.print(line);
    return !invocation.should_stop();
  });
}

}  // namespace

Command merge_command(const Catalog& /*catalog*/) {
  return {.name = "merge",
          .summary = "Combine the results of `split`'s jobs, or of a batch's shards",
          .operands = {"[FILE...]", "The results of every shard of one batch, in any order.", 0,
                       Operands::many},
          .flags = {{{"dir", "FOLDER", "The folder that `split` was given"}},
                    output_flags({Form::json, Form::csv})},
          .examples = {"merge --dir work", "merge part1.csv part2.csv -o results.csv"},
          .run = merge};
}

}  // namespace gamesolve::cli
