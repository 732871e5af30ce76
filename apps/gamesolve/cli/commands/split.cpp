#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/batch/job_folder.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

/// The position as it is to be solved, with the turn counter that `--mate` stands for.
Result<Record> posed_record(Invocation& invocation, const Input& input) {
  Result<Record> record = two_player_record(input);
  if (!record) return record;
  const Result<Search> search = read_search_flags(invocation);
  if (!search) return search.error();
  const Result<Position> position = search->posed(record->position);
  if (!position) return position.error();
  // A job is the record with more moves, which must use up the counter as they do in a search.
  return position->plies_left() ? record->with_plies_left(*position->plies_left()) : *record;
}

Result<void> print_jobs(Invocation& invocation, const std::string& folder, SplitPosition split) {
  const Arguments& arguments = invocation.arguments;
  const auto depth = arguments.number("depth", split.plan.depth, 1, JobPlan::most_depth);
  if (!depth) return depth.error();
  // A depth alone asks for a round.
  const int usual_workers = arguments.has("depth") ? 0 : split.plan.workers;
  const auto workers = arguments.number("workers", usual_workers, 1, JobPlan::most_workers);
  if (!workers) return workers.error();
  split.plan = {static_cast<int>(*depth), split.plan.weak || arguments.has("weak"),
                split.plan.all || arguments.has("all"), static_cast<int>(*workers)};
  Result<Standing> standing = gather_results(folder, split);
  if (!standing) return standing.error();
  split.feed = std::move(standing->feed);
  if (invocation.should_stop()) return {};
  if (Result<void> saved = save_plan(folder, split); !saved) return saved;
  for (const Job& job : standing->needed) invocation.print_line(write_job(split.record, job));
  invocation.flush();
  invocation.say(standing->needed.empty()
                     ? "No more jobs are needed: `merge` has the answer."
                     : counted(std::ssize(standing->needed), "job") + " to solve.");
  return {};
}

Result<void> split(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::string folder = arguments.text("dir");
  if (auto safe = check_outside_state(folder, arguments.text("output", "-")); !safe) return safe;
  const Result<std::optional<SplitPosition>> earlier = load_plan(invocation.catalog, folder);
  if (!earlier) return earlier.error();
  const auto is_about_jobs = [](const auto& flag) {
    return std::set<std::string_view>{"dir", "workers", "depth", "weak", "all", "output"}.contains(
        flag.first);
  };
  if (*earlier && arguments.operands.empty() &&
      std::ranges::all_of(arguments.flags, is_about_jobs)) {
    return print_jobs(invocation, folder, **earlier);
  }

  const std::optional<Input> input = load_only_input(invocation);
  if (!input) return {};
  Result<Record> record = posed_record(invocation, *input);
  if (!record) return record.error();
  // With no counter given, the one that the folder began with is meant.
  const bool states_counter = input->record->position.is_counter_stated() || arguments.has("mate");
  const int begun_with = *earlier ? (*earlier)->record.position.plies_left().value_or(0) : 0;
  if (*earlier && !states_counter && begun_with + std::ssize(record->moves) == default_plies_left)
    record = record->with_plies_left(begun_with);
  if (*earlier && (*earlier)->record.position != record->position) {
    return Error{folder + " holds the work on another position; give each its own folder"};
  }
  SplitPosition posed{*record, {}};
  if (*earlier) {
    posed.plan = {.depth = (*earlier)->plan.depth, .workers = (*earlier)->plan.workers};
    posed.feed = (*earlier)->feed;
  }
  return print_jobs(invocation, folder, std::move(posed));
}

}  // namespace

Command split_command(const Catalog& catalog) {
  return {
      .name = "split",
      .summary = "Print the jobs that one large position still needs, for `batch`",
      .operands = {"[FILE]",
                   std::string(file_help) + " After the first call, the folder remembers it.", 0,
                   1},
      .flags = {{{.name = "dir",
                  .value = "FOLDER",
                  .help = "Holds the plan, and the results so far as results/*.jsonl",
                  .required = true},
                 {"workers", "N", "Print a job for each of N workers, most urgent first"},
                 {"depth", "N", "Without --workers: the plies to a round's jobs. 4 by default"}},
                question_flags(catalog),
                input_flags(catalog, Games::for_two),
                output_flags({})},
      .examples = {"split --game {game} --dir work --workers 8 -o jobs.jsonl",
                   "batch --game {game} jobs.jsonl --json -o work/results/1.jsonl",
                   "split --dir work -o jobs.jsonl"},
      .run = split};
}

}  // namespace gamesolve::cli
