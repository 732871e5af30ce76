#pragma once

#include <cstdint>
#include <vector>

#include "gamesolve/analysis/job_forecast.hpp"
#include "gamesolve/analysis/job_tree.hpp"

namespace gamesolve::detail {

/// What feed_workers() remembers from call to call. It decides which jobs are asked, and never
/// what is proven. A size is a foreseen cost, in nodes but for a factor that results reveal.
struct JobFeed {
  static constexpr double largest_size = 1e30;

  /// A test that is answered by way of its moves.
  struct Division {
    Score target;
    double size;
  };
  struct Fork {
    std::vector<std::string> moves;  ///< from the root
    MoveForecasts forecasts;
    std::vector<Division> divisions{};
  };
  /// A job that is taken to be running.
  struct Handout {
    std::vector<std::string> moves;
    Score target;
    double size;
    std::uint64_t since;  ///< on the clock
  };

  // As of the last call.
  int workers = 1;
  std::uint64_t results = 0;

  std::uint64_t clock = 0;           ///< the nodes that one worker could have searched by now
  std::uint64_t forecast_nodes = 0;  ///< of all calls
  // Of the jobs that have come back.
  std::uint64_t nodes_done = 0;
  double size_done = 0;
  double whole_size = 0;  ///< of the largest test of the root
  std::vector<Fork> forks{};
  std::vector<Handout> handouts{};
};

/// A job for each of JobPlan::workers, most urgent first, or fewer if no more would help; none once
/// the answer is known. Those of the last call stay until results answer them or make them moot.
/// Fails if results contradict each other across moves, or `feed` is of another position.
Result<std::vector<Job>> feed_workers(JobTree& tree, JobFeed& feed);

}  // namespace gamesolve::detail
