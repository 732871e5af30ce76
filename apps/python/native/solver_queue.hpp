#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/platform/thread_pool.hpp"
#include "python/native/search.hpp"

namespace gamesolve::python {

/// The keys that label a data set, which are handed to Python ready to use.
struct Label {
  std::optional<Outcome> outcome;
  std::optional<Score> score;
  std::optional<int> plies;
  std::optional<std::string> best_move;
  bool exact = false;
};

/// One position on its way through the queue. It is a `position`, a `solo` or else a `line`.
struct Job {
  int number = 0;  ///< from 1
  std::string line;
  std::optional<Position> position;
  std::shared_ptr<const SoloPosition> solo;

  Result<std::string> json = std::string();
  std::optional<Label> label;  ///< in a game for two
  bool done = false;
};

/// Solves jobs on many threads and hands them back in order. Its one caller both fills and empties
/// it, as a Python generator must. Workers run ahead of a slow job, and then lend it their cores.
class SolverQueue {
 public:
  /// `search` must outlast the queue. `given` is for reading lines.
  SolverQueue(Search& search, detail::Given given);
  /// Stops the searches, and waits for that.
  ~SolverQueue();

  /// A short input gets only as many workers as it has jobs, and so each gets more memory.
  void add(std::vector<Job> jobs, bool are_last);
  /// The oldest jobs as far as they are done. It waits at most so long for one.
  std::vector<Job> take(std::chrono::milliseconds patience);

 private:
  void work();
  Result<std::string> answer(Job& job, Solver& solver, const SolverOptions& share) const;

  Search& search_;
  const detail::Given given_;
  int workers_ = 0;
  SolverOptions share_;  ///< what each of them may use
  std::atomic<int> idle_ = 0;

  std::mutex lock_;
  std::condition_variable arrived_;
  std::condition_variable progressed_;
  std::deque<Job> jobs_;     ///< adding and taking moves none of the others
  std::size_t claimed_ = 0;  ///< so many at the front have had a worker
  std::vector<detail::Task> running_;
};

}  // namespace gamesolve::python
