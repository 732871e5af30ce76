#include "gamesolve/cli/batch/line_solver.hpp"

namespace gamesolve::cli {

using namespace detail;

LineSolver::LineSolver(const BatchOrders& orders, const SolverOptions& share)
    : orders_(orders), solo_(orders.solo), query_(orders.search.query), solver_(share) {
  solo_.resources = share;
}

void LineSolver::answer(BatchItem& item) {
  item.row.clear();
  item.status = {};
  item.error.reset();
  item.warnings.clear();
  const BatchEntry entry = orders_.parser.parse(item.line);
  const Result<void> answered = !entry.game        ? entry.game.error()
                                : entry.game->solo ? answer_solo(entry, item)
                                                   : answer_record(entry, item);
  if (answered) return;
  item.status.failed = true;
  item.error = placed_on(item.line, answered.error());
  orders_.rows.write(item.row, entry, *item.error);
}

Result<void> LineSolver::answer_record(const BatchEntry& entry, BatchItem& item) {
  item.warnings = entry.game->record->warnings;
  const Result<Position> position = orders_.search.posed(entry.game->record->position);
  if (!position) return position.error();
  const Result<LabelClaim> claim =
      orders_.checks ? read_claim(entry.game->entry->notation, entry.label) : LabelClaim{};
  if (!claim) return Error{claim.error().message};

  // A job's window says all that is wanted of it.
  query_.window = entry.window.value_or(Bounds{});
  query_.weak = orders_.search.query.weak && !entry.window;
  query_.estimating = entry.window ? Estimating::never : orders_.search.query.estimating;
  const Result<Solution> solution = solver_.solve(*position, query_);
  if (!solution) return solution.error();
  const Result<LabelCheck> check = check_claim(*claim, *position, *solution, solver_, query_);
  if (!check) return check.error();

  item.status = {.stopped = !solution->is_answered(), .agreement = check->agreement};
  if (check->agreement == Agreement::differs) {
    item.error = Error{check->difference, {entry.line_number, 1}};
  }
  orders_.rows.write(item.row, entry, *position, *solution, check->agreement);
  return {};
}

Result<void> LineSolver::answer_solo(const BatchEntry& entry, BatchItem& item) const {
  const Result<Report> report = solve_solo(*entry.game->solo, solo_);
  if (!report) return report.error();
  item.status.stopped = !report->exact;
  orders_.rows.write(item.row, entry, *report);
  return {};
}

}  // namespace gamesolve::cli
