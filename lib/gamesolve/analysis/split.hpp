#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

class AnyEngine;

/// A position to be solved on its own, as far as Query::window says.
struct Job {
  std::vector<std::string> moves;  ///< from the root
  Bounds window;
};

struct JobPlan {
  static constexpr int default_depth = 4;
  static constexpr int most_depth = 64;

  int depth = default_depth;  ///< the plies from the root to a job; at least 1
  bool weak = false;
  bool all = false;
};

/// The top of one position's game tree. It searches nothing itself: it backs up what jobs have
/// proven, and names the jobs that alpha-beta would need next.
class JobTree {
 public:
  JobTree(const Position& root, JobPlan plan);
  JobTree(const JobTree&) = delete;
  JobTree& operator=(const JobTree&) = delete;
  ~JobTree();

  /// Adds proven bounds on the Solution::value after `moves`. A job that a limit has `stopped` is
  /// divided. Fails if the moves are illegal or the bounds contradict earlier ones.
  Result<void> add(const std::vector<std::string>& moves, Bounds value, bool stopped = false);
  /// None once the answer is known. Fails if results contradict each other across moves.
  Result<std::vector<Job>> needed();
  /// What is proven as of the last call of needed(). It has no best line.
  Solution solution() const;

 private:
  /// Shared by transpositions and by positions that the game calls alike.
  struct Facts {
    Bounds value;
    bool too_big = false;
  };
  struct Node;
  struct Forecast {
    std::optional<Score> value;
    std::vector<Node*> favourites;  ///< the children that are likeliest to be best, in order
  };
  struct Node {
    Successor reached;
    const Node* parent;
    int ply;
    Facts* facts;
    std::vector<Node> children{};
    std::optional<Forecast> forecast{};
    std::map<Score, std::vector<Node*>> orders{};  ///< of the children, by target

    const Position& position() const { return reached.position; }
    /// Its value for the side that moved to it.
    Bounds worth() const { return reached.step.back(facts->value); }
    std::vector<std::string> moves() const;
  };

  Facts* facts_of(const Position& position, int ply);
  void expand(Node& node);
  Result<void> back_up();
  Bounds goal() const { return plan_.weak ? Bounds{-1, 1} : Bounds{}; }

  void ask(Node& node, Bounds window);
  void find_value(Node& node, Bounds window);
  void test(Node& node, Score target, bool expected);
  bool is_close(const Position& position, Score target) const;
  bool goes_to_children(Node& node, Bounds window);
  static std::vector<Node*> worth_trying(const AnyEngine& engine, Node& node, Score target);
  const Forecast& forecast(Node& node);

  JobPlan plan_;
  std::unique_ptr<AnyEngine> engine_;
  std::map<std::tuple<int, Score, std::string>, Facts> facts_;
  Facts root_facts_;
  Node root_;
  std::vector<std::vector<Node*>> expanded_;  ///< by ply
  bool has_grown_ = false;
  std::set<std::tuple<const Facts*, Score, Score>> asked_;
  std::vector<Job> jobs_;
};

}  // namespace gamesolve::detail
