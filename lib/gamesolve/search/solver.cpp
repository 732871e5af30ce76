#include "gamesolve/search/solver.hpp"

#include <algorithm>
#include <new>
#include <typeindex>
#include <utility>

#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/platform/resources.hpp"
#include "gamesolve/search/checkpoint/keeper.hpp"
#include "gamesolve/search/conclusion.hpp"
#include "gamesolve/search/drawn_line.hpp"
#include "gamesolve/search/estimating.hpp"
#include "gamesolve/search/mtdf.hpp"
#include "gamesolve/search/promises/quick_check.hpp"

namespace gamesolve {
namespace detail {

/// What a solver keeps for as long as the rules stay the same.
struct Session {
  Session(const Position& position, const SolverOptions& options)
      : sample(position),
        threads(options.threads),
        threat_space(position.state().make_threat_space(options.memory / 4 * 3)),
        engine(position.state().make_engine(beside_threats(options))),
        book(*engine, options.use_stored ? options.book : nullptr, options.use_stored) {
    // A user's book is checked at once, so that a fault shows on every position alike.
    if (options.book) book.load(position);
  }

  bool serves(const Position& position) const {
    const AnyState& ours = sample.state();
    const AnyState& theirs = position.state();
    return &ours.variant() == &theirs.variant() ||
           (typeid(ours) == typeid(theirs) && ours.variant().name == theirs.variant().name);
  }

  SolverOptions beside_threats(SolverOptions options) const {
    if (threat_space && threat_space->weight(sample) > 0) options.memory /= 4;
    return options;
  }

  Position sample;
  int threads;
  std::unique_ptr<ThreatSpace> threat_space;
  std::unique_ptr<AnyEngine> engine;
  BookIndex book;
};

}  // namespace detail

namespace {

using detail::Finding;

/// Counter-free bounds on the move of a finding.
Bounds best_move_value(const Position& position, const Finding& finding) {
  Bounds known = finding.counter_free;
  // A move that holds a tie under the counter may do no more than that.
  if (position.plies_left() && finding.value.lower == 0) {
    known.lower = std::min(known.lower, loss_in(*position.plies_left() + 1));
  }
  return known;
}

/// One call of Solver::solve, on an unfinished position.
class QuerySearch {
 public:
  QuerySearch(detail::Session& session, const Query& query)
      : session_(session), query_(query), monitor_(query) {}

  Result<void> begin(const Position& position) {
    session_.engine->begin(position, monitor_);
    detail::ThreatSpace* space = session_.threat_space.get();
    if (space == nullptr && query_.threats != Threats::any)
      return Error{"threats are for five in a row, not " + position.variant(), {}, Fault::usage};
    if (space != nullptr) space->begin(position);
    if (!query_.checkpoint) return {};
    return checkpoint_.emplace(query_, position, *session_.engine, space, monitor_).begin();
  }

  void finish() {
    if (checkpoint_) checkpoint_->finish();
  }

  Solution answer(const Position& position) {
    if (query_.threats != Threats::any)
      return solve_by_threats(*session_.threat_space, position, query_, monitor_, session_.threads);
    detail::RootSearch root = search(position, query_.window, {}, root_length_nodes);
    const std::vector<Successor> moves =
        query_.all ? position.successors() : std::vector<Successor>();
    std::vector<Finding> findings(moves.size());
    Finding finding;
    // Under a limit the searches take turns, so that one hard move cannot starve the easy ones.
    const bool by_turns = query_.all && (query_.time || query_.max_nodes);
    bool complete = false;
    std::uint64_t share = by_turns ? first_share : detail::RootSearch::no_limit;
    do {
      if (!finding.complete) finding = run(root, position, "", true, share);
      complete = finding.complete;
      for (std::size_t i = 0; i < moves.size(); ++i) {
        // The position itself matters most, so until it is solved the moves get one share in all.
        const std::uint64_t own = finding.complete ? share : share / moves.size();
        if (!findings[i].complete)
          findings[i] = search_move(position, moves[i], finding, findings[i], own);
        complete = complete && findings[i].complete;
      }
      share *= 2;
      // Only a search that a false key or hint has made contradict itself outlasts every share.
    } while (share <= detail::RootSearch::no_limit && !complete && !monitor_.expired());

    Solution solution;
    static_cast<Valuation&>(solution) = valuation(position, finding);
    solution.bounding_move = finding.move;
    solution.exact = complete;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      findings[i].value = moves[i].step.back(findings[i].value);
      solution.moves.push_back({valuation(position, findings[i]), moves[i].move});
    }
    if (query_.best_line && solution.outcome) solution.best_line = best_line(position, finding);
    solution.nodes = monitor_.nodes;
    solution.seconds = monitor_.elapsed().count();
    return solution;
  }

