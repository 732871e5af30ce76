#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/analysis/job_feed.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"

// The state of one position that is solved in pieces: FOLDER/plan.json names the position, and
// FOLDER/results/*.jsonl hold what `batch --json` has made of its jobs.
namespace gamesolve::detail {

struct SplitPosition {
  Record record;
  JobPlan plan;
  JobFeed feed{};  ///< only if the plan has workers
};

/// Nothing if the folder has no plan.
Result<std::optional<SplitPosition>> load_plan(const Catalog& catalog, const std::string& folder);
/// Makes the folder if it is missing.
Result<void> save_plan(const std::string& folder, const SplitPosition& split);

/// A usage error if `path` is the folder's plan, or is or would be taken for one of its results.
Result<void> check_outside_state(const std::string& folder, const std::string& path);

struct Standing {
  Solution solution;  ///< with the nodes and seconds of all jobs together
  std::uint64_t results = 0;
  std::vector<Job> needed;
  JobFeed feed{};  ///< to be saved if the jobs are handed out
};

/// Reads every result. One that is foreign, or that contradicts another, is an error.
Result<Standing> gather_results(const std::string& folder, const SplitPosition& split);

/// A line for `batch`, without its end: the game's JSON form with an `id` and a `window`.
std::string write_job(const Record& root, const Job& job);

}  // namespace gamesolve::detail
