#include <filesystem>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/session.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/batch/job_folder.hpp"
#include "gamesolve/formats/batch/shards.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

void print_answer(Session& session, const SplitPosition& split, const Standing& standing) {
  const Position& position = split.record.position;
  const Query query{.weak = split.plan.weak, .all = split.plan.all, .best_line = false};
  std::string text;
  if (session.form() == Form::json) {
    JsonWriter json(text);
    write_solution(json.begin_object(), position, standing.solution, query);
    json.field("jobs_done", standing.results).field("jobs_needed", standing.needed.size());
    json.end_object();
  } else if (session.form() == Form::csv) {
    text = joined(solution_columns(query), ",") + '\n';
    CsvWriter csv(text);
    write_solution(csv, position, standing.solution, query);
  } else {
    text = explain(position, standing.solution, session.colour());
  }
  session.print_line(text);
  session.flush();
}

void say_missing(Session& session, const std::vector<Job>& needed, const std::string& folder) {
  constexpr std::size_t most_listed = 10;
  session.say("Missing: " + counted(std::ssize(needed), "job") + ", which `split --dir " + folder +
              "` prints. Their results may call for more.");
  for (std::size_t i = 0; i < std::min(needed.size(), most_listed); ++i) {
    session.say("  after " + joined(needed[i].moves, " "));
  }
  if (needed.size() > most_listed) session.say("  ...");
}

Result<void> merge_jobs(Session& session, const std::string& folder) {
  const Result<std::optional<SplitPosition>> split = load_plan(session.catalog, folder);
  if (!split) return split.error();
  if (!*split) return usage_error(folder + " has no plan.json; `split --dir` makes one");
  const Result<Standing> standing = gather_results(folder, **split);
  if (!standing) return standing.error();
  print_answer(session, **split, *standing);
  if (standing->needed.empty()) return {};
  say_missing(session, standing->needed, folder);
  session.note_inexact();
  return {};
}

Result<void> merge(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::vector<std::string>& files = arguments.operands;
  if (arguments.has("dir") != files.empty()) {
    return usage_error("give --dir FOLDER, or the files of a batch's shards");
  }
  if (files.empty()) return merge_jobs(session, arguments.text("dir"));
  std::error_code problem;
  if (files.size() == 1 && std::filesystem::is_directory(files[0], problem)) {
    return merge_jobs(session, files[0]);
  }
  if (session.form() != Form::text) {
    return usage_error(
        "shards keep the form they were written in: give --json or --csv to `batch`");
  }
  return join_shards(files, [&](std::string_view line) {
    session.print(line);
    return !session.should_stop();
  });
}

}  // namespace

Command merge_command(const Catalog& /*catalog*/) {
  return {
      .name = "merge",
      .summary = "Back up the results of `split`'s jobs to the answer, or join a batch's shards",
      .operands = {"[FILE...]", "The results of every shard of one batch, in any order.", 0,
                   Operands::many},
      .flags = {{{"dir", "FOLDER", "The folder that `split` was given"}},
                output_flags({Form::json, Form::csv})},
      .examples = {"merge --dir work", "merge part1.csv part2.csv -o results.csv"},
      .run = merge};
}

}  // namespace gamesolve::cli