 private:
  static constexpr std::uint64_t first_share = 1 << 14;
  /// Spent on shortening a win that the draw rules have made longer.
  static constexpr std::uint64_t root_length_nodes = 60'000;
  static constexpr std::uint64_t move_length_nodes = 5000;

  detail::RootSearch search(const Position& position, Bounds window, Bounds known,
                            std::uint64_t length_nodes) {
    if (query_.weak) window = {std::clamp(window.lower, -1, 0), std::clamp(window.upper, 0, 1)};
    const detail::ThreatSearch threats(session_.threat_space.get(), position, monitor_,
                                       session_.threads);
    return {*session_.engine, threats, session_.book, monitor_,
            position,         window,  known,         length_nodes};
  }

  /// `line` is the moves that lead to the search's position, each after a space.
  Finding run(detail::RootSearch& search, const Position& position, const std::string& line,
              bool wants_move, std::uint64_t most_nodes = detail::RootSearch::no_limit) {
    if (!checkpoint_) return search.run(wants_move, line.empty(), most_nodes);
    return checkpoint_->ledger.run(search, position, line, wants_move, line.empty(), most_nodes);
  }

  Valuation valuation(const Position& position, const Finding& finding) const {
    Valuation valued = valuation_of(position, finding.value, query_.weak);
    valued.exact = finding.complete;
    valued.draw_rule = finding.draw_rule;
    // Where the draw rules hide the length of a win, its score is still known.
    if (valued.exact && !query_.weak && valued.bounds.exact()) valued.score = valued.bounds.lower;
    valued.tie_by_counter = valued.outcome == Outcome::tie && !valued.draw_rule &&
                            finding.counter_free != Bounds::exactly(0);
    return valued;
  }

  /// About the position after the move, going on from `earlier`.
  Finding search_move(const Position& position, const Successor& next, const Finding& root,
                      const Finding& earlier, std::uint64_t most_nodes) {
    if (const auto ending = next.position.ending()) {
      const Bounds value = Bounds::exactly(ending->value);
      return {value, ending->by_counter ? Bounds{} : value, std::nullopt, true, ending->draw_rule};
    }
    const Bounds known = next.move == root.move ? best_move_value(position, root)
                                                : Bounds{.upper = root.counter_free.upper};
    detail::RootSearch own =
        search(next.position, detail::bounds_after(next.step, query_.window),
               detail::bounds_after(next.step, known) & earlier.counter_free, move_length_nodes);
    return run(own, next.position, ' ' + next.move, false, most_nodes);
  }

  /// To the end of the game, unless a limit is reached or a draw is plain before that.
  std::vector<std::string> best_line(Position position, Finding finding) {
    std::vector<std::string> line;
    std::string played;
    Bounds window = query_.window;
    const bool can_go_on_for_ever = position.plies_left() && finding.value == Bounds::exactly(0);
    detail::DrawnLine drawn(*session_.engine, position);
    while (finding.move) {
      if (!finding.line.empty()) {
        line.insert(line.end(), finding.line.begin(), finding.line.end());
        break;
      }
      line.push_back(*finding.move);
      Successor next = *position.play(*finding.move);
      if (!finding.complete || next.position.ending()) break;
      if (can_go_on_for_ever && drawn.ends_after(position, next.position)) break;
      const Bounds known = best_move_value(position, finding);
      position = std::move(next.position);
      window = detail::bounds_after(next.step, window);
      detail::RootSearch own = search(position, window, detail::bounds_after(next.step, known), 0);
      finding = run(own, position, played += ' ' + line.back(), true);
    }
    return line;
  }

  detail::Session& session_;
  const Query& query_;
  detail::Monitor monitor_;
  std::optional<detail::checkpoint::Keeper> checkpoint_;
};

}  // namespace

Query Query::within(const Limits& limits) const {
  Query query = *this;
  query.time = limits.time_left();
  query.stop = limits.stop_flag();
  if (const auto left = limits.nodes_left())
    query.max_nodes = std::min(max_nodes.value_or(*left), *left);
  return query;
}

std::size_t default_memory() {
  static const std::size_t memory = std::min(platform::usable_memory() / 4, std::size_t{1} << 30);
  return memory;
}

