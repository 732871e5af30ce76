#include "gamesolve/analysis/memory_shares.hpp"
#include "gamesolve/analysis/proof/zone_prover.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/pages/page.hpp"
#include "gamesolve/formats/reports/annotated_review.hpp"
#include "gamesolve/formats/reports/proof_file.hpp"
#include "gamesolve/formats/reports/review_report.hpp"
#include "gamesolve/formats/reports/tree_report.hpp"
#include "gamesolve/platform/thread_pool.hpp"
#include "python/native/errors.hpp"
#include "python/native/gil.hpp"
#include "python/native/search.hpp"

namespace gamesolve::python {
namespace {

using namespace detail;

/// Python runs a signal's handler only on its main thread, so the work goes to another.
template <class T>
T interruptibly(Search& search, const std::function<Result<T>()>& work) {
  Result<T> result = Error{};
  Task task([&] { result = work(); });
  try {
    while (!without_gil([&] { return task.wait_for(tick); })) search.attend();
  } catch (...) {
    search.stop = true;
    throw;
  }
  task.join();
  search.attend();
  return value_of(std::move(result));
}

/// What is wanted besides the result.
struct Evidence {
  bool tree = false;
  std::optional<std::string> proof;
};

Result<std::string> solve_record(const Record& record, const Search& search,
                                 const Evidence& evidence) {
  const Result<Position> position = search.posed(record.position);
  if (!position) return position.error();
  if (evidence.tree && search.query.threats != Threats::any)
    return invalid("give threats or tree, not both");
  SolverOptions options = search.options;
  const std::size_t proof_nodes =
      evidence.proof ? std::min(default_proof_nodes, reserve_proof_nodes(options)) : 0;
  Solver solver(options);
  const Limits limits = search.query.limits();
  const Result<Solution> solution = solver.solve(*position, search.query);
  if (!solution) return solution.error();
  const std::string answer = solution_json(*position, *solution, search.query);

  if (evidence.proof) {
    const Result<ProofAttempt> attempt =
        solution->outcome ? prove_briefly(solver, *position, *solution->outcome,
                                          search.query.within(limits), proof_nodes)
                          : ProofAttempt{};
    if (!attempt) return attempt.error();
    if (solution->no_threat_win) {
      search.query.warn("no proof was written: there is no such win");
    } else if (!attempt->proof) {
      search.query.warn(attempt->too_large ? "no proof was written: it is too large"
                                           : "no proof was written: the search was stopped first");
    } else if (const Result<void> saved = save_proof(*attempt->proof, *evidence.proof); !saved) {
      return saved.error();
    }
  }
  if (!evidence.tree || !solution->outcome || position->ending()) return answer;
  const Result<SolutionTree> tree =
      solution_tree(solver, *position, *solution, search.query.within(limits));
  if (!tree) return tree.error();
  std::string text;
  JsonWriter(text).begin_object().members_of(answer).key("tree").raw(tree_json(*tree)).end_object();
  return text;
}

std::string solve(const SavedGame& game, Search& search, bool tree,
                  const std::optional<std::string>& proof) {
  if (game.solo && (tree || proof))
    throw_error(invalid("proof and tree are for games of two players"));
  return interruptibly<std::string>(search, [&] {
    return game.solo ? search.solve(*game.solo, search.options)
                     : solve_record(*game.record, search, {tree, proof});
  });
}

/// As JSON Lines, as text and as a page.
py::tuple review(const SavedGame& game, Search& search, bool is_timed) {
  if (game.solo) throw_error(invalid("review is for games of two players"));
  if (game.record->moves.empty()) throw_error({"there are no moves to review"});
  Query query = search.query;
  if (!is_timed) query.time = usual_review_time;
  Review judged = interruptibly<Review>(search, [&] {
    Solver solver(search.options);
    return review_game(solver, *game.record, query, is_timed ? Seconds() : spare_review_time);
  });
  name_players(judged, game.annotations);
  return py::make_tuple(review_json(judged), review_text(judged),
                        review_page({"", game.record->comments}, judged));
}

}  // namespace

void bind_solving(py::module_& native) {
  native.def("solve", solve).def("review", review);
}

}  // namespace gamesolve::python
