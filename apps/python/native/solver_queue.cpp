#include "python/native/solver_queue.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/analysis/memory_shares.hpp"
#include "python/native/reading.hpp"

namespace gamesolve::python {

SolverQueue::SolverQueue(Search& search, detail::Given given)
    : search_(search), given_(std::move(given)) {
  search_.query.threads = [this] {
    const int busy = std::max(workers_ - idle_.load(std::memory_order_relaxed), 1);
    return (search_.options.threads + busy - 1) / busy;
  };
}

SolverQueue::~SolverQueue() {
  {
    const std::lock_guard guard(lock_);
    search_.stop = true;
  }
  arrived_.notify_all();
  running_.clear();
}

void SolverQueue::add(std::vector<Job> jobs, bool are_last) {
  if (jobs.empty()) return;
  {
    const std::lock_guard guard(lock_);
    for (Job& job : jobs) jobs_.push_back(std::move(job));
  }
  arrived_.notify_all();
  if (workers_ > 0) return;
  workers_ = search_.options.threads;
  if (are_last) workers_ = std::min(workers_, static_cast<int>(jobs.size()));
  share_ = detail::share_of(search_.options, workers_);
  for (int worker = 0; worker < workers_; ++worker) running_.emplace_back([this] { work(); });
}

std::vector<Job> SolverQueue::take(std::chrono::milliseconds patience) {
  const auto has_answer = [&] { return !jobs_.empty() && jobs_.front().done; };
  std::vector<Job> taken;
  std::unique_lock guard(lock_);
  if (patience.count() > 0) progressed_.wait_for(guard, patience, has_answer);
  for (; has_answer(); jobs_.pop_front()) taken.push_back(std::move(jobs_.front()));
  claimed_ -= taken.size();
  return taken;
}

void SolverQueue::work() {
  // Waking the caller for each quick job would cost more than the job.
  constexpr int jobs_per_signal = 1024;
  Solver solver(share_);
  std::unique_lock guard(lock_);
  while (!search_.stop) {
    if (claimed_ == jobs_.size()) {
      ++idle_;
      progressed_.notify_one();
      arrived_.wait(guard);
      --idle_;
      continue;
    }
    Job& job = jobs_[claimed_++];
    guard.unlock();
    try {
      job.json = answer(job, solver, share_);
    } catch (const std::exception& failure) {
      job.json = Error{failure.what(), {}, Fault::system};
    }
    guard.lock();
    job.done = true;
    if (job.number % jobs_per_signal == 0) progressed_.notify_one();
  }
}

Result<std::string> SolverQueue::answer(Job& job, Solver& solver,
                                        const SolverOptions& share) const {
  std::optional<Position> position = std::exchange(job.position, std::nullopt);
  if (!position && !job.solo) {
    const Result<detail::SavedGame> game = read_line(given_, job.line, job.number);
    if (!game) return game.error();
    job.solo = game->solo;
    if (game->record) {
      position = game->record->position;
      for (const Error& warning : game->record->warnings)
        search_.query.warn("position " + std::to_string(job.number) + ": " + warning.message);
    }
  }
  if (job.solo) return search_.solve(*std::exchange(job.solo, nullptr), share);
  const Result<Position> posed = search_.posed(*position);
  if (!posed) return posed.error();
  const Result<Solution> solution = solver.solve(*posed, search_.query);
  if (!solution) return solution.error();
  job.label = {solution->outcome, solution->score, solution->plies, solution->best_move,
               solution->exact};
  return solution_json(*posed, *solution, search_.query);
}

}  // namespace gamesolve::python
