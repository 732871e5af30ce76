#pragma once

#include <vector>

#include "gamesolve/analysis/job_tree.hpp"

namespace gamesolve::detail {

/// The jobs at JobPlan::depth that alpha-beta would need next; none once the answer is known. Fails
/// if results contradict each other across moves.
Result<std::vector<Job>> next_round(JobTree& tree);

}  // namespace gamesolve::detail
