#include "gamesolve/cli/engine/driver.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace gamesolve::cli {
namespace {

using std::chrono::milliseconds;

constexpr Seconds polling{0.01};
/// How long a search that is told to stop may take to hand in what it has.
constexpr Seconds grace{0.1};

std::optional<TimeBudget> budget_of(const MoveRequest& request, const EngineOptions& options) {
  if (request.infinite) return std::nullopt;
  TimeControl control = request.time;
  if (const auto cap = options.query.time)
    control.move_time = std::min(*cap, control.move_time.value_or(*cap));
  const Question& question = request.question;
  if (!control.move_time && !control.clock && !question.depth && !question.nodes && !question.mate)
    control.move_time = options.default_time;
  return budget_for(control, options.overhead);
}

}  // namespace

std::string Driver::think(const Position& position, const MoveRequest& request,
                          const EngineOptions& options) {
  const std::vector<std::string> moves =
      request.question.moves.empty() ? position.legal_moves() : request.question.moves;
  std::optional<TimeBudget> budget = budget_of(request, options);
  // A forced move gets only the glance, unless the client wants it analysed.
  if (budget && moves.size() == 1 && (request.time.clock || !request.report))
    budget->optimum = Seconds(0);

  jobs_.remove_if([](const Job& old) { return !old.task || old.task->wait_for(milliseconds(0)); });
  Job& job = jobs_.emplace_back();
  const Limits limits(
      budget ? std::optional(budget->optimum - request.clock.elapsed()) : std::nullopt, {},
      &job.stop);
  Analysis analysis(position, request.question, options.query, limits,
                    [&job](const Variations& variations) {
                      const std::lock_guard lock(job.lock);
                      job.news = variations;
                    });
  job.task.emplace(
      [this, analysis = std::move(analysis), options]() mutable { work(analysis, options); });

  std::string best = moves.front();
  Seconds due = budget ? budget->maximum : Seconds::max();
  const Limits client({}, {}, request.stop);
  const Limits user({}, {}, options.query.stop);
  for (bool is_over = false; !is_over;) {
    if ((client.stopped() || user.stopped()) && !job.stop.exchange(true))
      due = std::min(due, request.clock.elapsed() + grace);
    const Seconds wait = std::clamp(due - request.clock.elapsed(), Seconds(0), polling);
    is_over =
        job.task->wait_for(std::chrono::ceil<milliseconds>(wait)) || request.clock.elapsed() >= due;
    std::unique_lock lock(job.lock);
    const std::optional<Variations> news = std::exchange(job.news, std::nullopt);
    lock.unlock();
    if (news) best = news->front().move;
    if (news && request.report) request.report(*news);
  }
  job.stop = true;
  return best;
}

/// A failure leaves the best move so far, since a game is better played on than forfeited.
void Driver::work(Analysis& analysis, const EngineOptions& options) {
  try {
    std::unique_lock glancing(glance_lock_);
    Result<void> outcome = analysis.glance(glance_solver_);
    glancing.unlock();
    const std::lock_guard lock(solver_lock_);
    if (!solver_ || solver_options_.memory != options.solver.memory ||
        solver_options_.threads != options.solver.threads) {
      solver_options_ = options.solver;
      solver_.emplace(solver_options_);
    }
    if (outcome) outcome = analysis.search(*solver_);
    if (!outcome) options.query.warn(outcome.error().message);
  } catch (const std::exception& problem) {
    options.query.warn(std::string("the search failed: ") + problem.what());
  }
}

}  // namespace gamesolve::cli
