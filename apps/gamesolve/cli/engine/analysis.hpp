#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/solver.hpp"

// The searches behind an engine's move, each of which improves on the one before.
namespace gamesolve::cli {

/// A move, and what is proven or estimated about it.
struct Variation : MoveValuation {
  std::vector<std::string> line{};  ///< from `move` on

  /// The most plies that a proven win or loss takes.
  std::optional<int> length() const { return plies ? plies : plies_at_most; }
  int depth() const { return length().value_or(estimate ? estimate->depth : 1); }
};

/// Best first.
using Variations = std::vector<Variation>;

/// What a client asks about a position, apart from time.
struct Question {
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<int> mate{};         ///< ends once a win in so many moves is proven or refuted
  int variations = 1;                ///< the most that are wanted
  std::vector<std::string> moves{};  ///< canonical names of the only moves to try, if any
  bool proven_lines = false;         ///< worth a little time only if the client shows them
};

/// One position's analysis, which hands each improvement to `publish`.
class Analysis {
 public:
  using Publisher = std::function<void(const Variations&)>;

  /// The game is not over. Of `query`, only `warn` is used.
  Analysis(Position position, Question question, Query query, Limits limits, Publisher publish);

  /// A search of two plies so that there is a fair move almost at once.
  Result<void> glance(Solver& solver);
  /// Until the question is answered or a limit is reached.
  Result<void> search(Solver& solver);

 private:
  Result<void> seek_mate(Solver& solver);
  Result<void> search_in_rounds(Solver& solver);
  Result<void> value(Solver& solver, const Position& position, const Query& query);
  Result<void> estimate(Solver& solver, Query query);
  void offer(Variations found);
  void add_proven_lines(Solver& solver);
  Query query_for(std::optional<Seconds> time, std::optional<std::uint64_t> nodes) const;
  bool needs_every_move() const { return question_.variations > 1 || !question_.moves.empty(); }
  bool is_exact() const;

  Position position_;
  Question question_;
  Query query_;
  Limits limits_;
  Publisher publish_;
  Variations best_;
};

}  // namespace gamesolve::cli