Solver::Solver(SolverOptions options) : options_(std::move(options)) {
  if (options_.memory == 0) options_.memory = default_memory();
  if (options_.threads <= 0) options_.threads = platform::usable_cores();
}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

template <class T, class Function>
Result<T> Solver::with_session(const Position& position, T (*if_finished)(const Position&),
                               Function use) {
  try {
    if (position.ending()) return if_finished(position);
    if (!session_ || !session_->serves(position)) {
      session_.reset();
      if (Result<void> sound = detail::check_rules_once(position); !sound) return sound.error();
      session_ = std::make_unique<detail::Session>(position, options_);
    }
    if (const auto& fault = session_->book.fault()) return *fault;
    return use(*session_);
  } catch (const BrokenRules& broken) {
    session_.reset();
    return Error{broken.message_for(position.variant())};
  } catch (const std::bad_alloc&) {
    session_.reset();
    return Error{"out of memory, with the search's tables capped at " +
                     std::to_string(options_.memory >> 20) + " MiB; try a lower cap",
                 {},
                 Fault::system};
  }
}

Result<Solution> Solver::solve(const Position& position, const Query& query) {
  const auto if_finished = [](const Position& end) { return Solution{valuation_of(end, {})}; };
  const auto answer = [&](detail::Session& session) -> Result<Solution> {
    const Position root = position.as_root();
    const Limits limits = query.limits();
    std::optional<Query> proof;
    if (query.estimating != Estimating::never && query.threats == Threats::any)
      proof = detail::proving_part(query, position, *session.engine);
    QuerySearch search(session, proof ? *proof : query);
    if (Result<void> begun = search.begin(root); !begun) return begun.error();
    Solution found = search.answer(root);
    if (proof && !found.exact) {
      const int threads = query.threads ? query.threads() : options_.threads;
      detail::add_estimates(found, position, query, limits, *session.engine, threads);
    }
    search.finish();
    return found;
  };
  // A checkpoint is loaded into an engine that knows nothing, and nothing stays of a refused one.
  if (query.checkpoint) session_.reset();
  Result<Solution> solution = with_session<Solution>(position, if_finished, answer);
  if (query.checkpoint && !solution) session_.reset();
  if (solution) detail::conclude(*solution, position);
  return solution;
}

Result<Solution> Solver::solve(const Position& position, const Query& query, Limits& limits,
                               double fraction) {
  Result<Solution> solution = solve(position, query.within(limits.share(fraction)));
  if (solution) limits.nodes += solution->nodes;
  return solution;
}

Result<ProbeResult> Solver::probe(const Position& position) {
  const auto if_finished = [](const Position& end) {
    return ProbeResult{Bounds::exactly(end.ending()->value)};
  };
  return with_session<ProbeResult>(position, if_finished, [&](detail::Session& session) {
    ProbeResult known = session.engine->probe(position);
    if (const auto entry = session.book.find(position)) known.value = Bounds::exactly(entry->bound);
    known.value = detail::under_counter(position, known.value);
    return known;
  });
}

Result<std::vector<Estimate>> Solver::estimate(const Position& position, const Query& query) {
  const auto if_finished = [](const Position& /*end*/) { return std::vector<Estimate>(); };
  return with_session<std::vector<Estimate>>(position, if_finished, [&](detail::Session& session) {
    const int threads = query.depth ? 1 : options_.threads;
    return session.engine->estimate(position, {query.limits(), query.all, !query.depth, threads,
                                               query.depth.value_or(max_score)});
  });
}

Result<detail::ThreatSpace*> Solver::threat_space(const Position& position) {
  const auto if_finished = [](const Position& /*end*/) -> detail::ThreatSpace* { return nullptr; };
  return with_session<detail::ThreatSpace*>(
      position, if_finished, [](detail::Session& session) { return session.threat_space.get(); });
}

Result<Outcome> who_will_win(const Position& position) {
  const auto solution = Solver().solve(position, {.weak = true, .best_line = false});
  if (!solution) return solution.error();
  return *solution->outcome;
}

Result<std::string> best_move(const Position& position) {
  const auto solution = Solver().solve(position, {.best_line = false});
  if (!solution) return solution.error();
  if (position.ending()) return Error{"the game is over, so there is no move to make"};
  if (!solution->best_move) return Error{"no move keeps the tie, so the draw must be claimed"};
  return *solution->best_move;
}

}  // namespace gamesolve
