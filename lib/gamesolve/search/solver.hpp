#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/limits.hpp"
#include "gamesolve/core/position.hpp"
#include "gamesolve/search/estimate.hpp"
#include "gamesolve/search/threats.hpp"

namespace gamesolve {

class Book;
class CheckpointStore;
class TableStore;
struct CheckpointEvent;
namespace detail {
class TablebaseMemory;
struct Session;
class ThreatSpace;
}  // namespace detail

/// What a solver may use.
struct SolverOptions {
  /// The cap on all the search's tables, in bytes. 0 means default_memory().
  std::size_t memory = 0;
  /// 0 means every core. With 1, a run repeats to the node.
  int threads = 0;
  /// False ignores all stored answers: `book`, a game's built-in book and the tables in `tables`.
  bool use_stored = true;
  /// Takes the place of a game's built-in book.
  std::shared_ptr<const Book> book;
  /// Where endgame tables are kept between runs. Without one they are built in memory.
  std::shared_ptr<TableStore> tables;
  /// For the library's own use: solvers that work side by side pool the memory for those tables.
  std::shared_ptr<detail::TablebaseMemory> table_memory{};
};

/// A quarter of the memory that this process may use, and at most 1 GiB.
std::size_t default_memory();

/// How far a search has come.
struct Progress {
  double seconds = 0;
  std::uint64_t nodes = 0;
  Bounds bounds;                       ///< proven so far, on the reported score
  std::string task;                    ///< empty while searching, else what is being built
  double fraction = 0;                 ///< how much of `task` is done
  std::optional<Estimate> estimate{};  ///< the likely move, under Estimating::if_stopped
};

/// What to prove about a position, and within which limits.
struct Query {
  bool weak = false;  ///< prove only win, tie or loss
  bool all = false;   ///< value every legal move
  bool best_line = true;
  /// A Solution::value is needed only if it lies strictly inside; one at or beyond an edge is only
  /// proven to be so. `{t - 1, t}` asks "is it at least t?".
  Bounds window;
  std::optional<std::chrono::duration<double>> time;
  std::optional<std::uint64_t> max_nodes;
  /// Ends the search soon after it turns true. A signal handler may set it.
  const std::atomic<bool>* stop = nullptr;
  /// Called a few times a second during a long search, on the calling thread.
  std::function<void(const Progress&)> progress;
  /// If set, asked now and then in place of SolverOptions::threads, so that a long search can take
  /// over cores that have fallen idle.
  std::function<int()> threads;
  /// Hears, on the calling thread, why the search may take far longer than it should: an endgame
  /// table that does not fit the memory cap, for one.
  std::function<void(const std::string&)> warn;
  Estimating estimating = Estimating::never;
  /// The most plies that an estimate looks ahead. With one, it uses nothing that was found before.
  std::optional<int> depth;
  /// Unless `any`, seeks only a win by such moves for the side to move, and not the fastest.
  Threats threats = Threats::any;
  /// Solver::solve goes on from the progress that is kept there, and saves its own on a timer and
  /// when it ends. It serves one position. See checkpoint_store.hpp.
  std::shared_ptr<CheckpointStore> checkpoint{};
  /// The time between saves. By default 5 minutes, and 10 s for a half-built endgame table.
  std::optional<Seconds> checkpoint_every{};
  /// Hears, on the calling thread, what became of the checkpoint. Without it, `warn` hears of saves
  /// that fail.
  std::function<void(const CheckpointEvent&)> on_checkpoint{};

  /// Its limits, from now on.
  Limits limits() const { return Limits(time, max_nodes, stop); }
  /// The same question within what is left of `limits`, and of its own `max_nodes`.
  Query within(const Limits& limits) const;
};

/// What is proven about a position or a move, seen from the side to move.
struct Valuation {
  std::optional<Outcome> outcome;
  /// False if a limit stopped the search before it had all that was asked.
  bool exact = false;
  std::optional<Score> score;
  std::optional<int> plies;
  std::optional<int> plies_at_most;  ///< the length of a win that is proven but may not be fastest
  Bounds bounds;                     ///< on `score`
  /// Bounds on the search's own scale, which orders all results of a game. It equals the score,
  /// except under Scoring::outcome, where it is win_in(plies), 0 or loss_in(plies).
  Bounds value;
  bool tie_by_counter = false;          ///< more plies left might change this tie
  std::optional<DrawRule> draw_rule{};  ///< the rule that makes it a tie
  std::optional<Estimate> estimate{};   ///< only if it is not exact, and the query asks
  bool no_threat_win = false;  ///< the moves of Query::threats do not win, which proves nothing

  /// Whether no limit stopped the search.
  bool is_answered() const { return exact || no_threat_win; }
};

struct MoveValuation : Valuation {
  std::string move;
};

/// The answer to a Query.
struct Solution : Valuation {
  Player turn = Player::first;
  std::optional<Player> winner;
  /// A move that keeps a proven outcome, and reaches `value.lower`. Nothing without an outcome, in
  /// a finished game, or where only claiming the draw keeps the tie.
  std::optional<std::string> best_move;
  std::vector<std::string> best_line;
  std::vector<MoveValuation> moves;  ///< under Query::all, in the order of legal_moves()
  std::uint64_t nodes = 0;
  double seconds = 0;
  /// A move that reaches `value.lower`, whether or not the outcome is proven.
  std::optional<std::string> bounding_move{};
};

/// What a solver knows without searching.
struct ProbeResult {
  Bounds value;
  int work = 0;  ///< about log2 of the nodes that finding it took
};

/// Solves positions of any game, one at a time, and keeps what it learns while the rules stay the
/// same. Use one for each thread that asks.
class Solver {
 public:
  explicit Solver(SolverOptions options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Fails only if memory runs out, the book or the checkpoint cannot be used, or the rules break a
  /// promise: unless they are GameInfo::trusted, they are checked briefly once. A limit is not a
  /// failure.
  Result<Solution> solve(const Position& position, const Query& query = {});
  /// One of many searches that share `limits`: it gets that fraction of what is left of them, and
  /// they are charged for its nodes.
  Result<Solution> solve(const Position& position, const Query& query, Limits& limits,
                         double fraction = 1);
  /// What earlier searches, the book and the tables tell at once.
  Result<ProbeResult> probe(const Position& position);
  /// What a depth-limited search thinks of the best move, or under Query::all of every move, best
  /// first. It runs until the query's `depth` or one of its limits, so give it one.
  Result<std::vector<Estimate>> estimate(const Position& position, const Query& query);

  /// For the library's own use. Null in a finished game, and in one that has none.
  Result<detail::ThreatSpace*> threat_space(const Position& position);

 private:
  /// Whatever calls the rules runs in here, since they may throw.
  template <class T, class Function>
  Result<T> with_session(const Position& position, T (*if_finished)(const Position&), Function use);

  SolverOptions options_;
  std::unique_ptr<detail::Session> session_;
};

/// What the bounds on a position's value tell, as solve() would report it.
Valuation valuation_of(const Position& position, Bounds value, bool weak = false);

/// The outcome of best play for the side to move.
Result<Outcome> who_will_win(const Position& position);

/// The fastest forced win; failing that a tie; failing that the longest defence. An error if the
/// game is over, or only a claim keeps the tie.
Result<std::string> best_move(const Position& position);

}  // namespace gamesolve
