#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "gamesolve/cli/engine/analysis.hpp"
#include "gamesolve/cli/engine/time_control.hpp"
#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::cli {

/// What the command line sets, and a client may change.
struct EngineOptions {
  SolverOptions solver;  ///< with its memory and threads filled in
  Query query;           ///< its `time` caps every move, and its `stop` ends any search
  /// For a move that nothing else limits.
  std::optional<Seconds> default_time;
  Seconds overhead{};
};

/// A client's wish for a move. Its time runs from when it is made.
struct MoveRequest {
  TimeControl time{};
  Question question{};
  bool infinite = false;  ///< no time applies
  const std::atomic<bool>* stop = nullptr;
  /// Hears each improvement, on the thread that asks.
  Analysis::Publisher report{};
  Limits clock{std::nullopt};
};

/// Finds moves in time, for every protocol. The search runs on another thread, so a move is sent
/// when it is due even if the search is held up, as by a table that grows.
class Driver {
 public:
  /// A legal move in a game that is not over. One thread at a time may ask.
  std::string think(const Position& position, const MoveRequest& request,
                    const EngineOptions& options);

 private:
  /// The search for one move, which may outlast its answer.
  struct Job {
    std::atomic<bool> stop = false;
    std::mutex lock;
    std::optional<Variations> news;
    std::optional<detail::Task> task;
  };

  void work(Analysis& analysis, const EngineOptions& options);

  /// The glance has a solver of its own, so that it waits for no search that is held up.
  std::mutex glance_lock_;
  Solver glance_solver_{{.memory = 1 << 20, .threads = 1, .use_stored = false}};
  std::mutex solver_lock_;
  std::optional<Solver> solver_;
  SolverOptions solver_options_;
  std::list<Job> jobs_;
};

}  // namespace gamesolve::cli
