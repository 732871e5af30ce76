#pragma once

#include <memory>
#include <optional>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/search/checkpoint_store.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::cli {

/// `--checkpoint` and `--checkpoint-every`.
Flags checkpoint_flags();
/// The value of the latter.
std::optional<Seconds> checkpoint_interval(const Arguments& arguments);

/// Null without `--checkpoint`. With it, SIGTERM stops a search as Ctrl-C does.
Result<std::shared_ptr<CheckpointStore>> read_checkpoint_flags(const Arguments& arguments);

/// Solver::solve, telling the user what becomes of the checkpoint.
Result<Solution> solve_with_checkpoint(Invocation& invocation, Solver& solver,
                                       const Position& position, Query query,
                                       const std::shared_ptr<CheckpointStore>& checkpoint);

}  // namespace gamesolve::cli
