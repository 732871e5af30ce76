#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

class AnyEngine;

inline constexpr std::size_t most_moves_in_job = 1000;

/// A position to be solved on its own, as far as Query::window says.
struct Job {
  std::vector<std::string> moves;  ///< from the root
  Bounds window;

  bool operator==(const Job&) const = default;
};

struct JobResult {
  Bounds value;          ///< proven, on the scale of Solution::value
  bool stopped = false;  ///< by a limit, so the job is to be divided
  std::uint64_t nodes = 0;
};

struct JobPlan {
  static constexpr int default_depth = 4;
  static constexpr int most_depth = 64;
  static constexpr int most_workers = 10'000;

  int depth = default_depth;  ///< the plies from the root to a round's jobs; at least 1
  bool weak = false;
  bool all = false;
  int workers = 0;  ///< none if the jobs come in rounds
};

/// The top of one position's game tree. It neither searches nor guesses: it holds what jobs have
/// proven and what the rules make evident, and backs that up.
class JobTree {
 public:
  /// Shared by transpositions and by positions that the game calls alike.
  struct Facts {
    Bounds value;
    bool too_big = false;
  };
  struct Node {
    Successor reached;
    const Node* parent;
    int ply;
    Facts* facts;
    std::vector<Node> children{};
    std::vector<JobResult> results{};

    const std::string& move() const { return reached.move; }
    const Position& position() const { return reached.position; }
    /// Its value for the side that moved to it.
    Bounds worth() const { return reached.step.back(facts->value); }
    std::vector<std::string> moves() const;
  };

  JobTree(const Position& root, JobPlan plan);
  JobTree(const JobTree&) = delete;
  JobTree& operator=(const JobTree&) = delete;
  ~JobTree();

  /// Fails if the moves are illegal or the bounds contradict earlier ones.
  Result<void> add(const std::vector<std::string>& moves, const JobResult& result);
  /// Fails if results contradict each other across moves.
  Result<void> back_up();
  /// What is proven as of the last back_up(). It has no best line.
  Solution solution() const;

  const JobPlan& plan() const { return plan_; }
  /// The window in which the root's value, or under JobPlan::all each move's, is wanted.
  Bounds goal() const { return plan_.weak ? Bounds{-1, 1} : Bounds{}; }
  Node& root() { return root_; }
  /// Expands the nodes on the way. Fails if the moves are illegal.
  Result<Node*> reach(const std::vector<std::string>& moves);
  void expand(Node& node);
  /// How many nodes are expanded.
  std::size_t size() const { return size_; }
  std::uint64_t results() const { return results_; }

  /// It has searched nothing, and must stay so.
  AnyEngine& engine() const { return *engine_; }
  /// The children of an expanded node that a test of `target` would try, in its order.
  static std::vector<Node*> worth_trying(const AnyEngine& engine, Node& node, Score target);

 private:
  Facts* facts_of(const Position& position, int ply);

  JobPlan plan_;
  std::unique_ptr<AnyEngine> engine_;
  std::map<std::tuple<int, Score, std::string>, Facts> facts_;
  Facts root_facts_;
  Node root_;
  std::vector<std::vector<Node*>> expanded_;  ///< by ply
  std::size_t size_ = 0;
  std::uint64_t results_ = 0;
};

/// Whether `value` is known as far as `window` asks.
bool is_settled(Bounds value, Bounds window);
/// The window for the position after a move.
Bounds window_after(Step step, Bounds window);
/// Where play can cycle and the outcome is open, the target to test next.
std::optional<Score> horizon_target(const Position& position, Bounds value);

}  // namespace gamesolve::detail
