#include "gamesolve/cli/batch/line_solver.hpp"

#include <algorithm>

namespace gamesolve::cli {
namespace {

using namespace detail;

SolverOptions share_of(SolverOptions options, int workers) {
  const std::size_t memory = options.memory != 0 ? options.memory : default_memory();
  options.memory = std::max<std::size_t>(memory / workers, 1);
  options.threads = std::max(options.threads / workers, 1);
  return options;
}

}  // namespace

LineSolver::LineSolver(const BatchOrders& orders, int workers)
    : orders_(orders),
      solo_(orders.solo),
      query_(orders.search.query),
      solver_(share_of(orders.search.options, workers)) {
  solo_.resources = share_of(orders.search.options, workers);
}

void LineSolver::answer(Task& task) {
  task.row.clear();
  task.status = {};
  task.error.reset();
  task.warnings.clear();
  const BatchEntry entry = orders_.parser.parse(task.line);
  const Result<void> answered = !entry.game        ? entry.game.error()
                                : entry.game->solo ? answer_solo(entry, task)
                                                   : answer_record(entry, task);
  if (answered) return;
  task.status.failed = true;
  task.error = answered.error();
  if (task.line.header == nullptr || task.error->place.line < task.line.number) {
    task.error->place.line = task.line.number;
  }
  orders_.rows.write(task.row, entry, *task.error);
}

Result<void> LineSolver::answer_record(const BatchEntry& entry, Task& task) {
  task.warnings = entry.game->record->warnings;
  const Result<Position> position = orders_.search.posed(entry.game->record->position);
  if (!position) return position.error();
  const Result<Claim> claim =
      orders_.checks ? read_claim(entry.game->entry->notation, entry.label) : Claim{};
  if (!claim) return Error{claim.error().message};

  // A job's window says all that is wanted of it.
  query_.window = entry.window.value_or(Bounds{});
  query_.weak = orders_.search.query.weak && !entry.window;
  const Result<Solution> solution = solver_.solve(*position, query_);
  if (!solution) return solution.error();
  const Result<LabelCheck> check = check_claim(*claim, *position, *solution, solver_, query_);
  if (!check) return check.error();

  task.status = {.stopped = !solution->exact, .agreement = check->agreement};
  if (check->agreement == Agreement::differs) {
    task.error = Error{check->difference, {entry.line_number, 1}};
  }
  orders_.rows.write(task.row, entry, *position, *solution, check->agreement);
  return {};
}

Result<void> LineSolver::answer_solo(const BatchEntry& entry, Task& task) const {
  const Result<Report> report = entry.game->solo->solve(solo_);
  if (!report) return report.error();
  task.status.stopped = !report->exact;
  orders_.rows.write(task.row, entry, *report);
  return {};
}

}  // namespace gamesolve::cli
